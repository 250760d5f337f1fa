"""/distance."""

from bot.encounter.questions import marked
from bot.encounter.wording import name
from bot.games.majesty import bearings, move_text, paths, prices
from bot.games.majesty.effects import is_out
from bot.games.majesty.paths import InchRoute
from bot.games.majesty.prices import MovementProfile, PlannedMove, PricedAction, PricedPath
from bot.games.majesty.routes import Relative
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.language.amounts import show_inches
from bot.language.text import LABEL_BREAK, bold
from bot.rules import inches
from bot.rules.ruleset import MELEE, Majesty


def usual_strike(rules: Majesty, profile: MovementProfile) -> PricedAction | None:
    """The Strike that prices are quoted with."""
    return prices.priced_action(rules, profile, rules.usual_strike) if rules.usual_strike else None


def is_foe(rules: Majesty, mover: MajestyCharacter, thing: MajestyThing | None) -> bool:
    """Whether something is worth a Strike."""
    return (
        isinstance(thing, MajestyCharacter)
        and thing.side != mover.side
        and not is_out(rules, thing)
    )


def quote(
    rules: Majesty,
    profile: MovementProfile,
    strike: PricedAction | None,
    leg: object,
    plan: PricedPath,
) -> str:
    """`Melee for 4 AP · with Strike 5 AP`."""
    price, target = plan.price, plan.target
    closing = isinstance(leg, Relative) and leg.how == "to" and not plan.short
    if closing and isinstance(target, MajestyCharacter):
        text = f"{MELEE} for {price.cost} AP" if price.steps else f"in {MELEE}"
    else:
        text = f"{price.cost} AP" if price.steps else "already there"
    if strike and closing and is_foe(rules, profile.mover, target):
        cost = prices.price(profile, price.steps, strike).cost
        text += f" · {'with ' if price.steps else ''}{strike.name} {cost} AP"
    if profile.ap is not None and price.cost > profile.ap:
        text += f" · only {profile.ap} left"
    return text


def _getting_there(
    rules: Majesty, profile: MovementProfile, route: InchRoute
) -> tuple[str, list[str]]:
    if profile.held_by:
        return f"can't move: {profile.held_by}", []
    plan = prices.plan(rules, profile, route)
    text = quote(rules, profile, usual_strike(rules, profile), route[-1][0], plan)
    return text, move_text.working(PlannedMove(profile, plan, None, route))


def distance(view: MajestyView, origin: MajestyThing, to: str | None) -> list[str]:
    """How far something is, or everything, with the cost of getting there."""
    rules, visible = view.rules, view.visible
    profile = prices.profile_of(view, origin) if isinstance(origin, MajestyCharacter) else None
    if to is None:
        things = [t for t in visible.things if t.id != origin.id]
        things.sort(key=lambda thing: inches.distance(origin.at, thing.at))
        rows = [_row(view, origin, profile, thing) for thing in things]
        return [f"From {name(origin, stress=True)}, nearest first:", *rows]
    route = paths.read(view.names, to)
    path, target, _ = paths.trace(rules, origin, route, None)
    leg = route[-1][0]
    if len(route) == 1 and isinstance(leg, Relative) and leg.how == "to" and target:
        lines = [
            f"{name(origin)} to {marked(view, target)}: {bold(bearings.way(origin, target))}, "
            f"{move_text.reach_note(rules, origin, target)}."
        ]
    else:
        lines = [f"{name(origin)}, that way: {bold(show_inches(inches.path_length(path)))}."]
    if profile:
        cost, working = _getting_there(rules, profile, route)
        lines += [
            f"Getting there: {cost}{' (free until War begins)' if profile.ap is None else ''}",
            *working,
        ]
    return lines


def _row(
    view: MajestyView, origin: MajestyThing, profile: MovementProfile | None, thing: MajestyThing
) -> str:
    rules = view.rules
    apart = inches.distance(origin.at, thing.at)
    nearest_range = inches.ranges_reaching(rules, apart, paths.contact(rules, origin, thing))[:1]
    said_with_the_price = (
        profile and isinstance(thing, MajestyCharacter) and nearest_range == [MELEE]
    )
    parts = [marked(view, thing, stress=True), bearings.way(origin, thing)]
    parts += [] if said_with_the_price else [f"in {each}" for each in nearest_range]
    if profile:
        parts.append(_getting_there(rules, profile, [(Relative("to", thing.name), [thing])])[0])
    return LABEL_BREAK.join(parts)
