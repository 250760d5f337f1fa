"""What a route costs. Every price comes from here."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.games.majesty import strikes
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.language.amounts import in_range
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.parts.budgets.points.profiles import Ground
from bot.parts.budgets.points.profiles import MovementProfile as MovementProfile
from bot.parts.budgets.points.profiles import profile_of as profile_of
from bot.parts.field import paths
from bot.parts.field.paths import InchRoute
from bot.parts.field.reading.legs import Relative, Straight
from bot.rules import inches, limits, steps
from bot.rules.inches import Point
from bot.rules.rounding import hundredths
from bot.rules.ruleset import MELEE, Majesty
from bot.rules.steps import Pace, Price
from bot.rules.terrain import Walk

_LEVEL_WAYS = [(math.cos(n * math.tau / 48), math.sin(n * math.tau / 48), 0.0) for n in range(48)]


@dataclass(frozen=True, slots=True)
class PricedAction:
    """An action at its price for one character."""

    name: str
    ap: int
    steps: int = 0
    surcharge: int = 0
    strike: bool = False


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
    walk: Walk | None = None  # its steps, if they depend on where they start
    ranged: bool = False  # it stops at its weapon's range
    gap: float | None = None  # how near its target it must come, where a Dominion decides that


def priced_action(
    rules: Majesty, profile: MovementProfile, action: str, amount: int | None = None
) -> PricedAction:
    """A listed action. `amount` overrides the steps that it includes."""
    listing = rules.actions[action]
    most = listing.most_steps or limits.SPEED
    included = listing.steps if amount is None else in_range(amount, f"{action}'s steps", 0, most)
    cost = steps.action_cost(listing, profile.surcharge)
    return PricedAction(action, cost, included, cost - listing.ap, listing.strike)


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
    horizon: float = math.inf,
) -> PricedPath:
    """Price a route. `ap` goes at most that many AP along it; `partway`, as far as the AP go.

    A Strike closes only as far as its weapon must, and on across any Dominion that would stop it.
    The ground is not looked at beyond `horizon` steps, so a price of more is only an estimate.
    """
    rest = action, ap, partway, horizon
    target = _struck(route, action)
    if target is None:
        return _along(rules, profile, route, *rest)
    ranged = profile.mover.weapon != MELEE
    closing = (
        _ending_within(route, strikes.reach(rules, profile.mover, target)) if ranged else route
    )
    found = _along(rules, profile, closing, *rest)
    found.ranged = ranged
    if found.target and not found.short and is_barred(profile, found, found.path[-1]):
        assert profile.parted is not None
        gap = _clear_gap(profile.parted, found.path[-1], found.target.at)
        found = _along(rules, profile, _ending_within(route, gap), *rest)
        found.ranged, found.gap = ranged, gap
    return found


def _along(
    rules: Majesty,
    profile: MovementProfile,
    route: InchRoute,
    action: PricedAction | None,
    ap: int | None,
    partway: bool,
    horizon: float,
) -> PricedPath:
    most = most_steps(profile, action) if ap is None else profile.included + ap
    if partway and profile.ap is not None and most is not None:
        most = min(most, profile.included + profile.ap)
    reach = None if most is None else _reach(rules, profile, route, most)
    if ap is None and all(isinstance(leg, Straight) and leg.open for leg, _ in route):
        reach = None  # a bare direction is more often a slip than a dash
    path, target, spent = paths.trace(rules, profile.mover, route, reach)
    length, taken, leeway_used = inches.path_length(path), 0, 0.0
    leeway = profile.leeway if ap is None and not spent and not partway else 0.0
    if length and profile.held_by:
        zones = profile.ground.zones if profile.ground else ()
        inside = any(zone.holds(profile.mover.at) for zone in zones)
        lifts = f"{code('/effect remove')} lifts it."
        ends = f"{code('/area remove')} ends an area, and {code('/effect remove')} an effect."
        raise Refusal(
            f"{profile.mover.name} can't move: {profile.held_by}. {ends if inside else lifts}"
        )
    walked = profile.ground.walk(path, horizon) if profile.ground and length else None
    pace, short = walked.pace if walked else profile.pace, bool(walked and walked.stuck)
    if walked and walked.stuck:
        path = inches.cut(path, pace.covers(sum(each.count for each in walked.stretches)))
        length = inches.path_length(path)
    if length:
        taken, leeway_used = steps.steps_with_leeway(pace, length, leeway)
    if most is not None and reach is not None:
        if (ap is not None or partway) and taken > most:
            path, taken, short = inches.cut(path, pace.covers(most)), most, True
            length = inches.path_length(path)
        elif spent and math.isclose(length, pace.covers(most), abs_tol=1e-5):
            taken, short = most, True
    paths.on_field(path)
    cost = price(profile, taken, action, leeway_used)
    return PricedPath(path, length, cost, target, short, leeway, most is None, walked)


def _struck(route: InchRoute, action: PricedAction | None) -> MajestyCharacter | None:
    """Whom a move goes to for a Strike; of a pack, the first."""
    leg, things = route[-1]
    if action is None or not action.strike or not isinstance(leg, Relative) or leg.how != "to":
        return None
    return things[0] if isinstance(things[0], MajestyCharacter) else None


def _ending_within(route: InchRoute, gap: float) -> InchRoute:
    return [*route[:-1], (Relative("within", route[-1][1][0].name, gap), route[-1][1])]


def is_barred(profile: MovementProfile, plan: PricedPath, at: Point) -> bool:
    """Whether a Dominion would part the mover, standing there, from a character that it aims at."""
    if profile.parted is None or not isinstance(plan.target, MajestyCharacter):
        return False
    return profile.parted(at, plan.target.at)


def _clear_gap(parted: Callable[[Point, Point], bool], start: Point, target: Point) -> float:
    """How near a target the straight way must come to have no Dominion between."""
    gaps = range(1, hundredths(inches.distance(start, target)))
    clear = bisect_left(
        gaps, True, key=lambda gap: parted(inches.toward(target, start, gap / 100), target)
    )
    return clear / 100


def _reach(rules: Majesty, profile: MovementProfile, route: InchRoute, count: int) -> float:
    """How far along a route so many steps go, if any of its legs ends there."""
    if profile.ground is None:
        return profile.pace.covers(count)
    if not paths.needs_reach(route):
        return math.inf
    way = paths.trace(rules, profile.mover, route, profile.ground.farthest(count))[0]
    return _covered(profile.ground, way, count)


def _covered(ground: Ground, way: Sequence[Point], count: int) -> float:
    walked = ground.walk(way, count)
    if walked.stuck:
        count = min(count, sum(each.count for each in walked.stretches))
    return walked.pace.covers(count)


def reach_toward(profile: MovementProfile, direction: Point, count: int) -> float:
    """How far so many steps go in a direction of length 1."""
    if profile.ground is None:
        return profile.pace.covers(count)
    far, (x, y, z) = profile.ground.farthest(count), direction
    end = inches.shifted(profile.mover.at, (x * far, y * far, z * far))
    return _covered(profile.ground, (profile.mover.at, end), count)


@dataclass(frozen=True, slots=True)
class PlannedMove:
    """One character's part in a move."""

    profile: MovementProfile
    plan: PricedPath
    action: PricedAction | None
    route: InchRoute

    @property
    def pace(self) -> Pace:
        """The lengths of its steps."""
        return self.plan.walk.pace if self.plan.walk else self.profile.pace


