"""Bars and bystanders, on the maps of both games."""

import pytest

from bot.present.maps import theme
from bot.present.maps.drawing import draw, lay_out
from bot.present.maps.pixels.paint import paint
from tests.present.maps import scenes
from tests.present.maps.scenes import SCENES, entry, figure
from tests.present.maps.test_layout import words


def on_the_field(share):
    return scenes.field([figure("Ann", "party", (0, 0, 0), 1, bar=share)])


def in_a_band(share):
    return scenes.bands([[entry("Ann", "party", bar=share)], [], [], [], []])


@pytest.mark.parametrize("make", [on_the_field, in_a_band])
@pytest.mark.parametrize(
    ("share", "percent"), [(0, 0), (0.001, 1), (0.25, 25), (0.999, 99), (1, 100)]
)
def test_a_bar_is_filled_by_its_share(make, share, percent):
    layout = lay_out(make(share))
    [((left, top, right, bottom), _)] = layout.bars
    image = paint(layout)
    row = [
        image.getpixel((x, (top + bottom) // 2)) == theme.BAR for x in range(left + 2, right - 2)
    ]
    assert row == sorted(row, reverse=True)
    assert sum(row) == pytest.approx(share * len(row), abs=2)
    assert (any(row), all(row)) == (share > 0, share == 1)
    assert f"{percent}% left" in draw(make(share)).alt


@pytest.mark.parametrize("make", [on_the_field, in_a_band])
def test_no_counter_means_no_bar(make):
    assert not lay_out(make(None)).bars
    assert "% left" not in draw(make(None)).alt


def test_a_bar_lies_across_the_foot_of_its_token():
    layout = lay_out(on_the_field(0.5))
    (x, y, glyph), box = layout.marks[0], layout.bars[0].box
    assert box.left + box.right == 2 * x
    assert box.top < y + glyph.radius < box.bottom


def test_the_centre_and_the_unmeasured_have_bars_too():
    assert {0.75, 0.3} <= {bar.share for bar in lay_out(SCENES["market"]).bars}
    assert "around Wren (75% left)" in draw(SCENES["market"]).alt


def test_bystanders_are_in_the_legend_and_the_alt_text():
    assert "Bystanders" in words(lay_out(SCENES["market"]))
    assert "Child (bystander, hidden)" in draw(SCENES["market"]).alt
    assert "1 in the party, 0 foes, 2 bystanders" in draw(SCENES["mire"]).alt
