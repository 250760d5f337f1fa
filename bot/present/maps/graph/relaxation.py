"""A first guess at where the places of a scene lie, before they are put in cells."""

import math
from collections.abc import Iterable


def _distances(count: int, lines: Iterable[tuple[int, int, float]]) -> list[list[float]]:
    """Between every two boxes, by the lines. Those that nothing joins are kept a little apart."""
    table = [[0.0 if a == b else math.inf for b in range(count)] for a in range(count)]
    for a, b, length in lines:
        table[a][b] = table[b][a] = length
    for by in range(count):
        for row in table:
            if row[by] < math.inf:
                row[:] = map(min, row, [row[by] + onward for onward in table[by]])
    apart = 1 + max(each for row in table for each in row if each < math.inf) / 2
    return [[apart if each == math.inf else each for each in row] for row in table]


def relaxed(count: int, lines: Iterable[tuple[int, int, float]]) -> list[complex]:
    """Points as far apart as the lines between them say, the long way down: stress majorisation."""
    boxes, table = range(count), _distances(count, lines)
    last = max(boxes, key=table[0].__getitem__)
    first = max(boxes, key=table[last].__getitem__)
    side = max(boxes, key=lambda box: min(table[first][box], table[last][box]))
    points = [
        complex(table[side][n] / 2 + math.sin(n) / 9, (table[first][n] - table[last][n]) / 2)
        for n in boxes
    ]
    for _ in range(20):
        for box, row in enumerate(table):
            here = points[box]
            pulls = [
                (there + length * (here - there) / (abs(here - there) or 1), length**-2)
                for there, length in zip(points, row, strict=True)
                if length
            ]
            points[box] = sum(to * pull for to, pull in pulls) / sum(pull for _, pull in pulls)
    return points
