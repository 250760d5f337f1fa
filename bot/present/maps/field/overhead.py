"""The layout of the field: the view from above, over the view from the side."""

import math
from itertools import pairwise
from typing import NamedTuple

from bot.encounter.scene import CLOSE_UP, Scene, Token
from bot.present.maps import bars, theme
from bot.present.maps.field import background, side_view, zones
from bot.present.maps.field.circles import Circles, caption_circles, rims, shade_reach
from bot.present.maps.field.frame import Frame, choose_frame
from bot.present.maps.field.measures import height_of, inches
from bot.present.maps.field.name_tags import tag_pieces
from bot.present.maps.field.pieces import Piece, pieces_of
from bot.present.maps.field.zone_tags import spare_small_zones, tag_zones
from bot.present.maps.free_space import FreeSpace
from bot.present.maps.key import Key, flow, legend
from bot.present.maps.layout import (
    Backdrop,
    Box,
    Fill,
    Glyph,
    Layout,
    Lines,
    Mark,
    Oval,
    Patch,
    Stroke,
    Text,
    caption_at,
    heading,
    measure,
    remark,
    swatch,
    token,
)

_FOOT = theme.SIZE[1] - 38  # where the legend starts
_SHORTENED = "Behind walls, a Song reaches less far than drawn"


class Camera(NamedTuple):
    """What the view from above takes in, and the panel of the view from the side."""

    frame: Frame
    below: Box
    heights: tuple[float, ...] = ()  # with these, the view from the side holds still


def choose_camera(scene: Scene) -> Camera:
    """The camera that suits a scene."""
    aloft = any(height_of(each.at) for each in scene.tokens)
    aloft = aloft or any(not area.box or area.box[2] is not None for area in scene.shapes)
    right = theme.WIDTH - theme.MARGIN
    below = Box(
        theme.MARGIN, _FOOT - 6 - (side_view.TALL if aloft else side_view.STRIP), right, _FOOT - 6
    )
    panel = Box(theme.MARGIN, theme.HEADER, right, below.top - 6)
    return Camera(choose_frame(scene, panel), below)


def lay_out_field(scene: Scene, camera: Camera | None = None) -> Layout:
    """Place everything on a map of the field."""
    frame, below, heights = camera or choose_camera(scene)
    panel, pieces = frame.panel, pieces_of(scene, frame)
    focus = next((piece for piece in pieces if piece.token.id == scene.focus), None)
    circles = [(radius, False) for radius in scene.ranges]
    circles = [(scene.reach, True), *circles] if scene.reach else circles

    layout, key = Layout(has_areas=bool(scene.shapes or scene.background)), Key()
    if scene.purpose == CLOSE_UP and focus:
        layout.close_up = token(focus.token.kind, face=focus.token.face)
    layout.bars += [
        bars.under_token(piece.mark, piece.token.bar)
        for piece in pieces
        if piece.token.bar is not None and piece.away is None
    ]
    space = FreeSpace(panel, [*(piece.mark for piece in pieces), *layout.bars])
    shapes = zones.from_above(scene.shapes, frame)
    walls = background.wall_lines(scene.background, frame)
    picture = background.backdrop(scene.background, frame)
    _add_ground(layout, frame, focus, circles, shapes, picture, walls)
    rings = zones.on_the_table(shapes, frame)
    layout.ground += rings
    _add_header(layout, scene.title, frame)
    for figure in scene.characters:
        _add_path(layout, frame, space, figure)
    spare_small_zones(space, shapes)
    tags = tag_pieces(pieces, focus, space, key)
    layout.ground += tags.leaders
    layout.captions += tags.captions
    layout.marks += [piece.mark for piece in sorted(pieces, key=_layer)]
    notes = caption_circles(layout, frame, tags.space, focus, circles) if focus else []
    if scene.shapes:
        notes += tag_zones(layout, tags.space, shapes, scene.shapes)
    stacked = any(piece.shifted and piece.icon.shape != "place" for piece in pieces)
    remarks = {"Stacked bases are drawn apart": stacked, "Thin ring: at table level": bool(rings)}
    for words in filter(remarks.get, remarks):
        note = (remark(words),)
        if caption := tags.space.put_in_corner(note, theme.PANEL, low=True):
            layout.captions.append(caption)
        else:
            notes.append(note)
    if any(shape.shortened for shape in scene.shapes):
        notes.append((Text(_SHORTENED, theme.EDGE_COLOURS["song"], "small"),))
    words = "From above" if pieces else "Nobody is on the field"
    if caption := tags.space.put_in_corner((remark(words),), theme.PANEL):
        layout.captions.append(caption)
    areas = [shape.area for shape in zones.nearest_first(shapes, panel)]
    bent = scene.reach.outline if scene.reach and focus and focus.away is None else ()
    side_view.lay_out_side(layout, below, pieces, frame, areas, bent, heights)
    glyphs = [piece.icon._replace(up=piece.mark.glyph.up) for piece in pieces]
    glyphs += [swatch(area.edge, hidden=area.hidden) for area in areas]
    glyphs += [swatch("wall")] if walls else []
    key.finish(layout, flow(layout, _FOOT, legend(glyphs, "Landmark") + notes))
    return layout


