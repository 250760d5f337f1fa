"""Where a route ends. A move takes a free spot, at the price of the straight way."""

from dataclasses import replace

from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.parts.budgets.points import prices
from bot.parts.budgets.points.prices import PlannedMove
from bot.parts.field import paths
from bot.parts.field.paths import InchRoute
from bot.parts.field.placing.occupancy import Occupancy
from bot.parts.field.reading import roofs
from bot.parts.field.reading.legs import Relative
from bot.rules import inches
from bot.rules.inches import Point
from bot.rules.ruleset import Majesty
from bot.rules.spots import Ball

_HAIR = 0.01  # the least length that is shown


def destination(
    view: MajestyView, thing: MajestyThing, route: InchRoute
) -> tuple[Point, MajestyThing | None]:
    """Where a route puts something, and what its last leg names."""
    path, target, _ = paths.trace(view.rules, thing, route, None)
    leg, end = route[-1][0], path[-1]
    if not isinstance(leg, Relative):
        target = None
    elif target and _goes_level(view, thing, leg, moves=end != path[-2]):
        level = replace(thing, at=(*path[-2][:2], target.at[2]))
        end = paths.trace(view.rules, level, [(leg, [target])], None)[0][-1]
    if target and isinstance(leg, Relative) and leg.how == "next to":
        # A move would stop once it was near enough, though that were on top of the target.
        gap = paths.gap(view.rules, thing, leg, target)
        if end == target.at:
            end = inches.shifted(end, (0.0, gap, 0.0))
        else:
            end = inches.toward(target.at, end, gap)
    paths.on_field((*path, end))
    return end, target


def _goes_level(view: MajestyView, thing: MajestyThing, leg: Relative, *, moves: bool) -> bool:
    """Whether a placing is at its target's height. A newcomer has none of its own to keep."""
    new = thing.id not in view.state.characters and thing.id not in view.state.places
    return new or leg.how in {"to", "next to"} or (leg.how == "within" and moves)


def alone(view: MajestyView, planned: PlannedMove) -> PlannedMove:
    """One character's move, stepping aside if its end is taken. It never takes off to do so."""
    mover, end = planned.profile.mover, planned.plan.path[-1]
    if not closes_in(view.rules, planned):
        return planned
    occupancy = Occupancy(
        view.rules, (c for c in view.state.characters.values() if c.id != mover.id)
    )
    if occupancy.has_room(mover, end):
        return planned
    return to_free_spot(view.rules, occupancy, planned, end) or planned


def closes_in(rules: Majesty, planned: PlannedMove) -> bool:
    """Whether a move arrives at something named, and so leaves the very spot to Cubit."""
    leg, plan = planned.route[-1][0], planned.plan
    if not isinstance(leg, Relative) or leg.how in {"away from", "offset"}:
        return False
    if plan.short or plan.target is None or plan.path[-1] == plan.path[-2]:
        return False
    gap = paths.gap(rules, planned.profile.mover, leg, plan.target)
    return inches.within(inches.distance(plan.path[-1], plan.target.at), gap)


def spare(planned: PlannedMove) -> float:
    """How much further a move could go on the steps that it pays for."""
    plan, leg = planned.plan, planned.route[-1][0]
    more = planned.pace.covers(plan.price.steps) - plan.length
    if isinstance(leg, Relative) and leg.how == "toward" and leg.inches is not None:
        more = min(more, leg.inches - inches.distance(*plan.path[-2:]))
    return max(0.0, more)


def to_free_spot(
    rules: Majesty, occupancy: Occupancy, planned: PlannedMove, wanted: Point, share: float = 1.0
) -> PlannedMove | None:
    """A move that closes in, ending instead on the free spot nearest `wanted`, at its height."""
    inside, outside = _bounds(rules, planned)
    must_reach = planned.action is not None and planned.action.strike
    for spot in occupancy.free_spots(planned.profile.mover, wanted, inside, outside, share):
        if must_reach and prices.is_barred(planned.profile, planned.plan, spot):
            continue
        if roofs.is_off(planned.plan.target, spot):
            continue
        plan = prices.redirected(planned, spot)
        if planned.plan.free or plan.price == planned.plan.price:
            return replace(planned, plan=plan)
    return None


def _bounds(rules: Majesty, planned: PlannedMove) -> tuple[list[Ball], list[Ball]]:
    """What a spot must lie inside and outside of, to be in range and to cost the same."""
    profile, plan, leg = planned.profile, planned.plan, planned.route[-1][0]
    assert plan.target is not None
    assert isinstance(leg, Relative)
    *_, start, end = plan.path
    length, gap = inches.distance(start, end), paths.gap(rules, profile.mover, leg, plan.target)
    gap = gap if plan.gap is None else min(gap, plan.gap)
    inside = [] if plan.free else [Ball(start, length + spare(planned))]
    if isinstance(plan.target, MajestyCharacter):
        touching = Ball(plan.target.at, min(gap, paths.contact(rules, profile.mover, plan.target)))
        return [*inside, Ball(plan.target.at, gap)], [touching]
    if leg.how == "within":
        return [*inside, Ball(plan.target.at, gap)], []
    # A landmark has no range: any spot will do that is nearer than the start, and no cheaper.
    inside.append(Ball(plan.target.at, length + gap - _HAIR))
    cheaper = planned.pace.covers(plan.price.steps - 1) + plan.leeway - (plan.length - length)
    return inside, [Ball(plan.target.at, gap), Ball(start, 0.0 if plan.free else cheaper + _HAIR)]
