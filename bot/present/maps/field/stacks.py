"""Drawing apart the tokens that would hide one another."""

import math
from collections.abc import Sequence
from itertools import repeat

from bot.present.maps.layout import Box, Mark

# Directions in which a token may shift, in pixels of the picture: the diagonals first.
ANY_WAY = tuple(
    (math.cos(math.radians(angle)), math.sin(math.radians(angle)))
    for angle in (45, 225, 315, 135, 0, 180, 90, 270, 20, 200, 70, 250, 110, 290, 160, 340)
)
SIDEWAYS = ((1.0, 0.0), (-1.0, 0.0))
CLEAR = 13  # pixels between a base's rim and the middle of a token that can be written on
_FARTHEST = 2  # tokens' widths: any further would misplace it
_MOST_STUCK = 12  # past this, the crowd is too dense to be drawn apart


def drawn_apart(
    marks: Sequence[Mark], panel: Box, ways: Sequence[tuple[float, float]]
) -> list[Mark]:
    """The marks, each shifted if need be off those before it. With no room, it stays."""
    placed: list[Mark] = []
    covered, middles = [], list[tuple[int, int]]()
    widest = max((mark.glyph.radius for mark in marks), default=0)
    for index, mark in enumerate(marks):
        middle = mark[:2]
        # Most marks are far from all others, and this says so sooner than `_overlapped`.
        near = middles and min(map(math.dist, middles, repeat(middle))) < widest
        if near and _overlapped(mark, placed):
            covered.append(index)
        else:
            placed.append(mark)
            middles.append(middle)
    result, stuck = list(marks), 0
    for index in covered:
        if shifted := _shifted(marks[index], placed, panel, ways):
            result[index] = shifted
            placed.append(shifted)
        elif (stuck := stuck + 1) == _MOST_STUCK:
            break
    return result


def _overlapped(mark: Mark, others: list[Mark]) -> list[Mark]:
    """Those whose middle lies under a mark, or under which its middle lies."""
    x, y, glyph = mark
    radius = glyph.radius
    return [
        other
        for other in others
        if (apart := math.hypot(x - other.x, y - other.y)) < radius or apart < other.glyph.radius
    ]


def _shifted(
    mark: Mark, placed: list[Mark], panel: Box, ways: Sequence[tuple[float, float]]
) -> Mark | None:
    x, y, glyph = mark
    under = max(other.glyph.extent for other in _overlapped(mark, placed))
    step = max(under, glyph.extent) + min(CLEAR, glyph.radius) + 2
    near = [
        (other[:2], max(other.glyph.extent, glyph.extent) + min(CLEAR, glyph.radius))
        for other in placed
        if math.dist((x, y), other[:2]) < (_FARTHEST + 1) * step + other.glyph.extent
    ]
    for halves in range(1, 2 * _FARTHEST + 1):
        for cos, sin in ways:
            spot = (round(x + cos * step * halves / 2), round(y + sin * step * halves / 2))
            free = all(math.dist(spot, centre) >= room for centre, room in near)
            if free and panel.holds((shifted := Mark(*spot, glyph)).box):
                return shifted
    return None
