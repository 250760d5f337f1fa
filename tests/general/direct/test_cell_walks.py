"""A move over cells, leg by leg: where it ends, what it counts, and how a pack shares it."""

import pytest

from bot.encounter import commands as c
from bot.games import GAMES
from bot.language.text import plain
from bot.parts.cells.state import MovedOnCells
from bot.rules.general.grid import cell_name
from tests.general import maps
from tests.general.cells import CellFight


def in_a_row(at="A1", game="5e", **stats):
    return CellFight(game, at=at, **stats).set(field="20x1")


def ways(fight, who, to):
    """Of a whole pack, in its order."""
    cast = [each for each in fight.state.characters.values() if each.pack == who]
    quote = GAMES[fight.rules.game].budget.quote(fight.view, cast, c.Move(character=who, to=to))
    return [move.way for move in quote.moves]


def pack(*cells, fight=None, **stats):
    fight = (fight or in_a_row("T1")).add("Imp", count=len(cells), **stats)
    for number, cell in enumerate(cells, start=1):
        fight.do(c.Put(character=f"Imp {number}", at=cell))
    return fight


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("5 ft down", "That leads below the ground. land goes down to it."),
        ("1000 ft up then 5 ft up", "The limit is 1000 ft up. Go less high."),
        (
            "1000 ft up then land then 505 ft up",
            "The limit for one move is 5000 ft. Send it in parts.",
        ),
        ("C3 30 ft up", "Orb is solid, and in the way. Give a waypoint around it."),
        ("F6 but stay in Mud", "Vex isn't there now. Go there first, or leave out but stay."),
    ],
)
def test_a_move_is_refused(typed, said):
    fight = CellFight(at="E3").area("5 ft", "Solid", "Orb", at="C3 20 ft up").area("H8")
    assert fight.refusal(typed) == said


def test_a_move_may_cost_the_limit():
    assert CellFight().goes("1000 ft up then land then 500 ft up") == ("C3, 500 ft up", 5000)


def test_a_waypoint_may_be_in_an_allys_cell_but_the_end_may_not():
    fight = in_a_row().add("Kor", "C1", side="party")
    assert fight.goes("C1 then E1") == ("E1", 20)
    assert "C1 is taken by Kor" in fight.refusal("E1 then C1")
    assert "C1 is taken by Kor" in fight.refusal("C1 then C1")


def test_staying_put_needs_no_room():
    fight = CellFight().area("C3", "Solid")
    assert fight.goes("C3") == ("C3", 0)


@pytest.mark.parametrize(
    ("at", "typed", "goes"),
    [
        ("A1", "up", ("A1, 15 ft up", 30)),
        ("A1 10 ft up", "up", ("A1, 25 ft up", 30)),
        ("A1 995 ft up", "up", ("A1, 1000 ft up", 10)),
        ("A1 10 ft up", "down", ("A1", 20)),
        ("A1 50 ft up", "down", ("A1, 35 ft up", 30)),
        ("A1", "C1 10 ft up", ("C1, 10 ft up", 30)),
        ("A1", "D1 then east", ("G1", 30)),
        ("A1", "G1 then east", ("G1", 30)),
        ("S1", "east", ("T1", 5)),
        ("A1", "east but stay within 50 ft of C1", ("G1", 30)),
        ("A1", "up but stay within 10 ft of B1", ("A1, 10 ft up", 20)),
    ],
)
def test_a_bare_direction_goes_as_far_as_the_speed(at, typed, goes):
    assert in_a_row(at).begin().goes(typed) == goes


def test_a_bare_direction_takes_the_last_free_cell_or_names_what_shuts_it():
    assert "B1 is taken by Orc" in in_a_row().add("Orc", "B1").refusal("east")
    assert in_a_row().add("Orc", "C1").goes("east") == ("B1", 5)


def test_a_flyer_stays_within_a_distance_at_every_height():
    fight = CellFight().effect("Vex", "Flying").add("Kor", "D3", side="party").area("5", on="Kor")
    assert fight.goes("up but stay in Mud") == ("C3, 5 ft up", 5)


