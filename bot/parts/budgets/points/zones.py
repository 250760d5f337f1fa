"""The ground whose steps depend on where they start: areas with a rate, and the game's zones."""

import math
from collections.abc import Sequence

from bot.language.refusal import Refusal
from bot.parts.budgets.points.effects import rate_of
from bot.parts.budgets.points.hooks import hooks_of
from bot.parts.budgets.points.state import PointsCharacter, PointsView
from bot.parts.field.areas import terrain
from bot.rules import limits
from bot.rules.common import CAST_SIDES, CastSide
from bot.rules.inches import Point
from bot.rules.terrain import MOST_STRETCHES, Terrain, TooWindingError, Walk, Zone


class Zones:
    """The zones of one state, as the table can see them."""

    def __init__(self, view: PointsView) -> None:
        rules, state = view.rules, view.state
        self._own = hooks_of(view).zones(rules, state)
        self._areas: dict[CastSide, list[Zone]] = {side: [] for side in CAST_SIDES}
        for area in state.areas.values():
            if area.effect is None or area.asleep or state.is_secret(area):
                continue
            rate, region = rate_of(rules, area.effect), terrain.region_of(state, area)
            if (rate.plus, rate.times) != (0, 1):
                zone = Zone(
                    area.effect.name, rate, region.holds, region.clearance, region, bearer=area.on
                )
                for side in CAST_SIDES if area.affects == "everyone" else [area.affects]:
                    self._areas[side].append(zone)

    def of(self, mover: PointsCharacter) -> tuple[Zone, ...]:
        """Those that bear on a mover, which is always inside any that goes along with it."""
        found = self._areas[mover.side] + self._own(mover)
        return tuple([_everywhere(zone) if zone.bearer == mover.id else zone for zone in found])


def _everywhere(zone: Zone) -> Zone:
    return Zone(zone.name, zone.rate, lambda _: True, lambda _: math.inf)


class Ground(Terrain):
    """What a way is priced from when its steps depend on where they start."""

    # One way is often priced several times over: with an action, without, and part of it.
    _latest: tuple[Sequence[Point], float, Walk] | None = None

    def walk(self, path: Sequence[Point], most: float = math.inf) -> Walk:
        if (latest := self._latest) and latest[0] == path and latest[1] >= most:
            return latest[2]
        try:
            walked = super().walk(path, most)
        except TooWindingError:
            raise Refusal(
                f"That way takes over {MOST_STRETCHES:,} steps at the edges of areas, which is "
                "the limit. Go part of it."
            ) from None
        self._latest = path, most, walked
        return walked

    def among(self, zones: Sequence[Zone]) -> "Ground":
        """The same mover's ground, with other zones."""
        return Ground(self.step, self.own, zones, self._taken, self._sung)

    def farthest(self, count: int) -> float:
        """More than so many steps could cover."""
        rates = [*self.own.values(), *(zone.rate for zone in self.zones)]
        step = self.step + sum([rate.plus for rate in rates if rate.plus > 0])
        longest = step * math.prod([rate.times for rate in rates if rate.times > 1])
        return min(count * longest + 1, 4.0 * limits.LENGTH)
