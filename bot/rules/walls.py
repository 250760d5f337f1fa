"""Allies of Majesty: how many of a map's walls a line passes through. They are of any height.

Coordinates are whole numbers, so that a line through a wall's very end is judged exactly.
"""

import math
from collections.abc import Iterable, Iterator

Corner = tuple[int, int]
Wall = tuple[int, int, int, int]  # from x and y, to x and y

_SMALLEST_BUCKET = 50


class WallIndex:
    """Walls in square buckets, so that a line is tested only against those near it."""

    def __init__(self, walls: Iterable[Wall]) -> None:
        self.walls = [wall for wall in walls if wall[:2] != wall[2:]]
        length = sum(math.dist(wall[:2], wall[2:]) for wall in self.walls)
        # At about a wall's length, the buckets hold each a few times, however long they are.
        self._side = max(_SMALLEST_BUCKET, round(length / max(1, len(self.walls))))
        self._buckets: dict[Corner, list[Wall]] = {}
        for wall in self.walls:
            for bucket in self._along(*wall):
                self._buckets.setdefault(bucket, []).append(wall)

    def _along(self, x0: int, y0: int, x1: int, y1: int) -> Iterator[Corner]:
        """Every bucket that a line touches."""
        side = self._side
        if x0 > x1:
            x0, y0, x1, y1 = x1, y1, x0, y0
        for column in range(x0 // side, x1 // side + 1):
            low, high = y0, y1
            if x0 != x1:
                low = y0 + (y1 - y0) * (max(x0, column * side) - x0) // (x1 - x0)
                high = y0 + (y1 - y0) * (min(x1, (column + 1) * side) - x0) // (x1 - x0)
            for row in range(min(low, high) // side, max(low, high) // side + 1):
                yield column, row

    def crossed(self, start: Corner, end: Corner, most: float = math.inf) -> int:
        """How many walls lie between two points, counting no further than `most`.

        The line is nudged left and then right, and the smaller count holds. So it crosses one
        wall where two meet end to end, and none where it grazes a free end. Walls that lie along
        one another are one, and a point on a wall is on both of its sides.
        """
        (ax, ay), (bx, by) = start, end
        dx, dy = bx - ax, by - ay
        left: set[tuple[int, int, int]] = set()
        right: set[tuple[int, int, int]] = set()
        for bucket in self._along(ax, ay, bx, by):
            for x0, y0, x1, y1 in self._buckets.get(bucket, ()):
                first, last = dx * (y0 - ay) - dy * (x0 - ax), dx * (y1 - ay) - dy * (x1 - ax)
                if first * last > 0:
                    continue
                run, rise = x1 - x0, y1 - y0
                here, there = run * (ay - y0) - rise * (ax - x0), run * (by - y0) - rise * (bx - x0)
                if here * there >= 0:
                    continue
                unit = math.gcd(run, rise) * (1 if here > 0 else -1)
                line = (run // unit, rise // unit, here // unit)
                if first > 0 or last > 0:
                    left.add(line)
                if first < 0 or last < 0:
                    right.add(line)
                if len(left) >= most <= len(right):
                    return int(most)
        return min(len(left), len(right))
