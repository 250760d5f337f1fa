"""Which range reaches from one thing to another."""

from bot.language.amounts import show_inches
from bot.parts.field import paths
from bot.parts.field.state import FieldThing
from bot.rules import inches
from bot.rules.rounding import hundredths
from bot.rules.ruleset import MELEE, PERCEPTION, FieldRules


def reach(rules: FieldRules, one: FieldThing, other: FieldThing, named: str) -> float:
    """How far a range reaches, which is never less than Melee."""
    melee = paths.melee_range(rules, one, other)
    return max(melee, rules.ranges.get(named, melee))


def shortest(rules: FieldRules, one: FieldThing, other: FieldThing) -> str | None:
    """The shortest range that reaches from one thing to another."""
    apart = inches.distance(one.at, other.at)
    return next(iter(inches.ranges_reaching(rules, apart, paths.contact(rules, one, other))), None)


def shortfall(
    rules: FieldRules, one: FieldThing, other: FieldThing, *, strike: bool
) -> tuple[str, float]:
    """The longest range that counts, and how far short it falls: 0 if it reaches."""
    lengths = rules.ranges | {MELEE: paths.melee_range(rules, one, other)}
    counting = (each for each in lengths if not (strike and each == PERCEPTION))
    longest = max(counting, key=lengths.__getitem__)
    apart = hundredths(inches.distance(one.at, other.at))
    return longest, max(0, apart - hundredths(lengths[longest])) / 100


def reach_note(
    rules: FieldRules, one: FieldThing, other: FieldThing, *, strike: bool = False
) -> str:
    """`in Spear Range`, or `out of range by 1.8" (past Ranged)`."""
    longest, short = shortfall(rules, one, other, strike=strike)
    if short:
        return f"out of range by {show_inches(short)} (past {longest})"
    return f"in {shortest(rules, one, other)} Range"
