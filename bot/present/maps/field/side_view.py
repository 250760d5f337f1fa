"""The view from the side: who flies and who has sunk.

From the south it lines up with the view above it. It is from the east if that shows more.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.encounter.scene import Point, Shape
from bot.present.maps import lettering, theme
from bot.present.maps.field import zones
from bot.present.maps.field.frame import Frame
from bot.present.maps.field.levels import choose_levels
from bot.present.maps.field.measures import extent, height_of
from bot.present.maps.field.pieces import Piece
from bot.present.maps.field.stacks import SIDEWAYS, drawn_apart
from bot.present.maps.field.zone_tags import tag_zone
from bot.present.maps.free_space import NEAR, FreeSpace
from bot.present.maps.layout import Box, Fill, Layout, Mark, Parts, Pixel, Stroke, remark

STRIP = 44  # the panel's height when everyone is on the table
TALL = 190
_HEADROOM = 20  # inches
_MOST_LABELS = 12
_MOST_NAMED = 8
_MOST_AREAS = 6  # seen edge on, any more are a tangle
_MOST_AREAS_NAMED = 4
_RADIUS = 11  # of a token, at most


def lay_out_side(
    layout: Layout,
    panel: Box,
    pieces: list[Piece],
    frame: Frame,
    areas: Sequence[Shape],
    reach: Sequence[Point],
    steady: Sequence[float] = (),
) -> None:
    """Add the side view of the pieces and areas in the frame, and of the reach's outline.

    With `steady` heights, it is from the south and has room for them all.
    """
    level_field = not any(piece.height for piece in pieces)
    pieces = [p for p in pieces if p.away is None and (p.height or p.icon.shape != "place")]
    heights = [piece.height for piece in pieces]
    climbers = [] if level_field else [p for p in pieces if any(map(height_of, p.token.path))]
    heights += [height_of(point) for piece in climbers for point in piece.token.path]
    heights += steady
    all_areas, areas = len(areas), areas[:_MOST_AREAS]
    tall = panel.bottom - panel.top > STRIP
    levels = choose_levels(
        panel, heights, frame.scale, _area_heights(areas, heights) if tall else ()
    )

    def level(height: float) -> int:
        return round(levels.row(height))

    table = level(0)
    from_east = not steady and _shows_more_from_east(pieces, frame.scale, level)
    view = replace(frame, panel=panel, x=frame.y if from_east else frame.x)

    def pixel(at: Point) -> Pixel:
        return view.pixel((at[1] if from_east else at[0], 0))[0], level(height_of(at))

    shapes = zones.from_the_side(areas, view, levels, int(from_east))
    _add_ground(layout, panel, table, shapes)
    if reach:
        _add_level_reach(layout, [pixel(point) for point in reach], view)
    # Whoever is up stands in front, then the living, then the nearer.
    pieces.sort(
        key=lambda p: (
            not p.mark.glyph.up,
            p.icon.out,
            -p.token.at[0] if from_east else p.token.at[1],
        )
    )
    marks = drawn_apart([_mark(piece, pixel(piece.token.at)) for piece in pieces], panel, SIDEWAYS)
    layout.marks += reversed(marks)
    space = FreeSpace(panel, marks)
    aloft = [(piece, mark) for piece, mark in zip(pieces, marks, strict=True) if piece.height]
    for _, (x, y, glyph) in aloft:
        stem = Box(x - 1, min(y, table), x + 1, max(y, table))
        layout.ground.append(Fill(stem, theme.mix(theme.PAGE, glyph.colour, 0.625)))
        space.avoid((x, y), (x, table))
    for piece in climbers:
        _add_path(layout, space, piece, view, pixel)
    true_to_scale = not levels.rooted and levels.factor == frame.scale
    words = _title(from_east, true_to_scale, level_field, all_areas)
    if caption := space.put_in_corner((remark(words),), theme.PANEL):
        layout.captions.append(caption)
    aloft.sort(key=lambda pair: (not pair[1].glyph.up, -abs(pair[0].height)))
    for piece, mark in aloft[:_MOST_LABELS]:
        _add_caption(layout, space, piece, mark, NEAR[:3])
    # Areas and those on the table are named too, while that leaves the view uncluttered.
    for shape in shapes if tall and len(shapes) <= _MOST_AREAS_NAMED else ():
        tag_zone(layout, space, shape)
    if aloft and len(pieces) <= _MOST_NAMED:
        _name_the_grounded(layout, space, pieces, marks)


def _title(from_east: bool, true_to_scale: bool, level_field: bool, areas: int) -> str:
    words = "From the east" if from_east else "From the south"
    if not true_to_scale:
        words += ", not to scale"
    if areas > _MOST_AREAS:
        words += f", {_MOST_AREAS} of {areas} areas"
    return words + (": all level" if level_field else "")


def _name_the_grounded(
    layout: Layout, space: FreeSpace, pieces: list[Piece], marks: list[Mark]
) -> None:
    for piece, mark in zip(pieces, marks, strict=True):
        if not piece.height:
            _add_caption(layout, space, piece, mark, NEAR[:1])


def _add_ground(layout: Layout, panel: Box, table: int, shapes: list[zones.Zone]) -> None:
    layout.ground += [
        Fill(panel, theme.PANEL),
        Fill(panel._replace(top=table), theme.UNDERGROUND),
        *zones.fills(shapes, panel),
        Fill(panel._replace(top=table - 1, bottom=table + 1), theme.RULE),
        *zones.edges(shapes, panel),
    ]


def _shows_more_from_east(pieces: list[Piece], scale: float, level: Callable[[float], int]) -> bool:
    """Whether fewer would stand behind others; if as many, whether they spread far wider."""
    if not pieces:
        return False
    hidden, widths = [], []
    for axis in (0, 1):
        seen = sorted((level(p.height) // _RADIUS, p.token.at[axis] * scale) for p in pieces)
        hidden.append(sum(a[0] == b[0] and b[1] - a[1] < _RADIUS for a, b in pairwise(seen)))
        widths.append(max(p.token.at[axis] for p in pieces) - min(p.token.at[axis] for p in pieces))
    return (hidden[1], 2 * widths[0]) < (hidden[0], widths[1])


def _add_path(
    layout: Layout, space: FreeSpace, piece: Piece, view: Frame, pixel: Callable[[Point], Pixel]
) -> None:
    for start, end in pairwise(map(pixel, piece.token.path)):
        if leg := view.clip(start, end, 6):
            layout.ground.append(Stroke(*leg, piece.icon.colour, 4))
            space.avoid(*leg)


def _mark(piece: Piece, at: Pixel) -> Mark:
    glyph = piece.mark.glyph
    return Mark(*at, glyph._replace(radius=min(glyph.radius, _RADIUS), text="", face=None))


def _add_caption(
    layout: Layout, space: FreeSpace, piece: Piece, mark: Mark, gaps: tuple[int, ...]
) -> None:
    """Name and height, or failing that the height: the view above has both."""
    options: list[Parts] = [piece.detail()] if piece.height else []
    if piece.marker or lettering.drawable(piece.token.name):
        name = piece.name_text()
        short = lettering.shorten(name.text, name.face, 200)
        options.insert(0, (name._replace(text=short), *piece.detail()))
    for parts in options:
        if found := space.attach(mark, parts, piece.plate, gaps):
            layout.captions.append(found[0])
            layout.ground.append(found[1])
            return


def _area_heights(areas: Sequence[Shape], heights: list[float]) -> list[float]:
    """The tops and raised floors to take in: not those so far off that they would flatten all."""
    low, high = min([0.0, *heights]) - _HEADROOM, max([0.0, *heights]) + _HEADROOM
    spans = [extent(area, 2) for area in areas]
    ends = [top for _, top in spans] + [floor for floor, top in spans if floor > 0 or top <= 0]
    return [end for end in ends if low <= end <= high]


def _add_level_reach(layout: Layout, outline: Sequence[Pixel], view: Frame) -> None:
    """A bent reach is known only on the level, so from the side it is a line."""
    if leg := view.clip(min(outline), max(outline), 3):
        layout.ground.append(Stroke(*leg, theme.REACH, 3))
