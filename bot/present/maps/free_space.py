"""Room for captions in one panel of a map."""

import copy
import math
from collections.abc import Iterable
from functools import cache, lru_cache

from bot.present.maps import theme
from bot.present.maps.layout import Bar, Box, Caption, Mark, Parts, Pixel, Stroke, measure
from bot.present.maps.theme import Colour

_CELL = 4
_STRIDE = theme.WIDTH // _CELL + 1
_CAPTION_ROWS = theme.CAPTION // _CELL + 1  # the fewest that a caption covers

# Gaps between a base and its caption, nearest first.
NEAR = (7, 20, 38, 60, 88)
FAR = (*NEAR, 120, 155, 190, 230, 275)
# Faults of a place, as the pixels of gap that are worth adding to avoid them.
_ON_A_STROKE = 50
_LEADER_HIDDEN = 40

_Candidate = tuple[
    int, int, float, float, int
]  # left, top, and the leader's cosine, sine and length


class FreeSpace:
    """What is taken in a panel, as one bit a cell, so a caption is tried with a single `&`."""

    def __init__(self, panel: Box, marks: Iterable[Mark | Bar]) -> None:
        self.panel = panel
        self._inside = Box(panel.left + 3, panel.top + 3, panel.right - 3, panel.bottom - 3)
        # Counting from the panel's own top keeps the numbers short, and so quick.
        self._origin = (panel.top // _CELL - 4) * _STRIDE
        self._taken = 0  # bases and captions: never covered
        self._strokes = 0  # leaders and paths: covered only for want of a better place
        # By a caption's top row, the columns taken under it. These numbers are short, so they
        # turn most places away far sooner than `_taken` can.
        self._under = [0] * (panel.bottom // _CELL + 1)
        for mark in marks:
            self._take(mark.box)

    def copy(self) -> "FreeSpace":
        """The same room, to try something in."""
        other = copy.copy(self)
        other._under = self._under.copy()
        return other

    def avoid(self, start: Pixel, end: Pixel) -> None:
        """Keep captions off this stroke where that is possible."""
        self._strokes |= self._trace(start, end)

    def put(self, parts: Parts, plate: Colour | None, centres: Iterable[Pixel]) -> Caption | None:
        """Place a caption on the first of these centres that is free."""
        width = measure(parts)
        min_x, min_y, max_x, max_y = self._inside
        busy, columns = self._taken | self._strokes, _columns(width)
        for x, y in centres:
            left, top = x - width // 2, y - theme.CAPTION // 2
            right, bottom = left + width, top + theme.CAPTION
            if min_x <= left and right <= max_x and min_y <= top and bottom <= max_y:
                if self._under[top // _CELL] >> left // _CELL & columns:
                    continue
                if not self._bits(left, top, right, bottom) & busy:
                    self._take(box := Box(left, top, right, bottom))
                    return Caption(box, parts, plate)
        return None

    def put_in_corner(self, parts: Parts, plate: Colour, *, low: bool = False) -> Caption | None:
        """Place a caption in the first corner that is free, from the top unless `low`."""
        left, top, right, bottom = self._inside
        dx, dy = measure(parts) // 2 + 2, theme.CAPTION // 2 + 4
        corners = [(x, y) for y in (top + dy, bottom - dy) for x in (left + dx, right - dx)]
        return self.put(parts, plate, corners[::-1] if low else corners)

    def attach(
        self, mark: Mark, parts: Parts, plate: Colour, gaps: tuple[int, ...] = NEAR
    ) -> tuple[Caption, Stroke] | None:
        """Place a caption as near its mark as there is room, with a leader that joins them."""
        width = measure(parts)
        if not (found := self._search(mark, width, gaps)):
            return None
        left, top, cos, sin, gap = found
        box = Box(left, top, left + width, top + theme.CAPTION)
        start, end = (
            (mark.x + round(cos * far), mark.y + round(sin * far))
            for far in (mark.glyph.extent, mark.glyph.extent + gap)
        )
        self._take(box)
        if gap > NEAR[0]:  # nothing fits over a shorter one
            self.avoid(start, end)
        # The leader runs on under the plate, whose corners are rounded.
        under = (
            min(max(end[0], box.left + 4), box.right - 4),
            min(max(end[1], box.top + 4), box.bottom - 4),
        )
        return Caption(box, parts, plate), Stroke(start, under, mark.glyph.colour)

    def _search(self, mark: Mark, width: int, gaps: tuple[int, ...]) -> _Candidate | None:
        """The free place of least cost: its gap, and more for each stroke that it would cross."""
        min_x, min_y, max_x, max_y = self._inside
        max_x, max_y = max_x - width, max_y - theme.CAPTION
        x, y, glyph = mark
        best, least, under, columns = None, 10**6, self._under, _columns(width)
        for gap in gaps:
            if least <= gap:
                break
            for dx, dy, cos, sin, slides in _offsets(width, glyph.extent, gap):
                left, top = min(max(x + dx, min_x), max_x) if slides else x + dx, y + dy
                if not (min_x <= left <= max_x and min_y <= top <= max_y):
                    continue
                if under[top // _CELL] >> left // _CELL & columns:
                    continue
                bits = self._bits(left, top, left + width, top + theme.CAPTION)
                if bits & self._taken:
                    continue
                cost = gap + (_ON_A_STROKE if bits & self._strokes else 0)
                if gap > NEAR[0] and cost < least and self._blocked(mark, cos, sin, gap):
                    cost += _LEADER_HIDDEN
                if cost == gap:
                    return left, top, cos, sin, gap
                if cost < least:
                    best, least = (left, top, cos, sin, gap), cost
        return best

    def _take(self, box: Box) -> None:
        self._taken |= self._bits(*box)
        first = max(0, box.left // _CELL)
        columns = (1 << max(0, box.right // _CELL - first + 1)) - 1 << first
        rows = slice(max(0, box.top // _CELL - _CAPTION_ROWS + 1), max(0, box.bottom // _CELL + 1))
        self._under[rows] = [taken | columns for taken in self._under[rows]]

    def _blocked(self, mark: Mark, cos: float, sin: float, gap: int) -> bool:
        """Whether a leader would pass under another base or caption."""
        extent = mark.glyph.extent
        clear = (extent + _CELL + 1) / max(abs(cos), abs(sin))  # of the mark's own square
        return any(
            self._taken >> self._cell(mark.x + cos * far, mark.y + sin * far) & 1
            for far in range(round(clear), extent + gap, 12)
        )

    def _trace(self, start: Pixel, end: Pixel) -> int:
        steps = int(math.dist(start, end)) // 12 + 1
        dx, dy = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
        bits = 0
        for step in range(steps):
            bits |= 1 << self._cell(start[0] + dx * step, start[1] + dy * step)
        return bits

    def _cell(self, x: float, y: float) -> int:
        return max(0, int(y) // _CELL * _STRIDE + int(x) // _CELL - self._origin)

    def _bits(self, left: int, top: int, right: int, bottom: int) -> int:
        column, row = left // _CELL, top // _CELL
        block = _block(right // _CELL - column + 1, bottom // _CELL - row + 1)
        return block << row * _STRIDE + column - self._origin


def _columns(width: int) -> int:
    """A bit for each of the fewest columns that a caption so wide covers."""
    return (1 << width // _CELL + 1) - 1


@lru_cache(maxsize=512)
def _block(columns: int, rows: int) -> int:
    return sum(((1 << columns) - 1) << row * _STRIDE for row in range(rows))


@lru_cache(maxsize=1024)
def _offsets(width: int, extent: int, gap: int) -> list[tuple[int, int, float, float, bool]]:
    """A caption's corner from its mark, by bearing. One straight above or below may slide."""
    reach = extent + gap
    return [
        (
            round(cos * reach - left * width),
            round(sin * reach - up * theme.CAPTION),
            cos,
            sin,
            left == 0.5,
        )
        for cos, sin, left, up in _bearings(8 if gap <= NEAR[0] else 16 + gap // 90 * 16)
    ]


@cache
def _bearings(count: int) -> list[tuple[float, float, float, float]]:
    """Directions to try, best first, each with the share of a caption left of and above its tip."""

    def share(component: float) -> float:
        return 0.5 if abs(component) < 0.01 else float(component < 0)

    order = sorted(range(count), key=lambda n: (n * 4 % count != 0, n * 2 % count == 0))
    units = [(math.cos(math.tau * n / count), math.sin(math.tau * n / count)) for n in order]
    return [(cos, sin, share(cos), share(sin)) for cos, sin in units]
