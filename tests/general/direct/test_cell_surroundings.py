"""Who is in a figure's way on cells, who reaches it, and whom it provokes."""

import pytest

from bot.encounter import commands as c
from bot.parts.cells import terrain
from tests.general import maps
from tests.general.cells import CellFight


@pytest.mark.parametrize(
    ("stats", "orc", "within", "past"),
    [
        ({}, {}, "I15 K15 J14 J16", "H15 L15 J13 J17"),
        ({}, {"size": "Large", "reach": "10"}, "H15 M15 J13 J18", "G15 N15 J12 J19"),
        ({"size": "Large"}, {}, "H15 K15 J13 J16", "G15 L15 J12 J17"),
    ],
)
def test_reach_is_left_on_every_side_at_its_last_cell(stats, orc, within, past):
    fight = CellFight(**stats).add("Orc", "J15", **orc).begin()
    for start, end in zip(within.split(), past.split(), strict=True):
        assert fight.do(c.Put(character="Vex", at=start)).provoked(end) == ["Orc"]
        assert fight.do(c.Put(character="Vex", at=end)).provoked(start) == []


def test_only_a_visible_opponent_is_provoked_and_only_in_a_fight():
    fight = (
        CellFight().add("Orc", "D3").add("Kor", "D2", side="party").add("Spy", "D4", hidden=True)
    )
    assert fight.provoked("A3") == []
    assert fight.begin().provoked("A3") == ["Orc"]
    peaceful = CellFight(rules={"move": {"provokes": "never"}}).add("Orc", "D3").begin()
    assert peaceful.provoked("A3") == []


def test_the_hidden_do_not_bar_each_other():
    fight = CellFight(at="A1", hidden=True).set(field="9x1").add("Spy", "B1", hidden=True)
    assert fight.goes("D1") == ("D1", 15)


@pytest.mark.parametrize(
    ("bat", "reach", "reaches"),
    [("E3", "10", False), ("E3 10 ft up", "10", True), ("D4", "5", True)],
)
def test_reach_passes_over_or_by_a_solid_cell_but_not_through_it(bat, reach, reaches):
    fight = CellFight(reach=reach).area("0 ft", "Solid", at="D3").add("Bat", bat)
    assert terrain.in_reach(fight.view, fight["Vex"], fight["Bat"]) is reaches


def test_one_pair_of_cells_must_be_both_near_enough_and_clear():
    """The wall's end hides the Ogre's nearest cell, and G4 is in sight but out of reach."""
    fight = CellFight(at="E3").add("Ogre", "F4", size="Large")
    assert terrain.in_reach(fight.view, fight["Vex"], fight["Ogre"])
    maps.laid(fight, maps.rooms(maps.portal((9, 0), (10, 0)), walls=[[(5, 2.9), (5, 6)]]))
    assert not terrain.in_reach(fight.view, fight["Vex"], fight["Ogre"])


def test_an_area_is_solid_or_difficult_only_for_whom_it_affects_and_at_its_height():
    fight = CellFight(at="A1").set(field="9x1").area("C1", "Solid", "Ward", affects="party")
    assert "Ward is solid" in fight.refusal("E1")
    fight = CellFight(at="A1").set(field="9x1").area("0", "Difficult", at="B1", affects="party")
    assert fight.goes("C1") == ("C1", 15)
    assert fight.move("Vex", "5 ft up").goes("C1") == ("C1, 5 ft up", 10)


@pytest.mark.parametrize(("own", "theirs"), [("A1", "B1 5 ft up"), ("A1 5 ft up", "B1")])
def test_a_figure_just_above_or_below_is_not_in_the_way(own, theirs):
    assert CellFight(at=own).set(field="9x1").add("Orc", theirs).goes("C1")[1] == 10


def test_a_large_figure_makes_do_on_the_side_of_a_wall_where_it_was_wanted():
    """Astride the wall at E1, its north-west cell is in the west room."""
    fight = maps.laid(CellFight(at="A5")).add("Ogre", "E1", size="Large")
    assert fight.cell("Ogre") == "D1"


def test_whoever_is_put_inside_solid_rock_gets_the_nearest_free_cell():
    fight = CellFight(at="A1").set(field="9x1").area("C1-G1", "Solid")
    assert fight.add("Bat", "F1 10 ft up").cell("Bat") == "H1, 10 ft up"