def _layer(piece: Piece) -> tuple[bool, bool, int, float]:
    """Figures go over landmarks, the living over the fallen, small over large, high over low."""
    return (
        piece.icon.shape != "place",
        not piece.icon.out,
        -piece.mark.glyph.extent,
        piece.token.at[2],
    )


def _grid_step(scale: float) -> float:
    """A round length that spans 60 to 150 pixels."""
    power = 10.0 ** math.floor(math.log10(60 / scale))
    return next(step * power for step in (1, 2, 5, 10) if step * power * scale >= 60)


def _add_ground(
    layout: Layout,
    frame: Frame,
    focus: Piece | None,
    circles: Circles,
    shapes: list[zones.Zone],
    picture: list[Backdrop],
    walls: tuple[Lines, ...],
) -> None:
    left, top, right, bottom = panel = frame.panel
    shading: list[Oval | Patch] = [*zones.fills(shapes, panel, tint=bool(picture))]
    outlines = []
    if focus and focus.away is None:
        for reach in (radius for radius, is_reach in circles if is_reach):
            shading += shade_reach(reach, frame, focus, tint=bool(shapes or picture))
        # Thin grey would be lost on a picture, and would pass for its walls.
        outlines = rims(circles, frame, focus, bold=bool(picture or walls))
    step = _grid_step(frame.scale) * frame.scale
    origin_x, origin_y = frame.pixel((0, 0))
    grid = []
    for n in range(math.ceil(theme.WIDTH / step)):
        x = round(left + (origin_x - left) % step + n * step)
        y = round(top + (origin_y - top) % step + n * step)
        grid.append(Fill(Box(x, top, x + 1, bottom), theme.GRID))
        grid.append(Fill(Box(left, y, right, y + 1), theme.GRID))
    layout.ground.append(Fill(panel, theme.PANEL))
    # Most pictures have a grid of their own, which a second would cross.
    layout.ground += [*grid, *picture, *shading] if picture else [*shading, *grid]
    layout.ground += [*walls, *zones.edges(shapes, panel), *outlines]
    # Whatever ran over the panel's edge is painted out. No circle is wider than the diagonal.
    layout.ground += [
        Fill(box, theme.PAGE)
        for box in (
            Box(0, 0, theme.WIDTH, top),
            Box(0, top, left, bottom),
            Box(right, top, theme.WIDTH, bottom),
            Box(0, bottom, theme.WIDTH, bottom + 3 * theme.WIDTH),
        )
    ]


def _add_header(layout: Layout, title: str, frame: Frame) -> None:
    """The title, the scale bar (one square of the grid) and north."""
    top, middle = 14, 14 + theme.CAPTION // 2
    north = (Glyph("arrow", theme.INK, 12, angle=270), Text("N", face="bold"))
    compass = caption_at(frame.panel.right - measure(north), top, north)
    step = _grid_step(frame.scale)
    end = compass.box.left - 16
    start = end - round(step * frame.scale)
    layout.ground += [
        Fill(Box(start, middle - 1, end, middle + 2), theme.INK),
        Fill(Box(start, middle - 7, start + 2, middle + 8), theme.INK),
        Fill(Box(end - 2, middle - 7, end, middle + 8), theme.INK),
    ]
    length = (Text(inches(step)),)
    scale = caption_at(start - measure(length) - 2, top, length)
    layout.captions += [heading(title, scale.box.left - 2 * theme.MARGIN), scale, compass]


def _add_path(layout: Layout, frame: Frame, space: FreeSpace, figure: Token) -> None:
    colour = theme.KIND_COLOURS[figure.kind]
    corners = [frame.pixel(point) for point in figure.path]
    for start, end in pairwise(corners):
        if start == end or not (leg := frame.clip(start, end, 10)):
            continue
        layout.ground.append(Stroke(*leg, colour, 4))
        space.avoid(*leg)
        (x0, y0), (x1, y1) = leg
        if math.dist(*leg) > 44:
            angle = round(math.degrees(math.atan2(y1 - y0, x1 - x0)) / 5) * 5
            head = Glyph("arrow", colour, 13, angle=angle)
            layout.ground.append(Mark((x0 + x1) // 2, (y0 + y1) // 2, head))
    if corners and frame.panel.holds((origin := Mark(*corners[0], Glyph("start", colour, 7))).box):
        layout.ground.append(origin)
