"""The view from the side: who flies and who has sunk."""

from collections.abc import Sequence
from itertools import pairwise

from bot.encounter.scene import Scene, Token
from bot.present.maps import theme
from bot.present.maps.field import outlines, zones
from bot.present.maps.field.frame import LARGEST
from bot.present.maps.field.labels import Room
from bot.present.maps.field.measures import extent, rise
from bot.present.maps.field.pieces import pieces_of
from bot.present.maps.field.spacing import SIDEWAYS, spaced
from bot.present.maps.layout import Box, Fill, Layout, Pixel, remark

_ASIDE, _ABOVE, _BELOW = 70, 62, 46  # pixels kept clear, for badges and the caption


def heights_differ(cast: Sequence[Token]) -> bool:
    """Whether a view from the side would show anything."""
    return any(rise(one.at[2] - other.at[2]) for one, other in pairwise(cast))


def add_side_view(
    layout: Layout, panel: Box, scene: Scene, cast: Sequence[Token], smallest: int
) -> int:
    """Add a cast, from the side along which it is spread. Returns where it ends, in the panel."""
    points = [each.at for each in cast] or [(0.0, 0.0, 0.0)]
    spans = [(min(values), max(values)) for values in zip(*points, strict=True)]
    axis = int(spans[1][1] - spans[1][0] > spans[0][1] - spans[0][0])
    (first, last), low, high = spans[axis], min(spans[2][0], 0), max(spans[2][1], 0)
    across = min((panel.right - panel.left - 2 * _ASIDE) / max(last - first, 1), LARGEST)
    up = min((panel.bottom - panel.top - _ABOVE - _BELOW) / max(high - low, 1), LARGEST)
    panel = panel._replace(bottom=panel.top + _ABOVE + round(max(high - low, 1) * up) + _BELOW)

    def pixel(along: float, height: float) -> Pixel:
        x = panel.middle[0] + (along - (first + last) / 2) * across
        return round(x), round(panel.bottom - _BELOW - (height - low) * up)

    ground = pixel(0, 0)[1]
    buildings = []
    for area in scene.shapes:
        if area.edge == "wall" and area.box and area.box[2] is not None:
            (near, far), (floor, roof) = extent(area, axis), extent(area, 2)
            corners = pixel(near, roof), pixel(far, roof), pixel(far, floor), pixel(near, floor)
            if len(outline := outlines.cut(corners, panel)) > 2:
                buildings.append(zones.Zone(area, outline))
    layout.ground += [
        Fill(panel, theme.PANEL),
        Fill(panel._replace(top=ground), theme.UNDERGROUND),
        *zones.fills(buildings, panel),
        Fill(panel._replace(top=ground - 1, bottom=ground + 2), theme.RULE),
        *zones.edges(scene, buildings, panel),
    ]
    # Where there is no room for all, those at other heights are the ones to see.
    cast = sorted(cast, key=lambda t: (t.id != scene.focus, not rise(t.at[2] - scene.level)))
    spots = [(each, pixel(each.at[axis], each.at[2])) for each in cast]
    pieces = spaced(pieces_of(spots, smallest, 0, scene.level, {}), panel, SIDEWAYS)
    for token, (x, y, glyph), *_ in pieces:
        if not token.on:
            stem = Box(x - 1, min(y, ground), x + 1, max(y, ground))
            layout.ground.append(Fill(stem, theme.mix(theme.PAGE, glyph.colour, 0.625)))
    room = Room(layout, panel, pieces)
    words = remark("From the east" if axis else "From the south")
    room.write((words,), panel.corners[:2], theme.PANEL)
    return panel.bottom
