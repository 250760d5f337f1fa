"""What a route costs each of a pack. Who can't arrive goes as far as it can, and doesn't act."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.encounter.state import ids
from bot.parts.budgets.points import company, prices
from bot.parts.budgets.points.prices import PricedAction, PricedMove
from bot.parts.budgets.points.profiles import MovementProfile
from bot.parts.budgets.points.state import PointsView
from bot.parts.field.legs import InchRoute
from bot.parts.field.placing import packs
from bot.rules.ruleset import PointsRules

Pricing = Callable[[MovementProfile], PricedAction | None]  # a move's action, at a mover's price


def plan(
    view: PointsView,
    profiles: Sequence[MovementProfile],
    route: InchRoute,
    action: Pricing,
    ap: int | None = None,
    *,
    partway: bool = False,
) -> list[PricedMove]:
    """Every mover's price. One who moves alone is priced for the whole way, unless `partway`."""
    if len(profiles) == 1:
        own = action(profiles[0])
        return [prices.plan(view.rules, profiles[0], route, action=own, ap=ap, partway=partway)]

    def reroute(move: PricedMove, way: InchRoute) -> PricedMove | None:
        other = _straight(view.rules, move.profile, way, move.action, ap)
        return other if not other.short and other.action == move.action else None

    cast = [profile.mover for profile in profiles]
    packs.check_route(set(ids(cast)), route)
    bearing = set(ids(company.bearers(view, cast)))
    bearers = [profile for profile in profiles if profile.mover.id in bearing]
    ways = straight_ways(view, bearers, profiles, route, action, ap)
    return packs.shared_out(view, ways, reroute)


def straight_ways(
    view: PointsView,
    bearers: Sequence[MovementProfile],
    profiles: Sequence[MovementProfile],
    route: InchRoute,
    action: Pricing,
    ap: int | None,
) -> list[PricedMove]:
    """The prices of some or all of a pack, before its members are kept apart.

    `bearers` are all those of the pack whom an area follows, whether they are priced or not.
    """

    def straight(profile: MovementProfile) -> PricedMove:
        return _straight(view.rules, profile, route, action(profile), ap)

    together = company.in_pack(view, bearers, straight)
    return [straight(together(profile)) for profile in profiles]


def _straight(
    rules: PointsRules,
    profile: MovementProfile,
    route: InchRoute,
    action: PricedAction | None,
    ap: int | None,
) -> PricedMove:
    if profile.held_by:
        return replace(prices.on_the_spot(profile, None), route=route, short=True)
    # A member never takes more steps than it can pay for, so the rest of its way needs no price.
    most = None if profile.ap is None else profile.ap + profile.included
    horizon = math.inf if most is None else most + (action.steps if action else 0) + 1
    whole = prices.plan(rules, profile, route, action=action, ap=ap, horizon=horizon)
    if not whole.short and whole.affordable:
        return whole
    return prices.plan(rules, profile, route, ap=ap, partway=True, horizon=horizon)
