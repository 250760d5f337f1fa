"""A pack's name never tells where its hidden member is, in any space."""

from copy import copy

import pytest

from bot.encounter import commands as c
from bot.language.refusal import Refusal
from tests.fight import Fight

PHRASES = [
    *(f"{words} Imp" for words in ("to", "away from", "2 toward", "halfway to", "behind", "flank")),
    *(f"{words} Imp" for words in ("within 2 of", "over", "2 north of", "flee", "close from")),
    "between Sera and Imp",
    "guard Sera from Imp",
    "hide behind Sera from Imp",
    "nearest foe",
]
# Where Kandor, Sera and Imp 1 are, and then each spot for the hidden Imp 2.
LINKED = ["Keep", "Well", "Gate", "Yard", "Keep", "Pit"]
POINTS = ["(0, 0)", "(0, 5)", "(12, 0)", "(-3, -2)", "(2, 6)", "(40, 40)"]
CELLS = ["J10", "J13", "P10", "H8", "K14", "Z26"]


def scenes(game, spots):
    fight = Fight(game)
    if spots is LINKED:
        link = "close from" if game == "reclaimers" else "next to"
        fight.place("Gate").place("Yard", f"{link} Gate").place("Keep", f"{link} Yard")
        fight.place("Well", f"{link} Keep").place("Pit", f"{link} Well")
    fight.add("Kandor", spots[0], side="party").add("Sera", spots[1], side="party")
    fight.add("Imp", spots[2], count=2).do(c.Hide(character="Imp 2", hidden=True))
    return [copy(fight).do(c.Put(character="Imp 2", at=spot)) for spot in spots[3:]]


def result(fight, command):
    try:
        after = copy(fight).do(command)
    except Refusal as refusal:
        return None, str(refusal)
    return after.public, getattr(after["Kandor"], "at", None)


@pytest.mark.parametrize(
    ("game", "spots", "push"),
    [
        ("majesty", POINTS, "2"),
        ("inches", POINTS, "2"),
        ("reclaimers", LINKED, "close"),
        ("zones", LINKED, "1"),
        ("5e", CELLS, "10"),
        ("hexes", CELLS, "2"),
    ],
)
def test_the_hosts_command_does_the_same_wherever_it_is(game, spots, push):
    first, *others = scenes(game, spots)
    pushed = c.Push(character="Kandor", distance=push, origin="Imp")
    moves = [c.Move(character="Kandor", to=phrase) for phrase in PHRASES]
    assert "Kandor" in result(first, pushed)[0]
    assert sum(result(first, move)[0] is not None for move in moves) >= 5
    for command in (pushed, *moves):
        assert [result(other, command) for other in others] == [result(first, command)] * 2
