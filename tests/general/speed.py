"""Small fights on a budget of Speed, and what Cubit answers in them."""

import pytest

from bot.encounter import commands as c
from bot.encounter.prompts import Choice
from bot.encounter.protocols.game import game_of
from bot.language.refusal import Refusal
from bot.language.text import plain
from tests.fight import Fight


def started(game="5e", **house_rules):
    return Fight(game, **house_rules).add("Mira", "C3", side="party", initiative="20").begin()


def melee(game="5e"):
    return started(game).add("Ogre", "D3", initiative="1")


def asked(fight, who, to, **options):
    """A question's text, and its commands by their labels."""
    with pytest.raises(Choice) as question:
        fight.move(who, to, **options)
    return plain(str(question.value)), {o.label: o.command for o in question.value.options}


def refused(attempt, *given, **options):
    with pytest.raises(Refusal) as refusal:
        attempt(*given, **options)
    assert not isinstance(refusal.value, Choice)
    return plain(str(refusal.value))


def goblins():
    """They are up, 20, 30 and 45 ft from a cell beside Mira."""
    fight = Fight("5e").add("Mira", "A3", side="party", initiative="1")
    fight.add("Goblin", "T20", count=3, initiative="20")
    for number, at in enumerate(("F3", "H3", "K3"), 1):
        fight.do(c.Put(character=f"Goblin {number}", at=at))
    return fight.begin()


def quoted(fight, who, to, **options):
    cast = [each for each in fight.state.characters.values() if who in {each.name, each.pack}]
    return game_of(fight.view).budget.quote(fight.view, cast, c.Move(to=to, options=options))