def redirected(planned: PlannedMove, end: Point) -> PricedPath:
    """A move's way and price if its last leg led to another spot."""
    profile, path = planned.profile, (*planned.plan.path[:-1], end)
    length, taken, leeway_used = inches.path_length(path), 0, 0.0
    walked = profile.ground.walk(path) if profile.ground and length else None
    if walked and walked.stuck:
        return planned.plan
    if length:
        pace = walked.pace if walked else profile.pace
        taken, leeway_used = steps.steps_with_leeway(pace, length, planned.plan.leeway)
    cost = price(profile, taken, planned.action, leeway_used)
    return replace(planned.plan, path=path, length=length, price=cost, walk=walked)


def affords(profile: MovementProfile, plan: PricedPath) -> bool:
    """Whether the AP cover a plan."""
    return profile.ap is None or plan.price.cost <= profile.ap


@dataclass(frozen=True, slots=True)
class Reach:
    """How far a character's AP go: the least and the most, and where those differ, the edge."""

    ap: int
    least: float
    most: float
    outline: tuple[Point, ...] = ()


def reach(view: MajestyView, character: MajestyCharacter) -> Reach | None:
    """None when moving is free or impossible."""
    profile = profile_of(view, character)
    count = most_steps(profile, None)
    if profile.ap is None or not count or profile.held_by:
        return None
    ways = _LEVEL_WAYS if profile.ground else _LEVEL_WAYS[:1]
    lengths = [reach_toward(profile, way, count) for way in ways]
    if inches.within(max(lengths), min(lengths)):
        return Reach(profile.ap, lengths[0], lengths[0])
    ends = ((x * far, y * far, 0.0) for (x, y, _), far in zip(ways, lengths, strict=True))
    outline = tuple(inches.shifted(character.at, end) for end in ends)
    return Reach(profile.ap, min(lengths), max(lengths), outline)
