"""Worked examples of where an intention ends: among roofs, wide bases, packs and crowds."""

import math

import pytest

from bot.encounter import commands as c
from bot.encounter.protocols.game import game_of
from bot.parts.field.tethers import Tether
from bot.play.names import selection
from tests.fight import Fight
from tests.majesty.direct.test_areas import area
from tests.majesty.direct.test_tactics import end_of, offered_toward, quote
from tests.majesty.direct.test_war_scroll import refusal


def facing(at="(-9, 0)", foe="(0, 0)", tier=1, **stats):
    """Calm. Kandor and Echthra are of one Tier."""
    fight = Fight("majesty").add("Kandor", at, side="party", tier=tier, **stats)
    return fight.add("Echthra", foe, tier=tier)


def ends(fight, to):
    return [way.path[-1] for way in quote(fight, to).placed]


@pytest.mark.parametrize(
    ("foe", "ally", "end"),
    [
        ("(0, 0, 3)", "(0, 2.4, 4.8)", (0, -2.4, 1.2)),  # there is air below a flyer
        ("(0, 0, 2)", "(0, 2.4, 3.8)", (0, -2.4, 0.2)),
        ("(0, 0, 1.8)", "(0, 2.4, 3.6)", (0, -2.4, 0)),
        ("(0, 0, 1)", "(0, 2.4, 2.8)", (0, -3, 1)),
        ("(0, 0)", "(0, 0, 2)", (3, 0, 0)),  # an ally overhead gives no side
        ("(20, 0, 4)", "(20, 2.4, 5.8)", (20, -3, 4)),  # on the roof
    ],
)
def test_a_flank_goes_neither_into_the_ground_nor_through_a_roof(foe, ally, end):
    fight = area(facing(foe=foe), "Hut", "8 x 8 x 4", "(20, 0)", edge="wall")
    assert end_of(fight.add("Uriah", ally, side="party"), "flank Echthra") == pytest.approx(end)


def test_under_an_ally_a_flank_is_on_the_far_side_from_the_mover():
    fight = facing("(0, 9)").add("Uriah", "(0, 0, 2)", side="party")
    assert end_of(fight, "flank Echthra") == (0, -3, 0)


@pytest.mark.parametrize(
    ("at", "to", "x"),
    [
        ("(-9, 0)", "flank Echthra with Uriah", -3.5),
        ("(-9, 0)", "max range from Echthra", -3.5),
        ("(-3.5, 0)", "out of her reach", -3.6),
        ("(-3.5, 0)", "out of melee", -3.6),
    ],
)
def test_wide_bases_lengthen_melee_range(at, to, x):
    fight = facing(at, tier=4).add("Uriah", "(3, 0)", side="party")
    assert end_of(fight, to) == (x, 0, 0)


def test_a_foe_takes_its_own_sides_threats_and_partners():
    fight = facing("(0, 0)", "(9, 9)").add("Imp", "(3, 0)").add("Uriah", "(0, -3)", side="party")
    for to, end in (("flank Kandor", (-3, 0, 0)), ("hide behind Imp", (4.5, 0, 0))):
        assert quote(fight, to, [fight["Echthra"]]).placed[0].path[-1] == end


def test_a_landmark_is_placed_as_one_of_the_party():
    fight = facing("(0, 5)").place("Shield", "guard Kandor")
    assert fight["Shield"].at == (0, 4.25, 0)


def test_the_fallen_are_the_last_to_count_as_a_threat_or_a_partner():
    fight = facing().add("Selah", "(0, 9)", side="party").add("Imp", "(20, 20)", count=2)
    fight.do(c.Put(character="Imp 1", at="(2, 9)")).do(c.Put(character="Imp 2", at="(0, 15)"))
    fight.effect("Imp 1", "Defeated")
    assert end_of(fight, "guard Selah from Imp") == (0, 10.5, 0)
    assert end_of(fight, "hide behind Selah from Imp") == (0, 7.5, 0)


def test_a_distance_needs_a_direction_and_a_weapons_range_a_character():
    fight = facing().place("Font", "(-9, 0)")
    assert refusal(quote, fight, "keep 5 from Font") == (
        "Both are on one spot, so no way is away. Give a direction: 3 north."
    )
    unarmed = "Only a character has a weapon's range. Give a length, as in keep 12 from {}."
    assert refusal(quote, fight, "out of range of Font") == unarmed.format("Font")
    assert refusal(fight.place, "Idol", "max range from Echthra") == unarmed.format("Echthra")


@pytest.mark.parametrize("side", [1, -1])
def test_a_taken_spot_gives_way_to_the_nearest_on_the_movers_side(side):
    fight = facing(f"(0, {9 * side})").add("Uriah", "(3, 0)", side="party").add("Imp", "(-3, 0)")
    end = end_of(fight, "flank Echthra")
    assert math.dist(end, (0, 0, 0)) == pytest.approx(3)
    assert 1.5 <= math.dist(end, (-3, 0, 0)) <= 1.75
    assert end[1] * side > 0


@pytest.mark.parametrize("side", [1, -1])
def test_a_spot_that_is_barely_taken_gives_way_by_a_quarter_inch(side):
    fight = facing().add("Imp", f"(-5, {1.4 * side})")
    assert end_of(fight, "keep 5 from Echthra") == pytest.approx((-5, -side / 4, 0), abs=0.01)


