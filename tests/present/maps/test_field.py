"""What the field's maps show: the frame, heights, Songs, and what only /map has."""

import math

import pytest

from bot.encounter import commands as c
from bot.encounter.scene import SIDE, WHOLE
from bot.play.scenes import scene_of
from bot.present.maps import theme
from bot.present.maps.drawing import draw, lay_out
from bot.present.maps.layout import Glyph, Lines, Oval
from tests.fight import Fight
from tests.present.maps.test_layout import check, words


def kandor_and(*others, at="(0, 0)", **stats):
    fight = Fight("majesty").add("Kandor", at, side="party", **stats)
    for name, spot in others:
        fight.add(name, spot)
    return fight.begin()


def laid(fight, purpose=None):
    layout = lay_out(scene_of(fight.view, None, purpose))
    check(layout)
    return layout


def tokens(layout):
    """By mark; of two views, the first."""
    return {mark.glyph.text: mark for mark in reversed(layout.marks)}


def signs(layout, shape):
    return [c for c in layout.captions if any(getattr(p, "shape", "") == shape for p in c.parts)]


def noted(layout):
    notes = [caption.box for caption in signs(layout, "note") if not caption.text]
    return {text for text, mark in tokens(layout).items() if any(map(mark.box.overlaps, notes))}


def test_bases_and_rings_share_one_scale_with_east_right_and_north_up():
    layout = laid(kandor_and().add("Behemoth", "(4, 3)", tier="4"))
    hero, foe = tokens(layout)["Ka"], tokens(layout)["Be"]
    inch = math.dist(hero[:2], foe[:2]) / 5
    assert (foe.x - hero.x, hero.y - foe.y) == pytest.approx((4 * inch, 3 * inch), abs=1)
    assert foe.glyph.radius == pytest.approx(1.75 * inch, abs=1)
    rings = {shape.dashed: shape.across for shape in layout.ground if type(shape) is Oval}
    assert rings == pytest.approx({False: 7 * inch, True: 3 * inch}, abs=2)


def test_a_card_has_the_reach_and_the_weapons_range_and_no_names():
    fight = kandor_and(("Echthra", "(9, 0)"), weapon="Spear")
    assert set(words(laid(fight))) == {"7 AP", "Spear", '2"', "N"}
    assert {"Kandor", "Echthra", 'Melee 3"', 'Spear 7"', "Up"} <= set(words(laid(fight, WHOLE)))


def test_those_far_off_are_chips_that_point_to_them():
    fight = kandor_and(("Echthra", "(5, 0)"), ("Wormwood the Wicked", "(0, -30)"))
    fight.add("Shade", "(40, 0)", count=3).place("Altar", "(-20, 20)")
    nearest = min(math.hypot(*fight[f"Shade {n}"].at) for n in (1, 2, 3))
    layout = laid(fight)
    assert set(tokens(layout)) == {"Ka", "Ec"}
    chips = {
        caption.text: next(part.angle for part in caption.parts if type(part) is Glyph)
        for caption in signs(layout, "arrow")
    }
    assert chips == {
        'Wormwood… · 30"': 90,
        f'Shade ×3 · {round(nearest, 1):g}"': 0,
        'Altar · 28.3"': -135,
        "N": 270,
    }
    assert len(tokens(laid(fight, WHOLE))) == 6


def test_the_whole_field_leaves_off_only_one_who_would_shrink_the_rest():
    layout = laid(kandor_and(("Echthra", "(5, 0)"), ("Scout", "(160, 120)")), WHOLE)
    assert set(tokens(layout)) == {"Ka", "Ec"}
    assert 'Scout · 200"' in words(layout)


@pytest.mark.parametrize(
    ("at", "faint", "target", "badge"),
    [
        ("(2, 0, 5)", False, True, None),
        ("(2, 0, 7)", False, True, ("above", "2")),
        ("(2, 0, 8)", True, False, ("above", "3")),  # out of Melee Range
        ("(2, 0, 0)", True, False, ("below", "5")),
        ("(5, 0, 9.5)", False, False, ("above", "4.5")),
        ("(5, 0, 10)", True, False, ("above", "5")),  # out of reach
        ("(8, 0, 20)", False, False, ("above", "15")),  # and drawn outside it
        ("(0, 0, 8)", False, True, ("above", "3")),
    ],
)
def test_height_is_told_from_whoever_is_up(at, faint, target, badge):
    fight = kandor_and(("Echthra", at), at="(0, 0, 5)")
    layout = laid(fight)
    glyph = tokens(layout)["Ec"].glyph
    assert (glyph.faint, glyph.target) == (faint, target)
    badges = [(shape, c.text) for shape in ("above", "below") for c in signs(layout, shape)]
    assert badges == ([badge] if badge else [])
    assert ("In Melee Range: Echthra" in draw(scene_of(fight.view)).alt) == target


