"""Allies of Majesty: steps through areas and Songs. Each takes what holds where it starts."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from bot.rules import inches, regions, steps
from bot.rules.inches import Point
from bot.rules.regions import Region
from bot.rules.steps import Pace, Rate

MOST_STRETCHES = 2_000

_EVERYWHERE = (0.0, 0.0, math.inf)
# What becomes of a zone at each point of a region's passage, in order.
_NEARED, _ENTERED, _LEAVING, _LEFT = range(4)
_IN_DOUBT = (_NEARED, _LEAVING)
_NO_RATES = ((), frozenset[str](), math.inf)

_Named = tuple[str, float, float]  # a rate's name, `plus` and `times`, which are quick to hash
_Change = tuple[float, int, int]  # how far along a way, which zone, and what becomes of it


class TooWindingError(ValueError):
    """A way keeps so near an edge, for so many steps, that it would take long to price."""


@dataclass(frozen=True, slots=True)
class Zone:
    """An effect that holds in some part of the field.

    Its rate's `first` is a Song's potency: that many of a Turn's steps that start inside.
    """

    name: str
    rate: Rate
    holds: Callable[[Point], bool]
    clearance: Callable[[Point], float]  # how far from a point nothing changes
    region: Region | None = None  # where it holds, which spares asking at each step
    patchy: bool = False  # it holds in only some parts of its region
    bearer: int | None = None  # whom it goes along with


@dataclass(slots=True)
class Stretch:
    """Steps of one length, with the rates behind it and the Songs whose potency they use."""

    count: int
    each: float
    rates: tuple[tuple[str, Rate], ...]
    sung: frozenset[str]


@dataclass(frozen=True, slots=True)
class Walk:
    """The steps along one way. If `stuck`, they end where no step is left."""

    stretches: tuple[Stretch, ...]
    stuck: bool = False

    @property
    def pace(self) -> Pace:
        """The lengths of its steps. Any beyond its end are like its last."""
        runs = tuple([(stretch.count, stretch.each) for stretch in self.stretches])
        return Pace(runs[-1][1] if runs else 0.0, runs)

    def first(self, taken: int) -> list[tuple[int, Stretch]]:
        """The stretches of the first so many steps, each with how many of them it has."""
        found = []
        for stretch in self.stretches:
            if taken > 0:
                found.append((min(taken, stretch.count), stretch))
            taken -= stretch.count
        return found

    def sung(self, taken: int, before: Mapping[str, int]) -> dict[str, int]:
        """How much of each Song's potency is used once so many steps are taken."""
        used = dict(before)
        for count, stretch in self.first(taken):
            for song in sorted(stretch.sung):
                used[song] = used.get(song, 0) + count
        return used


def _strength(step: float, rate: _Named) -> tuple[float, float]:
    """How many times longer or shorter a rate makes a step. Of two alike, the slower wins."""
    factor = (step + rate[1]) * rate[2] / step
    return (max(factor, 1 / factor) if factor > 0 else math.inf), -factor


@lru_cache(maxsize=512)
def _stacked(step: float, *holding: _Named) -> tuple[float, tuple[tuple[str, Rate], ...]]:
    """A step's length, or 0 for none, and its rates. One name counts once, at its strongest."""
    weakest_first = sorted(holding, key=lambda rate: _strength(step, rate))
    rates = {name: Rate(plus, times) for name, plus, times in weakest_first}
    pace = steps.pace(step, list(rates.values()))
    return 0.0 if pace.immobile else pace.usual, tuple(sorted(rates.items()))


