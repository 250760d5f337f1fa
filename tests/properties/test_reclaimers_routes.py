"""A Reclaimers turn costs the same by any route: typed or tapped, one command or several."""

import random
import re
from copy import copy

import pytest

from bot.encounter import commands as c
from bot.language.refusal import Refusal
from bot.parts.budgets.bands import effects
from bot.play.controls.moves import Go
from tests.fight import Fight
from tests.playing import SOAK

PLACES, FOES = ("Gate", "Yard", "Shed", "Keep"), ("Ash", "Boss")
AREAS = {
    "Mud": {"amount": "x0.5"},
    "Wind": {"amount": "x2"},
    "Smoke": {"amount": "-2"},
    "Tar": {"effect": "Slowed"},
}


def scene(rng):
    """A tree of places, with foes and areas about it. Returns who moves, and whom they take."""
    fight = Fight("reclaimers").place(PLACES[0])
    for count, place in enumerate(PLACES[1:], 1):
        band = rng.choice(["reach", "5 m", "close", "close"])
        fight.place(place, f"{band} from {rng.choice(PLACES[:count])}")
    pack = rng.random() < 0.3
    fight.add("Vex", PLACES[0], side="party", count=2 if pack else None, agility=rng.randint(1, 4))
    fight.add("Mule", PLACES[0], side="bystanders")
    for foe in FOES:
        fight.add(foe, rng.choice(PLACES))
    if pack and rng.random() < 0.5:
        fight.effect("Vex 1", "Boots", "+1")
    for name in rng.sample(sorted(AREAS), 2):
        bearer = rng.choice([None, None, "Mule", "Vex 1" if pack else "Vex"])
        where = {"on": bearer} if bearer else {"at": rng.choice(PLACES)}
        fight.do(c.AddArea(name=name, size="reach", **where, **AREAS[name]))
    return fight.begin(), {"with_": "Mule"} if not pack and rng.random() < 0.4 else {}


def movers(fight):
    return [each for each in fight.state.characters.values() if each.side == "party"]


def typed(fight, to, options):
    return fight.move("Vex", to, **options)


def tapped(fight, to, options):
    named = [thing for thing in fight.state.things if thing.name == to]
    offered = named and Go().offer(fight.view, movers(fight), named[0])
    return fight.tap(offered) if offered and not options else typed(fight, to, options)


def entered(told):
    """Each name that a reply has entering each area."""
    found = set()
    for who, rest in re.findall(r"([A-Z][^.\n]*?) ((?:enters?|leaves?) [^.]*)\.", told):
        for clause in re.findall(r"enters?(?: and leaves?)? (.*?)(?:, and |$)", rest):
            names = re.findall(r"Vex(?: \d)?|Mule|Ash|Boss", who)
            found |= {(name, area) for name in names for area in AREAS if area in clause}
    return found


def played(start, moves, options, give, *, more=0, ruled_after=0, paused_after=None):
    """What a turn comes to. A ruling adds `more` to the penalty so far."""
    fight, crossings = copy(start), set()
    for index, to in enumerate(moves):
        told = give(fight, to, options).public
        if "The whole way" in told or "stay" in told:  # a pack goes as far as it can
            return "too far"
        crossings |= entered(told)
        if index == paused_after:
            fight.do(c.Pause()).act("Vex", "Search").begin()
        if more and index == ruled_after:
            fight.do(c.Rule(cost=effects.penalty(fight.rules, movers(fight)[0]) + more))
    cast = fight.state.characters.values()
    return {
        "penalties": [effects.penalty(fight.rules, each) for each in movers(fight)],
        "offers": {each.name for each in cast if each.openings},
        "entered": crossings,
        "action": fight.act("Vex", "Shoot", "Boss").public.splitlines()[0],
    }


def outcome(*args, **options):
    try:
        return played(*args, **options)
    except Refusal as refusal:
        return "nowhere" if re.search("is already|None of", str(refusal)) else "too far"


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(20 if SOAK else 2))
def test_a_turn_costs_the_same_by_any_route(seed):
    rng, compared = random.Random(seed), 0
    for _ in range(30):
        start, options = scene(rng)
        ways = [*PLACES, *FOES, "reach", "close toward Keep", "close away from Ash"]
        legs = rng.sample(ways, rng.randint(2, 3))
        # A ruling gives a whole pack one figure, which is more for some members than for others.
        more = rng.randint(0, 2) if len({each.effects for each in movers(start)}) == 1 else 0
        apart = outcome(start, legs, options, typed, more=more, ruled_after=len(legs) - 1)
        if apart == "nowhere":  # such a leg is no command of its own
            continue
        whole = [" then ".join(legs)]
        assert outcome(start, whole, options, typed, more=more) == apart, legs
        assert outcome(start, legs, options, tapped, more=more) == apart, legs
        assert outcome(start, legs, options, typed, more=more, paused_after=0) == apart, legs
        compared += apart != "too far"
    assert compared
