"""A field with no grid, on a budget of Speed."""

import math
import re
from copy import copy
from itertools import combinations

import pytest

from bot.encounter import commands as c
from bot.encounter.prompts import Choice
from bot.encounter.protocols.game import game_of
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.field.state import MovedOnField
from bot.play.scenes import scene_of
from tests.fight import Fight
from tests.general.maps import WALLS, laid, portal, rooms
from tests.general.speed import quoted


def duel(ogre="(20, 0)", kira="(0, 0)", fight=None, **stats):
    fight = (fight or Fight("inches")).add("Kira", kira, side="party", initiative="20")
    return fight.add("Ogre", ogre, initiative="1", **stats)


def area(fight, name, size, at, effect, **more):
    return fight.do(c.AddArea(name=name, size=size, at=at, effect=effect, **more))


def quote(fight, to, who="Kira"):
    return quoted(fight, who, to)


def refusal(fight, who, to):
    with pytest.raises(Refusal) as caught:
        fight.move(who, to)
    return plain(str(caught.value))


def test_a_move_may_be_split_and_a_run_buys_one_more():
    fight = duel().begin().move("Kira", "3 north 4 east")
    assert fight.public == 'Kira moves northeast for 5".\n1" left'
    with pytest.raises(Choice, match="needs Run"):
        fight.move("Kira", "2 north")
    assert '5" left' in fight.move("Kira", "2 north", action="Run").public
    assert "Too far" in refusal(fight, "Kira", "5.1 north")


@pytest.mark.parametrize(
    ("stats", "gap"), [({}, 1), ({"size": "Huge"}, 2), ({"size": "Tiny"}, 1)], ids=str
)
def test_a_move_to_somebody_ends_in_reach_or_with_bases_touching(stats, gap):
    fight = duel("(5, 0)", **stats).begin().move("Kira", "attack Ogre")
    assert fight["Kira"].at == (5 - gap, 0, 0)
    assert "Ogre is in reach" in fight.public


def test_a_longer_reach_is_its_owners_alone():
    fight = duel("(5, 0)", reach=3).move("Ogre", "Kira")
    assert fight["Ogre"].at == (3, 0, 0)
    space = game_of(fight.view).space
    assert "in reach" in space.measure(fight.view, fight["Ogre"], "Kira")[0]
    assert 'out of reach by 2"' in space.measure(fight.view, fight["Kira"], "Ogre")[0]


@pytest.mark.parametrize(
    ("start", "to", "leaving", "moving_within"),
    [
        ("(4, 0)", "1 west", True, True),
        ("(4, 0)", "(5, 1)", False, True),
        ("(3, 0.5)", "4 east", True, True),
        ("(3, 1)", "4 east", True, True),
        ("(3, 1.01)", "4 east", False, False),
        ("(0, 0)", "Ogre", False, False),
        ("(3, 0)", "1.5 east", False, True),
        ("(4, 0)", "1 west then 1 east", True, True),
    ],
)
def test_who_is_provoked(start, to, leaving, moving_within):
    for rule, provokes in (("leaving reach", leaving), ("leaving a cell in reach", moving_within)):
        fight = duel("(5, 0)", start, Fight("inches", move={"provokes": rule})).begin()
        assert ("provokes Ogre" in fight.move("Kira", to).public) == provokes


def test_only_the_host_hears_of_a_hidden_reach():
    fight = duel().add("Spy", "(0, 1)", hidden=True, initiative="2").begin()
    fight.move("Kira", "3 south")
    assert fight.public == duel().begin().move("Kira", "3 south").public
    assert fight.secret == "Kira's way passes through the reach of Spy."


@pytest.mark.parametrize(
    ("areas", "cost"),
    [
        ([("2 x 8", "(2, 0)")], 6),
        ([("2 x 8", "(2, 0)"), ("2 x 8", "(2, 0)")], 6),
        ([("2 x 8", "(1, 0)"), ("2 x 8", "(2, 0)")], 7),
        ([("1", "(2, 0)")], 6),
        ([("5", "(2, 3)")], 8),
        ([("1", "(2, 1.5)")], 4),
    ],
)
def test_difficult_ground_costs_its_length_again_once(areas, cost):
    fight = duel()
    for size, at in areas:
        area(fight, "Mud", size, at, "Difficult")
    assert quote(fight.begin(), "4 east").moves[0].way.cost == pytest.approx(cost)
    assert quote(fight.effect("Kira", "Flying"), "4 east").brief() == ['4"']


