"""Allies of Majesty: a Song's Range, and Melee Influence."""

from collections.abc import Iterable

from bot.rules.ruleset import Majesty


def song_range(rules: Majesty, walls: int) -> float | None:
    """How far a Song reaches through so many walls; None if it doesn't."""
    return {0: rules.songs.range, 1: rules.songs.through_wall}.get(walls)


def magnitude(rules: Majesty, tier: int) -> int:
    """A Tier's weight in Melee. One that isn't listed has that of the next below."""
    listed = [known for known in rules.magnitudes if known <= tier]
    return rules.magnitudes[max(listed)] if listed else 0


def influence(rules: Majesty, striking: Iterable[int], defending: Iterable[int]) -> int:
    """The Adjustments to a Strike, from each side's Tiers within Melee Range of the defender."""
    for_it, against = (sum(magnitude(rules, t) for t in tiers) for tiers in (striking, defending))
    lead = for_it - against
    return 1 + lead // rules.influence.every if lead >= rules.influence.least else 0
