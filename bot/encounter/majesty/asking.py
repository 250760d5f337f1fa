"""Allies of Majesty: /distance, /cost and prices as you type. They change nothing."""

import re
from collections.abc import Iterator

from bot.encounter import hints
from bot.encounter.commands import Move
from bot.encounter.hints import Suggestion
from bot.encounter.majesty import moving, pricing, telling
from bot.encounter.majesty.effects import is_out
from bot.encounter.majesty.packs import Outing
from bot.encounter.majesty.pricing import Deed, Gait, Plan, Route
from bot.encounter.state import Character, Thing
from bot.encounter.table import Table, name
from bot.language import inch_routes
from bot.language.amounts import INCH, NUMBER, read_inches, read_rate, show_inches, show_rate
from bot.language.inch_routes import DIRECTIONS, Line, Relative
from bot.language.refusal import Refusal
from bot.language.text import LABEL_BREAK, bold, bounded, code, fold, listed
from bot.rules import inches, steps
from bot.rules.ruleset import MELEE, Majesty

_STARTS_WITH_LENGTH = re.compile(rf"{NUMBER}{INCH}?(?= |$|[a-z])")
_ENDS_IN_LENGTH = re.compile(rf"(.*{NUMBER}{INCH}?) ?([a-z]*)")
_AFTER_LENGTH = ("toward", "away from", "above", "below", "of")
_OPENERS = ("next to", "toward", "away from")


def _strike(rules: Majesty, walker: Gait) -> Deed | None:
    return pricing.deed(rules, walker, rules.usual_strike) if rules.usual_strike else None


def _is_foe(rules: Majesty, mover: Character, thing: Thing | None) -> bool:
    return isinstance(thing, Character) and thing.side != mover.side and not is_out(rules, thing)


def _prices(rules: Majesty, walker: Gait, strike: Deed | None, leg: object, plan: Plan) -> str:
    """`Melee for 4 AP · with Strike 5 AP`."""
    price, target = plan.price, plan.target
    closing = isinstance(leg, Relative) and leg.how == "to" and not plan.short
    if closing and isinstance(target, Character):
        text = f"{MELEE} for {price.cost} AP" if price.steps else f"in {MELEE}"
    else:
        text = f"{price.cost} AP" if price.steps else "already there"
    if strike and closing and _is_foe(rules, walker.mover, target):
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
    text = _prices(rules, walker, _strike(rules, walker), route[-1][0], plan)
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
    parts = [name(thing, stress=True), _way(origin, thing), *(f"{r} Range" for r in nearest_range)]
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


def _candidates(
    table: Table[Majesty], walker: Gait, part: str
) -> Iterator[tuple[str, Route | None]]:
    """What the part being typed could become, likeliest first; with its route, if that is known."""
    mover, rules = walker.mover, table.rules

    def named(typed: str) -> list[Thing]:
        return hints.likeliest_first(
            table,
            mover,
            typed,
            lambda t: inches.distance(mover.at, t.at),
            lambda c: is_out(rules, c),
        )

    typed = fold(part)
    things = named(part)
    if part and not (things and len(part) < 3) and not _only_a_name(part):
        yield part, None
    for thing in things:
        yield thing.name, [(Relative("to", thing.name), [thing])]
    if length := _ENDS_IN_LENGTH.fullmatch(typed):
        for direction in DIRECTIONS:
            if direction.startswith(length[2]) and (length[2] or len(direction) < 6):
                yield f"{length[1]} {direction}", None
    measured = _STARTS_WITH_LENGTH.match(typed) or typed.startswith("within ")
    if part and "within".startswith(typed):
        yield from _within_ranges(rules, named(""))
    for lead, rest in (
        hints.completions(part, _AFTER_LENGTH if measured else _OPENERS) if part else ()
    ):
        if measured or lead.strip() in _OPENERS:
            yield from ((lead + thing.name, None) for thing in named(rest)[: 25 if rest else 6])
    if mover.at[2] and "land".startswith(typed):
        yield "land", None
    if not part:
        reach = pricing.most_steps(walker, None)
        far = f"{inches.rounded(walker.pace.covers(reach or 3)):g}"
        yield from ((f"away from {t.name}", None) for t in things[:1] if _is_foe(rules, mover, t))
        yield from ((f"{far} {direction}", None) for direction in list(DIRECTIONS)[:6])
    elif not measured:
        yield from ((f"3 {d}", None) for d in DIRECTIONS if d.startswith(typed))
        yield part, None


def _only_a_name(part: str) -> bool:
    try:
        leg = inch_routes.read_leg(part)
    except Refusal:
        return True
    return isinstance(leg, Relative) and leg.how == "to"


def _within_ranges(rules: Majesty, things: list[Thing]) -> Iterator[tuple[str, None]]:
    for thing in things[:6]:
        for reach in sorted(rules.ranges.values())[1:3]:
            yield f"within {reach:g} of {thing.name}", None


def suggest(table: Table[Majesty], cast: list[Character], command: Move) -> Iterator[Suggestion]:
    """Routes that half-typed text could become, each at the price that the move would charge."""
    rules, (done, part) = table.rules, hints.split_typed(command.to)
    walkers = [pricing.gait(table, character) for character in cast]
    walker = walkers[0]
    action = moving.listed_action(rules, command)
    deeds = [pricing.deed(rules, w, action, command.amount) if action else None for w in walkers]
    strike, seen = _strike(rules, walker), set()
    for text, known in _candidates(table, walker, part):
        value = done + text
        if len(value) > hints.LONGEST_SUGGESTION or (len(cast) > 1 and _own(known, cast)):
            continue
        try:
            route = known if known and not done else pricing.read(table.names, value)
            if (key := tuple(_meaning(route))) in seen:
                continue
            seen.add(key)
            if len(cast) > 1:
                outings = moving.outings(table, walkers, deeds, route, command)
                yield Suggestion(f"{value} · {_pack_prices(outings)}", value)
                continue
            plan = pricing.plan(rules, walker, route, action=deeds[0], ap=command.ap)
        except Refusal:
            continue
        leg, shown = route[-1][0], plan.length
        if known and plan.target and not done:
            shown = inches.distance(walker.mover.at, plan.target.at)
        if action:
            prices = f"with {action} {plan.price.cost} AP"
        else:
            prices = _prices(rules, walker, strike, leg, plan)
        yield Suggestion(f"{value} · {show_inches(shown)} · {prices}", value)


def _own(route: Route | None, cast: list[Character]) -> bool:
    return bool(route) and route is not None and route[0][1][0] in cast


def _meaning(route: Route) -> Iterator[object]:
    """Two spellings of one route are one suggestion."""
    for leg, things in route:
        if isinstance(leg, Relative):
            yield leg.how, leg.inches, leg.by, things[0].id, len(things)
        else:
            yield leg


def _pack_prices(outings: list[Outing]) -> str:
    costs = sorted({outing.plan.price.cost for outing in outings})
    span = f"{costs[0]}" if len(costs) == 1 else f"{costs[0]}–{costs[-1]}"
    arriving = sum(not outing.plan.short for outing in outings)
    return f"{span} AP each · {arriving} of {len(outings)} arrive"
