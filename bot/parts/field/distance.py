"""/distance."""

from bot.encounter.state import is_out, opposed
from bot.encounter.wording import name
from bot.games.majesty import strikes
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.language.amounts import read_inches, show_inches
from bot.language.labels import LABEL_BREAK
from bot.language.text import bold, fold
from bot.parts.budgets.points import prices
from bot.parts.budgets.points.prices import MovementProfile, PlannedMove, PricedAction, PricedPath
from bot.parts.budgets.points.words import move_text
from bot.parts.field import bearings, paths, ranges
from bot.parts.field.areas import terrain
from bot.parts.field.paths import InchRoute
from bot.parts.field.reading import roofs
from bot.parts.field.reading.legs import At, Relative
from bot.parts.field.reading.route import Reading
from bot.play.questions import marked, nearest_first
from bot.rules import inches
from bot.rules.ruleset import MELEE, Majesty


def usual_strike(rules: Majesty, profile: MovementProfile) -> PricedAction | None:
    """The Strike that prices are quoted with."""
    return prices.priced_action(rules, profile, rules.usual_strike) if rules.usual_strike else None


def is_within(
    view: MajestyView, origin: MajestyThing, other: MajestyCharacter, length: str
) -> bool:
    """Whether a character is within some inches, or within a range by its name."""
    rules, apart = view.rules, inches.distance(origin.at, other.at)
    typed = fold(length).removesuffix(" range")
    if named := next((each for each in rules.ranges if fold(each) == typed), None):
        return named in inches.ranges_reaching(rules, apart, paths.contact(rules, origin, other))
    return inches.within(apart, read_inches(length))


def is_foe(rules: Majesty, mover: MajestyCharacter, thing: MajestyThing | None) -> bool:
    """Whether something is worth a Strike."""
    return (
        isinstance(thing, MajestyCharacter) and opposed(thing, mover) and not is_out(rules, thing)
    )


def quote(
    rules: Majesty,
    profile: MovementProfile,
    strike: PricedAction | None,
    leg: object,
    plan: PricedPath,
) -> str:
    """`Melee for 4 AP · with Strike 5 AP`, and what is left if that is too little."""
    text = _priced(rules, profile, strike, leg, plan)
    return text if prices.affords(profile, plan) else f"{text} · only {profile.ap} left"


def _priced(
    rules: Majesty,
    profile: MovementProfile,
    strike: PricedAction | None,
    leg: object,
    plan: PricedPath,
) -> str:
    price, target = plan.price, plan.target
    closing = isinstance(leg, Relative) and leg.how == "to" and not plan.short
    if closing and isinstance(target, MajestyCharacter):
        text = f"{MELEE} for {price.cost} AP" if price.steps else f"in {MELEE}"
    else:
        text = f"{price.cost} AP" if price.steps else "already there"
    if strike and closing and is_foe(rules, profile.mover, target):
        both = prices.price(profile, price.steps, strike, price.leeway_used)
        own_way = profile.mover.weapon != MELEE or (profile.parted and not profile.held_by)
        if own_way and isinstance(leg, Relative) and target:
            corners = [(At(*corner), list[MajestyThing]()) for corner in plan.path[1:-1]]
            both = prices.plan(rules, profile, [*corners, (leg, [target])], action=strike).price
        text += f" · {'with ' if price.steps else ''}{strike.name} {both.cost} AP"
        if both.refund and not price.steps:
            text += f" · {both.refund} of its {strike.ap} paid by the move"
    return text


def measure(view: MajestyView, origin: MajestyThing, to: str) -> list[str]:
    """How far a thing or a route is, with the cost of getting there."""
    rules = view.rules
    profile = prices.profile_of(view, origin) if isinstance(origin, MajestyCharacter) else None
    reading = Reading(view, [origin], to)
    route, leg = reading.route, reading.route[-1][0]
    if profile and profile.ap and not profile.held_by:
        plan = prices.plan(rules, profile, route)  # `flee` and `chase` go as far as the AP do
        path, target = plan.path, plan.target
    else:
        path, target, _ = paths.trace(rules, origin, route, None)
    if len(route) == 1 and isinstance(leg, Relative) and leg.how == "to" and target:
        line = _straight_line(view, origin, target)
    else:
        line = f"{name(origin)}, that way: {bold(show_inches(inches.path_length(path)))}."
    return [line, *(_getting_there(rules, profile, route, reading.action) if profile else [])]


def _straight_line(view: MajestyView, origin: MajestyThing, target: MajestyThing) -> str:
    way = bold(bearings.way(origin, target))
    if isinstance(target, roofs.Roof):
        return f"{name(origin)} to {target.name}: {way}."
    if area := view.state.areas.get(target.id):
        side = "inside" if terrain.region_of(view.state, area).holds(origin.at) else "outside"
        side = "on" if area in roofs.under(view, origin.at) else side
        return f"{name(origin)} is {side} {area.name}. To its centre: {way}."
    between = strikes.between(view, origin.at, target.at)
    notes = ", ".join([way, ranges.reach_note(view.rules, origin, target), *between])
    return f"{name(origin)} to {marked(view, target)}: {notes}."


def _getting_there(
    rules: Majesty, profile: MovementProfile, route: InchRoute, action: str | None
) -> list[str]:
    if profile.held_by:
        return [f"{name(profile.mover)} can't move: {profile.held_by}."]
    plan = prices.plan(rules, profile, route)
    named = prices.priced_action(rules, profile, action) if action else None
    text = quote(rules, profile, named or usual_strike(rules, profile), route[-1][0], plan)
    free = " (free until War begins)" if profile.ap is None else ""
    if plan.price.steps:
        working = move_text.working(PlannedMove(profile, plan, None, route))
        return [f"Getting there: {text}{free}", *working]
    strike = text.partition(LABEL_BREAK)[2]  # the line above has said that it is there already
    return [f"From here: {strike}{free}"] if strike else []


def listing(view: MajestyView, origin: MajestyThing) -> list[str]:
    """A row for each thing or pack: those that the AP reach, and then the rest."""
    profile = prices.profile_of(view, origin) if isinstance(origin, MajestyCharacter) else None
    free = profile if profile and not profile.held_by else None
    rows = [_row(view, origin, free, label, pack[0]) for label, pack in nearest_first(view, origin)]
    held = f" (can't move: {profile.held_by})" if profile and profile.held_by else ""
    lines = [f"From {name(origin, stress=True)}{held}, nearest first:"]
    lines += [row for row, reached in rows if reached]
    if free and (beyond := [row for row, reached in rows if not reached]):
        lines += [bold(f"Too far for {free.ap} AP"), *beyond]
    return lines


def _row(
    view: MajestyView,
    origin: MajestyThing,
    profile: MovementProfile | None,
    label: str,
    thing: MajestyThing,
) -> tuple[str, bool]:
    """The row of a pack's nearest, and whether the AP reach it."""
    rules = view.rules
    parts = [label, bearings.way(origin, thing)]
    reach = ranges.shortest(rules, origin, thing) if isinstance(thing, MajestyCharacter) else None
    if reach and not (profile and reach == MELEE):  # a price says Melee itself
        parts.append(f"in {reach}")
    parts += strikes.between(view, origin.at, thing.at)
    if profile is None:
        return LABEL_BREAK.join(parts), True
    leg = Relative("to", thing.name)
    plan = prices.plan(rules, profile, [(leg, [thing])])
    if plan.price.steps or reach:
        parts.append(_priced(rules, profile, usual_strike(rules, profile), leg, plan))
    return LABEL_BREAK.join(parts), prices.affords(profile, plan)
