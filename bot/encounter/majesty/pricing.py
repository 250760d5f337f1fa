"""Allies of Majesty: where a route leads and what it costs. Every price comes from here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.encounter.majesty import order
from bot.encounter.majesty.effects import describe, of_kind, rate_of, rule_of
from bot.encounter.state import Budget, Character, Thing
from bot.encounter.table import Table, is_hidden
from bot.encounter.turns import standing
from bot.language import inch_routes
from bot.language.amounts import in_range, show_number
from bot.language.inch_routes import At, Land, Leg, Line, Relative
from bot.language.names import Names
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.rules import inches, limits, steps
from bot.rules.inches import Point
from bot.rules.ruleset import Majesty

Route = list[tuple[Leg, list[Thing]]]


@dataclass(frozen=True, slots=True)
class Gait:
    """How one character moves just now. With no pressure it has no `ap`: moving is free."""

    mover: Character
    pace: steps.Pace
    ap: int | None
    included: int
    paid: int
    leeway: float
    surcharge: int
    causes: tuple[str, ...]  # the effects that change its steps
    held_by: str | None


@dataclass(frozen=True, slots=True)
class Deed:
    """An action at its price for one character."""

    name: str
    ap: int
    steps: int = 0
    surcharge: int = 0


@dataclass(slots=True)
class Price:
    """A move and the action after it; either may be missing."""

    steps: int
    move_ap: int
    leeway_used: float
    refund: int
    left_over: int
    cost: int


@dataclass(slots=True)
class Plan:
    """A priced way across the field."""

    path: tuple[Point, ...]
    length: float
    price: Price
    target: Thing | None
    short: bool  # it stops before the route's end


def gait(table: Table[Majesty], character: Character) -> Gait:
    """The character's pace and AP: now if it may act, else as its next Turn will start."""
    rules, state = table.rules, table.state
    budget, effects = character.budget, character.effects
    if not state.pressured:
        budget = Budget()
    elif not state.is_up(character) and budget.ready is None:
        coming = order.next_turn_ap(rules, character, standing(table))
        budget = order.dealt(rules, character, coming)[0].budget
    rated = [(e, rate) for e in effects if (rate := rate_of(rules, e)).plus or rate.times != 1]
    pace = steps.pace(rules.movement.step, [rate for _, rate in rated], budget.steps)
    causes = tuple(describe(e) for e, r in rated if r.first is None or r.first > budget.steps)
    holding = [effect.name for effect in of_kind(rules, character, "immobile")]
    if pace.immobile:
        holding.append(f"Immobile ({', '.join(causes)} leaves no step)")
    return Gait(
        mover=character,
        pace=pace,
        ap=budget.ap if state.pressured else None,
        included=budget.included,
        paid=budget.paid,
        leeway=max(0.0, state.settings.leeway - budget.leeway_used),
        surcharge=sum(rule_of(rules, effect.name).strike_ap for effect in effects),
        causes=causes,
        held_by=holding[0] if holding else None,
    )


def deed(rules: Majesty, walker: Gait, action: str, amount: int | None = None) -> Deed:
    """A listed action. `amount` overrides the steps that it includes."""
    listing = rules.actions[action]
    most = listing.most_steps or limits.SPEED
    included = listing.steps if amount is None else in_range(amount, f"{action}'s steps", 0, most)
    cost = steps.action_cost(listing, walker.surcharge)
    return Deed(action, cost, included, cost - listing.ap)


def price(walker: Gait, taken: int, action: Deed | None, leeway_used: float = 0.0) -> Price:
    """So many steps, then an action. It is the same sum whether typed as one command or two."""
    move_ap = steps.move_cost(taken, walker.included)
    if action is None:
        return Price(taken, move_ap, leeway_used, 0, 0, move_ap)
    refund, left_over = steps.share_included(action.steps, move_ap if taken else walker.paid)
    return Price(taken, move_ap, leeway_used, refund, left_over, move_ap + action.ap - refund)


def most_steps(walker: Gait, action: Deed | None) -> int | None:
    """How many steps the AP cover, leaving enough for the action; None when moving is free."""
    if walker.ap is None:
        return None
    if action is None or action.ap > walker.ap:
        return walker.included + walker.ap
    return walker.included + walker.ap - action.ap + action.steps


def read(names: Names[list[Thing]], text: str) -> Route:
    """A typed route, with its names looked up."""
    legs = inch_routes.parse(text, lambda part: names.whole(part) is not None)
    return [(leg, names.find(leg.name) if isinstance(leg, Relative) else []) for leg in legs]


def contact(rules: Majesty, one: Thing, other: Thing) -> float:
    """How far apart two things are when their bases touch. A landmark has no base."""
    if isinstance(one, Character) and isinstance(other, Character):
        return inches.touching(rules, one.tier, other.tier)
    return 0.0


def gap(rules: Majesty, mover: Thing, leg: Relative, target: Thing) -> float:
    """How near a leg comes to its target."""
    if leg.how == "within":
        return leg.inches or 0.0
    if leg.how == "to" and not isinstance(mover, Character):
        return 0.0  # a landmark goes on the very spot
    if not isinstance(target, Character):
        if isinstance(mover, Character) and leg.how == "next to":
            return rules.bases[mover.tier] / 2
        return 0.0
    touch = contact(rules, mover, target) or rules.bases[target.tier] / 2
    return touch if leg.how == "next to" else inches.melee(rules, touch)


