"""Allies of Majesty: where there is room for a base. The book is silent, so all of it is ours."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, count
from typing import NamedTuple

from bot.rules.inches import Point, point, shifted

_EPSILON = 1e-5  # positions keep six decimals


class Ball(NamedTuple):
    """Everything within a distance of a point."""

    centre: Point
    radius: float


_Circle = tuple[float, float, float]  # x, y and radius


def nearest_spots(
    wanted: Point, inside: Sequence[Ball], outside: Sequence[Ball]
) -> Iterator[Point]:
    """Spots at `wanted`'s height within every ball `inside` and no ball `outside`, nearest first.

    The nearest of all is `wanted` itself, on one edge, or where two edges cross.
    """
    x, y, z = wanted
    circles = [
        (centre[0], centre[1], math.sqrt(radius**2 - (centre[2] - z) ** 2))
        for centre, radius in (*inside, *outside)
        if radius >= abs(centre[2] - z)
    ]
    found = [(x, y)]
    for east, north, radius in circles:
        angle = math.atan2(y - north, x - east)
        found.append((east + radius * math.cos(angle), north + radius * math.sin(angle)))
    for one, other in combinations(circles, 2):
        found += _crossings(one, other)
    level = [(east, north, z) for east, north in found]
    for centre, radius in inside:
        level = [spot for spot in level if math.dist(spot, centre) <= radius + _EPSILON]
    for centre, radius in outside:
        level = [spot for spot in level if math.dist(spot, centre) >= radius - _EPSILON]
    allowed = [point(*spot) for spot in level]
    # Of two that are as near, the northern, so that rounding never decides.
    return iter(sorted(allowed, key=lambda spot: (round(math.dist(spot, wanted), 4), -spot[1])))


def _crossings(one: _Circle, other: _Circle) -> list[tuple[float, float]]:
    east, north = other[0] - one[0], other[1] - one[1]
    apart = math.hypot(east, north)
    if apart < _EPSILON or not abs(one[2] - other[2]) <= apart <= one[2] + other[2]:
        return []
    along = (one[2] ** 2 - other[2] ** 2 + apart**2) / (2 * apart)
    aside = math.sqrt(max(0.0, one[2] ** 2 - along**2))
    x, y = along * east, along * north
    return [
        (one[0] + (x - aside * north) / apart, one[1] + (y + aside * east) / apart),
        (one[0] + (x + aside * north) / apart, one[1] + (y - aside * east) / apart),
    ]


def in_rings(centre: Point, spacing: float, rings: int, facing: Point) -> Iterator[Point]:
    """A point, then level rings around it, each from the side that faces another point."""
    yield centre
    heading = math.atan2(facing[1] - centre[1], facing[0] - centre[0])
    for ring in range(1, rings + 1):
        for index in sorted(range(1 - 3 * ring, 3 * ring + 1), key=abs):
            angle, radius = heading + math.tau * index / (6 * ring), ring * spacing
            yield shifted(centre, (radius * math.cos(angle), radius * math.sin(angle), 0.0))


def in_block(front: Point, spacing: float, back: tuple[int, int]) -> Iterator[Point]:
    """Endless room in a square of staggered ranks, which grows `back` (east, north) from a spot."""
    east, north = back
    files: list[int] = []
    for size in count():
        files.append((size + 1) // 2 if size % 2 else -size // 2)
        for rank, file in [(r, files[-1]) for r in range(size)] + [(size, f) for f in files]:
            deep, wide = rank * spacing, (file - rank % 2 / 2) * spacing
            yield shifted(
                front, (deep * east + wide * abs(north), deep * north + wide * abs(east), 0.0)
            )
