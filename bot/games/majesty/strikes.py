"""Weapons, Melee Influence, and what stands between a Strike and its target."""

import math
from collections.abc import Mapping

from bot.encounter.state import is_out
from bot.encounter.stats import Stat
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.language.text import counted
from bot.parts.field import paths
from bot.parts.field.areas.terrain import Barriers
from bot.rules import battle, inches, regions
from bot.rules.inches import Point
from bot.rules.ruleset import MELEE, Majesty

PERCEPTION = "Perception"  # the one range that is no weapon's


def _weapon_words(rules: Majesty) -> dict[str, str]:
    ranges = {name: name for name in rules.ranges if name != PERCEPTION}
    return ranges | {word: name for word, name in rules.weapons.items() if name in ranges}


WEAPON = Stat[Majesty](
    name="weapon", title="weapon", default=lambda rules: rules.defaults.weapon, words=_weapon_words
)


def reach(rules: Majesty, striker: MajestyCharacter, target: MajestyThing) -> float:
    """How far a character's weapon reaches, which is never less than Melee."""
    melee = paths.melee_range(rules, striker, target)
    return max(melee, rules.ranges.get(striker.weapon, melee))


def influence(
    view: MajestyView,
    striker: MajestyCharacter,
    defender: MajestyThing | None,
    moved: Mapping[int, Point] | None = None,
) -> int:
    """A Strike's Adjustments, with some characters as they would stand once `moved`."""
    rules, moved = view.rules, moved or {}
    if not isinstance(defender, MajestyCharacter) or defender.side == striker.side:
        return 0
    farthest = max(rules.ranges[MELEE], *rules.bases.values()) + 1  # spares the exact test
    if math.dist(moved.get(striker.id, striker.at), defender.at) > farthest:
        return 0
    barriers, near = Barriers(view.state, moved), []
    for each in view.state.characters.values():
        at = moved.get(each.id, each.at)
        if (apart := math.dist(at, defender.at)) > farthest:
            continue
        known = not each.hidden or striker.hidden or each.id == defender.id
        if not known or is_out(rules, each) or barriers.across_dominion(at, defender.at):
            continue
        if inches.within(apart, paths.melee_range(rules, each, defender)):
            near.append(each)
    if all(each.id != striker.id for each in near):
        return 0
    tiers = ([c.tier for c in near if c.side == side] for side in (striker.side, defender.side))
    return battle.influence(rules, *tiers)


def influence_note(adjustments: int) -> str:
    """`Melee Influence 2`, or nothing."""
    return f"{MELEE} Influence {adjustments}" if adjustments else ""


def between(view: MajestyView, one: Point, other: Point) -> list[str]:
    """`through 1 wall`, `across a Dominion`."""
    sunk = view.rules.songs.ground_walls and regions.through_ground(one, other)
    notes = ["through the ground"] if sunk else []
    if not (barriers := Barriers(view.state)):
        return notes
    walls = barriers.walls(one, other)
    notes += [f"through {counted(walls, 'wall')}"] if walls else []
    return [*notes, "across a Dominion"] if barriers.across_dominion(one, other) else notes
