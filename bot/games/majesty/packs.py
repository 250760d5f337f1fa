"""Moving a pack. It spreads around its target, and each pays its own AP."""

from dataclasses import replace
from itertools import islice

from bot.games.majesty import paths, prices
from bot.games.majesty.paths import InchRoute
from bot.games.majesty.prices import MovementProfile, PlannedMove, PricedAction, PricedPath
from bot.games.majesty.routes import At, InchLeg, Relative, Straight
from bot.games.majesty.state import MajestyCharacter, MajestyView
from bot.language.refusal import Refusal
from bot.rules import inches
from bot.rules.inches import Point
from bot.rules.ruleset import Majesty

# A member who can't afford the nearest free spots can't afford the farther ones either.
_SPOTS_TRIED = 3
# Radians by which one who falls short may turn aside to find room.
_VEERS = sorted((turn / 16 for turn in range(-10, 11)), key=abs)


class Occupancy:
    """Where bases stand, so that the next one can find room."""

    def __init__(self, rules: Majesty, cast: list[MajestyCharacter]) -> None:
        self._rules = rules
        self._bases = {c.id: (c.at, c.tier, c.hidden) for c in cast}

    def has_room(self, character: MajestyCharacter, at: Point) -> bool:
        """Whether a base fits there. The visible take no notice of the hidden."""
        return not any(
            inches.distance(at, other) < inches.touching(self._rules, character.tier, tier) - 0.005
            for key, (other, tier, hidden) in self._bases.items()
            if key != character.id and (character.hidden or not hidden)
        )

    def stand(self, character: MajestyCharacter, at: Point) -> None:
        """Put a base down."""
        self._bases[character.id] = (at, character.tier, character.hidden)


def plan_moves(
    view: MajestyView,
    profiles: list[MovementProfile],
    actions: list[PricedAction | None],
    route: InchRoute,
    ap: int | None,
) -> list[PlannedMove]:
    """Every member's move. Those who can't arrive go as far as they can, and take no action."""
    rules, members = view.rules, {profile.mover.id for profile in profiles}
    if any(things and members.issuperset(thing.id for thing in things) for _, things in route):
        raise Refusal("A pack can't move toward itself. Name somebody else, or move one member.")
    direct = [
        PlannedMove(profile, _best(rules, profile, route, action, ap), action, route)
        for profile, action in zip(profiles, actions, strict=True)
    ]
    others = [c for c in view.state.characters.values() if c.id not in members]
    done: list[PlannedMove] = []
    # The visible settle first, so that where the hidden stand can't change where they go.
    for hidden in (False, True):
        part = sorted(
            (o for o in direct if o.profile.mover.hidden is hidden), key=lambda o: o.plan.length
        )
        settled, crowded = _arrange(rules, others, part, ap)
        if crowded:  # the nearest took the only spots that the farthest could afford
            settled = min(
                (settled, crowded), _arrange(rules, others, part[::-1], ap), key=lambda a: a[1]
            )[0]
        done += settled
        others += [replace(o.profile.mover, at=o.plan.path[-1]) for o in settled]
    return sorted(done, key=lambda planned: planned.profile.mover.id)


def _arrange(
    rules: Majesty, others: list[MajestyCharacter], choosers: list[PlannedMove], ap: int | None
) -> tuple[list[PlannedMove], int]:
    """Let each choose a spot in turn. Also counts those left with no room on the level."""
    occupancy = Occupancy(rules, others + [o.profile.mover for o in choosers if not o.plan.length])
    settled, crowded = [], 0
    for direct in choosers:
        planned, mover = _settle(rules, occupancy, direct, ap), direct.profile.mover
        end, target = planned.plan.path[-1], planned.plan.target
        if not planned.plan.short and end != mover.at:
            lifted = target and end != direct.plan.path[-1] and end[2] != target.at[2]
            crowded += (1 if lifted else 0) + (0 if occupancy.has_room(mover, end) else 2)
        occupancy.stand(mover, end)
        settled.append(planned)
    return settled, crowded


def _best(
    rules: Majesty,
    profile: MovementProfile,
    route: InchRoute,
    action: PricedAction | None,
    ap: int | None,
) -> PricedPath:
    if profile.held_by:
        stay = (profile.mover.at,)
        return PricedPath(stay, 0.0, prices.price(profile, 0, None), None, short=True)
    return prices.plan(rules, profile, route, action=action, ap=ap)


def _settle(
    rules: Majesty, occupancy: Occupancy, direct: PlannedMove, ap: int | None
) -> PlannedMove:
    profile, route = direct.profile, direct.route
    if profile.held_by:
        return PlannedMove(profile, direct.plan, None, route)
    ways = [[*route[:-1], (At(*spot), [])] for spot in _free_spots(rules, occupancy, direct)]
    # With no room that it can afford, arriving still beats keeping bases apart.
    for way in [*ways, route]:
        plan = prices.plan(rules, profile, way, action=direct.action, ap=ap)
        plan.target = direct.plan.target
        if not plan.short and (profile.ap is None or plan.price.cost <= profile.ap):
            return PlannedMove(profile, plan, direct.action, route)
    plan = prices.plan(rules, profile, ways[0] if ways else route, ap=ap, partway=True)
    plan.target = direct.plan.target
    if plan.short and plan.length and _converges(route):
        ends = (inches.veered(plan.path[-2], plan.path[-1], angle) for angle in _VEERS)
        end = next((end for end in ends if occupancy.has_room(profile.mover, end)), plan.path[-1])
        plan.path = (*plan.path[:-1], end)
        paths.on_field(plan.path)
    return PlannedMove(profile, plan, None, route)


def _converges(route: InchRoute) -> bool:
    """Whether a route leads every member to the same spot."""
    leg = route[-1][0]
    if any(_is_open(each) for each, _ in route):
        return False
    if isinstance(leg, Relative):
        return leg.how != "away from" and (leg.how != "toward" or leg.inches is None)
    return isinstance(leg, At)


def _free_spots(rules: Majesty, occupancy: Occupancy, direct: PlannedMove) -> list[Point]:
    """Room near where a route ends, the level's first; none if that spot is free or not shared."""
    mover, target, leg = direct.profile.mover, direct.plan.target, direct.route[-1][0]
    if not direct.plan.length or not _converges(direct.route):
        return []
    *_, start, end = paths.trace(rules, mover, direct.route, None)[0]
    if occupancy.has_room(mover, end):
        return []
    base = rules.bases[mover.tier]
    if isinstance(leg, Relative) and target and leg.by is None and end != target.at:
        centre = target.at
        spots = inches.spots_around(
            centre, max(0.01, paths.gap(rules, mover, leg, target)), base, start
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
        free += islice((spot for spot in ring if occupancy.has_room(mover, spot)), _SPOTS_TRIED)
    return free


def _is_open(leg: InchLeg) -> bool:
    """Whether a leg runs as far as the AP go, so that its end differs for each member."""
    if isinstance(leg, Relative):
        return leg.how == "away from" and leg.inches is None
    return isinstance(leg, Straight) and leg.open
