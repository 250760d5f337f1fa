"""Moving a pack. Each pays its own AP, and never more than for the straight way."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from bot.encounter.state import ids
from bot.games.majesty.state import Landmark, MajestyCharacter, MajestyView
from bot.language.refusal import Refusal
from bot.parts.budgets.points import company, prices
from bot.parts.budgets.points.prices import MovementProfile, PlannedMove, PricedAction, PricedPath
from bot.parts.field import paths
from bot.parts.field.paths import InchRoute
from bot.parts.field.placing import arrivals, formations
from bot.parts.field.placing.occupancy import Occupancy
from bot.parts.field.reading import roofs
from bot.parts.field.reading.legs import At, InchLeg, Relative, Straight
from bot.rules import inches, spots
from bot.rules.inches import Point
from bot.rules.ruleset import Majesty

# Radians by which one who falls short may turn aside from a spot that is taken.
_VEERS = sorted((turn / 32 for turn in range(-16, 17)), key=abs)
_LIFTS = (0.0, 0.5, 1.0, 1.5, 2.0)  # heights to try, in bases
_SQUEEZES = (0.75, 0.5, 0.25)  # with no room, overlapping a little beats sharing a spot
_MOST_CROWDED = 8  # once so many have found no room, the target is surrounded

_Arrange = Callable[[list[MajestyCharacter], list[PlannedMove]], list[PlannedMove]]


def plan_moves(
    view: MajestyView,
    profiles: list[MovementProfile],
    actions: list[PricedAction | None],
    route: InchRoute,
    ap: int | None,
) -> list[PlannedMove]:
    """Every member's price. Those who can't arrive go as far as they can, and take no action."""
    rules = view.rules
    if leads_to_itself({profile.mover.id for profile in profiles}, route):
        raise Refusal("A pack can't move toward itself. Name somebody else, or move one member.")
    own = {each.mover.id: action for each, action in zip(profiles, actions, strict=True)}

    def straight(profile: MovementProfile) -> PlannedMove:
        return straight_move(rules, profile, route, own[profile.mover.id], ap)

    bearers = ids(company.bearers(view, (profile.mover for profile in profiles)))
    together = company.in_pack(view, [p for p in profiles if p.mover.id in bearers], straight)
    moves = [straight(together(profile)) for profile in profiles]
    if leg := ring_of(route):
        moves = _ringed(rules, moves, leg, ap)
    if ends_on_a_point(route):  # those who stop before it pay less, so the price needs the spots
        return _visible_first(view, moves, partial(_gather, rules))
    return sorted(moves, key=lambda planned: planned.profile.mover.id)


def leads_to_itself(members: set[int], route: InchRoute) -> bool:
    """Whether some leg of a pack's route names none but its members."""
    return any(things and members.issuperset(thing.id for thing in things) for _, things in route)


def spread(view: MajestyView, moves: list[PlannedMove]) -> list[PlannedMove]:
    """The same moves at the same prices, with bases kept apart where there is room."""
    route = moves[0].route
    if ends_on_a_point(route) or not _converges(route):
        return moves
    return _visible_first(view, moves, partial(_surround, view.rules))


def straight_move(
    rules: Majesty,
    profile: MovementProfile,
    route: InchRoute,
    action: PricedAction | None,
    ap: int | None,
) -> PlannedMove:
    """One member's price, before the members are kept apart."""
    if profile.held_by:
        stay = PricedPath((profile.mover.at,), 0.0, prices.price(profile, 0, None), None, True)
        return PlannedMove(profile, stay, None, route)
    # A member never takes more steps than it can pay for, so the rest of its way needs no price.
    most = None if profile.ap is None else profile.ap + profile.included
    horizon = math.inf if most is None else most + (action.steps if action else 0) + 1
    plan = prices.plan(rules, profile, route, action=action, ap=ap, horizon=horizon)
    if not plan.short and prices.affords(profile, plan):
        return PlannedMove(profile, plan, action, route)
    plan = prices.plan(rules, profile, route, ap=ap, partway=True, horizon=horizon)
    return PlannedMove(profile, plan, None, route)


