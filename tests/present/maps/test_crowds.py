"""Where tokens are drawn when they can't all have their spots, and whom a map keeps in view."""

import cmath
import itertools
import math

import pytest

from bot.encounter.scene import SIDE, WHOLE
from bot.play.scenes import scene_of
from bot.present.maps.drawing import lay_out
from bot.present.maps.layout import Oval
from tests.fight import Fight
from tests.present.maps.test_field import kandor_and, laid, tokens
from tests.present.maps.test_layout import check, words

CRUSH = {
    "Imp 1": "(0, -3)",
    "Imp 2": "(1.9, -2.3)",
    "Imp 3": "(-1.9, -2.3)",
    "Imp 4": "(1.1, -2.3, 1.5)",
}


@pytest.fixture
def crush():
    fight = kandor_and(*CRUSH.items(), tier="2")
    return fight.add("Boss", "(0, -3)", tier="3")


def drawn_and_true(fight, focus):
    """By mark, where a card draws each and where it is, in inches from the rings' centre."""
    scene = scene_of(fight.view, fight[focus])
    check(layout := lay_out(scene))
    [ring] = [shape for shape in layout.ground if type(shape) is Oval and shape.dashed]
    inch, hub = ring.across / 3, complex(*scene.focused.at[:2])
    drawn = {k: complex(m.x - ring.x, ring.y - m.y) / inch for k, m in tokens(layout).items()}
    return drawn, {each.mark: complex(*each.at[:2]) - hub for each in scene.characters}


@pytest.mark.parametrize("focus", ["Kandor", "Boss", "Imp 1", "Imp 2", "Imp 3"])
def test_the_larger_and_the_level_keep_their_spots(crush, focus):
    drawn, true = drawn_and_true(crush, focus)
    off = {mark: abs(drawn[mark] - true[mark]) for mark in true}
    assert all(off[mark] < 0.05 for mark in ("Ka", "Bo", "i2", "i3"))
    assert max(off.values()) < 1.25


@pytest.mark.parametrize("focus", ["Kandor", "Boss", *CRUSH])
def test_every_card_has_each_on_the_same_side_of_the_others(crush, focus):
    drawn, true = drawn_and_true(crush, focus)
    first, _ = drawn_and_true(crush, "Kandor")
    for one, other in itertools.combinations(true, 2):
        way = true[one] - true[other] or first[one] - first[other]
        assert abs(cmath.phase((drawn[one] - drawn[other]) / way)) <= math.tau / 8, (one, other)


@pytest.mark.parametrize("degrees", range(0, 360, 45))
@pytest.mark.parametrize("far", [11.9, 15])
def test_an_archer_among_friends_sees_the_opponent(degrees, far):
    spot = cmath.rect(far, math.radians(degrees))
    fight = Fight("majesty").add("Tirzaiel", "(0, 0)", side="party", weapon="bow")
    fight.add("Human", "(-3, 1)", side="bystanders", count=5).add(
        "Uriah", "(2, 0, 2)", side="party"
    )
    fight.add("Echthra", f"({spot.real:.2f}, {spot.imag:.2f})", tier="3").begin()
    marks = tokens(laid(fight))
    assert {"Ti", "Ec"} <= set(marks)
    assert all(2 * mark.glyph.radius * 360 / 800 >= 20 for mark in marks.values())


def test_of_two_who_do_not_both_fit_it_is_the_one_last_aimed_at():
    fight = kandor_and(("Imp", "(0, 11)"), ("Echthra", "(0, -12)"), weapon="bow")
    assert set(tokens(laid(fight))) == {"Ka", "Im"}
    assert set(tokens(laid(fight.act("Kandor", "Strike", "Echthra")))) == {"Ka", "Ec"}


def test_in_a_crush_at_the_edge_one_with_no_true_spot_is_a_chip(crush):
    crush.add("Tirzaiel", "(-2, 11)", side="party", weapon="bow")
    layout = lay_out(scene_of(crush.view, crush["Tirzaiel"]))
    assert {"Ti", "Bo", "i2", "i3"} <= set(tokens(layout))
    assert any(text.startswith("Imp 1 · ") for text in words(layout))


def test_the_side_view_lines_everybody_up_in_order(crush):
    crush.add("Human", "(-4, 9)", side="bystanders", count=3).add("Shade", "(30, 0)", count=3)
    marks = tokens(laid(crush, SIDE))
    cast = scene_of(crush.view).characters
    assert set(marks) == {each.mark for each in cast}
    walkers = sorted((t for t in cast if not t.at[2]), key=lambda each: marks[each.mark].x)
    assert [each.at[0] for each in walkers] == sorted(each.at[0] for each in walkers)
    assert marks["Bo"].x < marks["i4"].x < marks["i2"].x


@pytest.mark.parametrize("purpose", [SIDE, WHOLE])
def test_the_side_view_names_those_for_whom_it_has_no_room(purpose):
    layout = laid(kandor_and(("Echthra", "(3, 0, 4)")).add("Imp", "(9, 0)", count=30), purpose)
    drawn = len(layout.marks) - (32 if purpose == WHOLE else 0)
    said = words(layout)
    assert said[said.index(f"No room for {32 - drawn}:") + 1] == f"Imp ×{32 - drawn}"
