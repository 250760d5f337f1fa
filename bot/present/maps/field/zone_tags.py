"""The names of areas: on their edges where there is room, or else in a note."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.encounter.scene import Shape
from bot.present.maps import lettering, outlines, theme
from bot.present.maps.field.zones import Zone, nearest_first, size_of
from bot.present.maps.free_space import NEAR, FreeSpace
from bot.present.maps.layout import Glyph, Layout, Mark, Parts, Pixel, Text, measure, remark, swatch

_LONGEST = 260  # pixels of name
_SMALL = 150  # pixels across: a name on the edge of anything less would hide much of it
_MOST_NAMES = 12  # past this, names would hide the field even if they fitted
_MOST_NOTED = 3


def spare_small_zones(space: FreeSpace, zones: list[Zone]) -> None:
    """Keep captions off the edges of small areas, which a few names would hide entirely."""
    for zone in zones if len(zones) <= _MOST_NAMES else ():
        if size_of(zone) < _SMALL**2:
            rim = [(round(x), round(y)) for x, y in outlines.along(zone.outline, space.panel, 11)]
            for start, end in pairwise(rim):
                space.avoid(start, end)


def tag_zones(
    layout: Layout, space: FreeSpace, zones: list[Zone], areas: Sequence[Shape]
) -> list[Parts]:
    """Name each area, and return notes for the legend on those that the view cannot name."""
    around, unnamed = [], []
    named = 0
    for zone in nearest_first(zones, space.panel):
        if not outlines.along(zone.outline, space.panel, 4) and size_of(zone) > _SMALL**2:
            around.append(zone.area)
        elif named < _MOST_NAMES and tag_zone(layout, space, zone):
            named += 1
        else:
            unnamed.append(zone.area)
    shown = {zone.area for zone in zones}
    groups = (
        ("All of this view is in", around),
        ("No room to name", unnamed),
        ("Off the map:", [area for area in areas if area not in shown]),
    )
    return [_note(lead, group) for lead, group in groups if group]


def tag_zone(layout: Layout, space: FreeSpace, zone: Zone) -> bool:
    """Name an area on its edge, or beside it with a leader, if there is room."""
    icon = swatch(zone.area.edge)
    parts = (icon, _name(zone.area, _LONGEST))
    xs = [x for x, _ in zone.outline]
    rim = outlines.along(zone.outline, space.panel, 16)
    middle = (min(xs) + max(xs)) / 2
    rim.sort(key=lambda spot: spot[1] + abs(spot[0] - middle) / 8)
    if max(xs) - min(xs) >= _SMALL and (
        caption := space.put(parts, theme.PAGE, _centres(rim, measure(parts), middle))
    ):
        layout.captions.append(caption)
        return True
    for x, y in rim[:: len(rim) // 4 + 1]:
        anchor = Mark(round(x), round(y), Glyph("start", icon.colour, 0))
        if found := space.attach(anchor, parts, theme.PAGE, NEAR[:3]):
            layout.captions.append(found[0])
            layout.ground.append(found[1])
            return True
    return False


def _centres(rim: list[tuple[float, float]], width: int, middle: float) -> Iterator[Pixel]:
    """Astride the edge; failing that, inside it with one end touching."""
    yield from ((round(x), round(y)) for x, y in rim)
    yield from ((round(x + (width if x < middle else -width) / 2), round(y)) for x, y in rim)


def _name(area: Shape, room: int) -> Text:
    face: lettering.Face = "hidden" if area.hidden else "small"
    name = lettering.fitted(area.name, face, room)
    return Text(name, theme.EDGE_COLOURS[area.edge], face)


def _note(lead: str, areas: list[Shape]) -> Parts:
    parts: Parts = (remark(lead),)
    noted = areas if len(areas) <= _MOST_NOTED else areas[: _MOST_NOTED - 1]
    for area in noted:
        parts += (swatch(area.edge), _name(area, 420 // min(len(areas), _MOST_NOTED)))
    if more := len(areas) - len(noted):
        parts += (remark(f"and {more} more"),)
    return parts
