"""What a route costs. Every price comes from here."""

import math
from dataclasses import dataclass, replace

from bot.games.majesty import order, paths
from bot.games.majesty.effects import describe, of_kind, rate_of, rule_of
from bot.games.majesty.paths import InchRoute
from bot.games.majesty.routes import Straight
from bot.games.majesty.state import Budget, MajestyCharacter, MajestyThing, MajestyView
from bot.language.amounts import in_range, show_number
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.rules import inches, limits, steps
from bot.rules.inches import Point
from bot.rules.ruleset import Majesty
from bot.rules.steps import Price


@dataclass(frozen=True, slots=True)
class MovementProfile:
    """How one character moves just now. With no pressure it has no `ap`: moving is free."""

    mover: MajestyCharacter
    pace: steps.Pace
    ap: int | None
    included: int
    paid: int
    leeway: float
    surcharge: int
    causes: tuple[str, ...]  # the effects that change its steps
    held_by: str | None


@dataclass(frozen=True, slots=True)
class PricedAction:
    """An action at its price for one character."""

    name: str
    ap: int
    steps: int = 0
    surcharge: int = 0


@dataclass(slots=True)
class PricedPath:
    """A priced way across the field."""

    path: tuple[Point, ...]
    length: float
    price: Price
    target: MajestyThing | None
    short: bool  # it stops before the route's end
    leeway: float = 0.0  # what it was allowed, used or not
    free: bool = False  # no AP limit it


def profile_of(view: MajestyView, character: MajestyCharacter) -> MovementProfile:
    """The character's pace and AP: now if it may act, else as its next Turn will start."""
    rules, state = view.rules, view.state
    budget, effects = character.budget, character.effects
    if not state.pressured:
        budget = Budget()
    elif not state.is_up(character) and budget.ready is None:
        coming = order.next_turn_ap(rules, character, view.state.current_turn)
        budget = order.dealt(rules, character, coming)[0].budget
    rated = [(e, rate) for e in effects if (rate := rate_of(rules, e)).plus or rate.times != 1]
    pace = steps.pace(rules.movement.step, [rate for _, rate in rated], budget.steps)
    causes = tuple(describe(e) for e, r in rated if r.first is None or r.first > budget.steps)
    holding = [effect.name for effect in of_kind(rules, character, "immobile")]
    if pace.immobile:
        holding.append(f"Immobile ({', '.join(causes)} leaves no step)")
    return MovementProfile(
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


def priced_action(
    rules: Majesty, profile: MovementProfile, action: str, amount: int | None = None
) -> PricedAction:
    """A listed action. `amount` overrides the steps that it includes."""
    listing = rules.actions[action]
    most = listing.most_steps or limits.SPEED
    included = listing.steps if amount is None else in_range(amount, f"{action}'s steps", 0, most)
    cost = steps.action_cost(listing, profile.surcharge)
    return PricedAction(action, cost, included, cost - listing.ap)


def price(
    profile: MovementProfile, taken: int, action: PricedAction | None, leeway_used: float = 0.0
) -> Price:
    """So many steps, then an action."""
    figures = (action.ap, action.steps) if action else None
    return steps.price(taken, profile.included, profile.paid, figures, leeway_used)


def most_steps(profile: MovementProfile, action: PricedAction | None) -> int | None:
    """How many steps the AP cover, leaving enough for the action; None when moving is free."""
    if profile.ap is None:
        return None
    figures = (action.ap, action.steps) if action else None
    return steps.affordable(profile.ap, profile.included, figures)


def plan(
    rules: Majesty,
    profile: MovementProfile,
    route: InchRoute,
    *,
    action: PricedAction | None = None,
    ap: int | None = None,
    partway: bool = False,
) -> PricedPath:
    """Price a route. `ap` goes at most that many AP along it; `partway`, as far as the AP go."""
    most = most_steps(profile, action) if ap is None else profile.included + ap
    if partway and profile.ap is not None and most is not None:
        most = min(most, profile.included + profile.ap)
    reach = None if most is None else profile.pace.covers(most)
    if ap is None and all(isinstance(leg, Straight) and leg.open for leg, _ in route):
        reach = None  # a bare direction is more often a slip than a dash
    path, target, spent = paths.trace(rules, profile.mover, route, reach)
    length, taken, leeway_used = inches.path_length(path), 0, 0.0
    leeway = profile.leeway if ap is None and not spent and not partway else 0.0
    if length:
        if profile.held_by:
            raise Refusal(
                f"{profile.mover.name} can't move: {profile.held_by}. "
                f"{code('/effect remove')} lifts it."
            )
        taken, leeway_used = steps.steps_with_leeway(profile.pace, length, leeway)
    short = False
    if most is not None and reach is not None:
        if (ap is not None or partway) and taken > most:
            path, taken, short = inches.cut(path, reach), most, True
            length = inches.path_length(path)
        elif spent and math.isclose(length, reach, abs_tol=1e-5):
            taken, short = most, True
    paths.on_field(path)
    cost = price(profile, taken, action, leeway_used)
    return PricedPath(path, length, cost, target, short, leeway, free=most is None)


def step_sum(profile: MovementProfile, taken: int) -> str:
    """`2 + 2 + 1 + 1 + 1`, or `2×2 + 20×1` when that would be long."""
    runs = profile.pace.runs(taken)
    if taken <= 6:
        return " + ".join(show_number(each) for count, each in runs for _ in range(count))
    return " + ".join(f"{count:,}×{show_number(each)}" for count, each in runs)


@dataclass(frozen=True, slots=True)
class PlannedMove:
    """One character's part in a move."""

    profile: MovementProfile
    plan: PricedPath
    action: PricedAction | None
    route: InchRoute


def redirected(planned: PlannedMove, end: Point) -> PricedPath:
    """A move's way and price if its last leg led to another spot."""
    profile, path = planned.profile, (*planned.plan.path[:-1], end)
    length, taken, leeway_used = inches.path_length(path), 0, 0.0
    if length:
        taken, leeway_used = steps.steps_with_leeway(profile.pace, length, planned.plan.leeway)
    cost = price(profile, taken, planned.action, leeway_used)
    return replace(planned.plan, path=path, length=length, price=cost)


def affords(profile: MovementProfile, plan: PricedPath) -> bool:
    """Whether the AP cover a plan."""
    return profile.ap is None or plan.price.cost <= profile.ap


def reach(view: MajestyView, character: MajestyCharacter) -> tuple[int, float] | None:
    """A character's AP and how far they go, or None when moving is free or impossible."""
    profile = profile_of(view, character)
    most = most_steps(profile, None)
    if profile.ap is None or not most or profile.held_by:
        return None
    return profile.ap, profile.pace.covers(most)
