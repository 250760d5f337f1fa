"""Areas and Songs, as they are at the height of the token in focus."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from bot.encounter.scene import Scene, Shape, Token
from bot.encounter.state import grouped
from bot.present.maps import lettering, theme
from bot.present.maps.field import outlines
from bot.present.maps.field.frame import Frame
from bot.present.maps.field.labels import LONGEST, Room, on_or_beside
from bot.present.maps.field.measures import extent, rise
from bot.present.maps.field.pieces import height_parts
from bot.present.maps.layout import Box, Glyph, Lines, Parts, Patch, Pixel, Run, Text, remark

_SONG_COLOURS = (theme.PLACE, theme.OPEN, theme.INK, theme.GOLD)
_THICKNESS = {"open": 3, "wall": 7, "dominion": 3, "song": 3}
_MOST_NAMES = 8  # past this, names would hide the field even if they fitted


class Zone(NamedTuple):
    """An area's outline: clockwise, and cut just outside the panel."""

    area: Shape
    outline: Run
    gap: float = 0.0  # how far above the level it begins; or ends, if that is below


def from_above(scene: Scene, frame: Frame) -> list[Zone]:
    """The areas in the frame, small over large. One that misses the level is seen whole."""
    zones, level = [], scene.level
    for area in scene.shapes:
        low, high = extent(area, 2)
        gap = rise(max(low, min(level, high)) - level)
        if area.box:
            (west, east), (south, north) = extent(area, 0), extent(area, 1)
            corners = ((west, north), (east, north), (east, south), (west, south))
            outline = outlines.cut(tuple(map(frame.spot, corners)), frame.panel)
        elif area.ragged or (gap and area.edge == "song"):
            continue
        else:
            radius = area.sunk if level < 0 and area.sunk is not None else area.radius
            above = 0 if gap else area.centre[2] - level
            across = math.sqrt(max(0, radius**2 - above**2)) * frame.scale
            outline = outlines.circle(frame.spot(area.centre), across, frame.panel)
        if len(outline) > 2:
            zones.append(Zone(area, outline, gap))
    return sorted(zones, key=lambda zone: extent(zone.area, 0)[0] - extent(zone.area, 0)[1])


def with_notes(
    scene: Scene, zones: list[Zone], spots: list[tuple[Token, Pixel]], panel: Box
) -> tuple[list[Zone], dict[int, Parts]]:
    """The zones to draw, and each token's notes. A singer has one.

    A Song keeps its edge if that parts its hearers from the rest. If not, each of them has a note.
    """
    notes: dict[int, Parts] = {}
    for song in (shape for shape in scene.shapes if shape.edge == "song"):
        outline = next((zone.outline for zone in zones if zone.area is song), ())
        told = outlines.along(outline, panel) and all(
            outlines.holds(outline, spot) == (token.id in song.hearers)
            for token, spot in spots
            if not token.out and panel.has(spot)
        )
        zones = [zone for zone in zones if told or zone.area is not song]
        for key in (song.id,) if told else song.hearers:
            notes[key] = tuple(dict.fromkeys((*notes.get(key, ()), _note(scene, song))))
    return zones, notes


def fill_of(zone: Zone, *, tint: bool) -> tuple[theme.Colour, float] | None:
    """A colour and its opacity. Hidden areas, Songs and whatever misses the level are hollow."""
    area = zone.area
    if area.hidden or zone.gap or area.edge == "song":
        return None
    if area.ground == "solid":
        return theme.RULE, 1.0
    return (
        (theme.EDGE_COLOURS[area.edge], theme.AREA_TINT)
        if tint
        else (theme.AREA_FILLS[area.edge], 1.0)
    )


def fills(zones: list[Zone], panel: Box, *, tint: bool = False) -> Iterator[Patch]:
    """Their fills: a `tint` where there is a picture to be seen through them."""
    for zone in zones:
        look = fill_of(zone, tint=tint)
        if look and len(corners := outlines.cut(zone.outline, panel, 0)) > 2:
            yield Patch(corners, *look)


def edges(scene: Scene, zones: list[Zone], within: Box | None = None) -> Iterator[Lines]:
    """Their edges."""
    for area, outline, _ in zones:
        runs = tuple(outlines.pattern(outline, area.edge, area.hidden))
        yield Lines(runs, _colour(scene, area), _THICKNESS[area.edge], cased=True, within=within)


def label(room: Room, scene: Scene, zones: list[Zone], shown: set[int]) -> None:
    """Name areas on their edges. A Song that somebody `shown` hears is named wherever it can be."""
    songs = {s.name: s for s in scene.shapes if not shown.isdisjoint(s.hearers)}
    # A pack's areas go by one name, which is written once.
    alike = grouped(zones[::-1], lambda z: z.area.id if z.area.edge == "song" else z.area.name)
    for part in list(alike.values())[:_MOST_NAMES]:
        zone = max(part, key=lambda each: max(y for _, y in each.outline))
        parts = _name(scene, zone.area, zone.gap)
        middle = sum(x for x, _ in zone.outline) / len(zone.outline)
        rim = list(outlines.along(zone.outline, room.panel))
        rim.sort(key=lambda spot: (abs(spot[0] - middle) // 60, -spot[1]))
        if room.write(parts, on_or_beside(rim, parts, middle) or room.corners()):
            songs.pop(zone.area.name, None)
    for song in list(songs.values())[:_MOST_NAMES]:
        room.write(_name(scene, song, 0), room.corners())


def _name(scene: Scene, area: Shape, gap: float) -> Parts:
    face: lettering.Face = "hidden" if area.hidden else "small"
    words = lettering.fitted(area.name, face, LONGEST)
    name = Text(words, _colour(scene, area), face)
    if area.edge == "song":
        return _note(scene, area), name
    if area.ground != "plain":
        kind = () if area.ground in area.name.lower() else (remark(area.ground),)
        return name, *kind, *height_parts(scene, gap)
    if area.edge == "wall" and area.box and area.box[2] is not None:
        return name, remark("roof"), *height_parts(scene, extent(area, 2)[1] - scene.level)
    return name, *height_parts(scene, gap)


def _note(scene: Scene, song: Shape) -> Glyph:
    return Glyph("note", _colour(scene, song), 10)


def _colour(scene: Scene, area: Shape) -> theme.Colour:
    """That of its kind of edge. Songs of different names differ."""
    if area.edge != "song":
        return theme.EDGE_COLOURS[area.edge]
    names = list(dict.fromkeys(shape.name for shape in scene.shapes if shape.edge == "song"))
    return _SONG_COLOURS[names.index(area.name) % len(_SONG_COLOURS)]
