"""The view from the south: who flies and who has sunk. It lines up with the view above it."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from bot.present.maps import lettering, theme
from bot.present.maps.layout import Box, Fill, Layout, Mark, Parts, Stroke, Text
from bot.present.maps.space import NEAR, Space

from .frame import Frame
from .measures import height_of
from .pieces import Piece

STRIP = 44  # the panel's height when everyone is on the table
TALL = 190
_PADDING = 24
_MOST_labelS = 12
_MOST_NAMED = 8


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
    marks = [_mark(piece, level(piece.height)) for piece in pieces]
    # Northernmost first, so that the nearer stand in front.
    order = sorted(range(len(pieces)), key=lambda n: (marks[n].glyph.up, -pieces[n].at[1]))
    layout.marks += [marks[n] for n in order]
    space = Space(panel, marks)
    aloft = [(piece, mark) for piece, mark in zip(pieces, marks, strict=True) if piece.height]
    for _, (x, y, glyph) in aloft:
        stem = Box(x - 1, min(y, table), x + 1, max(y, table))
        layout.ground.append(Fill(stem, theme.mix(theme.PAGE, glyph.colour, 0.625)))
        space.avoid((x, y), (x, table))
    for piece in climbers:
        _add_path(layout, space, piece, replace(frame, panel=panel), level)
    words = "Side view" if true_to_scale else "Side view, not to scale"
    if level_field:
        words = "Side view: all level"
    if caption := space.put_in_corner((Text(words, theme.MUTED, "small"),), theme.PANEL):
        layout.captions.append(caption)
    aloft.sort(key=lambda pair: (not pair[1].glyph.up, -abs(pair[0].height)))
    for piece, mark in aloft[:_MOST_labelS]:
        _add_caption(layout, space, piece, mark, NEAR[:3])
    # Those on the table are named too, while that leaves the view uncluttered.
    if aloft and len(pieces) <= _MOST_NAMED:
        for piece, mark in zip(pieces, marks, strict=True):
            if not piece.height:
                _add_caption(layout, space, piece, mark, NEAR[:1])


def _add_path(
    layout: Layout, space: Space, piece: Piece, view: Frame, level: Callable[[float], int]
) -> None:
    corners = [(view.pixel(point)[0], level(height_of(point))) for point in piece.path]
    for start, end in pairwise(corners):
        if leg := view.clip(start, end, 6):
            layout.ground.append(Stroke(*leg, piece.icon.colour, 4))
            space.avoid(*leg)


def _mark(piece: Piece, y: int) -> Mark:
    glyph = piece.mark.glyph
    return Mark(piece.mark.x, y, glyph._replace(radius=min(glyph.radius, 11), text=""))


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
