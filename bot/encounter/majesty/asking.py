"""Allies of Majesty: /distance and /cost. They change nothing."""

import re

from bot.encounter.majesty import pricing, telling
from bot.encounter.majesty.effects import is_out
from bot.encounter.majesty.packs import Outing
from bot.encounter.majesty.pricing import Deed, Gait, Plan, Route
from bot.encounter.state import Character, Thing
from bot.encounter.table import Table, name
from bot.language import inch_routes
from bot.language.amounts import INCH, NUMBER, read_inches, read_rate, show_inches, show_rate
from bot.language.inch_routes import Line, Relative
from bot.language.refusal import Refusal
from bot.language.text import LABEL_BREAK, bold, bounded, code, fold, listed
from bot.rules import inches, steps
from bot.rules.ruleset import MELEE, Majesty


def usual_strike(rules: Majesty, walker: Gait) -> Deed | None:
    """The Strike that prices are quoted with."""
    return pricing.deed(rules, walker, rules.usual_strike) if rules.usual_strike else None


def is_foe(rules: Majesty, mover: Character, thing: Thing | None) -> bool:
    """Whether something is worth a Strike."""
    return isinstance(thing, Character) and thing.side != mover.side and not is_out(rules, thing)


def prices(rules: Majesty, walker: Gait, strike: Deed | None, leg: object, plan: Plan) -> str:
    """`Melee for 4 AP · with Strike 5 AP`."""
    price, target = plan.price, plan.target
    closing = isinstance(leg, Relative) and leg.how == "to" and not plan.short
    if closing and isinstance(target, Character):
        text = f"{MELEE} for {price.cost} AP" if price.steps else f"in {MELEE}"
    else:
        text = f"{price.cost} AP" if price.steps else "already there"
    if strike and closing and is_foe(rules, walker.mover, target):
        cost = pricing.price(walker, price.steps, strike).cost
        text += f" · {'with ' * bool(price.steps)}{strike.name} {cost} AP"
    if walker.ap is not None and price.cost > walker.ap:
        text += f" · only {walker.ap} left"
    return text


def _way(origin: Thing, thing: Thing) -> str:
    """`7" east, 3" higher`."""
    rise, apart = thing.at[2] - origin.at[2], inches.distance(origin.at, thing.at)
    way = f"{show_inches(apart)} {inches.bearing(origin.at, thing.at) or ''}".strip()
    if inches.hundredths(abs(rise)):
        way += f", {show_inches(abs(rise))} {'higher' if rise > 0 else 'lower'}"
    return way


def _getting_there(rules: Majesty, walker: Gait, route: Route) -> tuple[str, list[str]]:
    if walker.held_by:
        return f"can't move: {walker.held_by}", []
    plan = pricing.plan(rules, walker, route)
    text = prices(rules, walker, usual_strike(rules, walker), route[-1][0], plan)
    return text, telling.working(Outing(walker, plan, None, route))


def distance(table: Table[Majesty], origin: Thing, to: str | None) -> list[str]:
    """How far something is, or everything, with the cost of getting there."""
    rules, view = table.rules, table.view
    walker = pricing.gait(table, origin) if isinstance(origin, Character) else None
    if to is None:
        things = [t for t in view.things if t.id != origin.id]
        things.sort(key=lambda thing: inches.distance(origin.at, thing.at))
        rows = [_row(rules, origin, walker, thing) for thing in things]
        return [f"From {name(origin, stress=True)}, nearest first:", *rows]
    route = pricing.read(table.names, to)
    path, target, _ = pricing.trace(rules, origin, route, None)
    leg = route[-1][0]
    if len(route) == 1 and isinstance(leg, Relative) and leg.how == "to" and target:
        lines = [
            f"{name(origin)} to {name(target)}: {bold(_way(origin, target))}, "
            f"{telling.reach_note(rules, origin, target)}."
        ]
    else:
        lines = [f"{name(origin)}, that way: {bold(show_inches(inches.path_length(path)))}."]
    if walker:
        cost, working = _getting_there(rules, walker, route)
        lines += [
            f"Getting there: {cost}{' (free until War begins)' * (walker.ap is None)}",
            *working,
        ]
    return lines


def _row(rules: Majesty, origin: Thing, walker: Gait | None, thing: Thing) -> str:
    apart = inches.distance(origin.at, thing.at)
    nearest_range = inches.ranges_reaching(rules, apart, pricing.contact(rules, origin, thing))[:1]
    said_with_the_price = walker and isinstance(thing, Character) and nearest_range == [MELEE]
    parts = [name(thing, stress=True), _way(origin, thing)]
    parts += [] if said_with_the_price else [f"in {each}" for each in nearest_range]
    if walker:
        parts.append(_getting_there(rules, walker, [(Relative("to", thing.name), [thing])])[0])
    return LABEL_BREAK.join(parts)


def calculate(rules: Majesty, text: str, rate_text: str | None) -> list[str]:
    """/cost: a length or a route of directions, at a rate."""
    if re.fullmatch(rf"{NUMBER}{INCH}?", fold(bounded(text, "distance"))):
        length = read_inches(text)
    else:
        legs = inch_routes.parse(text, lambda _: False)
        lines = [leg for leg in legs if isinstance(leg, Line) and not leg.open]
        if len(lines) < len(legs):
            raise Refusal(
                f"The calculator takes a length such as {code('7.5')} or {code('3 north 4 up')}, "
                f"or a band such as {code('far')}. For a name, use {code('/distance')}."
            )
        length = sum(inches.distance(inches.ORIGIN, line.by) for line in lines)
    rate = read_rate(rate_text) if rate_text else steps.Rate()
    pace = steps.pace(rules.movement.step, [rate])
    if pace.immobile:
        return [f"At {show_rate(rate)} a step goes nowhere: that is {bold('Immobile')}."]
    cost = pace.steps_for(length) if length else 0
    at_rate = f" at {show_rate(rate)} ({show_inches(pace.usual)} a step)" if show_rate(rate) else ""
    ranges = inches.ranges_reaching(rules, length)
    return [
        f"{show_inches(length)}{at_rate} costs {bold(f'{cost} AP')}.",
        f"That is within {listed(ranges)} Range." if ranges else "That is out of every range.",
    ]
