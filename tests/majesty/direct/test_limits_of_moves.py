"""What stops or lengthens a move or a Strike: tethers, Dominions, walls and being held."""

import math
from itertools import chain, repeat

import pytest

from bot.encounter import commands as c
from bot.games.majesty import strikes
from bot.parts.budgets.points import effects, prices, quote
from bot.parts.budgets.points.commands import PointsMove
from bot.parts.field import paths
from bot.parts.field.areas.terrain import Barriers, has_dominion
from bot.parts.field.occupancy import Occupancy
from tests.fight import Fight
from tests.general.maps import laid
from tests.majesty.direct import test_strikes
from tests.majesty.direct.test_areas import area, muddy
from tests.majesty.direct.test_prices import duel, field, planned, profile
from tests.majesty.direct.test_war_scroll import refusal

LIFTS = "/effect remove lifts it."


@pytest.mark.parametrize(
    ("fight", "said"),
    [
        (lambda: duel(("Bound",)), f"Immobile. {LIFTS}"),
        (lambda: duel(("Tar", "-1"), ("Blessed",)), f"Immobile (Tar −1 leaves no step). {LIFTS}"),
        (lambda: area(duel(("Bound",)), "Mud", "1", "(9, 9)", amount="x0.5"), f"Immobile. {LIFTS}"),
        (
            lambda: area(duel(("Mud", "-0.5")), "Tar", "1", "(0, 0)", amount="-0.5"),
            "Immobile (Mud −0.5, Tar leaves no step). "
            "/area remove ends an area, and /effect remove an effect.",
        ),
    ],
)
def test_one_who_is_held_is_told_by_what_and_how_to_lift_it(fight, said):
    assert refusal(planned, fight(), "1 north") == f"Kandor can't move: {said}"


def test_an_effect_is_described_with_its_figure():
    fight = field().effect("Kandor", "Falter", "3").effect("Kandor", "Horse", "x1.5")
    assert list(map(effects.describe, fight["Kandor"].effects)) == ["Falter 3", "Horse x1.5"]


@pytest.mark.parametrize(
    ("to", "said"),
    [
        ("north", "How far north? Try 3 north or 1.5 north."),
        ("away from Echthra", "How far away? Try 4 away from Echthra or 1.5 away from Echthra."),
        (
            "(7, 0) then 1 away from Echthra",
            "Both are on one spot, so no way is away. Give a direction: 3 north.",
        ),
    ],
)
def test_a_way_with_no_length_or_no_direction_is_refused_with_an_example(to, said):
    assert refusal(planned, field(), to) == said


@pytest.mark.parametrize(
    ("options", "length", "cost"), [({}, 3, 3), ({"ap": 2}, 2, 2), ({"action": "Strike"}, 3, 3)]
)
def test_a_move_stops_where_it_would_leave_its_tether_and_keeps_its_strike(options, length, cost):
    move = planned(duel().place("Well", "(-2, 0)"), "Echthra but stay within 5 of Well", **options)
    assert (move.length, move.cost, move.short, move.action) == (length, cost, True, None)
    assert move.tethered is (length == 3)


@pytest.mark.parametrize(("options", "cost"), [({}, 3), ({"ap": 5}, 4), ({"partway": True}, 4)])
def test_a_tethered_strike_has_leeway_only_as_the_same_move_would(options, cost):
    fight = duel().place("Well", "(-2, 0)").set(leeway="0.25")
    for action in (None, "Strike"):
        move = planned(fight, "Echthra but stay within 5.2 of Well", action=action, **options)
        assert (move.length, move.cost, move.action) == (3.2, cost, None)


def test_a_tactic_has_leeway_and_may_use_the_last_ap():
    fight = duel().set(leeway="0.25")
    near, far = (planned(fight, f"keep {gap} from Echthra") for gap in (9.2, 14))
    assert [(m.length, m.cost, m.short) for m in (near, far)] == [(2.2, 2, False), (7, 7, False)]


def test_a_move_is_led_aside_only_within_its_tether():
    move = planned(duel(), "1 north then 1 north then 2 north but stay within 5 of Altar")
    assert move.turned((2, 2, 0)).path == ((0, 0, 0), (0, 1, 0), (0, 2, 0), (2, 2, 0))
    assert move.turned((0, -1, 0)) is move.redirected((0, -1, 0)) is move


