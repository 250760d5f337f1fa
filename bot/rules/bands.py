"""Reclaimers: bands, penalties and the test. Metres here are before the scene's scale."""

from collections.abc import Iterable
from itertools import product
from random import Random

from bot.rules.band_ruleset import Band, BandRules, GraphRules, Reclaimers

_DIE = range(1, 7)
ROLLS = len(_DIE) ** 2


def band_of(rules: GraphRules, metres: float) -> Band:
    """The band that a length counts as."""
    table, metres = rules.bands, round(metres, 4)
    if metres < table.reach.limit:
        return Band.REACH
    if metres <= table.close.limit:
        return Band.CLOSE
    if metres <= table.short.limit:
        return Band.SHORT
    return Band.FAR if metres <= table.far.limit else Band.IMPOSSIBLE


def length_of(rules: GraphRules, band: Band) -> float:
    """What a band counts for when adding up."""
    return 0.0 if band is Band.NONE else rules.bands.rows[band].length


def name_of(rules: GraphRules, band: Band) -> str:
    """What this table calls a band."""
    if band is Band.NONE:
        return f"less than {rules.bands.reach.name}"
    return rules.bands.rows[band].name


def turn_band(rules: GraphRules, metres: float, longest_move: float, moves: int) -> Band:
    """Moves within a turn add up before the band is taken, but two Reach moves stay Reach.

    Even they can't cross an Impossible distance.
    """
    if metres <= 0:
        return Band.NONE
    band = band_of(rules, metres)
    small = band_of(rules, longest_move) is Band.REACH and moves <= rules.movement.reach_moves
    return Band.REACH if small and band is not Band.IMPOSSIBLE else band


def shifted(comfortable: Band, by: int) -> Band:
    """Equipment and abilities may change Movement Distance, never past Far."""
    return Band(max(Band.NONE, min(Band.FAR, comfortable + by)))


def movement_distance(
    rules: BandRules, agility: int, changes: Iterable[tuple[Band | None, int]]
) -> Band:
    """From Agility, or from the last change of (sets, shift) that sets it; then every shift."""
    comfortable, total = rules.agility[agility], 0
    for sets, shift in changes:
        comfortable = comfortable if sets is None else sets
        total += shift
    return shifted(comfortable, total)


def movement_penalty(rules: BandRules, travelled: Band, comfortable: Band) -> int:
    """One point for each band travelled beyond the character's Movement Distance."""
    return max(0, travelled - comfortable) * rules.movement.penalty_per_band


def ruled_penalty(rules: BandRules, travelled: Band, comfortable: Band, ruling: int) -> int:
    """The movement penalty with what the Host's ruling adds. It never becomes a bonus."""
    return max(0, movement_penalty(rules, travelled, comfortable) + ruling)


def range_penalty(rules: Reclaimers, target: Band, weapon: Band) -> int:
    """One point for each band by which the target lies beyond the weapon's range."""
    return max(0, target - weapon) * rules.test.range_penalty_per_band


def outnumbering(rules: Reclaimers, attackers: int, defenders: int) -> int:
    """What a melee attack gains from the numbers on each side."""
    if attackers > defenders * rules.attack.severe_odds:
        return rules.attack.severely_outnumbered
    return rules.attack.outnumbered if attackers > defenders else 0


def threat_modifier(rules: Reclaimers, threat: int) -> int:
    """What a ranged attack takes from the greatest Threat in melee with the attacker."""
    return threat * rules.attack.per_threat


def roll(dice: Random) -> tuple[int, int]:
    """2d6."""
    return dice.randint(_DIE[0], _DIE[-1]), dice.randint(_DIE[0], _DIE[-1])


def needed(rules: Reclaimers, modifier: int) -> int:
    """What the dice must add up to, doubles aside."""
    return rules.test.target - modifier


def succeeds(rules: Reclaimers, dice: tuple[int, int], modifier: int) -> bool:
    """2d6 plus the modifier against the target. Double 1 always fails; double 6 never does."""
    if dice == (1, 1):
        return False
    return dice == (6, 6) or sum(dice) >= needed(rules, modifier)


def chances(rules: Reclaimers, modifier: int) -> int:
    """How many of the 36 rolls succeed."""
    return sum(succeeds(rules, (a, b), modifier) for a, b in product(_DIE, _DIE))