def test_a_tower_of_flyers_hides_nobody():
    layout = laid(kandor_and(*((f"Imp {n}", f"(0, 0, {2 * n})") for n in range(1, 10))))
    assert set(tokens(layout)) == {"Ka", *(f"i{n}" for n in range(1, 10))}


def test_slow_ground_overhead_puts_a_flyer_out_of_reach():
    fight = kandor_and(("Echthra", "(4, 0, 5)"), ("Imp", "(-6, 0)"))
    assert fight["Echthra"].id in scene_of(fight.view).reach.covers
    fight.do(c.AddArea(name="Smoke", size="3", at="(4, 0, 5)", effect="Smoke", amount="x0.5"))
    assert scene_of(fight.view).reach.covers == (fight["Kandor"].id, fight["Imp"].id)
    assert tokens(laid(fight))["Ec"].glyph.faint


def test_only_a_standing_opponent_on_this_side_of_a_dominion_is_a_target():
    fight = kandor_and(("Echthra", "(2, 0)"), ("Imp", "(-2, 0)"), ("Shade", "(0, 2)"))
    fight.add("Selah", "(0, -2)", side="party").effect("Imp", "Defeated")
    fight.do(c.AddArea(name="Barrier", size="1", at="(0, 2)", options={"edge": "dominion"}))
    assert [token.name for token in scene_of(fight.view).tokens if token.target] == ["Echthra"]


def singing(*others):
    fight = Fight("majesty").add("Kandor", "(0, 0)", side="party")
    fight.add("Selah", "(-4, 0)", side="party").do(c.Sing(character="Selah", song="Hymn"))
    for name, at in others:
        fight.add(name, at)
    return fight.begin()


def has_wavy_edge(layout):
    return any(type(shape) is Lines and shape.colour == theme.PLACE for shape in layout.ground)


def test_a_song_has_its_edge_where_that_tells_who_hears_it():
    layout = laid(singing(("Echthra", "(6, 0)"), ("Imp", "(9, 0)")))
    assert has_wavy_edge(layout)
    assert noted(layout) == {"Se"}


def test_its_hearers_are_marked_where_a_height_or_a_wall_would_belie_the_edge():
    flyer = singing(("Echthra", "(6, 0, 9)"), ("Imp", "(3, 4)"))
    walled = singing(("Echthra", "(6, 0)"), ("Imp", "(3, 4)"))
    walled.do(c.AddArea(name="Hut", size="3 x 3", at="(6, 0)", options={"edge": "wall"}))
    for fight in (flyer, walled):
        layout = laid(fight)
        assert not has_wavy_edge(layout)
        assert noted(layout) == {"Ka", "Se", "Im"}
        assert "Hymn" in words(layout)
        assert "Hymn (Song) is heard by Kandor, Selah and Imp." in draw(scene_of(fight.view)).alt


@pytest.mark.parametrize(
    ("at", "view"),
    [("(6, 0, 2)", None), ("(6, 0, 5)", "From the south"), ("(0, 6)", "From the east")],
)
def test_the_whole_field_has_a_side_view_only_when_heights_differ(at, view):
    fight = kandor_and(("Echthra", at), at="(0, 0, 2)")
    assert [text for text in words(laid(fight, WHOLE)) if "From" in text] == [view] * bool(view)
    assert not any("From" in text for text in words(laid(fight)))


def test_the_side_view_has_heights_to_one_scale():
    layout = laid(kandor_and(("Echthra", "(0, 0, 5)"), ("Imp", "(0, 0, -2.5)")), SIDE)
    high, level, low = (tokens(layout)[mark] for mark in ("Ec", "Ka", "Im"))
    assert high.x == level.x == low.x
    assert level.y - high.y == pytest.approx(2 * (low.y - level.y), abs=2)
    assert level.y - high.y > 200


def test_a_path_is_drawn_leg_by_leg_to_its_token():
    layout = laid(kandor_and().move("Kandor", "3 north then 2 east"))
    [(first, second)] = [shape.runs for shape in layout.ground if type(shape) is Lines]
    assert first[1] == second[0]
    assert second[1] == tokens(layout)["Ka"][:2]


async def test_map_shows_the_side_when_asked(duel):
    assert "Map from the side" in (await duel.run("ana: /map view:side")).reply.alt_texts[0]
    assert "Leave out view, or give side." in await duel.ask("ana: /map view:scene")