def test_a_pack_that_fills_one_circle_goes_on_to_the_next():
    fight = facing(count=7).add("Selah", "(0, 20)", side="party")
    apart = sorted(math.dist(end, (0, 20, 0)) for end in ends(fight, "guard Selah"))
    assert apart == pytest.approx([1.5] * 5 + [3] * 2)


def test_a_hidden_member_chooses_last_and_takes_no_spot_from_the_rest():
    fight = facing(count=2).do(c.Put(character="Kandor 1", at="(-3, 0)"))
    assert ends(fight, "over Echthra") == [(0, 0, 1.5), (-1.5, 0, 1.5)]
    fight.do(c.Hide(character="Kandor 1", hidden=True))
    assert ends(fight, "over Echthra") == [(-1.5, 0, 1.5), (0, 0, 1.5)]


@pytest.mark.parametrize(
    ("target", "labels"),
    [
        ("Font", ["Hide behind Font", "Guard Font", "Over Font"]),
        ("Smoke", ["Out of Smoke"]),
        ("Aura", ["Into Aura"]),
        ("Hut", ["Into Hut", "On top of Hut"]),
        ("Fallen", ["Guard Fallen", "Hide behind Fallen", "Over Fallen"]),
    ],
)
def test_what_a_menu_offers_toward_a_landmark_an_area_or_the_fallen(target, labels):
    fight = facing("(-9, 0, 2)").place("Font", "(0, 9, 2)").add("Fallen", "(0, -9, 2)")
    area(area(fight, "Smoke", "3", "(-9, 0)"), "Aura", "2", on="Echthra")
    area(fight, "Hut", "4 x 4 x 3", "(20, 0)", edge="wall").effect("Fallen", "Defeated")
    view = fight.view
    (thing,) = selection.things(view, target)
    offered = game_of(view).phrasing.tactics(view, [fight["Kandor"]], thing)
    assert [each.label for each in offered] == labels


def test_a_pack_is_offered_to_surround_a_foe_and_to_leave_a_wide_ones_reach():
    fight = facing(count=2, tier=4).do(c.Put(character="Kandor 1", at="(3.5, 0)"))
    view, pack = fight.view, [fight["Kandor 1"], fight["Kandor 2"]]
    offered = game_of(view).phrasing.tactics(view, pack, fight["Echthra"])
    ways = ["behind", "around", "out of range of", "over"]
    assert [each.to for each in offered] == [f"{way} Echthra" for way in ways]


@pytest.mark.parametrize("limit", [0, 0.01, 0.24, 0.25, 0.26, 1.37, 2.99])
@pytest.mark.parametrize("patchy", [False, True])
def test_a_tether_cuts_a_way_at_the_last_hundredth_inside(limit, patchy):
    tether = Tether("south", lambda _, at: at[1] <= limit, patchy)
    way = ((0, 0, 0), (0, 0, 0), (4, 0, 0), (4, 3, 0), (9, 0, 0))
    assert tether.cut(None, way) == (*way[:3], (4, limit, 0))
    assert tether.cut(None, way[:3]) == way[:3]


def test_a_tether_keeps_a_way_that_ends_just_inside():
    way = ((0, 0, 0), (1.004, 0, 0))
    assert Tether("west", lambda _, at: at[0] <= 1.005).cut(None, way) == way


def test_a_patchy_tether_stops_at_its_first_gap():
    tether = Tether("in Song", lambda _, at: not 1 < at[0] < 1.3, patchy=True)
    assert tether.cut(None, ((0, 0, 0), (9, 0, 0))) == ((0, 0, 0), (1, 0, 0))


def test_a_named_range_is_used_in_place_of_the_weapons():
    assert end_of(facing("(-2, 0)", weapon="bow"), "out of spear range of Echthra") == (-7.1, 0, 0)


def test_over_a_building_that_follows_somebody_is_over_its_roof():
    fight = area(facing(foe="(5, 0)"), "Wagon", "4 x 4 x 3", on="Echthra", edge="wall")
    assert end_of(fight, "over Wagon") == (5, 0, 3.75)


@pytest.mark.parametrize(("at", "offered"), [("(7, 0)", True), ("(7.1, 0)", False)])
def test_leaving_her_range_is_offered_within_her_own_weapons(at, offered):
    fight = facing(at).do(c.Edit(character="Echthra", stats={"weapon": "Spear"}))
    keys = [each.key for each in offered_toward(fight, "Kandor", "Echthra")]
    assert ("outofrangeof" in keys) is offered


@pytest.mark.parametrize("to", ["flank Echthra", "flank Echthra with Guard"])
def test_of_several_allies_a_flank_is_opposite_the_nearest(to):
    fight = facing().add("Guard", "(20, 20)", side="party", count=2)
    fight.do(c.Put(character="Guard 1", at="(3, 0)")).do(c.Put(character="Guard 2", at="(0, 2)"))
    assert end_of(fight, to) == (0, -3, 0)


def test_each_member_keeps_its_distance_on_its_own_side():
    fight = facing(count=2).do(c.Put(character="Kandor 1", at="(0, 2)"))
    fight.do(c.Put(character="Kandor 2", at="(3, 0)"))
    assert ends(fight, "keep 9 from Echthra") == [(0, 9, 0), (9, 0, 0)]
