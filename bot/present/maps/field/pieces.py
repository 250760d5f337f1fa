"""Where each token stands, and how large: never too small for its mark, and never under another."""

import math
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple

from bot.encounter.scene import Token
from bot.present.maps import lettering
from bot.present.maps.layout import Box, Glyph, Mark, Pixel, icon_of
from bot.present.maps.pixels.tokens import rim_toward

SMALLEST = 23  # pixels of radius, which make a token 20 across on a phone
_FOR_FACES = 1.3  # a portrait needs so much more than a mark
_WIDEST, _DOT = 110, 7
_CAPITAL = 8  # half the height of a mark
_MOST_STUCK = 8  # after so many dots, a crowd is too dense to be worth searching for room
_GAP = 1  # between two tokens

Shifts = Sequence[Pixel]  # the ways by which a token may step aside, the shortest first
ANY_WAY: Shifts = [
    (round(far * math.cos(angle)), round(-far * math.sin(angle)))
    for far in (4, 8, 13, 19, 26, 34, 43, 52, 62, 74, 88)
    for angle in (math.tau * (step + 1.5) / 12 for step in range(12))
]
SIDEWAYS: Shifts = [(sign * far, 0) for far in range(6, 140, 6) for sign in (1, -1)]


class Piece(NamedTuple):
    """A character's token in a panel."""

    token: Token
    mark: Mark
    shift: float = 0.0  # in pixels, from its true spot

    @property
    def is_dot(self) -> bool:
        """Whether there was no room for more than its colour."""
        return not (self.mark.glyph.text or self.mark.glyph.face)


def glyph_of(token: Token, smallest: int, scale: float = 0.0, *, lettered: bool = False) -> Glyph:
    """A token as wide as its base, or as its mark or its portrait needs. `lettered` has both."""
    text = token.mark if lettered or not token.face else ""
    half = lettering.width(text, "bold") / 2
    for_mark = math.hypot(half, _CAPITAL) / rim_toward(token.kind, math.atan2(_CAPITAL, half)) + 2
    least = smallest * (_FOR_FACES if token.face else 1) + (3 if token.kind == "foes" else 0)
    radius = round(max(least, for_mark, min(token.diameter / 2 * scale, _WIDEST)))
    return icon_of(token)._replace(radius=radius, text=text, token=True)


def stand(
    spots: Sequence[tuple[Token, Pixel]],
    panel: Box,
    scale: float,
    smallest: int,
    shifts: Shifts,
    rings_at: Callable[[Pixel], object] = lambda _: None,
    dots: Container[int] = (),
) -> list[Piece]:
    """The tokens that are in the panel. Each steps aside from those before it, or becomes a dot.

    If it can, it stays within the same rings. Those among the `dots` are dots anyway.
    """
    # A portrait that several share would not say which of them this is.
    faces = Counter(token.face for token, _ in spots)
    pieces: list[Piece] = []
    marks: list[Mark] = []
    stuck = 0
    for token, (x, y) in spots:
        if not panel.holds(Box(x, y, x, y).widened(2 * _DOT)):
            continue
        glyph = glyph_of(token, smallest, scale, lettered=faces[token.face] > 1)
        mark = Mark(x, y, glyph._replace(up=token.up, target=token.target))
        free = _free_spots(mark, marks, panel, shifts if stuck < _MOST_STUCK else shifts[:1])
        if token.id not in dots and (nearest := next(free, None)):
            if nearest != mark and rings_at(nearest[:2]) != (rings := rings_at((x, y))):
                nearest = next((each for each in free if rings_at(each[:2]) == rings), nearest)
            marks.append(nearest)
            pieces.append(Piece(token, nearest, math.dist(nearest[:2], (x, y))))
        elif panel.holds(mark.box):
            dot = icon_of(token, face=False)._replace(radius=_DOT, token=True)
            pieces.append(Piece(token, Mark(x, y, dot)))
            stuck += token.id not in dots
    return pieces


def _free_spots(mark: Mark, others: list[Mark], panel: Box, shifts: Shifts) -> Iterator[Mark]:
    x, y, glyph = mark
    around = math.hypot(*shifts[-1]) + glyph.extent
    near = [
        (other.x - x, other.y - y, other.glyph.shape, other.glyph.extent)
        for other in others
        if max(abs(other.x - x), abs(other.y - y)) <= around + other.glyph.extent
    ]
    shape, extent = glyph.shape, glyph.extent
    for dx, dy in ((0, 0), *shifts):
        for index, (east, south, its_shape, its_extent) in enumerate(near):
            if _touch(east - dx, south - dy, shape, extent, its_shape, its_extent):
                near.insert(0, near.pop(index))  # it is the likeliest to block the next spot too
                break
        else:
            if panel.holds((moved := Mark(x + dx, y + dy, glyph)).box):
                yield moved


def _touch(dx: int, dy: int, shape: str, extent: int, other_shape: str, other_extent: int) -> bool:
    """Whether two tokens touch. For most, their distance alone says so."""
    apart, both = math.hypot(dx, dy), extent + other_extent + _GAP
    if not 0.75 * both < apart < 1.3 * both:
        return apart < both
    angle = math.atan2(dy, dx)
    rims = extent * rim_toward(shape, angle) + other_extent * rim_toward(other_shape, angle)
    return apart < rims + _GAP