@pytest.mark.parametrize("more", [{"hidden": True}, {"affects": "foes"}], ids=str)
@pytest.mark.parametrize("effect", ["Difficult", "Solid"])
def test_ground_that_is_hidden_or_for_others_changes_nothing(effect, more):
    fight = area(duel(), "Trap", "1", "(2, 0)", effect, **more).begin()
    assert quote(fight, "4 east").brief() == ['4"']


def test_a_way_with_no_length_uses_all_that_is_left():
    fight = area(duel(), "Mud", "20 x 20", "(11, 0)", "Difficult").begin().move("Kira", "east")
    assert fight["Kira"].at == (3.5, 0, 0)
    assert '0" left' in fight.public


def test_a_walker_climbs_at_twice_the_price():
    assert quote(duel().begin(), "2 up").brief() == ['4"']
    assert quote(duel().effect("Kira", "Flying").begin(), "2 up").brief() == ['2"']


def test_nobody_goes_into_the_ground():
    fight = duel("(3, 0, 4)").begin()
    assert "into the ground" in refusal(fight, "Kira", "1 down")
    assert fight.move("Kira", "5 away from Ogre")["Kira"].at == (-3, 0, 0)


@pytest.mark.parametrize("to", ["4 east", "2 east", "2 east then 2 east", "Ogre"])
def test_a_line_through_a_wall_or_onto_one_is_refused(to):
    fight = duel("(0.3, -1)", "(-2, -1)", laid(Fight("inches")))
    assert re.match(
        "That line runs into a wall.*waypoints", refusal(fight, "Kira", to), re.IGNORECASE
    )


def test_nobody_reaches_through_a_wall():
    fight = duel("(0.4, -1)", "(-0.4, -1)", laid(Fight("inches"))).begin()
    assert not any(token.target for token in scene_of(fight.view).tokens)
    assert "provokes" not in fight.move("Kira", "2 west").public


@pytest.mark.parametrize("to", ["Ogre", "4 east"])
def test_the_waypoints_of_a_refusal_lead_there(to):
    pillar = area(duel("(2, -1)", "(-2, -1)"), "Pillar", "1 x 3", "(0, -1)", "Solid")
    walled = duel("(2, -1)", "(-2, -1)", laid(Fight("inches"))).do(c.UseDoor())
    for fight in (pillar, walled):
        route = refusal(fight, "Kira", to).partition("round it: ")[2].strip("`.")
        assert math.dist(fight.move("Kira", route)["Kira"].at, (2, -1, 0)) < 1.01


def test_a_closed_door_is_named_and_an_open_one_lets_through():
    fight = duel("(4, 2)", "(-1, 0.5)", laid(Fight("inches")))
    assert "runs into a closed door" in refusal(fight, "Kira", "3 east")
    assert fight.do(c.UseDoor()).move("Kira", "3 east")["Kira"].at == (2, 0.5, 0)


def test_a_flight_and_a_push_stop_before_a_wall():
    fight = duel("(3, -1)", "(-2, -1)", laid(Fight("inches"))).begin()
    assert fight.move("Kira", "east")["Kira"].at == (-0.5, -1, 0)
    fight.do(c.Push(character="Ogre", distance="5", origin="east"))
    assert 'Ogre is stopped by a wall after 2.5".' in fight.public
    assert fight["Ogre"].at == (0.5, -1, 0)


def test_a_pack_surrounds_its_target_and_nobody_steps_through_a_wall():
    fight = laid(Fight("inches")).add("Kira", "(-0.6, -1)", side="party", initiative="1")
    fight.add("Rat", "(-3, -1)", count=4, initiative="9").begin().move("Rat", "Kira")
    rats = [rat.at for rat in fight.state.characters.values() if rat.pack]
    assert all(at[0] < 0 and math.dist(at, fight["Kira"].at) < 1.01 for at in rats)
    assert all(math.dist(*pair) > 0.7 and not pair[0][2] for pair in combinations(rats, 2))


