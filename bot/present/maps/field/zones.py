"""Areas as shapes in a view: their outlines, fills and edges."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.encounter.scene import Shape
from bot.present.maps import outlines, theme
from bot.present.maps.field.frame import Frame
from bot.present.maps.field.levels import Levels
from bot.present.maps.field.measures import extent
from bot.present.maps.layout import Box, Lines, Patch, Run

_STEPS = 48  # down each side of a sphere: within half a pixel, whatever its size
_APART = 6  # pixels: any nearer, a ring would be lost in the edge


class Zone(NamedTuple):
    """An area's outline in one view: clockwise, and cut just outside the panel."""

    area: Shape
    outline: Run


def from_above(areas: Iterable[Shape], frame: Frame) -> list[Zone]:
    """The areas that the view from above shows any of."""
    return _zones(areas, frame, Levels(frame.spot((0, 0))[1], frame.scale), 0, 1)


def from_the_side(areas: Iterable[Shape], view: Frame, levels: Levels, axis: int) -> list[Zone]:
    """The areas' silhouettes, with `axis` of the field running across the view."""
    return _zones(areas, view, levels, axis, 2)


def fills(zones: list[Zone], panel: Box, *, tint: bool = False) -> list[Patch]:
    """Their fills, small over large. A hidden area is hollow, as a hidden token is."""
    colours = theme.EDGE_COLOURS if tint else theme.AREA_FILLS
    return [
        Patch(corners, colours[area.edge], theme.AREA_TINT if tint else 1.0)
        for area, outline in sorted(zones, key=lambda zone: -size_of(zone))
        if not area.hidden and len(corners := outlines.cut(outline, panel)) > 2
    ]


def edges(zones: list[Zone], panel: Box) -> list[Lines]:
    """Their edges."""
    return outlines.edges(((outline, area.edge, area.hidden) for area, outline in zones), panel)


def on_the_table(zones: list[Zone], frame: Frame) -> list[Lines]:
    """Thin rings where raised or sunk spheres cut the table: from above they look wider."""
    runs: dict[theme.Colour, list[Run]] = {}
    for area, _ in zones:
        if area.box or abs(area.centre[2]) >= area.radius:
            continue
        radius = math.sqrt(area.radius**2 - area.centre[2] ** 2)
        if (area.radius - radius) * frame.scale < _APART:
            continue
        for _, ring in from_above([replace(area, radius=radius)], frame):
            if outlines.along(ring, frame.panel, 16):
                runs.setdefault(theme.EDGE_COLOURS[area.edge], []).append((*ring, ring[0]))
    return [Lines(frame.panel, tuple(rings), colour, 1.5) for colour, rings in runs.items()]


def nearest_first(zones: list[Zone], panel: Box) -> list[Zone]:
    """By how near their edges come to the middle of the view, where the fight is."""
    middle = ((panel.left + panel.right) / 2, (panel.top + panel.bottom) / 2)
    return sorted(zones, key=lambda zone: min(math.dist(at, middle) for at in zone.outline))


def size_of(zone: Zone) -> float:
    """The square pixels within its outline."""
    pairs = zip(zone.outline, (*zone.outline[1:], zone.outline[0]), strict=True)
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in pairs)) / 2


def _zones(areas: Iterable[Shape], view: Frame, levels: Levels, across: int, up: int) -> list[Zone]:
    panel, origin = view.panel, view.spot((0, 0))[0]
    floor = levels.height(panel.bottom + outlines.BLEED)
    ceiling = levels.height(panel.top - outlines.BLEED)
    zones = []
    for area in areas:
        low, high = extent(area, up)
        low, high = max(low, floor), min(high, ceiling)
        if low > high:
            continue
        middle = area.centre[across]
        if area.box or not area.radius:
            half = extent(area, across)[1] - middle
            slices = [(high, half), (low, half)]
        elif up == 2 and area.sunk is not None and low < 0 < high:
            slices = _slices(area.centre[up], area.radius, 0.0, high, levels)
            if (bottom := max(low, area.centre[up] - area.sunk)) < 0:
                slices += _slices(area.centre[up], area.sunk, bottom, 0.0, levels)
        else:
            slices = _slices(area.centre[up], area.radius, low, high, levels)
        rim = [(middle + half, height) for height, half in slices]
        rim += [(middle - half, height) for height, half in reversed(slices)]
        whole = tuple((origin + x * view.scale, levels.row(height)) for x, height in rim)
        outline = outlines.cut(whole, panel, outlines.BLEED)
        if outlines.cut(outline, panel):
            zones.append(Zone(area, outline))
    return zones


def _slices(
    centre: float, radius: float, low: float, high: float, levels: Levels
) -> list[tuple[float, float]]:
    """A sphere's half-width at heights from `high` down to `low`: only what is seen is traced."""
    first, last = (math.asin(min(max((h - centre) / radius, -1), 1)) for h in (high, low))
    heights = [
        centre + radius * math.sin(first + (last - first) * n / _STEPS) for n in range(_STEPS + 1)
    ]
    if levels.rooted:  # even angles would leave the stretched heights near the table too coarse
        rows = range(math.ceil(levels.row(high)), math.floor(levels.row(low)), 4)
        heights = sorted((*heights, *map(levels.height, rows)), reverse=True)
    return [(h, math.sqrt(max(0, radius**2 - (h - centre) ** 2))) for h in heights]