def test_a_move_that_turns_into_mud_is_priced_again():
    assert planned(muddy(), "4 north").turned((4, 0, 0)).cost == 6


def test_the_lengths_that_cost_the_same():
    assert planned(duel(), "3.5 north").paid_for() == (3, 4)
    assert planned(duel().set(leeway="0.25"), "3.5 north").paid_for() == (3.25, 4)
    assert planned(duel(("Winds of Heaven", "2")), "1 north").paid_for() == (0, 2)


@pytest.mark.parametrize(
    ("to", "action", "aimed"),
    [
        ("Echthra", "Strike", True),
        ("next to Echthra", "Spiritual Effect", True),
        ("Echthra", None, False),
        ("2 north", "Strike", False),
        ("Altar", "Strike", False),
        ("Ally", "Strike", False),
        ("1 away from Echthra", "Strike", False),
        ("Echthra then 1 north", "Strike", False),
    ],
)
def test_an_action_is_aimed_at_a_foe_that_the_move_goes_to(to, action, aimed):
    assert planned(duel().add("Ally", "(0, -5)", side="party"), to, action=action).is_aimed is aimed


@pytest.mark.parametrize(
    ("fight", "reached"),
    [
        (duel, ["Kandor", "Ana", "Ben", "Dov"]),
        (muddy, ["Kandor", "Ben", "Dov"]),
        (lambda: area(duel(), "Ice", "20", amount="x2"), ["Kandor", "Ana", "Ben", "Cleo", "Dov"]),
        (lambda: area(duel(), "Tar", "20", amount="x0.05"), ["Kandor"]),
        (lambda: duel().move("Kandor", "3.5 up then land"), ["Kandor"]),
    ],
)
def test_whose_spot_the_ap_reach(fight, reached):
    fight = fight().do(c.Remove(name="Echthra"))
    for name, at in {"Ana": (7, 0), "Ben": (-7, 0), "Cleo": (0, 14), "Dov": (0, 0.5)}.items():
        fight.add(name, str(at))
    keys = prices.within_reach(fight.view, fight["Kandor"])
    assert [fight.state.characters[key].name for key in keys] == reached


def test_a_bystander_has_no_ap_and_one_who_is_up_has_its_own():
    fight = duel().add("Pastor", side="bystanders").move("Kandor", "2 north")
    assert [profile(fight, name).ap for name in ("Pastor", "Kandor", "Echthra")] == [None, 5, 7]


def pack(*spots):
    """In War. The imps are up with 7 AP each."""
    fight = field().add("Imp", count=len(spots), swiftness=9)
    for number, spot in enumerate(spots, 1):
        fight.do(c.Put(character=f"Imp {number}", at=str(spot)))
    return fight.begin()


def prices_of(fight, to, **options):
    cast = [each for each in fight.state.characters.values() if each.pack]
    moves = quote.read(fight.view, cast, PointsMove(to=to, **options)).placed
    return [(round(m.length, 2), m.cost, m.action and m.action.name, m.short) for m in moves]


def test_a_member_who_is_held_stays_while_the_rest_go():
    fight = pack((0, 20), (5, 20)).effect("Imp 1", "Bound")
    expected = [(0, 0, None, True), (2, 3, "Strike", False)]
    assert prices_of(fight, "2 north", action="Strike") == expected
    assert fight.move("Imp", "Kandor", ap=1)["Imp 1"].at == (0, 20, 0)


def test_a_pack_goes_no_further_than_the_ap_given():
    assert prices_of(pack((0, 20), (5, 20)), "5 north", ap=2) == [(2, 2, None, True)] * 2


def test_a_packs_included_steps_are_priced_by_the_ground_that_they_cross():
    fight = area(pack((0, 20), (5, 20)), "Mud", "20 x 20", "(0, 35.5)", amount="x0.5")
    assert prices_of(fight, "7 north", action="Charge", amount=7) == [(7, 4, "Charge", False)] * 2
    fight.act("Imp", "Charge", amount=7)  # 4 AP and 7 steps: six of 1", and five of 0.5"
    assert prices_of(fight, "20 north") == [(8.5, 4, None, True)] * 2
    assert prices_of(fight, "8.5 north", action="Charge", amount=7)[0] == (8.5, 3, "Charge", False)


