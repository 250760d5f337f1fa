"""Allies of Majesty: moving a pack. It spreads around its target, and each pays its own AP."""

from dataclasses import dataclass, replace
from itertools import islice

from bot.encounter.majesty import pricing
from bot.encounter.majesty.pricing import Deed, Gait, Plan, Route
from bot.encounter.state import Character
from bot.encounter.table import Table
from bot.language.inch_routes import At, Leg, Line, Relative
from bot.language.refusal import Refusal
from bot.rules import inches
from bot.rules.inches import Point
from bot.rules.ruleset import Majesty

# A member who can't afford the nearest free spots can't afford the farther ones either.
_SPOTS_TRIED = 3
# Radians by which one who falls short may turn aside to find room.
_VEERS = sorted((turn / 16 for turn in range(-10, 11)), key=abs)


@dataclass(frozen=True, slots=True)
class Outing:
    """One character's part in a move."""

    walker: Gait
    plan: Plan
    deed: Deed | None
    route: Route


class Ground:
    """Where bases stand, so that the next one can find room."""

    def __init__(self, rules: Majesty, cast: list[Character]) -> None:
        self._rules = rules
        self._bases = {c.id: (c.at, c.tier, c.hidden) for c in cast}

    def has_room(self, character: Character, at: Point) -> bool:
        """Whether a base fits there. The visible take no notice of the hidden."""
        return not any(
            inches.distance(at, other) < inches.touching(self._rules, character.tier, tier) - 0.005
            for key, (other, tier, hidden) in self._bases.items()
            if key != character.id and (character.hidden or not hidden)
        )

    def stand(self, character: Character, at: Point) -> None:
        """Put a base down."""
        self._bases[character.id] = (at, character.tier, character.hidden)


def outings(
    table: Table[Majesty],
    walkers: list[Gait],
    deeds: list[Deed | None],
    route: Route,
    ap: int | None,
) -> list[Outing]:
    """Every member's move. Those who can't arrive go as far as they can, and take no action."""
    rules, members = table.rules, {walker.mover.id for walker in walkers}
    if any(things and members.issuperset(thing.id for thing in things) for _, things in route):
        raise Refusal("A pack can't move toward itself. Name somebody else, or move one member.")
    direct = [
        Outing(walker, _best(rules, walker, route, deed, ap), deed, route)
        for walker, deed in zip(walkers, deeds, strict=True)
    ]
    others = [c for c in table.state.characters.values() if c.id not in members]
    done: list[Outing] = []
    # The visible settle first, so that where the hidden stand can't change where they go.
    for hidden in (False, True):
        part = sorted(
            (o for o in direct if o.walker.mover.hidden is hidden), key=lambda o: o.plan.length
        )
        settled, crowded = _arrange(rules, others, part, ap)
        if crowded:  # the nearest took the only spots that the farthest could afford
            settled = min(
                (settled, crowded), _arrange(rules, others, part[::-1], ap), key=lambda a: a[1]
            )[0]
        done += settled
        others += [replace(o.walker.mover, at=o.plan.path[-1]) for o in settled]
    return sorted(done, key=lambda outing: outing.walker.mover.id)


def _arrange(
    rules: Majesty, others: list[Character], choosers: list[Outing], ap: int | None
) -> tuple[list[Outing], int]:
    """Let each choose a spot in turn. Also counts those left with no room on the level."""
    ground = Ground(rules, others + [o.walker.mover for o in choosers if not o.plan.length])
    settled, crowded = [], 0
    for direct in choosers:
        outing, mover = _settle(rules, ground, direct, ap), direct.walker.mover
        end, target = outing.plan.path[-1], outing.plan.target
        if not outing.plan.short and end != mover.at:
            lifted = target and end != direct.plan.path[-1] and end[2] != target.at[2]
            crowded += bool(lifted) + 2 * (not ground.has_room(mover, end))
        ground.stand(mover, end)
        settled.append(outing)
    return settled, crowded


def _best(rules: Majesty, walker: Gait, route: Route, deed: Deed | None, ap: int | None) -> Plan:
    if walker.held_by:
        stay = (walker.mover.at,)
        return Plan(stay, 0.0, pricing.price(walker, 0, None), None, short=True)
    return pricing.plan(rules, walker, route, action=deed, ap=ap)


def _settle(rules: Majesty, ground: Ground, direct: Outing, ap: int | None) -> Outing:
    walker, route = direct.walker, direct.route
    if walker.held_by:
        return Outing(walker, direct.plan, None, route)
    ways = [[*route[:-1], (At(*spot), [])] for spot in _free_spots(rules, ground, direct)]
    # With no room that it can afford, arriving still beats keeping bases apart.
    for way in [*ways, route]:
        plan = pricing.plan(rules, walker, way, action=direct.deed, ap=ap)
        plan.target = direct.plan.target
        if not plan.short and (walker.ap is None or plan.price.cost <= walker.ap):
            return Outing(walker, plan, direct.deed, route)
    plan = pricing.plan(rules, walker, ways[0] if ways else route, ap=ap, partway=True)
    plan.target = direct.plan.target
    if plan.short and plan.length and _converges(route):
        ends = (inches.veered(plan.path[-2], plan.path[-1], angle) for angle in _VEERS)
        end = next((end for end in ends if ground.has_room(walker.mover, end)), plan.path[-1])
        plan.path = (*plan.path[:-1], end)
        pricing.on_field(plan.path)
    return Outing(walker, plan, None, route)


def _converges(route: Route) -> bool:
    """Whether a route leads every member to the same spot."""
    leg = route[-1][0]
    if any(_is_open(each) for each, _ in route):
        return False
    if isinstance(leg, Relative):
        return leg.how != "away from" and (leg.how != "toward" or leg.inches is None)
    return isinstance(leg, At)


def _free_spots(rules: Majesty, ground: Ground, direct: Outing) -> list[Point]:
    """Room near where a route ends, the level's first; none if that spot is free or not shared."""
    mover, target, leg = direct.walker.mover, direct.plan.target, direct.route[-1][0]
    if not direct.plan.length or not _converges(direct.route):
        return []
    *_, start, end = pricing.trace(rules, mover, direct.route, None)[0]
    if ground.has_room(mover, end):
        return []
    base = rules.bases[mover.tier]
    if isinstance(leg, Relative) and target and leg.by is None and end != target.at:
        centre = target.at
        spots = inches.spots_around(
            centre, max(0.01, pricing.gap(rules, mover, leg, target)), base, start
        )
    else:
        rings = (inches.spots_around(end, base * ring, base, start) for ring in (1, 2, 3, 4))
        centre, spots = end, [spot for ring in rings for spot in ring if spot[2] == end[2]]
    spots.sort(
        key=lambda spot: (
            inches.hundredths(inches.distance(centre, spot)),
            inches.distance(start, spot),
        )
    )
    free: list[Point] = []
    for level in (True, False):
        ring = (spot for spot in spots if (spot[2] == centre[2]) is level)
        free += islice((spot for spot in ring if ground.has_room(mover, spot)), _SPOTS_TRIED)
    return free


def _is_open(leg: Leg) -> bool:
    """Whether a leg runs as far as the AP go, so that its end differs for each member."""
    if isinstance(leg, Relative):
        return leg.how == "away from" and leg.inches is None
    return isinstance(leg, Line) and leg.open
