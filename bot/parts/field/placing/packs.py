"""Where a pack's members end. Each pays for itself, and no more than for the straight way."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from bot.language.refusal import Refusal
from bot.parts.field import formations, paths
from bot.parts.field.areas import roofs
from bot.parts.field.legs import At, InchLeg, InchRoute, Relative, Straight
from bot.parts.field.occupancy import Occupancy
from bot.parts.field.placing import arrivals
from bot.parts.field.state import FieldCharacter, FieldView, Landmark
from bot.parts.field.ways import W
from bot.rules import inches, spots
from bot.rules.inches import Point
from bot.rules.ruleset import FieldRules

# Radians by which one who falls short may turn aside from a spot that is taken.
_VEERS = sorted((turn / 32 for turn in range(-16, 17)), key=abs)
_LIFTS = (0.0, 0.5, 1.0, 1.5, 2.0)  # heights to try, in bases
_SQUEEZES = (0.75, 0.5, 0.25)  # with no room, overlapping a little beats sharing a spot
_MOST_CROWDED = 8  # once so many have found no room, the target is surrounded


def shared_out(
    view: FieldView, moves: list[W], reroute: Callable[[W, InchRoute], W | None]
) -> list[W]:
    """The straight ways, changed where a member's price depends on which spot is its own.

    `reroute` gives a member's move by another route, or None if that is more than it can do.
    """
    route = moves[0].route
    if leg := ring_of(route):
        moves = _ringed(view.rules, moves, leg, reroute)
    if ends_on_a_point(route):  # those who stop before it pay less
        return _visible_first(view, moves, partial(_gather, view.rules))
    return sorted(moves, key=lambda planned: planned.mover.id)


def check_route(members: set[int], route: InchRoute) -> None:
    """Refuse a pack's route if some leg names none but its members."""
    if any(things and members.issuperset(t.id for t in things) for _, things in route):
        raise Refusal("A pack can't move toward itself. Name somebody else, or move one member.")


def spread(view: FieldView, moves: list[W]) -> list[W]:
    """The same moves at the same prices, with bases kept apart where there is room."""
    route = moves[0].route
    if len(moves) == 1:
        return [arrivals.alone(view, moves[0])]
    if ends_on_a_point(route) or not _converges(route):
        return moves
    return _visible_first(view, moves, partial(_surround, view.rules))


def _ringed(
    rules: FieldRules, moves: list[W], leg: Relative, reroute: Callable[[W, InchRoute], W | None]
) -> list[W]:
    """Each pays for the way to its own spot of a ring. One who can't afford that just closes in."""
    *before, (_, (target,)) = route = moves[0].route
    arriving = [planned for planned in moves if not planned.short]
    # The hidden take no spot beside the visible, or the gap would give them away.
    waiting = [planned for planned in arriving if not planned.mover.hidden]
    if all(planned.mover.hidden for planned in moves):
        waiting = arriving
    if len(waiting) < 2:
        return moves
    done = {planned.mover.id: planned for planned in moves}
    widest = max((each.mover for each in waiting), key=lambda c: c.width(rules))
    base, touch = widest.width(rules), paths.contact(rules, widest, target)
    most = paths.gap(rules, widest, leg, target) if touch else math.inf
    facing = formations.middle([each.path[-2] for each in waiting])
    ring = formations.ring(target.at, facing, len(waiting), base, touch or base, most)
    for spot in sorted(ring, key=lambda spot: -inches.distance(spot, facing)):
        apart = [math.dist(each.path[-2], spot) for each in waiting]
        straight = waiting.pop(apart.index(min(apart)))
        way: InchRoute = [*before, (formations.offset(target, spot), [target])]
        if planned := reroute(straight, way):
            done[planned.mover.id] = replace(planned, route=route)
    return list(done.values())


def _visible_first(
    view: FieldView, moves: list[W], arrange: Callable[[list[FieldCharacter], list[W]], list[W]]
) -> list[W]:
    """Arrange the visible and then the hidden, so that the hidden change nothing for the rest."""
    going = [planned for planned in moves if planned.length]
    done = [planned for planned in moves if not planned.length]
    gone = {planned.mover.id for planned in going}
    others = [c for c in view.state.characters.values() if c.id not in gone]
    for hidden in (False, True):
        if part := [planned for planned in going if planned.mover.hidden is hidden]:
            arranged = arrange(others, part)
            others += [replace(each.mover, at=each.path[-1]) for each in arranged]
            done += arranged
    return sorted(done, key=lambda planned: planned.mover.id)


