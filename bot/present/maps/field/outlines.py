"""Closed outlines: cut to a panel, and drawn in the pattern of an edge."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from operator import itemgetter

from bot.encounter.scene import Edge
from bot.present.maps.layout import Box, Run, Spot

_BLEED = 12  # an outline is cut this far outside its panel, where the cut will not show
_CORNERS = 72  # of a circle
_STEP = 4  # pixels between the points of a pattern
_DASH, _PERIOD = 6, 9  # of a hidden edge, in steps
_WAVE = (0.0, 3.0, 3.0, 0.0, -3.0, -3.0)

_Station = tuple[float, float, float, float]  # x, y, and the unit vector to the right of the way


def cut(outline: Run, box: Box, bleed: int = _BLEED) -> Run:
    """The part of a polygon that lies in a box, so that nothing later depends on its true size."""
    left, top, right, bottom = box.widened(bleed)
    for axis, limit, sign in ((0, left, -1), (1, top, -1), (0, right, 1), (1, bottom, 1)):
        farthest = max if sign > 0 else min
        if (farthest(map(itemgetter(axis), outline), default=limit) - limit) * sign <= 0:
            continue
        kept: list[Spot] = []
        for a, b in pairwise((*outline, *outline[:1])):
            inside = (a[axis] - limit) * sign <= 0
            if inside:
                kept.append(a)
            if inside != ((b[axis] - limit) * sign <= 0):
                share = (limit - a[axis]) / (b[axis] - a[axis])
                other = a[1 - axis] + (b[1 - axis] - a[1 - axis]) * share
                kept.append((other, limit) if axis else (limit, other))
        outline = tuple(kept)
    return outline


def circle(middle: Spot, radius: float, panel: Box) -> Run:
    """A circle, cut to a panel. Of a vast one, only the arc that faces the panel is traced."""
    (x, y), (to_x, to_y) = middle, panel.middle
    apart, seen = math.dist(middle, panel.middle), math.dist(panel[:2], panel.middle) + 2 * _BLEED
    if abs(apart - radius) > seen:  # its edge is out of sight
        return panel.widened(_BLEED).corners if radius > apart else ()
    half = math.asin(seen / apart) if apart > seen else math.pi
    first = math.atan2(to_y - y, to_x - x) - half
    angles = (first + 2 * half * n / _CORNERS for n in range(_CORNERS + 1))
    rim = tuple((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)
    return cut((*rim, middle) if apart > seen else rim, panel)


def holds(outline: Run, spot: Spot) -> bool:
    """Whether a spot is inside: a line due east from it then crosses an odd number of sides."""
    x, y = spot
    sides = ((a, b) for a, b in pairwise((*outline, *outline[:1])) if (a[1] > y) != (b[1] > y))
    return sum(a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) > x for a, b in sides) % 2 == 1


@lru_cache(maxsize=32)
def along(outline: Run, panel: Box) -> Run:
    """Evenly spaced points on as much of an outline as the panel shows."""
    left, top, right, bottom = panel
    stations = _stations(outline, 20)
    return tuple((x, y) for x, y, _, _ in stations if left <= x <= right and top <= y <= bottom)


def pattern(outline: Run, edge: Edge, hidden: bool) -> Iterator[Run]:
    """The lines of an edge: double for a Dominion, wavy for a Song, and broken if it is hidden."""
    if edge in ("open", "wall") and not hidden:
        yield (*outline, *outline[:2])
        return
    stations = _stations(outline, _STEP)
    stretches = [[*stations, *stations[:1]]]
    if hidden and len(stations) > _PERIOD:
        dashes = groupby(enumerate(stations), key=lambda pair: pair[0] % _PERIOD < _DASH)
        stretches = [[station for _, station in dash] for inked, dash in dashes if inked]
    for stretch in stretches:
        if edge == "song":
            yield tuple(_beside(at, _WAVE[n % len(_WAVE)]) for n, at in enumerate(stretch))
            continue
        for offset in (-4, 4) if edge == "dominion" else (0,):
            yield tuple(_beside(at, offset) for at in stretch)


def dashes(line: Run, count: int) -> Iterator[Run]:
    """A straight line as so many dashes."""
    (x, y), (to_x, to_y) = line
    for dash in range(count):
        shares = ((dash + part) / count for part in (0.25, 0.75))
        yield tuple((x + (to_x - x) * share, y + (to_y - y) * share) for share in shares)


def _beside(station: _Station, offset: float) -> Spot:
    x, y, dx, dy = station
    return x + dx * offset, y + dy * offset


def _stations(outline: Run, step: int) -> list[_Station]:
    stations: list[_Station] = []
    ahead = 0.0
    for (x, y), end in pairwise((*outline, *outline[:1])):
        if length := math.dist((x, y), end):
            cos, sin = (end[0] - x) / length, (end[1] - y) / length
            while ahead < length:
                stations.append((x + cos * ahead, y + sin * ahead, -sin, cos))
                ahead += step
            ahead -= length
    return stations