def trace(
    rules: Majesty, mover: Thing, route: Route, reach: float | None
) -> tuple[tuple[Point, ...], Thing | None, bool]:
    """A route's corners, the last thing it names, and whether a leg ran only as far as `reach`."""
    path, target, spent = [mover.at], None, False
    for leg, things in route:
        here = path[-1]
        left = None if reach is None else max(0.0, reach - inches.path_length(path))
        if isinstance(leg, Relative):
            target = _target(mover, things, here, leg)
            end, ran_out = _relative_end(rules, mover, here, leg, target, left)
        else:
            end, ran_out = _plain_end(here, leg, left), isinstance(leg, Line) and leg.open
        path.append(end)
        spent = spent or ran_out
    return tuple(path), target, spent


def on_field(path: tuple[Point, ...]) -> None:
    """Refuse a way that leaves the field."""
    if max(map(max, path)) > limits.LENGTH or min(map(min, path)) < -limits.LENGTH:
        raise Refusal(f'That leads off the field, whose limit is ±{limits.LENGTH:,}" each way.')


def _target(mover: Thing, things: list[Thing], here: Point, leg: Relative) -> Thing:
    if len(things) == 1 and (things[0].id != mover.id or leg.how == "offset"):
        return things[0]
    others = [thing for thing in things if thing.id != mover.id]
    if not others:
        raise Refusal(f"That is {mover.name}'s own name. Name somebody else, or a direction.")
    return nearest(here, others)


def nearest(here: Point, things: Sequence[Thing]) -> Thing:
    """Of a pack, the nearest member; a hidden one only if they all are."""
    return min(things, key=lambda thing: (is_hidden(thing), inches.distance(here, thing.at)))


def _plain_end(here: Point, leg: Line | Land | At, left: float | None) -> Point:
    if isinstance(leg, Land):
        return (here[0], here[1], 0.0)
    if isinstance(leg, At):
        return inches.point(leg.x, leg.y, here[2] if leg.z is None else leg.z)
    if not leg.open:
        return inches.shifted(here, leg.by)
    if left is None:
        raise Refusal(f"How far {leg.words}? Try {code(f'3 {leg.words}')}.")
    return inches.shifted(here, (leg.by[0] * left, leg.by[1] * left, leg.by[2] * left))


def _relative_end(
    rules: Majesty, mover: Thing, here: Point, leg: Relative, target: Thing, left: float | None
) -> tuple[Point, bool]:
    if leg.by is not None:
        return inches.shifted(target.at, leg.by.by), False
    length = left if leg.inches is None else leg.inches
    if leg.how == "away from":
        if length is None:
            raise Refusal(f"How far away? Try {code(f'4 away from {target.name}')}.")
        if here == target.at:
            raise Refusal(
                f"Both are on one spot, so no way is away. Give a direction: {code('3 north')}."
            )
        return inches.toward(here, target.at, -length), leg.inches is None
    end = inches.close_in(here, target.at, gap(rules, mover, leg, target))
    if leg.how != "toward" or length is None:
        return end, False
    if inches.hundredths(inches.distance(here, end)) <= inches.hundredths(length):
        return end, False
    return inches.toward(here, end, length), leg.inches is None


def plan(
    rules: Majesty,
    walker: Gait,
    route: Route,
    *,
    action: Deed | None = None,
    ap: int | None = None,
    partway: bool = False,
) -> Plan:
    """Price a route. `ap` goes at most that many AP along it; `partway`, as far as the AP go."""
    most = most_steps(walker, action) if ap is None else walker.included + ap
    if partway and walker.ap is not None and most is not None:
        most = min(most, walker.included + walker.ap)
    reach = None if most is None else walker.pace.covers(most)
    if ap is None and all(isinstance(leg, Line) and leg.open for leg, _ in route):
        reach = None  # a bare direction is more often a slip than a dash
    path, target, spent = trace(rules, walker.mover, route, reach)
    length, taken, leeway_used = inches.path_length(path), 0, 0.0
    if length:
        if walker.held_by:
            raise Refusal(
                f"{walker.mover.name} can't move: {walker.held_by}. "
                f"{code('/effect remove')} lifts it."
            )
        leeway = walker.leeway if ap is None and not spent and not partway else 0.0
        taken, leeway_used = steps.steps_with_leeway(walker.pace, length, leeway)
    short = False
    if most is not None and reach is not None:
        if (ap is not None or partway) and taken > most:
            path, taken, short = inches.cut(path, reach), most, True
            length = inches.path_length(path)
        elif spent and math.isclose(length, reach, abs_tol=1e-5):
            taken, short = most, True
    on_field(path)
    return Plan(path, length, price(walker, taken, action, leeway_used), target, short)


def step_sum(walker: Gait, taken: int) -> str:
    """`2 + 2 + 1 + 1 + 1`, or `2×2 + 20×1` when that would be long."""
    runs = walker.pace.runs(taken)
    if taken <= 6:
        return " + ".join(show_number(each) for count, each in runs for _ in range(count))
    return " + ".join(f"{count:,}×{show_number(each)}" for count, each in runs)