def test_a_move_has_stopped_only_if_the_speed_ended_it():
    fight = in_a_row().add("Orc", "T1").begin()
    assert [fight.way(to).stopped for to in ("B1", "east", "toward Orc")] == [False] * 3
    assert not in_a_row("S1").add("Orc", "T1").begin().way("toward Orc").stopped
    assert fight.move("Vex", "east").way("toward Orc").stopped


def test_away_by_a_length_costs_what_the_ground_costs_and_ends_in_a_free_cell():
    fight = in_a_row("C1").add("Orc", "B1").area("D1-E1", "Difficult")
    assert fight.goes("10 ft away from Orc") == ("E1", 20)
    assert fight.add("Kor", "E1", side="party").goes("10 ft away from Orc") == ("D1", 10)
    assert CellFight(at="H8").add("Orc", "G8").goes("10 ft away from Orc") == ("J8", 10)


def test_away_by_a_length_may_be_past_the_speed_but_ends_at_a_dead_end():
    fight = in_a_row("C1").add("Orc", "B1")
    assert fight.goes("50 ft away from Orc") == ("M1", 50)
    assert fight.area("F1", "Solid").goes("20 ft away from Orc") == ("E1", 10)


def test_a_last_leg_with_no_speed_left_adds_nothing():
    assert in_a_row("G1").add("Orc", "H1").begin().goes("A1 then flee") == ("A1", 30)


def test_toward_does_not_end_across_a_wall_from_its_target():
    fight = maps.laid(CellFight(at="B6")).add("Orc", "F6")
    assert "no way to Orc: the door by E3 is closed" in fight.refusal("toward Orc")


def test_a_move_that_may_stop_short_says_whether_it_did():
    def stopped(to):
        move = c.Move(character="Vex", to=to, options={"partway": True})
        return GAMES["5e"].budget.quote(fight.view, [fight["Vex"]], move).moves[0].way.stopped

    fight = in_a_row().add("Orc", "T1").begin()
    assert (stopped("G1"), stopped("H1")) == (False, True)
    fight.move("Vex", "G1")
    assert stopped("toward Orc")


def test_a_price_does_not_depend_on_what_was_asked_before_it():
    """A menu prices all of its entries on one view."""
    fight = pack("C1", "D1")
    view, cast = fight.view, [fight["Imp 1"], fight["Imp 2"]]

    def ends(movers):
        quote = GAMES["5e"].budget.quote(view, movers, c.Move(to="Vex"))
        return [move.way.where for move in quote.moves]

    assert [ends(cast[:1]), ends(cast), ends(cast[:1])] == [["S1"], ["R1", "S1"], ["S1"]]


def test_who_is_cornered_is_told_so_unless_the_rest_of_a_pack_can_go():
    assert in_a_row().add("Orc", "C1").refusal("flee") == (
        "Vex can get no farther from Orc in this move."
    )
    found = ways(pack("A1", "H1", fight=in_a_row("E1")), "Imp", "flee")
    assert [(way.where, way.stopped) for way in found] == [("A1", False), ("N1", False)]


def test_toward_presses_on_as_far_as_an_opponent_allows_where_a_name_is_refused():
    fight = in_a_row().add("Orc", "D1").add("Imp", "G1").place("Altar", "J1")
    assert fight.goes("toward Imp") == ("C1", 10)
    for name in ("Imp", "Altar"):
        assert f"no way to {name}: Orc is in the way" in fight.refusal(name)
    assert "no way to Imp: Orc" in fight.refusal("within 5 ft of Imp")
    assert "no way to Mud: Orc" in fight.area("L1").refusal("next to Mud")


def test_a_place_that_is_taken_or_solid_is_reached_from_beside_it():
    fight = in_a_row().place("Altar", "D1").add("Kor", "D1", side="party")
    assert fight.goes("Altar") == ("C1", 10)
    assert in_a_row().area("E1-G1", "Solid", "Rock").goes("Rock") == ("D1", 15)


