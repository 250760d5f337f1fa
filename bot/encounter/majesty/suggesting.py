"""Allies of Majesty: prices as you type."""

import math
import re
from collections.abc import Iterator

from bot.encounter import hints
from bot.encounter.commands import Move
from bot.encounter.hints import Suggestion
from bot.encounter.majesty import moving, pricing
from bot.encounter.majesty.asking import is_foe, prices, usual_strike
from bot.encounter.majesty.effects import is_out
from bot.encounter.majesty.packs import Outing
from bot.encounter.majesty.pricing import Gait, Route
from bot.encounter.majesty.telling import show_range
from bot.encounter.state import Character, Thing
from bot.encounter.table import Table
from bot.language import inch_routes
from bot.language.amounts import INCH, NUMBER, show_inches
from bot.language.inch_routes import DIRECTIONS, Relative
from bot.language.refusal import Refusal
from bot.language.text import fold
from bot.rules import inches
from bot.rules.ruleset import Majesty

_STARTS_WITH_LENGTH = re.compile(rf"{NUMBER}{INCH}?(?= |$|[a-z])")
_ENDS_IN_LENGTH = re.compile(rf"(.*{NUMBER}{INCH}?) ?([a-z]*)")
_AFTER_LENGTH = ("toward", "away from", "above", "below", "of")
_OPENERS = ("next to", "toward", "away from")


def _named(table: Table[Majesty], mover: Character, typed: str) -> list[Thing]:
    return hints.likeliest_first(
        table,
        mover,
        typed,
        lambda thing: inches.distance(mover.at, thing.at),
        lambda character: is_out(table.rules, character),
    )


def _candidates(
    table: Table[Majesty], walker: Gait, part: str
) -> Iterator[tuple[str, Route | None]]:
    """What the part being typed could become, likeliest first; with its route, if that is known."""
    things = _named(table, walker.mover, part)
    if part and not (things and len(part) < 3) and _names_nothing(part):
        yield part, None
    for thing in things:
        yield thing.name, [(Relative("to", thing.name), [thing])]
    if walker.mover.at[2] and "land".startswith(fold(part)):
        yield "land", None
    texts = _completed(table, walker.mover, part) if part else _openers(table.rules, walker, things)
    yield from ((text, None) for text in texts)


def _openers(rules: Majesty, walker: Gait, things: list[Thing]) -> Iterator[str]:
    """With nothing typed: a retreat from the nearest foe, and a full move each way."""
    if things and is_foe(rules, walker.mover, things[0]):
        yield f"away from {things[0].name}"
    # Rounded down, so that the move costs no more than the AP that are left.
    far = math.floor(walker.pace.covers(pricing.most_steps(walker, None) or 3) * 100) / 100
    yield from (f"{far:g} {direction}" for direction in list(DIRECTIONS)[:6])


def _completed(table: Table[Majesty], mover: Character, part: str) -> Iterator[str]:
    """The forms of the language that a half-typed part is the start of."""
    typed = fold(part)
    if length := _ENDS_IN_LENGTH.fullmatch(typed):
        ways = [way for way in DIRECTIONS if way.startswith(length[2])]
        yield from (f"{length[1]} {way}" for way in (ways if length[2] else ways[:6]))
    head, _, tail = part.rpartition(" ")
    if len(tail) > 1 and "then".startswith(tail.lower()) and _names_nothing(head):
        yield from (f"{head} then {thing.name}" for thing in _named(table, mover, "")[:6])
    if "within".startswith(typed):
        yield from _within_ranges(table.rules, _named(table, mover, ""))
    measured = _STARTS_WITH_LENGTH.match(typed)
    phrases = ("of",) if typed.startswith("within ") else _AFTER_LENGTH if measured else _OPENERS
    for lead, rest in hints.completions(part, phrases):
        if phrases is not _OPENERS or lead.strip() in _OPENERS:
            yield from (lead + t.name for t in _named(table, mover, rest)[: 25 if rest else 6])
    if not measured:
        yield from (f"3 {way}" for way in DIRECTIONS if way.startswith(typed))
    yield part


def _names_nothing(part: str) -> bool:
    """Whether a part is a whole leg already, with no name in it that could be completed."""
    try:
        return not isinstance(inch_routes.read_leg(part), Relative)
    except Refusal:
        return False


def _within_ranges(rules: Majesty, things: list[Thing]) -> Iterator[str]:
    for thing in things[:6]:
        for reach in sorted(rules.ranges.values())[1:3]:
            yield f"within {reach:g} of {thing.name}"


def suggest(table: Table[Majesty], cast: list[Character], command: Move) -> Iterator[Suggestion]:
    """Routes that half-typed text could become, each at the price that the move would charge."""
    rules, (done, part) = table.rules, hints.split_typed(command.to)
    walkers = [pricing.gait(table, character) for character in cast]
    walker = walkers[0]
    action = moving.listed_action(rules, command)
    deeds = [pricing.deed(rules, w, action, command.amount) if action else None for w in walkers]
    strike, seen = usual_strike(rules, walker), set()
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
        if known and plan.target and not done and not plan.short:
            shown = inches.distance(walker.mover.at, plan.target.at)
        if action:
            price = f"with {action} {plan.price.cost} AP"
            price += "" if moving.affords(walker, plan) else f" · only {walker.ap} left"
        else:
            price = prices(rules, walker, strike, leg, plan)
        length = show_inches(shown) + " of the way" * (plan.short and command.ap is not None)
        yield Suggestion(f"{value} · {length} · {price}", value)


def _own(route: Route | None, cast: list[Character]) -> bool:
    return route is not None and route[0][1][0] in cast


def _meaning(route: Route) -> Iterator[object]:
    """Two spellings of one route are one suggestion."""
    for leg, things in route:
        if isinstance(leg, Relative):
            yield leg.how, leg.inches, leg.by, things[0].id, len(things)
        else:
            yield leg


def _pack_prices(outings: list[Outing]) -> str:
    span = show_range(outing.plan.price.cost for outing in outings)
    arriving = sum(not outing.plan.short for outing in outings)
    return f"{span} AP each · {arriving} of {len(outings)} arrive"
