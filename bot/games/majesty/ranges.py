"""Which range reaches, in words."""

from bot.games.majesty import paths
from bot.games.majesty.prices import PlannedMove
from bot.games.majesty.routes import Relative
from bot.games.majesty.state import MajestyCharacter, MajestyThing
from bot.language.amounts import show_inches
from bot.rules import inches
from bot.rules.ruleset import MELEE, Majesty

_PERCEPTION = "Perception"  # the one range that is no weapon's


def is_aimed(planned: PlannedMove) -> bool:
    """Whether an action has a target: one that `/act` names, or a foe that the move goes to."""
    target = planned.plan.target
    if planned.action is None or target is None:
        return False
    if not planned.route:
        return True
    leg = planned.route[-1][0]
    foe = isinstance(target, MajestyCharacter) and target.side != planned.profile.mover.side
    return foe and isinstance(leg, Relative) and leg.how != "away from"


def is_aimed_strike(rules: Majesty, planned: PlannedMove) -> bool:
    """Whether that action is made with a weapon."""
    listing = rules.actions.get(planned.action.name) if planned.action else None
    return bool(listing and listing.strike) and is_aimed(planned)


def shortest(rules: Majesty, one: MajestyThing, other: MajestyThing) -> str | None:
    """The shortest range that reaches from one thing to another."""
    apart = inches.distance(one.at, other.at)
    return next(iter(inches.ranges_reaching(rules, apart, paths.contact(rules, one, other))), None)


def shortfall(
    rules: Majesty, one: MajestyThing, other: MajestyThing, *, strike: bool
) -> tuple[str, float]:
    """The longest range that counts, and how far short it falls: 0 if it reaches."""
    lengths = rules.ranges | {MELEE: inches.melee(rules, paths.contact(rules, one, other))}
    counting = (each for each in lengths if not (strike and each == _PERCEPTION))
    longest = max(counting, key=lengths.__getitem__)
    apart = inches.hundredths(inches.distance(one.at, other.at))
    return longest, max(0, apart - inches.hundredths(lengths[longest])) / 100


def reach_note(
    rules: Majesty, one: MajestyThing, other: MajestyThing, *, strike: bool = False
) -> str:
    """`in Spear Range`, or `out of range by 1.8" (past Ranged)`."""
    longest, short = shortfall(rules, one, other, strike=strike)
    if short:
        return f"out of range by {show_inches(short)} (past {longest})"
    return f"in {shortest(rules, one, other)} Range"
