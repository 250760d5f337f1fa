"""What a route costs one character. Every price comes from here."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.language.amounts import in_range
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.parts.budgets.points.profiles import MovementProfile, profile_of
from bot.parts.budgets.points.state import PointsCharacter, PointsView
from bot.parts.budgets.points.zones import Ground
from bot.parts.field import paths, ranges
from bot.parts.field.legs import InchRoute, Relative, Straight
from bot.parts.field.state import FieldThing
from bot.parts.field.ways import Way
from bot.rules import inches, limits, steps
from bot.rules.inches import Point
from bot.rules.rounding import hundredths
from bot.rules.ruleset import MELEE, PointsRules
from bot.rules.steps import Pace, Price
from bot.rules.terrain import Walk

_UNAIMED = {"away from", "out of range", "guard", "hide"}
_LEVEL_WAYS = [(math.cos(n * math.tau / 48), math.sin(n * math.tau / 48), 0.0) for n in range(48)]


@dataclass(frozen=True, slots=True)
class PricedAction:
    """An action at its price for one character."""

    name: str
    ap: int
    steps: int = 0
    surcharge: int = 0
    strike: bool = False


@dataclass(slots=True, kw_only=True)
class PricedMove(Way):
    """One character's steps and the action after them; either may be missing."""

    mover: PointsCharacter
    price: Price
    profile: MovementProfile
    action: PricedAction | None = None
    leeway: float = 0.0  # what it was allowed, used or not
    walk: Walk | None = None  # its steps, if they depend on where they start
    ranged: bool = False  # it stops at its weapon's range
    tethered: bool = False  # it stops where it would leave its tether

    @property
    def cost(self) -> int:
        return self.price.cost

    @property
    def affordable(self) -> bool:
        """Whether the mover's AP cover it."""
        return self.profile.ap is None or self.price.cost <= self.profile.ap

    @property
    def pace(self) -> Pace:
        """The lengths of its steps."""
        return self.walk.pace if self.walk else self.profile.pace

    @property
    def is_aimed(self) -> bool:
        """Whether its action has a target: one that `/act` names, or a foe that it goes to."""
        if self.action is None or self.target is None:
            return False
        if not self.route:
            return True
        leg = self.route[-1][0]
        foe = isinstance(self.target, PointsCharacter) and self.target.side != self.mover.side
        return foe and isinstance(leg, Relative) and leg.how not in _UNAIMED

    @property
    def strikes(self) -> bool:
        """Whether its action is made with a weapon."""
        return self.action is not None and self.action.strike

    def paid_for(self) -> tuple[float, float]:
        pace, taken = self.pace, self.price.steps
        return pace.covers(taken - 1) + self.leeway, pace.covers(taken)

    def redirected(self, end: Point) -> Self:
        """Priced again, unless the new way leaves its tether, or has ground that leaves no step."""
        profile, path = self.profile, (*self.path[:-1], end)
        length, taken, leeway_used = inches.path_length(path), 0, 0.0
        walked = profile.ground.walk(path) if profile.ground and length else None
        if (walked and walked.stuck) or not profile.may_end(end):
            return self
        if length:
            pace = walked.pace if walked else profile.pace
            taken, leeway_used = steps.steps_with_leeway(pace, length, self.leeway)
        cost = price(profile, taken, self.action, leeway_used)
        return replace(self, path=path, length=length, price=cost, walk=walked)

    def turned(self, end: Point) -> Self:
        """Priced again only where the same length may cross slower ground."""
        if self.walk or not self.profile.may_end(end):
            return self.redirected(end)
        return replace(self, path=(*self.path[:-1], end))

    def can_act_from(self, at: Point) -> bool:
        aims = self.strikes and isinstance(self.target, PointsCharacter)
        return not (aims and self.target and self.profile.parted(at, self.target.at))


