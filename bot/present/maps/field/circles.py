"""The reach and the ranges around the token in focus, at its own height."""

import math
from collections.abc import Iterator, Sequence

from bot.encounter.scene import Range, Reach, Scene
from bot.present.maps import lettering, theme
from bot.present.maps.field import outlines
from bot.present.maps.field.frame import Frame
from bot.present.maps.field.labels import LONGEST, Room, on_or_beside
from bot.present.maps.field.measures import length
from bot.present.maps.layout import Lines, Oval, Patch, Pixel, Run, Text


class Circles:
    """A scene's reach and some of its ranges, as they fall in a frame."""

    def __init__(self, scene: Scene, ranges: Sequence[Range], frame: Frame) -> None:
        self._scene, focus = scene, scene.focused
        self._frame, self._middle = frame, frame.pixel(focus.at) if focus else (0, 0)
        drawn = filter(None, (scene.reach, *ranges)) if focus and not scene.grid else ()
        self._rings = [(each, self._outline(each)) for each in drawn]

    def around(self, spot: Pixel) -> list[Range]:
        """Those that are drawn around a spot."""
        apart = (math.dist(spot, self._middle) + 1) / self._frame.scale
        return [
            each
            for each, outline in self._rings
            if (outlines.holds(outline, spot) if each.outline else apart < each.inches)
        ]

    def fills(self, *, tint: bool) -> Iterator[Patch]:
        """The reach's fill: a `tint` where there is something to be seen through it."""
        look = (theme.REACH, theme.REACH_TINT) if tint else (theme.REACH_FILL, 1.0)
        for each, outline in self._rings:
            if isinstance(each, Reach) and len(outline) > 2:
                yield Patch(outline, *look)

    def rims(self, *, bold: bool) -> Iterator[Oval | Lines]:
        """The edges: solid for the reach, and dashed for a range."""
        for each, outline in reversed(self._rings):
            reach = isinstance(each, Reach)
            dashes = (theme.INK, 4) if bold else (theme.INK, 3) if each.own else (theme.MUTED, 2)
            colour, thickness = (theme.REACH, 4) if reach else dashes
            radius = round(each.inches * self._frame.scale)
            if each.outline:
                yield Lines((outline + outline[:1],), colour, thickness, cased=True)
            elif radius and any(map(self._frame.panel.has, outline)):
                yield Oval(*self._middle, radius, radius, colour, thickness, dashed=not reach)

    def label(self, room: Room, *, lengths: bool) -> None:
        """Name each on its edge. The reach or the weapon's range may be in a corner instead."""
        for each, outline in self._rings:
            rim = outlines.along(outline, room.panel) if each.outline else outline
            spots = sorted(filter(room.panel.has, rim), key=lambda s: s[1] - s[0])  # upper right
            words = lettering.fitted(each.label, "small", LONGEST)
            if isinstance(each, Reach):
                text = Text(words, theme.PAGE, "bold")
                room.write((text,), (*spots, *room.corners()), theme.REACH)
            elif spots or each.own:
                words += f" {length(self._scene, each.inches)}" if lengths or not spots else ""
                parts = (Text(words, theme.INK if each.own else theme.MUTED, "small"),)
                room.write(parts, on_or_beside(spots, parts, self._middle[0]) or room.corners())

    def _outline(self, each: Range) -> Run:
        frame = self._frame
        if each.outline:
            return outlines.cut(tuple(map(frame.spot, each.outline)), frame.panel)
        return outlines.circle(self._middle, each.inches * frame.scale, frame.panel)
