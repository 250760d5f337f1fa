"""Moving tokens apart, so that none lies on another and every badge has room."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.present.maps.field.pieces import Piece
from bot.present.maps.layout import Box, Mark, Pixel
from bot.present.maps.pixels.tokens import rim_toward, width_toward

_MOST_STUCK = 8  # after so many dots, a crowd is too dense to be worth searching for room
_FARTHEST = 5  # times its own radius: any further would misplace a token
_INSIDE = 14  # pixels: a token whose middle is nearer the edge is not in the panel

Shifts = Sequence[Pixel]  # the ways by which a token may step aside, the shortest first
ANY_WAY: Shifts = [
    (round(far * math.cos(angle)), round(-far * math.sin(angle)))
    for far in (4, 8, 13, 19, 26, 34, 43, 52, 62, 74, 88, 108, 132, 160, 190)
    for angle in (math.tau * (step + 1.5) / 12 for step in range(12))
]
SIDEWAYS: Shifts = [(sign * far, 0) for far in range(6, 140, 6) for sign in (1, -1)]


def spaced(
    pieces: Iterable[Piece],
    panel: Box,
    shifts: Shifts,
    edges_around: Callable[[Pixel], object] = lambda _: None,
) -> list[Piece]:
    """Those that are in the panel. Each steps aside from those before it, or becomes a dot.

    If it can, it steps over none of the edges that are drawn.
    """
    placed: list[Piece] = []
    dots: list[Piece] = []
    written: list[Box] = []
    stuck = 0
    for piece in pieces:
        x, y, _ = piece.mark
        if not panel.holds(Box(x, y, x, y).widened(_INSIDE)):
            continue
        ways = shifts if stuck < _MOST_STUCK else shifts[:1]
        clear = _clear_of(piece, [each.mark for each in placed], ways)
        free = (each for each in clear if _is_legible(each, written, panel))
        if not piece.is_dot and (nearest := next(free, None)):
            if nearest.shift and edges_around(nearest.mark[:2]) != (edges := edges_around((x, y))):
                nearest = next((p for p in free if edges_around(p.mark[:2]) == edges), nearest)
            placed.append(nearest)
            written += _writing(nearest)
        elif panel.holds(piece.mark.box):
            dots.append(piece.as_dot())
            stuck += not piece.is_dot
    return dots + placed


def _writing(piece: Piece) -> list[Box]:
    """Room is kept for a badge above its token, though it may find a better place later."""
    return [*piece.written, piece.badge_box()] if piece.badge else piece.written


def _is_legible(piece: Piece, written: list[Box], panel: Box) -> bool:
    boxes = _writing(piece)
    covered = any(any(map(box.overlaps, written)) for box in boxes)
    return not covered and all(map(panel.holds, (piece.mark.box, *boxes)))


def _clear_of(piece: Piece, others: list[Mark], shifts: Shifts) -> Iterator[Piece]:
    """The piece on each spot where its token touches no other."""
    x, y, glyph = piece.mark
    shape, extent = glyph.shape, glyph.extent
    farthest = _FARTHEST * extent
    near = [
        (other.x - x, other.y - y, other.glyph.shape, other.glyph.extent)
        for other in others
        if max(abs(other.x - x), abs(other.y - y)) <= farthest + extent + other.glyph.extent
    ]
    for dx, dy in ((0, 0), *shifts):
        if (shift := math.hypot(dx, dy)) > farthest:
            return
        for index, (east, south, its_shape, its_extent) in enumerate(near):
            if _touch(east - dx, south - dy, shape, extent, its_shape, its_extent):
                near.insert(0, near.pop(index))  # it is the likeliest to block the next spot too
                break
        else:
            yield piece._replace(mark=Mark(x + dx, y + dy, glyph), shift=shift)


def _touch(dx: int, dy: int, shape: str, extent: int, other_shape: str, other_extent: int) -> bool:
    """Whether two tokens may touch. For most, their distance alone says so."""
    apart, both = math.hypot(dx, dy), extent + other_extent + 1
    if not 0.75 * both < apart < 1.3 * both:
        return apart < both
    angle = math.atan2(dy, dx)
    if shape == other_shape:  # these meet on the line between their middles, and others may not
        return apart < both * rim_toward(shape, angle)
    one, other = width_toward(shape, angle), width_toward(other_shape, angle)
    return apart < extent * one + other_extent * other
