"""Which range reaches, in words."""

from bot.games.majesty import strikes
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.language.amounts import show_inches
from bot.parts.budgets.points.prices import PlannedMove
from bot.parts.field import paths
from bot.parts.field.areas.terrain import Barriers
from bot.parts.field.bearings import nameable
from bot.parts.field.reading.legs import Relative
from bot.rules import inches
from bot.rules.rounding import hundredths
from bot.rules.ruleset import MELEE, Majesty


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


def aim_notes(view: MajestyView, actor: MajestyCharacter, planned: PlannedMove) -> list[str]:
    """What bears on an action from where it is made: Influence, a weapon too short, a Dominion."""
    rules, target = view.rules, nameable(actor, planned.plan.target)
    if target is None or not is_aimed(planned):
        return []
    notes = []
    if is_aimed_strike(rules, planned):
        notes.append(strikes.influence_note(strikes.influence(view, actor, target)))
        short = inches.distance(actor.at, target.at) - strikes.reach(rules, actor, target)
        if hundredths(short) > 0 and not shortfall(rules, actor, target, strike=True)[1]:
            far = "" if actor.pack else f"{show_inches(short)} "  # a pack shares one line
            notes.append(f"{far}past its {actor.weapon} weapon")
    if view.state.areas and Barriers(view.state).across_dominion(actor.at, target.at):
        notes.append("across a Dominion, which stops Strikes and Spiritual Effects")
    return list(filter(None, notes))


def shortest(rules: Majesty, one: MajestyThing, other: MajestyThing) -> str | None:
    """The shortest range that reaches from one thing to another."""
    apart = inches.distance(one.at, other.at)
    return next(iter(inches.ranges_reaching(rules, apart, paths.contact(rules, one, other))), None)


def shortfall(
    rules: Majesty, one: MajestyThing, other: MajestyThing, *, strike: bool
) -> tuple[str, float]:
    """The longest range that counts, and how far short it falls: 0 if it reaches."""
    lengths = rules.ranges | {MELEE: inches.melee(rules, paths.contact(rules, one, other))}
    counting = (each for each in lengths if not (strike and each == strikes.PERCEPTION))
    longest = max(counting, key=lengths.__getitem__)
    apart = hundredths(inches.distance(one.at, other.at))
    return longest, max(0, apart - hundredths(lengths[longest])) / 100


def reach_note(
    rules: Majesty, one: MajestyThing, other: MajestyThing, *, strike: bool = False
) -> str:
    """`in Spear Range`, or `out of range by 1.8" (past Ranged)`."""
    longest, short = shortfall(rules, one, other, strike=strike)
    if short:
        return f"out of range by {show_inches(short)} (past {longest})"
    return f"in {shortest(rules, one, other)} Range"