def test_a_solid_cloud_is_in_the_way_only_at_its_own_height():
    fight = in_a_row().effect("Vex", "Flying").area("5 ft", "Solid", "Orb", at="F1 30 ft up")
    assert fight.goes("F1") == ("F1", 25)
    assert "F1 is in Orb, which is solid" in fight.refusal("F1 30 ft up")
    assert "F1 is in Orb, which is solid" in fight.refusal("F1 30 ft up then A1")
    assert fight.place("Perch", "E1 30 ft up").goes("Perch") == ("D1, 30 ft up", 30)
    assert fight.add("Bat", "J1 30 ft up").goes("level with Bat") == ("A1, 30 ft up", 30)


def test_landing_on_something_solid_comes_down_beside_it():
    fight = in_a_row("A1 10 ft up").area("0 ft", "Solid", at="A1 on the ground")
    assert fight.goes("land") == ("B1", 25)


def test_a_door_is_faced_squarely_or_from_as_near_as_there_is_room():
    fight = maps.laid(CellFight(at="A1"))
    assert (fight.goes("the door"), fight.way("the door").heading) == (("E3", 20), "beside a door")
    assert fight.add("Kor", "E3", side="party").goes("the door")[1] == 15
    assert maps.laid(CellFight(at="A3", size="Large")).goes("the door") == ("D3", 15)
    shut = maps.laid(CellFight(at="A1")).area("C1-C6", "Solid", "Rock")
    assert shut.refusal("the door") == "Vex has no way to a door: Rock is solid."


def test_next_to_steps_off_a_place():
    assert in_a_row().place("Trap", "A1").goes("next to Trap") == ("B1", 5)


def test_within_a_length_of_a_pack_is_of_any_of_it():
    assert pack("F1", "P1", fight=in_a_row()).goes("within 10 ft of Imp") == ("D1", 15)


def test_a_way_says_where_it_goes_and_why_it_costs_more():
    fight = CellFight(size="Large").set(field="9x4").area("E1-E4", "Difficult").add("Orc", "G3")
    way = fight.way("Orc")
    assert (plain(way.heading), way.target, way.surcharges) == (
        "beside Orc",
        fight["Orc"],
        ("1 Difficult square",),
    )
    assert way.points == ((3, -3, 0), (4, -3, 0), (5, -3, 0))
    (moved,) = (e for e in fight.move("Vex", "Orc").outcome.events if isinstance(e, MovedOnCells))
    assert (moved.character, [*map(cell_name, moved.path)]) == (fight["Vex"].id, ["C3", "D3", "E3"])


def test_the_target_is_whoever_of_a_name_is_nearest_at_the_end():
    fight = pack("C1", "N1", fight=in_a_row("E1"))
    assert fight.way("K1 then Imp").target == fight["Imp 2"]
    fight.do(c.Hide(character="Imp 2", hidden=True))
    assert fight.way("K1 then within 50 ft of Imp").target == fight["Imp 1"]


def test_a_cell_is_no_target_nor_is_somebody_who_is_far_enough_already():
    fight = in_a_row("C1").add("Orc", "D1").add("Imp", "H1")
    routes = ("B1", "next to A1", "out of reach of Imp", "out of reach of Orc", "Orc")
    assert [fight.way(to).target for to in routes] == [None] * 3 + [fight["Orc"]] * 2


def test_one_can_be_halfway_to_oneself():
    assert CellFight().goes("halfway to Vex") == ("C3", 0)


@pytest.mark.parametrize("route", ["D4 then E5", "D4 then 5 ft up then land then E5"])
def test_diagonals_are_counted_across_waypoints_and_climbs(route):
    assert CellFight("three-action").way(route).costs[-1] == 10


def test_diagonals_are_counted_across_a_turns_moves_but_not_while_it_is_calm():
    assert CellFight("three-action").move("Vex", "D4").goes("E5") == ("E5", 5)
    fight = CellFight("three-action").begin().move("Vex", "D4")
    assert fight.way("D4").odd_diagonals
    assert fight.move("Vex", "5 ft up").goes("E5") == ("E5, 5 ft up", 10)


