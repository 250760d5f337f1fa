"""No token hides another."""

import math

from bot.present.maps.drawing import lay_out
from tests.present.maps.scenes import cast, field, figure


def test_the_living_are_painted_last_and_the_fallen_still_show():
    figures = [
        figure("Ash", "party", (0, 0, 0), 1.5),
        figure("Imp", "foes", (0, 0, 0), 1.5, out=True),
    ]
    under, over = lay_out(field(figures)).marks[:2]
    assert (under.glyph.out, over.glyph.out) == (True, False)
    assert math.dist(under[:2], over[:2]) > over.glyph.radius


def test_a_north_south_file_is_seen_from_the_east():
    layout = lay_out(field(cast("ABC", [(0, 0, 0), (0, 4, 0), (0, 8, 2)])))
    assert "From the east" in [caption.text for caption in layout.captions]


def test_no_two_bases_bear_the_same_letters():
    layout = lay_out(field(cast(["Thomas", "Imp 10", "Theo"], [(0, 0, 0), (0, 6, 0), (0, 12, 0)])))
    written = [mark.glyph.text for mark in layout.marks if mark.glyph.text]
    assert len(set(written)) == len(written) >= 2
    assert "i" not in written
