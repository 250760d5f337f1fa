"""Weapons, Melee Influence, and what stands between a Strike and its target."""

import math
from collections.abc import Mapping

from bot.encounter.state import is_out
from bot.encounter.stats import Stat
from bot.games.majesty.state import MajestyCharacter, MajestyEncounter, MajestyView
from bot.language.amounts import show_inches
from bot.language.text import counted
from bot.parts.budgets.points.hooks import Barrier
from bot.parts.field import paths, ranges
from bot.parts.field.areas.terrain import Barriers, has_dominion
from bot.parts.field.state import FieldCharacter, FieldThing
from bot.rules import battle, inches, regions
from bot.rules.inches import Point
from bot.rules.rounding import hundredths
from bot.rules.ruleset import MELEE, PERCEPTION, Majesty


def _weapon_words(rules: Majesty) -> dict[str, str]:
    ranges = {name: name for name in rules.ranges if name != PERCEPTION}
    return ranges | {word: name for word, name in rules.weapons.items() if name in ranges}


WEAPON = Stat[Majesty](
    name="weapon", title="weapon", default=lambda rules: rules.defaults.weapon, words=_weapon_words
)


def reach(rules: Majesty, striker: MajestyCharacter, target: FieldThing) -> float:
    """How far a character's weapon reaches, which is never less than Melee."""
    return ranges.reach(rules, striker, target, striker.weapon)


def influence(
    view: MajestyView,
    striker: FieldCharacter,
    defender: FieldThing | None,
    moved: Mapping[int, Point] | None = None,
) -> int:
    """A Strike's Adjustments, with some characters as they would stand once `moved`."""
    rules, moved = view.rules, moved or {}
    if not isinstance(defender, FieldCharacter) or defender.side == striker.side:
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


def aim_notes(
    view: MajestyView, actor: MajestyCharacter, target: FieldThing, *, strike: bool
) -> list[str]:
    """What bears on an action from where it is made: Influence, a weapon too short, a Dominion."""
    rules, notes = view.rules, []
    if strike:
        notes.append(influence_note(influence(view, actor, target)))
        short = inches.distance(actor.at, target.at) - reach(rules, actor, target)
        if hundredths(short) > 0 and not ranges.shortfall(rules, actor, target, strike=True)[1]:
            far = "" if actor.pack else f"{show_inches(short)} "  # a pack shares one line
            notes.append(f"{far}past its {actor.weapon} weapon")
    if view.state.areas and Barriers(view.state).across_dominion(actor.at, target.at):
        notes.append("across a Dominion, which stops Strikes and Spiritual Effects")
    return list(filter(None, notes))


def dominions(state: MajestyEncounter) -> Barrier | None:
    """What stops Strikes, if the table can see any Dominion."""

    def parts(moved: Mapping[int, Point], one: Point, other: Point) -> bool:
        return Barriers(state, moved).across_dominion(one, other)

    note = "Dominions stop Strikes, so the move crosses this one first"
    return Barrier(parts, note) if has_dominion(state) else None


def between(view: MajestyView, one: Point, other: Point) -> list[str]:
    """`through 1 wall`, `across a Dominion`."""
    sunk = view.rules.songs.ground_walls and regions.through_ground(one, other)
    notes = ["through the ground"] if sunk else []
    if not (barriers := Barriers(view.state)):
        return notes
    walls = barriers.walls(one, other)
    notes += [f"through {counted(walls, 'wall')}"] if walls else []
    return [*notes, "across a Dominion"] if barriers.across_dominion(one, other) else notes


def notes_between(view: MajestyView, one: FieldThing, other: FieldThing) -> list[str]:
    """What lies between two things."""
    return between(view, one.at, other.at)