def test_one_who_cannot_afford_its_spot_of_a_ring_with_the_strike_just_closes_in():
    fight = pack((0, -5), (0, -9))
    near, far = prices_of(fight, "around Kandor", action="Strike")
    assert (near[2], far) == ("Strike", (6, 7, "Strike", False))


def dominion(fight, radius, at="(10, 0)", **options):
    return area(fight, "Barrier", str(radius), at, edge="dominion", **options)


@pytest.mark.parametrize(
    ("to", "action", "length"),
    [
        ("Echthra", "Strike", 6),
        ("7 east then 7 west then Echthra", "Strike", 7 + 7 + 6),
        ("within 12 of Echthra", "Spiritual Effect", 0),
    ],
)
def test_a_strike_goes_on_across_a_dominion(to, action, length):
    move = planned(dominion(test_strikes.duel(10, "bow"), 4), to, action=action)
    assert move.length == length
    assert move.can_act_from((0, 0, 0)) is (action != "Strike")


def test_only_a_dominion_that_the_table_can_see_stops_strikes():
    note = strikes.dominions(dominion(field(), 4).state).note
    assert note == "Dominions stop Strikes, so the move crosses this one first"
    for fight in (dominion(field(), 4, hidden=True), area(field(), "Cell", "4", edge="wall")):
        assert (has_dominion(fight.state), strikes.dominions(fight.state)) == (False, None)


def test_a_dominion_that_follows_the_striker_stops_it_from_where_it_ends():
    fight = area(test_strikes.duel(10, "bow"), "Barrier", "4", on="Kandor", edge="dominion")
    assert planned(fight, "Echthra", action="Strike").length == 6
    moved = {fight["Echthra"].id: (20, 0, 0)}
    assert Barriers(fight.state, moved).across_dominion((0, 0, 0), (5, 0, 0))


@pytest.mark.parametrize(
    ("apart", "weapon", "notes"),
    [
        (3, "Melee", []),
        (3.01, "Melee", ['0.01" past its Melee weapon']),
        (9, "Spear", ['2" past its Spear weapon']),
        (12, "bow", []),
        (13, "Melee", []),  # out of every weapon's range, which the line says by itself
    ],
)
def test_a_strike_notes_how_far_its_weapon_falls_short(apart, weapon, notes):
    fight = test_strikes.duel(apart, weapon)
    assert strikes.aim_notes(fight.view, fight["Kandor"], fight["Echthra"], strike=True) == notes


def test_a_pack_shares_its_note_and_any_action_is_warned_of_a_dominion():
    fight = dominion(pack((0, 5), (0, 6)), 1, "(0, 0)")
    assert strikes.aim_notes(fight.view, fight["Imp 1"], fight["Kandor"], strike=True) == [
        "past its Melee weapon",
        "across a Dominion, which stops Strikes and Spiritual Effects",
    ]


def test_those_who_are_far_off_hide_no_influence_and_the_hidden_see_each_other():
    fight = test_strikes.duel(3).add("Cleo", "(50, 0)").add("Ally", "(6, 0)", side="party", tier=3)
    assert test_strikes.influence(fight) == 2
    fight.do(c.Hide(character="Kandor and Ally", hidden=True))
    assert test_strikes.influence(fight) == 2


def test_a_maps_walls_count_with_those_of_areas():
    fight = laid(Fight("majesty"))  # a wall runs north to south through (0, 0)
    barriers = Barriers(area(fight, "Hut", "1", "(3, 0)", edge="wall").state)
    west = (-2, 0, 0)
    assert [barriers.walls(west, (x, 0, 0)) for x in (-1, 1, 3, 5)] == [0, 1, 2, 3]
    assert strikes.between(laid(Fight("majesty")).view, west, (1, 0, 0)) == ["through 1 wall"]


@pytest.mark.parametrize("edge", ["wall", "dominion", None])
def test_whether_a_barrier_is_within_reach(edge):
    fight = Fight("majesty")
    fight = area(fight, "Hut", "1", "(1, 0)", edge=edge) if edge else laid(fight)
    near = [Barriers(fight.state).any_near((-4, 0, 9), reach) for reach in (3.9, 4.1)]
    assert near == [False, True]