@pytest.mark.parametrize(
    ("to", "ends", "heading"),
    [
        ("10 ft east", "E1 F1", "east"),
        ("10 ft west", "A1 B1", "west"),
        ("east", "I1 J1", "east"),
        ("H1", "G1 H1", "toward H1"),
        ("A1", "A1 B1", "toward A1"),
        ("Vex", "R1 S1", "up to Vex"),
        ("in front of Vex", "R1 S1", "in front of Vex"),
        ("5 ft away from A1", "D1 E1", "away from A1"),
        ("5 ft away from Vex", "B1 C1", "away from Vex"),
    ],
)
def test_the_foremost_of_a_pack_goes_first_and_leaves_its_cell_to_the_next(to, ends, heading):
    for cells, order in ((("C1", "D1"), 1), (("D1", "C1"), -1)):
        found = ways(pack(*cells), "Imp", to)[::order]
        assert " ".join(way.where for way in found) == ends
        assert {plain(way.heading) for way in found} == {heading}


def test_large_figures_of_a_pack_keep_out_of_each_others_new_cells():
    fight = pack("A1", "C1", fight=CellFight(at="T1").set(field="20x2"), size="Large")
    assert [way.where for way in ways(fight, "Imp", "H1")] == ["F1", "H1"]


def test_a_pack_that_is_sent_to_its_own_side_goes_to_the_others():
    fight = pack("A1", "B1", "H1").move("Imp 1, Imp 2", "Imp")
    assert fight.cells("Imp") == ["I1", "G1", "H1"]


@pytest.mark.parametrize("to", ["land", "A1 on the ground"])
def test_the_hidden_of_a_pack_go_last(to):
    fight = pack("A1 5 ft up", "A1 10 ft up").do(c.Hide(character="Imp 1", hidden=True))
    assert [way.where for way in ways(fight, "Imp", to)] == ["B1", "A1"]


def test_a_pack_is_refused_only_if_none_of_the_visible_has_a_way():
    fight = pack("A1", "B1", "H1", fight=in_a_row("D1"))
    assert [way.where for way in ways(fight, "Imp", "J1")] == ["A1", "B1", "J1"]
    fight.do(c.Hide(character="Imp 3", hidden=True))
    assert "Imp 2 has no way to J1" in fight.refusal(c.Move(character="Imp", to="J1"))
    fight = pack("A1", "H1", fight=in_a_row("D1")).do(c.Hide(character="Imp 1", hidden=True))
    assert [way.where for way in ways(fight, "Imp", "J1")] == ["A1", "J1"]


def shaded(fight):
    reach = GAMES[fight.rules.game].budget.reach(fight.view, fight["Vex"])
    return [cell_name(cell) for cell in reach.cells], [cell_name(cell) for cell in reach.bought]


def test_the_shading_is_of_every_cell_that_a_figure_could_cover():
    fight = CellFight(at="A1", size="Large", speed="5").set(field="9x2").begin()
    reach = GAMES["5e"].budget.reach(fight.view, fight["Vex"])
    assert (reach.label, reach.cells[0]) == ("5 ft", (0, 0))
    assert shaded(fight) == (["A1", "B1", "C1", "A2", "B2", "C2"], ["D1", "D2"])


@pytest.mark.parametrize(("game", "bought"), [("5e", ["C1", "D1"]), ("three-action", ["C1"])])
def test_the_shading_leaves_out_what_a_strides_lost_rest_would_have_paid_for(game, bought):
    """Each step costs 10 ft, so a Stride of 15 ft pays for one."""
    fight = in_a_row(game=game, speed="15").area("B1-T1", "Difficult").begin()
    assert shaded(fight) == (["A1", "B1"], bought)


def test_the_shading_of_two_strides_that_waste_nothing_goes_twice_as_far():
    fight = in_a_row(game="three-action", speed="10").begin()
    assert shaded(fight) == (["A1", "B1", "C1"], ["D1", "E1"])


def test_a_move_has_stopped_if_the_speed_that_is_left_pays_for_no_step():
    fight = in_a_row().add("Orc", "T1").area("G1", "Difficult").begin().move("Vex", "F1")
    assert fight.way("toward Orc").stopped