def _ringed(
    rules: Majesty, moves: list[PlannedMove], leg: Relative, ap: int | None
) -> list[PlannedMove]:
    """Each pays for the way to its own spot of a ring. One who can't afford that just closes in."""
    *before, (_, (target,)) = route = moves[0].route
    arriving = [planned for planned in moves if not planned.plan.short]
    # The hidden take no spot beside the visible, or the gap would give them away.
    waiting = [planned for planned in arriving if not planned.profile.mover.hidden]
    if all(planned.profile.mover.hidden for planned in moves):
        waiting = arriving
    if len(waiting) < 2:
        return moves
    done = {planned.profile.mover.id: planned for planned in moves}
    widest = max((each.profile.mover for each in waiting), key=lambda c: rules.bases[c.tier])
    base, touch = rules.bases[widest.tier], paths.contact(rules, widest, target)
    most = paths.gap(rules, widest, leg, target) if touch else math.inf
    facing = formations.middle([each.plan.path[-2] for each in waiting])
    ring = formations.ring(target.at, facing, len(waiting), base, touch or base, most)
    for spot in sorted(ring, key=lambda spot: -inches.distance(spot, facing)):
        apart = [math.dist(each.plan.path[-2], spot) for each in waiting]
        straight = waiting.pop(apart.index(min(apart)))
        way: InchRoute = [*before, (formations.offset(target, spot), [target])]
        planned = straight_move(rules, straight.profile, way, straight.action, ap)
        if not planned.plan.short and planned.action == straight.action:
            done[planned.profile.mover.id] = replace(planned, route=route)
    return list(done.values())


def _visible_first(
    view: MajestyView, moves: list[PlannedMove], arrange: _Arrange
) -> list[PlannedMove]:
    """Arrange the visible and then the hidden, so that the hidden change nothing for the rest."""
    going = [planned for planned in moves if planned.plan.length]
    done = [planned for planned in moves if not planned.plan.length]
    gone = {planned.profile.mover.id for planned in going}
    others = [c for c in view.state.characters.values() if c.id not in gone]
    for hidden in (False, True):
        if part := [planned for planned in going if planned.profile.mover.hidden is hidden]:
            arranged = arrange(others, part)
            others += [replace(each.profile.mover, at=each.plan.path[-1]) for each in arranged]
            done += arranged
    return sorted(done, key=lambda planned: planned.profile.mover.id)


def _gather(
    rules: Majesty, others: list[MajestyCharacter], moves: list[PlannedMove]
) -> list[PlannedMove]:
    """The nearest takes the point, and the rest stand around it."""
    occupancy, done = Occupancy(rules, others), []
    rings: dict[tuple[Point, int], list[Point]] = {}
    for straight in sorted(moves, key=lambda each: (each.plan.short, each.plan.length)):
        mover, (*_, start, end) = straight.profile.mover, straight.plan.path
        if straight.plan.short:
            planned = _veer(occupancy, straight)
        elif occupancy.has_room(mover, end):
            planned = straight
        else:
            if (key := (end, mover.tier)) not in rings:
                depth = math.isqrt(len(moves) + sum(not c.hidden for c in others)) + 3
                rings[key] = list(spots.in_rings(end, rules.bases[mover.tier], depth, start))
            planned = _take_ring_spot(occupancy, straight, rings[key])
        occupancy.stand(mover, planned.plan.path[-1])
        done.append(planned)
    return done


def _take_ring_spot(occupancy: Occupancy, straight: PlannedMove, ring: list[Point]) -> PlannedMove:
    """Take the first free spot that costs no more, and strike out those seen to be taken."""
    *_, start, end = straight.plan.path
    most = (
        math.inf if straight.plan.free else inches.distance(start, end) + arrivals.spare(straight)
    )
    for spot in ring.copy():
        if inches.distance(start, spot) > most or roofs.is_off(straight.plan.target, spot):
            continue
        if not occupancy.has_room(straight.profile.mover, spot):
            ring.remove(spot)
            continue
        plan = prices.redirected(straight, spot)
        if plan.free or plan.price.cost <= straight.plan.price.cost:
            return replace(straight, plan=plan)
    return straight


