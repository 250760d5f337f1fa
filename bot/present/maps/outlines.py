"""Closed outlines: cut to a panel, and drawn in the pattern of an edge."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from bot.encounter.scene import Edge
from bot.present.maps import theme
from bot.present.maps.layout import Box, Lines, Run, Spot

BLEED = 12  # an outline is cut this far outside its panel, where the cut will not show
_THICKNESS: dict[Edge, float] = {"open": 2, "wall": 7, "dominion": 2.5, "song": 3}
_STEP = 4  # pixels between the points of a pattern
_DASH, _PERIOD = 6, 9  # of a hidden edge, in steps
_WAVE = (0.0, 3.0, 3.0, 0.0, -3.0, -3.0)

_Station = tuple[float, float, float, float]  # x, y, and the unit vector to the right of the way


def cut(outline: Run, box: Box, bleed: int = 0) -> Run:
    """The part of a polygon that lies in a box, so that nothing later depends on its true size."""
    for axis, limit, sign in ((0, box[0], -1), (1, box[1], -1), (0, box[2], 1), (1, box[3], 1)):
        limit += sign * bleed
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


def along(outline: Run, panel: Box, step: int) -> list[Spot]:
    """Evenly spaced points on as much of an outline as the panel shows."""
    left, top, right, bottom = panel
    stations = _stations(outline, step)
    return [(x, y) for x, y, _, _ in stations if left <= x <= right and top <= y <= bottom]


def edges(outlines: Iterable[tuple[Run, Edge, bool]], panel: Box) -> list[Lines]:
    """The lines for clockwise outlines, each with its edge and whether it is hidden."""
    runs: dict[Edge, list[Run]] = {}
    for outline, edge, hidden in outlines:
        runs.setdefault(edge, []).extend(_pattern(outline, edge, hidden))
    return [
        Lines(panel, tuple(runs[edge]), theme.EDGE_COLOURS[edge], thickness)
        for edge, thickness in _THICKNESS.items()
        if runs.get(edge)
    ]


def _pattern(outline: Run, edge: Edge, hidden: bool) -> Iterator[Run]:
    """Open is ticked inward, a wall thick, a dominion double, a song wavy; hidden is broken."""
    if edge == "wall" and not hidden:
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
        for offset in (-3, 3) if edge == "dominion" else (0,):
            yield tuple(_beside(at, offset) for at in stretch)
        if edge == "open":
            yield from ((at[:2], _beside(at, 7)) for at in stretch[2::4])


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