def test_a_characters_own_reach_is_its_melee_range():
    fight = Fight("inches").add("Kira", "(0, 0)").add("Ogre", "(4, 0)", reach=4)
    ogre, kira = fight["Ogre"], fight["Kira"]
    assert [paths.melee_range(fight.rules, *pair) for pair in ((ogre, kira), (kira, ogre))] == [
        4,
        1,
    ]
    assert paths.ranges_reaching(fight.rules, ogre, kira) == ["Melee"]
    assert paths.ranges_reaching(fight.rules, kira, ogre) == []


def test_wide_bases_that_touch_are_in_melee_range():
    fight = Fight("majesty").add("Kandor", "(0, 0)", tier=4).add("Echthra", "(3.5, 0)", tier=4)
    assert paths.ranges_reaching(fight.rules, fight["Kandor"], fight["Echthra"])[0] == "Melee"


def test_a_pack_strikes_from_its_ring_and_goes_no_further_than_the_ap_given():
    fight = pack((-1, -4), (1, -4)).move("Imp", "around Kandor", action="Strike")
    for imp in (fight["Imp 1"], fight["Imp 2"]):
        assert (round(math.hypot(*imp.at), 2), imp.tally.actions) == (1.5, 1)  # bases touch
    ring = prices_of(pack((0, -4), (0, -6)), "around Kandor", ap=3)
    assert [cost for _, cost, *_ in ring] == [1, 3]  # no spot is so near, so each just closes in


def test_a_packs_charge_is_priced_by_the_ground_beyond_its_ap():
    fight = area(pack((0, 20), (5, 20)), "Mud", "20 x 20", "(0, 38.5)", amount="x0.5")
    charge = prices_of(fight, "10 north", action="Charge", amount=7)
    assert charge == [(10, 3 + 9 + 2 - 7, "Charge", False)] * 2


def test_a_members_last_step_is_shortened_by_the_ground_that_it_starts_in():
    fight = area(pack((0, 20), (5, 20)), "Mud", "20 x 20", "(0, 35.5)", amount="x0.5")
    assert prices_of(fight, "10 north") == [(6 + 0.5, 7, None, True)] * 2


@pytest.mark.parametrize(("limit", "front"), [("", 6), (" but stay within 1 of Well", 5)])
def test_a_large_packs_label_counts_the_area_that_a_member_in_its_middle_brings(limit, front):
    fight = pack((0, 20), (3, 19), *((x, 10) for x in range(0, 18, 2))).place("Well", "(3, 19)")
    area(fight, "Mud", "3.2", on="Imp 2", amount="x0.5")
    # Held to the Well, the Mud stops after 1", and Imp 1 is out of it after three steps.
    priced = quote.read(fight.view, fight.view.names.find("Imp"), PointsMove(to=f"3 north{limit}"))
    assert priced.facts() == [f"front {front} AP", "rear 3 AP"]
    assert priced.placed[0].cost == front


def test_a_member_strikes_from_inside_the_dominion_that_another_brings():
    fight = pack((0, 8), (0, 5)).do(c.Edit(character="Imp", stats={"weapon": "bow"}))
    area(fight, "Barrier", "2", on="Imp 1", edge="dominion")
    assert [length for length, *_ in prices_of(fight, "Kandor", action="Strike")] == [6, 1]


def test_a_tethered_strike_through_mud_pays_only_for_its_steps():
    fight = muddy().add("Imp", "(9, 0)").place("Well", "(-1, 0)")
    move = planned(fight, "Imp but stay within 4 of Well", action="Strike")
    assert (move.length, move.cost, move.action) == (3, 4, None)


def test_house_rules_may_list_no_effect_of_a_kind():
    assert planned(duel(("Horse", "x2"), effects={"Immobile": False}), "4 north").cost == 2


def test_the_search_for_room_gives_up():
    fight = field()
    occupancy = Occupancy(fight.rules, [fight["Echthra"]])
    offered = chain(repeat(fight["Echthra"].at, 10_000), [(0, 0, 0)])
    assert occupancy.first_room(fight["Kandor"], offered) is None