def _surround(
    rules: Majesty, others: list[MajestyCharacter], moves: list[PlannedMove]
) -> list[PlannedMove]:
    """Each takes the nearest free spot; if that leaves some without, they keep to the flanks."""
    # Whoever has the least of a step to spare has the fewest spots to choose from.
    moves = sorted(moves, key=lambda each: (each.plan.short, arrivals.spare(each)))
    done, crowded = _take_spots(rules, others, moves, None)
    if 0 < crowded < _MOST_CROWDED:
        x, y, z = (sum(each.plan.path[-1][n] for each in moves) / len(moves) for n in range(3))
        wide, still_crowded = _take_spots(rules, others, moves, (x, y, z))
        if still_crowded < crowded:
            return wide
    return done


def _take_spots(
    rules: Majesty, others: list[MajestyCharacter], moves: list[PlannedMove], shunned: Point | None
) -> tuple[list[PlannedMove], int]:
    """Let each choose in turn, away from `shunned` if given. Also counts those with no room."""
    occupancy, done, crowded = Occupancy(rules, others), [], 0
    for straight in moves:
        planned, mover, end = straight, straight.profile.mover, straight.plan.path[-1]
        if straight.plan.short:
            planned = _veer(occupancy, straight)
        elif crowded < _MOST_CROWDED and arrivals.closes_in(rules, straight):
            if shunned and inches.distance(end, shunned):
                x, y, _ = inches.toward(end, shunned, -2 * rules.bases[mover.tier])
                planned = next(_choices(rules, occupancy, straight, (x, y, end[2])), straight)
            elif not occupancy.has_room(mover, end):
                planned = next(_choices(rules, occupancy, straight, end), straight)
            crowded += not occupancy.has_room(mover, planned.plan.path[-1])
        occupancy.stand(mover, planned.plan.path[-1])
        done.append(planned)
    return done, crowded


def _choices(
    rules: Majesty, occupancy: Occupancy, straight: PlannedMove, wanted: Point
) -> Iterator[PlannedMove]:
    """Room on the level, then in the air, then the least overlap."""
    x, y, z = wanted
    base = rules.bases[straight.profile.mover.tier]
    tries = [(lift, 1.0) for lift in _LIFTS] + [(0.0, share) for share in _SQUEEZES]
    for lift, share in tries:
        near = (x, y, z + lift * base)
        if planned := arrivals.to_free_spot(rules, occupancy, straight, near, share):
            yield planned


def _veer(occupancy: Occupancy, straight: PlannedMove) -> PlannedMove:
    """Straight on, or as little aside as keeps off another base. The length stays the same."""
    *before, end = straight.plan.path
    ends = (inches.veered(before[-1], end, angle) for angle in _VEERS)
    for spot in (spot for spot in ends if occupancy.has_room(straight.profile.mover, spot)):
        plan = replace(straight.plan, path=(*before, spot))
        if plan.walk:  # aside, the same length may cross slower ground
            plan = prices.redirected(straight, spot)
        if plan.price == straight.plan.price and plan.path[-1] == spot:
            return replace(straight, plan=plan)
    return straight


def ring_of(route: InchRoute) -> Relative | None:
    """A route's last leg, if it spreads the members on a ring."""
    leg = route[-1][0]
    return leg if isinstance(leg, Relative) and leg.ring else None


def _converges(route: InchRoute) -> bool:
    """Whether a route leads every member to the same point or the same target."""
    leg = route[-1][0]
    if any(_is_open(each) for each, _ in route):
        return False
    return leg.how != "away from" if isinstance(leg, Relative) else isinstance(leg, At)


def ends_on_a_point(route: InchRoute) -> bool:
    """Whether a route ends at coordinates, an offset or a landmark, which only one can stand on."""
    leg, things = route[-1]
    if not _converges(route):
        return False
    if not isinstance(leg, Relative) or leg.how == "offset":
        return True
    goes_all_the_way = leg.how == "to" or (leg.how == "toward" and leg.inches is None)
    return goes_all_the_way and isinstance(things[0], Landmark)


def _is_open(leg: InchLeg) -> bool:
    """Whether a leg runs as far as the AP go, so that its end differs for each member."""
    if isinstance(leg, Relative):
        return leg.how == "away from" and leg.inches is None
    return isinstance(leg, Straight) and leg.open