def test_walkers_who_find_no_room_stay_on_the_ground():
    fight = duel().add("Rat", "(4, 0)", count=12, initiative="30").begin().move("Rat", "Kira")
    assert not any(each.at[2] for each in fight.state.characters.values())


def test_those_of_a_pack_who_are_walled_off_stay():
    fight = laid(Fight("inches")).add("Kira", "(-4, -1)", side="party", initiative="1")
    fight.add("Rat", "(-1, -1)", count=2, initiative="9").do(c.Put(character="Rat 2", at="(2, -1)"))
    assert "Rat 2 stops short" in fight.begin().move("Rat", "Kira").public
    assert fight["Rat 2"].at == (2, -1, 0)


def test_the_reach_on_the_map_ends_at_walls():
    fight = duel("(4, 2)", "(-2, -1)", laid(Fight("inches"))).begin()
    east, *_ = outline = scene_of(fight.view).reach.outline
    assert east[0] == pytest.approx(0, abs=0.1)
    assert min(x for x, _, _ in outline) == -8
    assert scene_of(duel().begin().view).reach.outline == ()


def test_a_renamed_unit_is_read_and_written_everywhere():
    fight = Fight("inches", space={"unit": "cm", "cell": 2.5}, move={"speed": 15})
    said = [laid(fight).public]
    duel("10 cm south of Kira", "(-5, 5)", fight)
    said += [fight.public, area(fight, "Mud", "2cm x 3 cm", "Kira", "Difficult").public]
    said.append(fight.begin().move("Kira", "2 centimetres west").public)
    said.append(fight.do(c.Push(character="Ogre", distance="1 cm", origin="north")).public)
    said += game_of(fight.view).space.measure(fight.view, fight["Kira"], "Ogre")
    assert all(" cm" in each and '"' not in each for each in said)
    assert "25 cm east to west" in said[0]
    assert "moves west for 3 cm" in said[3]
    assert "measures in cm" in refusal(fight, "Kira", '3" north')


@pytest.mark.parametrize("ground", ["Difficult", "Solid"])
def test_an_area_never_hinders_whom_it_follows(ground):
    fight = area(duel(), "Thorns", "3", None, ground, on="Kira").begin()
    assert quote(fight, "4 north").facts() == ['4"', '2" left']


def test_ground_that_follows_somebody_hinders_the_others():
    fight = area(duel("(2, 0)"), "Thorns", "1", None, "Difficult", on="Ogre").begin()
    assert quote(fight, "4 east").brief() == ['6"']


def test_a_move_is_told_to_the_map_by_its_corners():
    fight = duel().move("Kira", "3 north then 4 east")
    assert fight.public == 'Kira moves 7" north, then east.'
    path = ((0, 0, 0), (0, 3, 0), (4, 3, 0))
    assert MovedOnField(character=fight["Kira"].id, path=path) in fight.outcome.events


@pytest.mark.parametrize(
    ("ogre", "to", "options", "said", "east"),
    [
        (20, "toward Ogre", {}, 'toward Ogre for 6"', 6),
        (5, "toward Ogre", {}, 'toward Ogre for 4"', 4),
        (5, "Ogre", {}, 'to Ogre for 4"', 4),
        (20, "Ogre", {"partway": True}, 'toward Ogre for 6"', 6),
        (20, "(5, 0)", {}, 'to (5, 0) for 5"', 5),
        (20, "(9, 0)", {"partway": True}, 'toward (9, 0) for 6"', 6),
        (3, "west but stay within 5 of Ogre", {}, 'west for 2"', -2),
        (3, "(-4, 0) but stay within 5 of Ogre", {}, 'toward (−4, 0) for 2"', -2),
    ],
)
def test_only_a_move_that_arrives_names_its_end(ogre, to, options, said, east):
    fight = duel(f"({ogre}, 0)").begin().move("Kira", to, **options)
    assert fight.public.startswith(f"Kira moves {said}.")
    assert fight["Kira"].at == pytest.approx((east, 0, 0), abs=0.005)


def test_only_a_last_leg_with_no_length_is_cut_unasked():
    fight = duel().begin()
    assert quote(fight, "2 north then east").facts() == ['6"', '0" left']
    assert quote(fight, "7 north then east").facts() == ['7"', "needs Run"]
    assert quote(fight, "east then 1 north").facts() == ['7"', "needs Run"]
    assert quoted(fight, "Kira", "7 east", partway=True).brief() == ['6"', "stops short"]