def _gather(rules: FieldRules, others: list[FieldCharacter], moves: list[W]) -> list[W]:
    """The nearest takes the point, and the rest stand around it."""
    occupancy, done = Occupancy(rules, others), []
    rings: dict[tuple[Point, float], list[Point]] = {}
    for straight in sorted(moves, key=lambda each: (each.short, each.length)):
        mover, (*_, start, end) = straight.mover, straight.path
        if straight.short:
            planned = _veer(occupancy, straight)
        elif occupancy.has_room(mover, end):
            planned = straight
        else:
            if (key := (end, mover.width(rules))) not in rings:
                depth = math.isqrt(len(moves) + sum(not c.hidden for c in others)) + 3
                rings[key] = list(spots.in_rings(end, mover.width(rules), depth, start))
            planned = _take_ring_spot(occupancy, straight, rings[key])
        occupancy.stand(mover, planned.path[-1])
        done.append(planned)
    return done


def _take_ring_spot(occupancy: Occupancy, straight: W, ring: list[Point]) -> W:
    """Take the first free spot that costs no more, and strike out those seen to be taken."""
    *_, start, end = straight.path
    most = math.inf if straight.free else inches.distance(start, end) + arrivals.spare(straight)
    for spot in ring.copy():
        if inches.distance(start, spot) > most or roofs.is_off(straight.target, spot):
            continue
        if not occupancy.has_room(straight.mover, spot):
            ring.remove(spot)
            continue
        aside = straight.redirected(spot)
        if aside.free or aside.cost <= straight.cost:
            return aside
    return straight


def _surround(rules: FieldRules, others: list[FieldCharacter], moves: list[W]) -> list[W]:
    """Each takes the nearest free spot; if that leaves some without, they keep to the flanks."""
    # Whoever has the least length to spare has the fewest spots to choose from.
    moves = sorted(moves, key=lambda each: (each.short, arrivals.spare(each)))
    done, crowded = _take_spots(rules, others, moves, None)
    if 0 < crowded < _MOST_CROWDED:
        x, y, z = (sum(each.path[-1][n] for each in moves) / len(moves) for n in range(3))
        wide, still_crowded = _take_spots(rules, others, moves, (x, y, z))
        if still_crowded < crowded:
            return wide
    return done


def _take_spots(
    rules: FieldRules, others: list[FieldCharacter], moves: list[W], shunned: Point | None
) -> tuple[list[W], int]:
    """Let each choose in turn, away from `shunned` if given. Also counts those with no room."""
    occupancy, done, crowded = Occupancy(rules, others), [], 0
    for straight in moves:
        planned, mover, end = straight, straight.mover, straight.path[-1]
        if straight.short:
            planned = _veer(occupancy, straight)
        elif crowded < _MOST_CROWDED and arrivals.closes_in(rules, straight):
            if shunned and inches.distance(end, shunned):
                x, y, _ = inches.toward(end, shunned, -2 * mover.width(rules))
                planned = next(_choices(rules, occupancy, straight, (x, y, end[2])), straight)
            elif not occupancy.has_room(mover, end):
                planned = next(_choices(rules, occupancy, straight, end), straight)
            crowded += not occupancy.has_room(mover, planned.path[-1])
        occupancy.stand(mover, planned.path[-1])
        done.append(planned)
    return done, crowded


def _choices(rules: FieldRules, occupancy: Occupancy, straight: W, wanted: Point) -> Iterator[W]:
    """Room on the level, then in the air, then the least overlap."""
    x, y, z = wanted
    base = straight.mover.width(rules)
    tries = [(lift, 1.0) for lift in _LIFTS] + [(0.0, share) for share in _SQUEEZES]
    for lift, share in tries:
        near = (x, y, z + lift * base)
        if planned := arrivals.to_free_spot(rules, occupancy, straight, near, share):
            yield planned


def _veer(occupancy: Occupancy, straight: W) -> W:
    """Straight on, or as little aside as keeps off another base. The length stays the same."""
    *before, end = straight.path
    ends = (inches.veered(before[-1], end, angle) for angle in _VEERS)
    for spot in (spot for spot in ends if occupancy.has_room(straight.mover, spot)):
        aside = straight.turned(spot)
        if aside.price == straight.price and aside.path[-1] == spot:
            return aside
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
    """Whether a leg runs as far as the budget goes, so that its end differs for each member."""
    if isinstance(leg, Relative):
        return leg.how == "away from" and leg.inches is None
    return isinstance(leg, Straight) and leg.open