class Terrain:
    """One mover's own rates and its zones, after `taken` steps, of which `sung` used each Song."""

    def __init__(
        self,
        step: float,
        own: Mapping[str, Rate],
        zones: Sequence[Zone],
        taken: int = 0,
        sung: Mapping[str, int] | None = None,
    ) -> None:
        self.step, self.own, self.zones = step, own, zones
        self._taken, self._sung = taken, sung or {}
        self._zones = [
            zone
            for zone in zones
            if zone.rate.first is None or zone.rate.first > self._sung.get(zone.name, 0)
        ]
        self._circles = [zone.region.around if zone.region else _EVERYWHERE for zone in self._zones]
        self._own_at_first = self._own(taken)

    def walk(self, path: Sequence[Point], most: float = math.inf) -> Walk:
        """The steps that cover a way, or at least its first `most`."""
        taken, used = self._taken, dict(self._sung)
        last, length, gone = taken + most, inches.path_length(path), 0.0
        legs, leg_end = _legs(path), 0.0
        own, own_end = self._own_at_first
        inside: set[int]
        unsure: set[int]
        stretches: list[Stretch] = []
        for _ in range(MOST_STRETCHES):
            while gone >= leg_end:
                start, end, begins, leg_end = legs.pop()
                changes, inside, unsure = self._changes(start, end, begins), set(), set()
            while changes[-1][0] <= gone:
                _, index, change = changes.pop()
                (inside.add if change == _ENTERED else inside.discard)(index)
                (unsure.add if change in _IN_DOUBT else unsure.discard)(index)
            if taken >= own_end:
                own, own_end = self._own(taken)
            holding, room = inside, math.inf
            if unsure:
                holding, room = self._asked(inside, unsure, inches.cut(path, gone)[-1], used)
            rates, songs, left = self._rates(holding, used) if holding else _NO_RATES
            each, named = _stacked(self.step, *own, *rates)
            if not each:
                return Walk(tuple(stretches), stuck=True)
            count = int((min(changes[-1][0], leg_end, length) - gone) / each + 1)
            if count > left or taken + count > own_end or count * each > room:
                count = max(1, int(min(count, left, own_end - taken, room / each)))
            stretches.append(Stretch(count, each, named, songs))
            for song in songs:
                used[song] = used.get(song, 0) + count
            gone, taken = gone + count * each, taken + count
            if taken >= last or (gone > length - 1 and inches.within(length, gone)):
                return Walk(tuple(stretches))
        raise TooWindingError

    def _rates(
        self, holding: set[int], used: Mapping[str, int]
    ) -> tuple[list[_Named], frozenset[str], float]:
        """Some zones' rates, the Songs among them, and how many steps all of those last."""
        rates, songs, left = [], [], math.inf
        for index in sorted(holding):
            name, rate = self._zones[index].name, self._zones[index].rate
            if rate.first is not None:
                if (potency := rate.first - used.get(name, 0)) <= 0:
                    continue
                songs.append(name)
                left = min(left, potency)
            rates.append((name, rate.plus, rate.times))
        return rates, frozenset(songs), left

    def _own(self, taken: int) -> tuple[list[_Named], float]:
        """The mover's own rates after so many steps, and the step at which the first runs out."""
        own = [(name, rate) for name, rate in self.own.items() if _left(rate, taken) > 0]
        end = min((rate.first for _, rate in own if rate.first), default=math.inf)
        return [(name, rate.plus, rate.times) for name, rate in own], end

    def _changes(self, start: Point, end: Point, begins: float) -> list[_Change]:
        """Where a leg that `begins` so far along a way meets the edges of zones, last first."""
        far, (x, y, z) = math.dist(start, end), start
        way = ((end[0] - x) / far, (end[1] - y) / far, (end[2] - z) / far) if far else (1.0, 0, 0)
        changes = [(math.inf, 0, _LEFT)]
        for index in regions.near_line(self._circles, start, end):
            zone = self._zones[index]
            if zone.region is None:
                changes.append((begins, index, _NEARED))
            elif passage := zone.region.passage(start, way):
                first, sure, until, last = passage
                changes += (begins + first, index, _NEARED), (begins + last, index, _LEFT)
                if not zone.patchy:
                    changes += (begins + sure, index, _ENTERED), (begins + until, index, _LEAVING)
        changes.sort(reverse=True)
        return changes

    def _asked(
        self, inside: set[int], unsure: set[int], here: Point, used: Mapping[str, int]
    ) -> tuple[set[int], float]:
        """The zones that hold at a point, and how far from it those that were asked stay so.

        A second singer of a Song adds nothing while the first is heard, so it isn't asked.
        """
        holding, room, heard = set(inside), math.inf, set()
        for index in sorted(unsure):
            zone = self._zones[index]
            name, rate = zone.name, zone.rate
            if _left(rate, used.get(name, 0)) <= 0:
                unsure.discard(index)
            elif rate.first is None or (name, rate.plus, rate.times) not in heard:
                room = room and min(room, zone.clearance(here))
                if zone.holds(here):
                    holding.add(index)
                    if rate.first:
                        heard.add((name, rate.plus, rate.times))
        return holding, room


def walk(
    step: float,
    own: Mapping[str, Rate],
    zones: Sequence[Zone],
    path: Sequence[Point],
    taken: int = 0,
    sung: Mapping[str, int] | None = None,
    most: float = math.inf,
) -> Walk:
    """The steps along one way across a `Terrain`."""
    return Terrain(step, own, zones, taken, sung).walk(path, most)


def _legs(path: Sequence[Point]) -> list[tuple[Point, Point, float, float]]:
    """Each leg's ends, and how far along the way those are, last first. The last never ends."""
    if len(path) <= 2:
        return [(path[0], path[-1], 0.0, math.inf)]
    legs, begins = [], 0.0
    for start, end in pairwise(path[:-1]):
        legs.append((start, end, begins, begins := begins + math.dist(start, end)))
    return [(path[-2], path[-1], begins, math.inf), *reversed(legs)]


def _left(rate: Rate, used: int) -> float:
    return math.inf if rate.first is None else rate.first - used