def test_a_way_that_is_too_short_to_show_is_no_move():
    assert "already there" in refusal(duel().begin(), "Kira", "(0.001, 0)")


def test_what_a_way_costs_besides_its_length_is_told():
    fight = area(duel(kira="(0, 0, 2)"), "Mud", "1 x 8", "(1, 0)", "Difficult").begin()
    said = fight.move("Kira", "2 east then 1 up").public
    assert 'for 5"' in said
    assert 'with 1" difficult and 1" climbed.' in said


def test_whoever_is_below_the_ground_can_be_reached_and_can_move_there():
    fight = duel("(0, 0, -4)").move("Kira", "Ogre")
    assert fight["Kira"].at == (0, 0, -3)
    assert fight.move("Kira", "2 east")["Kira"].at == (2, 0, -3)
    assert refusal(duel(), "Kira", "0.5 down") == (
        "That leads into the ground. land comes down to it."
    )
    aloft = duel("(4, 0, 3)", "(0, 0, 3)")
    assert quote(aloft, "3 down then Ogre").courses()[0].points[1] == (0, 0, 0)
    assert "off the field" in refusal(duel(kira="(9999, 0)"), "Kira", "3 east")


@pytest.mark.parametrize(
    ("size", "at", "start", "passes"),
    [
        ("2 x 2", "(2, 1)", "(0, 0)", True),  # along its edge
        ("2 x 2", "(2, 0.99)", "(0, 0)", False),
        ("2 x 2", "(0, 0)", "(0, 0)", True),  # out of it
        ("2 x 2 x 2", "(2, 0)", "(0, 0)", False),
        ("2 x 2 x 2", "(2, 0)", "(0, 0, 1.9)", False),
        ("2 x 2 x 2", "(2, 0)", "(0, 0, 2)", True),  # over its top
        ("2 x 2 x 2", "(0.5, 0)", "(0, 0)", True),
    ],
)
def test_what_something_solid_shuts(size, at, start, passes):
    fight = area(duel(kira=start), "Crate", size, at, "Solid")
    if passes:
        assert fight.move("Kira", "4 east")["Kira"].at[0] == 4
    else:
        assert refusal(fight, "Kira", "4 east").startswith("That line runs into Crate,")


def test_the_obstacle_that_is_named_is_the_first_on_the_way():
    fight = area(duel("(4, -1)", "(-4, 2)", laid(Fight("inches"))), "Far", "1", "(-2, -1)", "Solid")
    push = c.Push(character="Ogre", distance="7", origin="east")
    assert "runs into a wall," in refusal(fight, "Ogre", "7 west")
    assert 'stopped by a wall after 3.5"' in copy(fight).do(push).public
    area(fight, "Near", "1 x 1", "(1.5, -1)", "Solid")
    assert 'stopped by Near after 1.5"' in fight.do(push).public
    two_walls = laid(Fight("inches"), rooms(walls=[*WALLS, [(3, 0), (3, 6)]]))
    assert "runs into a wall," in refusal(duel(kira="(-3, 0.5)", fight=two_walls), "Kira", "5 east")


@pytest.mark.parametrize(("start", "end"), [(0.01, 0.01), (0.4, 0.4), (0.55, 0.55), (0.7, 0.5)])
def test_a_push_leaves_room_for_the_base_and_never_pulls_back(start, end):
    fight = duel(f"({start}, -1)", "(4, 2)", laid(Fight("inches")))
    fight.do(c.Push(character="Ogre", distance="3", origin="east"))
    assert fight["Ogre"].at == (end, -1, 0)


def test_a_bare_direction_stops_at_a_wall_only_on_its_last_leg():
    fight = duel("(4, 2)", "(-2, -2)", laid(Fight("inches"))).begin()
    assert "runs into a wall" in refusal(fight, "Kira", "3 east then north")
    assert fight.move("Kira", "1 north then east")["Kira"].at == (-0.5, -1, 0)
    assert "runs into a wall" in refusal(fight, "Kira", "east")


