"""Where an area on cells lies, and who crosses its edge."""

import pytest

from bot.encounter import commands as c
from bot.parts.cells import areas
from tests.general.cells import CellFight


def described(fight):
    (area,) = fight.state.areas.values()
    return areas.describe(fight.view, area, None)


def crossing(fight):
    return [line for line in fight.public.splitlines() if " enter" in line or " leave" in line]


def test_every_suggested_size_is_read():
    sizes = areas.sizes(CellFight().rules)
    assert sizes == ["5 ft", "10 ft", "15 ft", "20 ft", "30 ft", "C3-F6"]
    assert [described(CellFight().begin().area(size)) for size in sizes] == [
        *([f"a radius of {size} around C3"] for size in sizes[:-1]),
        ["C3-F6"],
    ]


def test_a_range_lies_on_the_ground_from_its_first_corner():
    fight = CellFight().area("F9-B5")
    (area,) = fight.state.areas.values()
    assert (area.at, area.span) == ((1, 4, 0), (5, 5))
    assert described(CellFight().area("B5-C9")) == ["B5-C9"]


def test_a_radius_may_cover_any_field_and_no_more():
    assert described(CellFight().area("1000 ft", at="A1")) == ["a radius of 1000 ft around A1"]
    refusal = CellFight().refusal(c.AddArea(name="Mud", size="1005 ft", at="A1"))
    assert refusal == "The limit for a radius is 1000 ft, which covers any field."


@pytest.mark.parametrize(
    ("size", "at", "lies"),
    [
        ("A1-C5", "H9", "G7-I11"),
        ("A1-E3", "H9", "F8-J10"),
        ("A1-D4", "H9", "G8-J11"),
        ("A1-F6", "H9", "F7-K12"),
        ("H8-J12", "A1", "A1-C5"),
        ("A1-C5", "Z26", "X22-Z26"),
    ],
)
def test_a_range_is_put_around_a_cell_and_kept_on_the_field(size, at, lies):
    fight = CellFight().area(size).do(c.Put(character="Mud", at=at))
    assert described(fight) == [lies]
    assert [area.at[2] for area in fight.state.areas.values()] == [0]


def test_a_way_that_ends_where_it_began_still_crosses():
    fight = CellFight().area("E1-E9").move("Vex", "F3, C3")
    assert crossing(fight) == ["Vex enters and leaves Mud."]


def test_any_cell_of_a_large_figure_enters():
    fight = CellFight(size="Large").area("F1-F9")
    assert crossing(fight.move("Vex", "E3")) == ["Vex enters Mud."]


def test_all_who_cross_are_told_after_an_area_that_is_asleep():
    fight = CellFight().add("Imp", "P9").area("5", name="Reek", on="Imp").effect("Imp", "Defeated")
    fight.add("Orc", "A6", count=2).area("E1-Z20")
    assert crossing(fight.move("Orc", "30 ft east")) == ["Orc 1 and Orc 2 enter Mud."]


def test_an_area_that_moves_beside_somebody_is_not_on_their_way():
    fight = CellFight(at="Z1").add("Orc", count=2).area("5", name="Reek", on="Orc 1")
    fight.do(c.Put(character="Orc 1", at="C3")).do(c.Put(character="Orc 2", at="F3"))
    assert crossing(fight.move("Orc", "25 ft east")) == []
    assert crossing(fight.move("Orc 1", "J3")) == ["Orc 2 enters Reek."]