def priced_action(
    rules: PointsRules, profile: MovementProfile, action: str, amount: int | None = None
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


def on_the_spot(
    profile: MovementProfile, action: PricedAction | None, target: FieldThing | None = None
) -> PricedMove:
    """An action with no move."""
    mover, cost = profile.mover, price(profile, 0, action)
    return PricedMove(
        mover=mover,
        route=[],
        path=(mover.at,),
        price=cost,
        target=target,
        profile=profile,
        action=action,
    )


def most_steps(profile: MovementProfile, action: PricedAction | None) -> int | None:
    """How many steps the AP cover, leaving enough for the action; None when moving is free."""
    if profile.ap is None:
        return None
    figures = (action.ap, action.steps) if action else None
    return steps.affordable(profile.ap, profile.included, figures)


def plan(
    rules: PointsRules,
    profile: MovementProfile,
    route: InchRoute,
    *,
    action: PricedAction | None = None,
    ap: int | None = None,
    partway: bool = False,
    horizon: float = math.inf,
) -> PricedMove:
    """Price a route. `ap` goes at most that many AP along it; `partway`, as far as the AP go.

    A Strike closes only as far as its weapon must, and on across any barrier that would stop it.
    The ground is not looked at beyond `horizon` steps, so a price of more is only an estimate.
    """
    rest = action, ap, partway, horizon
    target = _struck(route, action)
    if target is None:
        return _along(rules, profile, route, *rest)
    ranged = profile.weapon != MELEE
    far = ranges.reach(rules, profile.mover, target, profile.weapon)
    found = _along(rules, profile, _ending_within(route, far) if ranged else route, *rest)
    if found.target and not found.short and not found.can_act_from(found.path[-1]):
        gap = _clear_gap(profile.parted, found.path[-1], found.target.at)
        found = _along(rules, profile, _ending_within(route, gap), *rest)
        found.gap = gap
    if found.tethered:  # it stops out of reach, so it keeps the Strike's AP
        return _along(rules, profile, route, None, ap, partway, horizon)
    found.route, found.ranged = route, ranged
    return found


def _along(
    rules: PointsRules,
    profile: MovementProfile,
    route: InchRoute,
    action: PricedAction | None,
    ap: int | None,
    partway: bool,
    horizon: float,
) -> PricedMove:
    most = most_steps(profile, action) if ap is None else profile.included + ap
    if partway and profile.ap is not None and most is not None:
        most = min(most, profile.included + profile.ap)
    reach = None if most is None else _reach(rules, profile, route, most)
    if ap is None and all(isinstance(leg, Straight) and leg.open for leg, _ in route):
        reach = None  # a bare direction is more often a slip than a dash
    whole, target, spent = paths.trace(rules, profile.mover, route, reach)
    path = allowed = profile.tether.cut(profile.mover, whole) if profile.tether else whole
    spent = spent and allowed == whole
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
    paths.on_field(rules, path)
    cost = price(profile, taken, action, leeway_used)
    return PricedMove(
        mover=profile.mover,
        route=route,
        path=path,
        length=length,
        price=cost,
        target=target,
        short=short or allowed != whole,
        tethered=path == allowed != whole,
        free=most is None,
        profile=profile,
        action=action,
        leeway=leeway,
        walk=walked,
    )


def _struck(route: InchRoute, action: PricedAction | None) -> PointsCharacter | None:
    """Whom a move goes to for a Strike; of a pack, the first."""
    leg, things = route[-1]
    if action is None or not action.strike or not isinstance(leg, Relative) or leg.how != "to":
        return None
    return things[0] if isinstance(things[0], PointsCharacter) else None


def _ending_within(route: InchRoute, gap: float) -> InchRoute:
    return [*route[:-1], (Relative("within", route[-1][1][0].name, gap), route[-1][1])]


def _clear_gap(parted: Callable[[Point, Point], bool], start: Point, target: Point) -> float:
    """How near a target the straight way must come to have no barrier between."""
    gaps = range(1, hundredths(inches.distance(start, target)))
    clear = bisect_left(
        gaps, True, key=lambda gap: parted(inches.toward(target, start, gap / 100), target)
    )
    return clear / 100


def _reach(rules: PointsRules, profile: MovementProfile, route: InchRoute, count: int) -> float:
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
class Reach:
    """How far a character's AP go: the least and the most, and where those differ, the edge."""

    ap: int
    least: float
    most: float
    outline: tuple[Point, ...] = ()


def reach(view: PointsView, character: PointsCharacter) -> Reach | None:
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


def within_reach(view: PointsView, character: PointsCharacter) -> tuple[int, ...]:
    """The ids of those to whose spot a character's AP would take it in a straight line."""
    profile = profile_of(view, character)
    count = most_steps(profile, None) or 0
    farthest = profile.farthest(count)

    def arrives(at: Point) -> bool:
        apart = inches.distance(character.at, at)
        if profile.ground and 0 < apart <= farthest:
            return inches.within(apart, _covered(profile.ground, (character.at, at), count))
        return inches.within(apart, farthest)

    return tuple(each.id for each in view.visible.characters.values() if arrives(each.at))
