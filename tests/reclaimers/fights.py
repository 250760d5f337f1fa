"""Two opponents, and ways to play them: as a player, with chosen dice, or into a refusal."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from bot.encounter import commands as c
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.rules import bands
from tests.fight import HOST, PLAYER, Fight

HIT, MISS = (5, 6), (1, 2)


def standoff(raider_at="Yard", **house_rules):
    """Calm. Seat 1 plays Vex at the Gate, and the Host a Raider. The Yard is Close."""
    fight = Fight("reclaimers", **house_rules).place("Gate").place("Yard", "close from Gate")
    return join(fight, "Vex", "Gate", seat=1).add("Raider", raider_at)


def brawl(**house_rules):
    """Under pressure, with the Raider at the Gate too."""
    return standoff("Gate", **house_rules).begin()


def join(fight, name, at, seat):
    return as_host(as_player(fight, seat).do(c.Join(name=name, display_name=name, at=at)))


def as_player(fight, seat=1):
    fight.context = replace(PLAYER, seat=seat)
    return fight


def as_host(fight):
    fight.context = HOST
    return fight


def hide(fight, who, hidden=True):
    return fight.do(c.Hide(character=who, hidden=hidden))


def rolling(fight, dice):
    """The fight, with a seed whose first roll is these dice."""
    seed = next(seed for seed in count() if bands.roll(Random(seed)) == dice)
    fight.context = replace(fight.context, seed=seed)
    return fight


def refused(attempt, *given, **options):
    """The refusal, or the question, that a call raises."""
    with pytest.raises(Refusal) as raised:
        attempt(*given, **options)
    return raised.value


def why_not(attempt, *given, **options):
    return plain(str(refused(attempt, *given, **options)))


def answer(fight, question, label):
    """Press one of a question's buttons."""
    (option,) = (each for each in question.options if each.label == label)
    return (fight.do(option.first) if option.first else fight).do(option.command)


def news(fight):
    """What the last command left for those whose turn is to come."""
    old = fight.outcome.before.news
    return [plain(text) for key, text in fight.state.news.items() if key not in old]


def effects_on(fight, who):
    return {effect.name: effect.turns for effect in fight[who].effects}
