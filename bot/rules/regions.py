"""Allies of Majesty: spheres and boxes, who is inside them, and their walls."""

import math
from dataclasses import dataclass, replace

from bot.rules.inches import Point, within

_HAIR = 0.005  # half of the least length that is shown, so within rounding of an edge


def nearest_approach(start: Point, end: Point, other: Point) -> float:
    """How near a straight line comes to a point."""
    way = [b - a for a, b in zip(start, end, strict=True)]
    square = sum(part * part for part in way)
    along = sum(part * (c - a) for part, a, c in zip(way, start, other, strict=True))
    share = min(1.0, max(0.0, along / square)) if square else 0.0
    return math.dist([a + part * share for a, part in zip(start, way, strict=True)], other)


@dataclass(frozen=True, slots=True)
class Sphere:
    """All that is within a radius of its centre."""

    centre: Point
    radius: float

    def holds(self, at: Point) -> bool:
        """Whether a point is inside, edge included, after the usual rounding."""
        return within(math.dist(self.centre, at), self.radius)

    def clearance(self, at: Point) -> float:
        """How far one can go from a point, any way, and surely not cross the edge."""
        return max(0.0, abs(math.dist(self.centre, at) - self.radius) - 2 * _HAIR)

    def meets(self, start: Point, end: Point, margin: float = _HAIR) -> bool:
        """Whether a straight line is anywhere inside, with the edge moved out by `margin`."""
        return nearest_approach(start, end, self.centre) < self.radius + margin


@dataclass(frozen=True, slots=True)
class Box:
    """East-west by north-south about its centre, and up from there. With no height, endless."""

    centre: Point
    width: float
    depth: float
    height: float | None = None

    def _bounds(self) -> list[tuple[float, float]]:
        x, y, z = self.centre
        level = [(x - self.width / 2, x + self.width / 2), (y - self.depth / 2, y + self.depth / 2)]
        return level if self.height is None else [*level, (z, z + self.height)]

    def _beyond(self, at: Point) -> float:
        """How far a point is past the face that it is furthest past; below zero inside."""
        pairs = zip(at, self._bounds(), strict=False)
        return max(max(low - part, part - high) for part, (low, high) in pairs)

    def holds(self, at: Point) -> bool:
        """Whether a point is inside, edge included, after the usual rounding."""
        return within(self._beyond(at), 0.0)

    def clearance(self, at: Point) -> float:
        """How far one can go from a point, any way, and surely not cross a face."""
        return max(0.0, abs(self._beyond(at)) - 2 * _HAIR)

    def meets(self, start: Point, end: Point, margin: float = _HAIR) -> bool:
        """Whether a straight line is anywhere inside, with each face moved out by `margin`."""
        first, last = 0.0, 1.0
        for a, b, (low, high) in zip(start, end, self._bounds(), strict=False):
            if a != b:
                shares = sorted((face - a) / (b - a) for face in (low - margin, high + margin))
                first, last = max(first, shares[0]), min(last, shares[1])
            elif not low - margin < a < high + margin:
                return False
        return first < last


Region = Sphere | Box


def walls_crossed(region: Region, start: Point, end: Point) -> int:
    """How many of a region's walls a line passes through. They are of any height.

    A line through a corner crosses one wall there, and one that only grazes crosses none.
    """
    level = region.centre[2]
    plan = replace(region, height=None) if isinstance(region, Box) else region
    start, end = (start[0], start[1], level), (end[0], end[1], level)
    if plan.holds(start) or plan.holds(end):
        return int(plan.holds(start) != plan.holds(end))
    return 2 if plan.meets(start, end, -_HAIR) else 0