def test_a_wall_between_shuts_only_a_move_that_is_to_reach_somebody():
    fight = duel("(0.3, -1)", "(-4, -1)", laid(Fight("inches")))
    assert "runs into a wall" in refusal(fight, "Kira", "next to Ogre")
    assert quote(fight, "within 2 of Ogre").brief() == ['2.3"']
    fight.place("Well", "(-4, -1)")
    assert quote(fight, "Ogre but stay within 2 of Well").brief() == ['2"']


def test_a_wall_between_counts_from_where_the_last_leg_ends():
    fight = duel("(0.3, -1)", "(2, 0.5)", laid(Fight("inches"))).do(c.UseDoor())
    assert "a wall" in refusal(fight, "Kira", "1 west then 3 west then 1.5 south then Ogre")


def test_waypoints_to_somebody_end_with_their_name():
    fight = area(duel("(4, 0)"), "Pillar", "1 x 1", "(2, 0)", "Solid")
    assert refusal(fight, "Kira", "Ogre").endswith(" then Ogre.")
    assert refusal(fight, "Kira", "3 east").endswith(" then (3, 0).")


def test_the_reach_that_is_left_is_the_opponents_own_and_wide_bases_lengthen_it():
    fight = duel("(9, 9)").add("Pike", "(3, 0)", reach=3).add("Pal", "(1, 0)", side="party")
    assert quote(fight.begin(), "1 west").changes() == ["provokes Pike"]
    fight = duel("(2, 0)").do(c.Edit(character="Kira", stats={"size": "Huge"})).begin()
    assert quote(fight, "1 west").changes() == ["provokes Ogre"]
    assert quote(fight.effect("Ogre", "Defeated"), "1 west").changes() == []


@pytest.mark.parametrize(("rule", "calm"), [("never", False), ("leaving reach", True)])
def test_nobody_reacts_while_it_is_calm_or_where_the_rules_say_never(rule, calm):
    fight = duel("(1, 0)", fight=Fight("inches", move={"provokes": rule}))
    fight.add("Spy", "(0, 1)", hidden=True)
    (fight if calm else fight.begin()).move("Kira", "3 south")
    assert ("provokes" in fight.public, fight.secret) == (False, "")


def crowded(east):
    """Pal stands where the straight way from Kira to the Ogre ends."""
    return duel(f"({east}, 0)").add("Pal", f"({east - 1}, 0)", side="party", initiative="2")


@pytest.mark.parametrize(
    ("east", "mud", "action", "aside"),
    [
        (5, False, None, True),
        (7, False, None, False),
        (7, False, "Run", False),
        (8, False, "Run", True),
        (5, True, None, False),
    ],
)
def test_a_move_steps_aside_from_a_taken_spot_if_that_begins_no_more_moves(
    east, mud, action, aside
):
    fight = crowded(east)
    if mud:
        area(fight, "Mud", "2 x 8", "(2, 0)", "Difficult")
    said = fight.begin().move("Kira", "Ogre", action=action).public
    assert (math.dist(fight["Kira"].at, fight["Pal"].at) > 0.99) == aside
    assert ("Kira's base overlaps Pal." in said) != aside
    assert math.dist(fight["Kira"].at, fight["Ogre"].at) < 1.01


@pytest.mark.parametrize("side", [1, -1])
def test_a_step_aside_keeps_its_waypoints_and_out_of_what_is_solid(side):
    fight = area(crowded(5), "Crate", "2 x 2", f"(5, {1.6 * side})", "Solid").begin()
    _, *waypoints, end = quote(fight, "1 east then 1 east then Ogre").courses()[0].points
    assert waypoints == [(1, 0, 0), (2, 0, 0)]
    assert end == pytest.approx((4.5, -0.87 * side, 0), abs=0.02)


@pytest.mark.parametrize("to", ["Ogre", "1 east then toward Ogre", "1 up then 1 down then Ogre"])
def test_a_walker_steps_aside_however_it_comes_to_somebody(to):
    fight = crowded(3).do(c.Put(character="Kira", at="(-1, 0, 0.5)")).move("Kira", to)
    assert math.dist(fight["Kira"].at, fight["Pal"].at) > 0.99


def test_a_move_to_a_point_ends_there_though_it_is_taken():
    assert crowded(5).move("Kira", "(4, 0)")["Kira"].at == (4, 0, 0)


