"""All that can change a mover's steps by where they start: areas with a rate, and Songs."""

import math
from collections.abc import Iterator
from functools import partial

from bot.games.majesty.state import MajestyCharacter, MajestyEncounter
from bot.parts.budgets.points.caches import by_identity
from bot.parts.budgets.points.effects import rate_of
from bot.parts.field.areas import terrain
from bot.parts.field.areas.area_index import AreaIndex, index_of
from bot.parts.field.areas.terrain import Barriers
from bot.rules.common import CAST_SIDES, CastSide
from bot.rules.inches import Point
from bot.rules.regions import Dome, Sphere, is_underground
from bot.rules.ruleset import Majesty
from bot.rules.terrain import Zone


class Zones:
    """The zones of one state. Movers of one side and Tier share them."""

    def __init__(self, rules: Majesty, state: MajestyEncounter) -> None:
        self._rules, self._state, self._index = rules, state, index_of(state)
        self._singers = [singer for singer in terrain.singers(state) if not singer.hidden]
        self._songs: dict[tuple[CastSide, int, int | None], list[Zone]] = {}

    def of(self, mover: MajestyCharacter) -> tuple[Zone, ...]:
        """A mover is always inside an area that follows it, and always hears its own Song."""
        found = _of_areas(self._rules, self._index)[mover.side]
        if self._singers:
            walled = mover.id if any(area.on == mover.id for area in self._index.edged) else None
            if (key := (mover.side, mover.tier, walled)) not in self._songs:
                self._songs[key] = list(self._of_songs(mover, walled=walled is not None))
            found = found + self._songs[key]
        return tuple([_everywhere(zone) if zone.bearer == mover.id else zone for zone in found])

    def _of_songs(self, mover: MajestyCharacter, *, walled: bool) -> Iterator[Zone]:
        rules, barriers = self._rules, Barriers(self._state)
        for singer in self._singers:
            if (effect := terrain.song_effect(rules, singer, mover)) is None:
                continue
            hears = partial(barriers.carries_song, rules, singer.at)
            if walled:
                hears = partial(self._hears_on_the_way, mover, singer)
            edge, rate = Dome(singer.at, terrain.song_limit(rules)), rate_of(rules, effect)
            patchy = bool(barriers) or is_underground(singer.at) or edge.radius > rules.songs.range
            clearance = partial(_outside_only, edge)
            yield Zone(effect.name, rate, hears, clearance, edge, patchy, bearer=singer.id)

    def _hears_on_the_way(
        self, mover: MajestyCharacter, singer: MajestyCharacter, at: Point
    ) -> bool:
        """A Dominion or walls that follow the mover go with it, step by step."""
        return Barriers(self._state, {mover.id: at}).carries_song(self._rules, singer.at, at)


@by_identity(64)
def _of_areas(rules: Majesty, index: AreaIndex) -> dict[CastSide, list[Zone]]:
    found: dict[CastSide, list[Zone]] = {side: [] for side in CAST_SIDES}
    for area in index.open:
        if area.effect is None:
            continue
        rate, region = rate_of(rules, area.effect), index.regions[area.id]
        if (rate.plus, rate.times) != (0, 1):
            zone = Zone(
                area.effect.name, rate, region.holds, region.clearance, region, bearer=area.on
            )
            for side in CAST_SIDES if area.affects == "everyone" else [area.affects]:
                found[side].append(zone)
    return found


def _everywhere(zone: Zone) -> Zone:
    return Zone(zone.name, zone.rate, lambda _: True, lambda _: math.inf)


def _outside_only(edge: Sphere, at: Point) -> float:
    """Among walls or in the ground, a Song's Range can end anywhere within its farthest."""
    return 0.0 if edge.holds(at) else edge.clearance(at)
