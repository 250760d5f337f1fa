"""A pack's price in a suggestion. A large pack's is told by two members, to keep up with typing."""

import math
from functools import cached_property
from itertools import repeat

from bot.games.majesty.commands import MajestyMove
from bot.games.majesty.state import MajestyCharacter, MajestyView
from bot.language.amounts import show_range
from bot.language.labels import LABEL_BREAK
from bot.parts.budgets.points import company, plans, prices
from bot.parts.budgets.points.prices import MovementProfile, PlannedMove, PricedPath
from bot.parts.field.paths import InchRoute
from bot.parts.field.placing import packs
from bot.parts.field.reading.legs import At, Land, Relative, Straight

MOST_PRICED = 10  # members


class PackLabels:
    """The facts of the suggestions for one half-typed move."""

    def __init__(
        self, view: MajestyView, cast: list[MajestyCharacter], command: MajestyMove
    ) -> None:
        self._view, self._cast, self._command = view, cast, command

    def facts(self, route: InchRoute, action: str | None) -> str:
        """`3–5 AP each · 4 of 6 arrive`, or `nearest 3 AP · farthest 7 AP, stops short`."""
        if len(self._cast) <= MOST_PRICED:
            return self._everyone(route, action)
        if packs.ring_of(route):  # whose spot is whose depends on all of them
            return "each pays for its own spot"
        view, amount, ap = self._view, self._command.amount, self._command.ap

        def straight(profile: MovementProfile) -> PlannedMove:
            (priced,) = plans.priced_actions(view.rules, [profile], action, amount)
            return packs.straight_move(view.rules, profile, route, priced, ap)

        together = company.in_pack(view, self._bearers, straight)
        return LABEL_BREAK.join(
            f"{word} {self._price(straight(together(prices.profile_of(view, member))).plan, route)}"
            for word, member in self._ends(route)
        )

    def _everyone(self, route: InchRoute, action: str | None) -> str:
        view, command = self._view, self._command
        profiles = [prices.profile_of(view, member) for member in self._cast]
        actions = plans.priced_actions(view.rules, profiles, action, command.amount)
        moves = plans.for_route(view, profiles, actions, route, command)
        span = show_range(planned.plan.price.cost for planned in moves)
        arriving = sum(not planned.plan.short for planned in moves)
        return f"{span} AP each{LABEL_BREAK}{arriving} of {len(moves)} arrive"

    def _price(self, plan: PricedPath, route: InchRoute) -> str:
        if plan.short:
            return f"{plan.price.cost} AP, stops short"
        # Those who gather around a point may stop before it, and pay less.
        return f"{'up to ' if packs.ends_on_a_point(route) else ''}{plan.price.cost} AP"

    def _ends(self, route: InchRoute) -> list[tuple[str, MajestyCharacter]]:
        """Nearest to and farthest from what a route first names; else at the front and rear."""
        words, spots = ("nearest", "farthest"), self._spots
        leg, things = next((e for e in route if not isinstance(e[0], Straight)), route[0])
        match leg:
            case Relative():
                each = [map(math.dist, spots, repeat(thing.at)) for thing in things]
                apart = list(map(min, *each) if len(each) > 1 else each[0])
            case At(x, y, z):
                apart = [math.dist(at, (x, y, at[2] if z is None else z)) for at in spots]
            case Land():
                apart = [abs(at[2]) for at in spots]
            case Straight(by=(east, north, up)):
                words = ("front", "rear")
                apart = [-(x * east + y * north + z * up) for x, y, z in spots]
        ends = (self._cast[apart.index(end)] for end in (min(apart), max(apart)))
        return list(zip(words, ends, strict=True))

    @cached_property
    def _bearers(self) -> list[MovementProfile]:
        return [prices.profile_of(self._view, c) for c in company.bearers(self._view, self._cast)]

    @cached_property
    def _spots(self) -> list[tuple[float, float, float]]:
        return [member.at for member in self._cast]
