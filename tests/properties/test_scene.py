"""Walking about a Reclaimers scene never bends it."""

import random
from contextlib import suppress
from itertools import combinations

import pytest

from bot.encounter import commands as c
from bot.encounter.commands import SetLink
from bot.encounter.prompts import Choice
from bot.encounter.view import Context
from bot.language.refusal import Refusal
from bot.parts.graph.commands import GraphSetPlace
from bot.parts.graph.linking.links import CORNERS_KEPT
from bot.play.decide import decide, new_encounter
from bot.rules.ruleset import preset
from bot.rules.scene import Survey
from tests.playing import SOAK

RULES, HOST = preset("reclaimers"), Context(seat=0, host=True)
PLACES, CAST = ("Gate", "Yard", "Keep", "Tower", "Well"), ("Vex", "Ash", "Raider", "Dog")
SCENE = (
    c.SetPlace(name="Gate"),
    c.SetPlace(name="Yard", at="close from Gate"),
    GraphSetPlace(name="Keep", at="short from Yard", obstacle="Wall"),
    c.SetPlace(name="Tower", at="impossible from Gate"),
    c.SetPlace(name="Well", at="17 m from Keep"),
    SetLink(origin="Well", to="Tower", distance="far", obstacle="Moat"),
    *(c.Add(name=name, at=place) for name, place in zip(CAST, PLACES, strict=False)),
)


def between_places(state):
    found = []
    for a, b in combinations(state.places, 2):
        chain = Survey(state.links, a).chain(b)
        obstacles = [(o.name, round(o.at, 3)) for o in chain.obstacles]
        found.append((round(chain.metres, 3), chain.estimate, obstacles))
    return found


def moved(state, command, rng):
    """The state after a move, with any question on the way answered at random."""
    try:
        return decide(RULES, state, HOST, command).state
    except Choice as choice:
        return moved(state, rng.choice(choice.options).command, rng)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(20 if SOAK else 2))
def test_a_thousand_moves_change_no_distance_and_pile_up_no_spots(seed):
    rng, state = random.Random(seed), new_encounter(RULES, None)
    for command in SCENE:
        state = decide(RULES, state, HOST, command).state
    distances, moves = between_places(state), 0
    while moves < 1_000:
        band, name = (
            rng.choice(["reach", "close", "short", "far", "7.3 m"]),
            rng.choice(PLACES + CAST),
        )
        route = rng.choice([band, name, name, f"{band} toward {name}", f"{band} away from {name}"])
        with suppress(Refusal):
            state = moved(state, c.Move(to=route, character=rng.choice(CAST)), rng)
            moves += 1
        assert between_places(state) == distances
        spots = {spot for link in state.links.values() for spot in (link.a, link.b)}
        # Each character holds open its own spot, and at most one fork that leads to it.
        # The newest bends are kept too.
        assert len(spots - state.places.keys()) <= 2 * len(CAST) + CORNERS_KEPT
