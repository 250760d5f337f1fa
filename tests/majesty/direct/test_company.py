"""An area or a Song goes along with its bearer, in a pack or as a passenger."""

import pytest

from bot.encounter import commands as c
from bot.parts.budgets.points import quote
from bot.parts.budgets.points.commands import PointsMove
from tests.fight import Fight
from tests.majesty.direct.test_acts import imps, standing
from tests.majesty.direct.test_areas import area


def aura(beside):
    """Imp 1, at (10, 0), doubles steps within 3.5" of itself."""
    return area(imps("(10, 0)", beside), "Aura", "3.5", on="Imp 1", amount="x2")


@pytest.mark.parametrize(("x", "y", "ap"), [(10, 2, 3), (14, 0, 6), (6, 0, 6)])
def test_in_a_pack_whoever_starts_in_an_area_stays_in_it_and_nobody_else_enters(x, y, ap):
    fight = aura(f"({x}, {y})").move("Imp", "6 east")
    assert standing(fight, "Imp 1") == ((16, 0, 0), 3)
    assert standing(fight, "Imp 2") == ((x + 6, y, 0), ap)


@pytest.mark.parametrize(
    ("x", "length", "ap"),
    [(10, 10, 6), (8, 12, 7), (6.5, 9, 7)],  # 4×2 + 1 + 1; 5×2 + 1 + 1; 5×1 + 2 + 2
)
def test_an_area_stays_where_its_bearer_runs_out_of_ap(x, length, ap):
    """With 2 AP left Imp 1 gets to (14, 0), so along y = 2 its Aura is from 11.1 to 16.9."""
    fight = aura(f"({x}, 2)").act("Imp 1", "Rest", ap=5).move("Imp", f"{length} east")
    assert standing(fight, "Imp 1") == ((14, 0, 0), 7)
    assert standing(fight, "Imp 2") == ((x + length, 2, 0), ap)


def test_a_bearer_gets_as_far_as_another_bearers_area_takes_it():
    """In both areas Imp 2's last 3 AP go 9", so its Mist is with Imp 3 all the way."""
    fight = area(imps("(10, 0)", "(10, 3)", "(10, 5)"), "Aura", "3.5", on="Imp 1", amount="x2")
    area(fight, "Mist", "2.1", on="Imp 2", amount="x1.5")
    fight.act("Imp 2", "Rest", ap=4).move("Imp", "9 east")
    assert standing(fight, "Imp 2") == ((19, 3, 0), 7)
    assert standing(fight, "Imp 3") == ((19, 5, 0), 6)


def test_the_area_of_a_bearer_who_is_held_stays_behind():
    fight = aura("(10, 2)").effect("Imp 1", "Immobile").move("Imp", "6 east")
    assert standing(fight, "Imp 2") == ((16, 2, 0), 4)  # 2 + 2 + 1 + 1


def test_an_area_on_the_ground_stays_where_it_is_while_another_is_borne():
    fight = area(aura("(10, 2)"), "Mud", "1", "(12, 2)", amount="x0.5").move("Imp", "6 east")
    assert standing(fight, "Imp 2") == ((16, 2, 0), 4)  # 2 + 1 + 1 + 2


def test_a_pack_keeps_up_with_its_singer():
    fight = imps("(10, 0)", "(10, 11)").do(c.Pause())
    fight.do(c.Sing(character="Imp 1", song="Winds of Heaven", amount=9)).begin()
    assert standing(fight.move("Imp", "14 east"), "Imp 2") == ((24, 11, 0), 7)


def rider():
    fight = Fight("majesty").add("Kandor", "(0, 0)", side="party", speed=14, swiftness=5)
    return fight.add("Steed", "(0, 2)", side="bystanders")


def test_a_passengers_area_goes_along():
    fight = area(rider(), "Gallop", "3", on="Steed", amount="x2").begin()
    assert standing(fight.move("Kandor", "8 east", with_="Steed")) == ((8, 0, 0), 4)


@pytest.mark.parametrize(("radius", "stopped"), [("1", False), ("2", True)])
def test_a_passengers_dominion_counts_from_where_it_is_set_down(radius, stopped):
    """Steed ends 1.5" behind Kandor, so a Dominion of 2" then has Kandor in it."""
    fight = rider().do(c.Put(character="Steed", at="(0, -2.5)")).add("Imp", "(0, 7)")
    area(fight, "Barrier", radius, on="Steed", edge="dominion").begin()
    command = PointsMove(to="Imp", action="Strike", with_="Steed")
    (move,) = quote.read(fight.view, [fight["Kandor"]], command).placed
    assert move.can_act_from((0, 4, 0)) is not stopped


def test_a_members_dominion_counts_from_where_that_member_stops():
    """Imp 1 brings it over Kandor, so Imp 2 has to come inside as well."""
    fight = area(imps("(0, 7)", "(0, -6)"), "Barrier", "1", on="Imp 1", edge="dominion")
    pack = [fight["Imp 1"], fight["Imp 2"]]
    bearer, other = quote.read(fight.view, pack, PointsMove(to="Kandor", action="Strike")).planned
    assert bearer.path[-1] == (0, 1, 0)
    assert [other.can_act_from((0, y, 0)) for y in (0.5, -3)] == [True, False]
