"""Who is told to have entered and left an area, and who reads it."""

import pytest

from bot.encounter import commands as c
from bot.encounter.draft import Draft
from bot.language.text import plain
from bot.play import crossings
from tests.fight import Fight
from tests.general.cells import CellFight

HIDDEN = "which is hidden and changed no price."


def told(*edges):
    """Each line and its secrecy. Spy and Sneak are hidden."""
    fight = Fight("majesty").add("Ana").add("Bo").add("Spy", hidden=True).add("Sneak", hidden=True)
    draft = Draft(fight.rules, fight.state, fight.context)
    crossings.tell(draft, [(s, [(fight[n], *did) for n, *did in each]) for s, each in edges])
    return [(plain(line.text), line.secret) for line in draft.lines]


def crossing(text):
    return [line for line in text.splitlines() if " enter" in line or " leave" in line]


def test_those_who_did_alike_share_a_sentence_but_never_with_the_hidden():
    mud = [(who, "enters", "Mud") for who in ("Spy", "Ana", "Bo")]
    assert told((False, mud), (False, [("Sneak", "leaves", "Fog")])) == [
        ("Ana and Bo enter Mud.", False),
        ("The hidden Spy enters Mud. The hidden Sneak leaves Fog.", True),
    ]


@pytest.mark.parametrize(
    ("deeds", "said"),
    [
        ([("enters", "Mud"), ("leaves", "Fog")], "Ana and Bo enter Mud, and leave Fog."),
        ([("enters and leaves", "Mud")], "Ana and Bo enter and leave Mud."),
        ([("is on", "the roof")], "Ana and Bo are on the roof."),
        ([("enters", each) for each in "ABCD"], "Ana and Bo enter A, B, C and D."),
        ([("enters", each) for each in "ABCDE"], "Ana and Bo enter A, B, C and 2 more."),
    ],
)
def test_one_sentence_has_all_that_they_crossed(deeds, said):
    assert told(*((False, [("Ana", *did), ("Bo", *did)]) for did in deeds)) == [(said, False)]


@pytest.mark.parametrize(
    ("crossed", "said"),
    [
        ([("Ana", "enters")], [f"Ana enters Pit, {HIDDEN}"]),
        ([("Ana", "enters"), ("Bo", "enters and leaves")], [f"Ana and Bo enter Pit, {HIDDEN}"]),
        ([("Ana", "leaves"), ("Spy", "enters")], []),
    ],
)
def test_a_host_alone_hears_which_of_the_visible_entered_something_hidden(crossed, said):
    assert told((True, [(*each, "Pit") for each in crossed])) == [(each, True) for each in said]


def stench(at, **options):
    """The Stench of two Imps covers E2 to H4 between them. Mud is all of column I."""
    fight = CellFight(at=at).area("I1-I9").add("Imp", "F3", count=2)
    fight.do(c.Put(character="Imp 2", at="P9")).do(c.Put(character="Imp 1", at="F3"))
    return fight.do(c.Put(character="Imp 2", at="G3")).area(
        "5", None, "Stench", on="Imp", **options
    )


@pytest.mark.parametrize(
    ("at", "to", "said"),
    [
        ("D2", "F2", ["Vex enters Stench."]),
        ("E2", "H2", []),
        ("F2", "D2", ["Vex leaves Stench."]),
        ("D2", "I2", ["Vex enters Mud, and enters and leaves Stench."]),
    ],
)
def test_the_areas_of_a_pack_are_crossed_as_one(at, to, said):
    fight = stench(at).move("Vex", to)
    assert (crossing(fight.public), fight.secret) == (said, "")


def test_the_hidden_areas_of_a_pack_are_for_the_host_and_hide_no_other():
    fight = stench("D2", hidden=True).move("Vex", "I2")
    assert crossing(fight.public) == ["Vex enters Mud."]
    assert fight.secret == f"Vex enters Stench, {HIDDEN}"


def test_a_hidden_area_stays_hidden_beside_those_of_a_pack():
    fight = stench("C2").area("D2-D2", name="Pit", hidden=True).move("Vex", "F2")
    assert crossing(fight.public) == ["Vex enters Stench."]
    assert fight.secret == f"Vex enters Pit, {HIDDEN}"


def test_two_who_enter_the_areas_of_a_pack_are_both_told():
    fight = stench("A9").add("Orc", "A2", count=2)
    assert crossing(fight.move("Orc", "G2").public) == ["Orc 1 and Orc 2 enter Stench."]


def test_a_pack_never_crosses_its_own_areas():
    assert crossing(stench("A9").move("Imp 1", "C3").public) == []