def rats(*spots, fight=None):
    """They are up, and Kira is at (0, 0)."""
    fight = duel(fight=fight).add("Rat", "(9, 9)", count=len(spots), initiative="30")
    for number, at in enumerate(spots, 1):
        fight.do(c.Put(character=f"Rat {number}", at=at))
    return fight.begin()


def test_nobody_moves_toward_itself():
    assert "Kira's own name" in refusal(duel(), "Kira", "Kira")
    assert "toward itself" in refusal(rats("(3, 0)", "(5, 0)"), "Rat", "Rat")


def test_a_limit_holds_only_those_of_a_pack_who_are_within_it():
    fight = rats("(2, 0)", "(5, 3)").move("Rat", "3 east but stay within 3 of Kira")
    assert (fight["Rat 1"].at, fight["Rat 2"].at) == ((3, 0, 0), (8, 3, 0))


def test_two_who_go_to_one_point_stand_apart():
    fight = rats("(3, 3)", "(5, 3)").move("Rat", "(3, 5)")
    assert fight["Rat 1"].at == (3, 5, 0)
    assert 0.99 < math.dist(fight["Rat 2"].at, (3, 5, 0)) < 1.2


@pytest.mark.parametrize(
    ("far", "action", "round_it"), [(4, None, True), (7, None, False), (7, "Run", True)]
)
def test_a_ring_is_made_by_those_whose_turn_covers_the_way_round(far, action, round_it):
    fight = rats(f"({far}, 0)", f"({far - 1}, 0)").move("Rat", "around Kira", action=action)
    first, second = fight["Rat 1"].at, fight["Rat 2"].at
    assert (math.dist(first, second) > 1.99) == round_it
    assert all(math.dist(at, (0, 0, 0)) < 1.01 for at in (first, second))


def test_a_hidden_member_with_an_open_way_does_not_answer_for_one_who_is_shut_in():
    fight = area(rats("(4, 0)", "(0, 4)"), "Crate", "1 x 1", "(2, 0)", "Solid")
    fight.do(c.Hide(character="Rat 2", hidden=True)).do(c.Pause())
    assert "runs into Crate" in refusal(fight, "Rat", "Kira")


@pytest.mark.parametrize(("size", "west"), [("Medium", 1), ("Large", 1.5)])
def test_the_nearest_door_is_half_a_cell_from_the_base(size, west):
    fight = laid(Fight("inches")).add("Kira", "(-4, 0.5)", size=size).move("Kira", "door")
    assert fight["Kira"].at == (-west, 0.5, 0)


def test_the_nearest_door_is_one_that_a_line_reaches():
    doors = portal((1, 2), (1, 3)), portal((5, 2), (5, 3))  # 4" west, and in the middle
    for walls, east in [(WALLS, -1), ([*WALLS, [(3.5, 0), (3.5, 6)]], -3)]:
        fight = laid(Fight("inches"), rooms(*doors, walls=walls)).add("Kira", "(-1.8, 0.5)")
        assert fight.move("Kira", "the nearest door")["Kira"].at == (east, 0.5, 0)


def test_a_door_that_no_line_reaches_is_refused_and_a_name_comes_before_it():
    fight = laid(Fight("inches"), rooms(walls=[*WALLS, [(3, 0), (3, 6)]])).add("Kira", "(-4, 0.5)")
    assert "runs into a wall" in refusal(fight, "Kira", "door")
    assert fight.place("Door", "(-4, 2)").move("Kira", "door")["Kira"].at == (-4, 2, 0)
    assert "I don't know" in refusal(duel(), "Kira", "door")


def test_the_reach_on_the_map_is_bent_by_difficult_ground_and_counts_a_climb():
    fight = duel().add("Bat", "(0, 3, 1)").add("Hawk", "(0, 3, 4)")
    reach = scene_of(area(fight, "Mud", "0.5 x 1", "(2, 0)", "Difficult").begin().view).reach
    assert (reach.label, reach.inches) == ('6"', 6)
    east, north, west, south = reach.outline[:: len(reach.outline) // 4]
    assert east == pytest.approx((5.5, 0, 0), abs=0.05)
    assert (north, west, south) == ((0, 6, 0), (-6, 0, 0), (0, -6, 0))
    assert fight["Bat"].id in reach.covers
    assert fight["Hawk"].id not in reach.covers
