"""The view from the side: who flies and who has sunk.

From the south it lines up with the view above it. It is from the east if that shows more.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from bot.present.maps import lettering, theme
from bot.present.maps.layout import Box, Fill, Layout, Mark, Parts, Pixel, Stroke, Text
from bot.present.maps.space import NEAR, Space
from bot.rules.inches import Point

from .frame import Frame
from .measures import height_of
from .pieces import Piece
from .stacks import SIDEWAYS, drawn_apart

STRIP = 44  # the panel's height when everyone is on the table
TALL = 190
_PADDING = 24
_MOST_LABELS = 12
_MOST_NAMED = 8
_RADIUS = 11  # of a token, at most


def lay_out_side(layout: Layout, panel: Box, pieces: list[Piece], frame: Frame) -> None:
    """Add the side view of the pieces that are in the frame."""
    level_field = not any(piece.height for piece in pieces)
    pieces = [p for p in pieces if p.away is None and (p.height or p.icon.shape != "place")]
    heights = [piece.height for piece in pieces]
    climbers = [] if level_field else [p for p in pieces if any(map(height_of, p.path))]
    heights += [height_of(point) for piece in climbers for point in piece.path]
    level, true_to_scale = _levels(panel, heights, frame.scale)
    table = level(0)
    layout.ground += [
        Fill(panel, theme.PANEL),
        Fill(panel._replace(top=table), theme.UNDERGROUND),
        Fill(panel._replace(top=table - 1, bottom=table + 1), theme.RULE),
    ]
    from_east = _shows_more_from_east(pieces, frame.scale, level)
    view = replace(frame, panel=panel, x=frame.y if from_east else frame.x)

    def pixel(at: Point) -> Pixel:
        return view.pixel((at[1] if from_east else at[0], 0))[0], level(height_of(at))

    # Whoever is up stands in front, then the living, then the nearer.
    pieces.sort(key=lambda p: (not p.mark.glyph.up, p.icon.out, -p.at[0] if from_east else p.at[1]))
    marks = drawn_apart([_mark(piece, pixel(piece.at)) for piece in pieces], panel, SIDEWAYS)
    layout.marks += reversed(marks)
    space = Space(panel, marks)
    aloft = [(piece, mark) for piece, mark in zip(pieces, marks, strict=True) if piece.height]
    for _, (x, y, glyph) in aloft:
        stem = Box(x - 1, min(y, table), x + 1, max(y, table))
        layout.ground.append(Fill(stem, theme.mix(theme.PAGE, glyph.colour, 0.625)))
        space.avoid((x, y), (x, table))
    for piece in climbers:
        _add_path(layout, space, piece, view, pixel)
    words = "From the east" if from_east else "From the south"
    if not true_to_scale:
        words += ", not to scale"
    if level_field:
        words += ": all level"
    if caption := space.put_in_corner((Text(words, theme.MUTED, "small"),), theme.PANEL):
        layout.captions.append(caption)
    aloft.sort(key=lambda pair: (not pair[1].glyph.up, -abs(pair[0].height)))
    for piece, mark in aloft[:_MOST_LABELS]:
        _add_caption(layout, space, piece, mark, NEAR[:3])
    # Those on the table are named too, while that leaves the view uncluttered.
    if aloft and len(pieces) <= _MOST_NAMED:
        for piece, mark in zip(pieces, marks, strict=True):
            if not piece.height:
                _add_caption(layout, space, piece, mark, NEAR[:1])


def _shows_more_from_east(pieces: list[Piece], scale: float, level: Callable[[float], int]) -> bool:
    """Whether fewer would stand behind others; if as many, whether they spread far wider."""
    if not pieces:
        return False
    hidden, widths = [], []
    for axis in (0, 1):
        seen = sorted((level(p.height) // _RADIUS, p.at[axis] * scale) for p in pieces)
        hidden.append(sum(a[0] == b[0] and b[1] - a[1] < _RADIUS for a, b in pairwise(seen)))
        widths.append(max(p.at[axis] for p in pieces) - min(p.at[axis] for p in pieces))
    return (hidden[1], 2 * widths[0]) < (hidden[0], widths[1])


def _add_path(
    layout: Layout, space: Space, piece: Piece, view: Frame, pixel: Callable[[Point], Pixel]
) -> None:
    for start, end in pairwise(map(pixel, piece.path)):
        if leg := view.clip(start, end, 6):
            layout.ground.append(Stroke(*leg, piece.icon.colour, 4))
            space.avoid(*leg)


def _mark(piece: Piece, at: Pixel) -> Mark:
    glyph = piece.mark.glyph
    return Mark(*at, glyph._replace(radius=min(glyph.radius, _RADIUS), text=""))


def _add_caption(
    layout: Layout, space: Space, piece: Piece, mark: Mark, gaps: tuple[int, ...]
) -> None:
    """Name and height, or failing that the height: the view above has both."""
    options: list[Parts] = [piece.detail()] if piece.height else []
    if piece.marker or lettering.drawable(piece.name):
        name = piece.name_text()
        short = lettering.shorten(name.text, name.face, 200)
        options.insert(0, (name._replace(text=short), *piece.detail()))
    for parts in options:
        if found := space.attach(mark, parts, piece.plate, gaps):
            layout.captions.append(found[0])
            layout.ground.append(found[1])
            return


def _levels(panel: Box, heights: list[float], scale: float) -> tuple[Callable[[float], int], bool]:
    """The row of pixels for each height, and whether that is the scale of the view above."""
    low, high = min([0.0, *heights]), max([0.0, *heights])
    room = max(0, panel.bottom - panel.top - 2 * _PADDING)
    true_to_scale = (high - low) * scale <= room
    # Beside someone far overhead, a hop must still be seen to leave the table.
    slightest = min((abs(height) for height in heights if height), default=0)
    rooted = not true_to_scale and slightest / (high - low) * room < 12

    def lift(height: float) -> float:
        return math.asinh(height) if rooted else height

    factor = scale if true_to_scale else room / (lift(high) - lift(low))
    table = (panel.top + panel.bottom + (lift(high) + lift(low)) * factor) / 2
    return lambda height: round(table - lift(height) * factor), true_to_scale
