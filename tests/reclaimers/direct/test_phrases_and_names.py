"""A whole name, then a phrase, then the start of a name."""

import pytest

from bot.encounter import commands as c
from bot.language.refusal import Refusal
from tests.reclaimers.scenes import street


def beside(name):
    return street().add("Dog", "Yard", count=2).place(name, "short from Gate")


@pytest.mark.parametrize(
    ("name", "typed", "told"),
    [
        ("Fleetfoot", "flee", "away from Dog 1"),
        ("Retreat House", "retreat", "away from Dog 1"),
        ("Backstage", "back", "away from Dog 1"),
        ("Runway", "run", "away from Dog 1"),
        ("Charger", "charge", "to Dog 1"),
        ("Covered Walk", "cover", "In Cover"),
        ("Foehammer", "close toward foe", "to Dog 1"),
        ("Dogsbody", "dogs", "to Dog 1"),
        ("Dogsbody", "behind the dogs", "to Dog 1"),
        ("The Retreat", "retreat", "to The Retreat"),
        ("Retreat House", "retreat h", "to Retreat House"),
        ("Fleetfoot", "fleet", "to Fleetfoot"),
        ("Back Yard Wall", "back ya", "to Back Yard Wall"),
        ("Fleetfoot", "behind the ya", "to Yard"),
    ],
)
def test_a_move(name, typed, told):
    assert told in beside(name).move("Vex", typed).public


@pytest.mark.parametrize(("name", "typed"), [("Hideout", "hide"), ("Holdfast", "hold")])
def test_a_word_that_names_no_way_is_not_the_start_of_a_name(name, typed):
    with pytest.raises(Refusal, match=r"doesn't say where|needs no move"):
        beside(name).move("Vex", typed)


def test_a_placing_a_target_and_a_push():
    assert "Far from Vex" in beside("Party Hall").add("Boss", "far from the party").public
    assert "on Dog 1" in beside("Dogsbody").act("Vex", "Shoot", "dogs").public
    push = c.Push(character="Vex", origin="dogs", distance=None)
    assert "from Dog 1" in beside("Dogsbody").do(push).public
