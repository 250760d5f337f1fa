"""Where a push over cells ends, and what is said of it."""

import pytest

from bot.encounter import commands as c
from bot.parts.cells.state import MovedOnCells
from tests.general.cells import CellFight


def push(who, distance, origin):
    return c.Push(character=who, distance=distance, origin=origin)


@pytest.mark.parametrize(
    ("distance", "origin", "said"),
    [
        ("10", "", "Say how far and from what, as in distance:10 ft from:Ogre."),
        ("", "north", "Say how far and from what, as in distance:10 ft from:Ogre."),
        ("0", "north", "A push of nothing moves nobody. Give a length such as 10 ft."),
    ],
)
def test_a_push_is_refused(distance, origin, said):
    assert CellFight().refusal(push("Vex", distance, origin)) == said


@pytest.mark.parametrize("origin", ["C3", "Vex"])
def test_no_way_is_away_from_ones_own_spot(origin):
    assert CellFight().refusal(push("Vex", "10", origin)) == (
        "Vex is on that very spot, so no way is away from it. Give a direction, such as from:north."
    )


@pytest.mark.parametrize("origin", ["next to Orc", "Orc then F6", "F6 then Orc", "north then Orc"])
def test_a_push_has_one_source(origin):
    assert CellFight().add("Orc", "H3").refusal(push("Vex", "10", origin)) == (
        "A push comes from a name, a square or a direction, such as from:F6 or from:north."
    )


@pytest.mark.parametrize(
    ("at", "origin", "said"),
    [
        ("C3 5 ft up", "C3", "pushed 15 ft to C3, 20 ft up"),
        ("C3 20 ft up", "C3 25 ft up", "pushed 15 ft to C3, 5 ft up"),
        ("C3 10 ft up", "above", "pushed 10 ft to C3, up against the ground"),
        ("C3 995 ft up", "below", "pushed 5 ft to C3, 1000 ft up, up against the limit of height"),
    ],
)
def test_a_push_straight_up_or_down(at, origin, said):
    assert CellFight(at=at).do(push("Vex", "15", origin)).public == f"Vex is {said}, for free."


def test_a_push_ends_at_a_solid_area_overhead_or_at_its_corner():
    fight = CellFight().area("5 ft", "Solid", "Orb", at="C3 20 ft up").area("F5", "Solid", "Post")
    assert "10 ft to C3, 10 ft up, up against Orb" in fight.do(push("Vex", "30", "below")).public
    fight.do(c.Put(character="Vex", at="B2 on the ground")).do(push("Vex", "30", "A1"))
    assert "15 ft to E5, up against Post" in fight.public


def test_a_push_is_recorded_as_forced_and_only_if_it_moves():
    def moves():
        return [event for event in fight.outcome.events if isinstance(event, MovedOnCells)]

    fight = CellFight(at="B1").do(push("Vex", "10", "east"))
    path = ((1, 0, 0), (0, 0, 0))
    assert moves() == [MovedOnCells(character=fight["Vex"].id, path=path, forced=True)]
    fight.do(push("Vex", "10", "east"))
    assert moves() == []


@pytest.mark.parametrize(
    ("origin", "ends"), [("west", "E3 F3"), ("A3", "E3 F3"), ("east", "A3 B3"), ("H3", "A3 B3")]
)
def test_the_farthest_is_pushed_first_and_makes_room(origin, ends):
    fight = CellFight().add("Orc", "D3").do(push("everyone", "10", origin))
    assert f"{fight.cell()} {fight.cell('Orc')}" == ends


def test_those_who_are_pushed_alike_share_a_sentence():
    fight = CellFight(at="A9")
    for row in range(1, 6):
        fight.add(f"Imp {row}", f"F{row}")
    stuck, pushed = fight.do(push("everyone", "5", "east")).public.splitlines()
    assert stuck == "Vex can't be pushed: the edge of the field is in the way."
    assert pushed.endswith("are pushed 5 ft to E1, E2, E3 and 2 more, for free.")


def test_the_hidden_are_pushed_last_and_in_secret():
    fight = CellFight().add("Spy", "D3", hidden=True).add("Sneak", "Z9", hidden=True)
    fight.do(push("Vex, Spy, Sneak", "10", "west"))
    assert fight.public == "Vex is pushed 10 ft to E3, for free."
    assert "Spy can't be pushed: Vex is in the way." in fight.secret
    assert "Sneak can't be pushed: the edge of the field is in the way." in fight.secret


def two_imps():
    """Vex is at C3, with Imp 1 to the east and Imp 2, who is nearer, to the south."""
    fight = CellFight().add("Imp", "M3", count=2)
    return fight.do(c.Put(character="Imp 2", at="C7"))


def test_whoever_everyone_is_pushed_from_stays():
    fight = two_imps().do(push("everyone", "5", "Imp 1"))
    assert (fight.cell(), fight.cell("Imp 1")) == ("B3", "M3")


def test_a_push_from_a_pack_is_from_its_nearest_other_member():
    fight = two_imps().do(push("everyone", "5", "Imp"))
    assert (fight.cell(), fight.cell("Imp 1"), fight.cell("Imp 2")) == ("C2", "N3", "B7")
    fight = two_imps().do(push("Vex, Imp 2", "5", "Imp"))
    assert (fight.cell(), fight.cell("Imp 2")) == ("B3", "B7")


@pytest.mark.parametrize(
    "gone",
    [c.Hide(character="Imp 2", hidden=True), c.AddEffect(character="Imp 2", name="Defeated")],
)
def test_a_push_never_comes_from_the_hidden_or_the_fallen_of_a_pack(gone):
    fight = two_imps().do(gone).do(push("everyone", "10", "Imp"))
    assert fight.public == "Vex is pushed 10 ft to A3, for free."


def test_a_push_has_no_limit_to_stay_in():
    refused = CellFight().area("A1-F6").refusal(push("Vex", "10", "north but stay in Mud"))
    assert refused == "Only a move can stop on its way. Leave out but stay."
