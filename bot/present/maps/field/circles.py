"""The reach and the ranges around the figure in focus, from above."""

import math
from collections.abc import Iterable
from functools import lru_cache

from bot.encounter.scene import Range
from bot.present.maps import lettering, outlines, theme
from bot.present.maps.field.frame import Frame
from bot.present.maps.field.pieces import Piece
from bot.present.maps.free_space import FreeSpace
from bot.present.maps.layout import Layout, Lines, Oval, Parts, Patch, Pixel, Run, Text, remark

Circles = list[tuple[Range, bool]]  # each with whether it is the reach

# Around a circle from its top, alternating sides.
_ANGLES = [math.radians(90 + sign * step) for step in range(0, 181, 12) for sign in (-1, 1)]
_AROUND = [(math.cos(angle), math.sin(angle)) for angle in _ANGLES]


def shade_reach(reach: Range, frame: Frame, focus: Piece, *, tint: bool) -> list[Oval | Patch]:
    """The reach's fill: a `tint` where there are areas to be seen through it."""
    x, y, _ = focus.mark
    filled = min(round(reach.inches * frame.scale), 2 * theme.WIDTH)
    if reach.outline:
        outline = _outline(reach, frame)
    elif tint:
        turns = (math.tau * step / 96 for step in range(96))
        outline = tuple((x + filled * math.cos(a), y + filled * math.sin(a)) for a in turns)
    else:
        return [Oval(x, y, filled, filled, theme.REACH_FILL)] if filled > 0 else []
    if len(corners := outlines.cut(outline, frame.panel)) < 3:
        return []
    return [
        Patch(corners, theme.REACH, theme.REACH_TINT) if tint else Patch(corners, theme.REACH_FILL)
    ]


def rims(circles: Circles, frame: Frame, focus: Piece, *, bold: bool) -> list[Oval | Lines]:
    """The edges that can be seen: solid for the reach, dashed for a range."""
    x, y, _ = focus.mark
    dashes = (theme.INK, 4) if bold else (theme.MUTED, 2)
    shapes: list[Oval | Lines] = []
    for radius, is_reach in circles:
        colour, thickness = (theme.REACH, 3) if is_reach else dashes
        if radius.outline:
            if run := _outline(radius, frame):
                shapes.append(Lines(frame.panel, ((*run, run[0]),), colour, thickness))
        elif pixels := _visible_radius(radius, frame, focus):
            shapes.append(Oval(x, y, pixels, pixels, colour, thickness, dashed=not is_reach))
    return shapes


def _outline(radius: Range, frame: Frame) -> Run:
    return outlines.cut(tuple(map(frame.spot, radius.outline)), frame.panel, outlines.BLEED)


def _visible_radius(radius: Range, frame: Frame, focus: Piece) -> int | None:
    """A circle's radius on the map, if any of its edge can be seen."""
    left, top, right, bottom = frame.panel
    x, y, glyph = focus.mark
    pixels = round(radius.inches * frame.scale)
    farthest = math.hypot(max(x - left, right - x), max(y - top, bottom - y))
    return pixels if focus.away is None and glyph.extent < pixels < farthest - 16 else None


def _caption_spots(radius: Range, frame: Frame, focus: Piece) -> Iterable[Pixel] | None:
    """Where a caption may stand, best first; None if no edge can be seen."""
    x, y, glyph = focus.mark
    if radius.outline and focus.away is None:
        spots = outlines.along(_outline(radius, frame), frame.panel, 12)
        spots = [spot for spot in spots if math.dist(spot, (x, y)) > glyph.extent]
        return [(round(a), round(b)) for a, b in sorted(spots, key=lambda s: s[1])] or None
    if not (pixels := _visible_radius(radius, frame, focus)):
        return None
    return ((x + dx, y + dy) for dx, dy in _around(pixels))


@lru_cache(maxsize=64)
def _around(radius: int) -> list[Pixel]:
    """Spots on a circle and then just outside it, from its centre."""
    spots = (
        (round(far * cos), round(-far * sin))
        for far in (radius, radius + theme.CAPTION // 2)
        for cos, sin in _AROUND
    )
    return list(dict.fromkeys(spots))


def caption_circles(
    layout: Layout, frame: Frame, space: FreeSpace, focus: Piece, circles: Circles
) -> list[Parts]:
    """Caption each circle on its edge, and return notes for the legend on those with no room."""
    missed: dict[str, list[str]] = {}
    for radius, is_reach in sorted(circles, key=lambda c: (not c[1], c[0].inches)):
        words = lettering.fitted(radius.label, "small", 300)
        if edge := _caption_spots(radius, frame, focus):
            text = Text(words, theme.PAGE, "bold") if is_reach else Text(words, theme.INK, "small")
            if caption := space.put((text,), theme.REACH if is_reach else theme.GRID, edge):
                layout.captions.append(caption)
                continue
            why = "Shaded" if is_reach else "Dashed"
        else:
            small = focus.away is None and radius.inches * frame.scale < 100
            why = "Too small to see" if small else "Off the map"
        missed.setdefault(why, []).append(words)
    notes: list[Parts] = []
    for why, names in missed.items():
        words = lettering.shorten(f"{why}: {', '.join(names)}", "small", theme.WIDTH - 40)
        note = (remark(words),)
        # A corner of the view saves the legend a row, and so keeps the picture square.
        if len(names) <= 2 and (caption := space.put_in_corner(note, theme.PANEL, low=True)):
            layout.captions.append(caption)
        else:
            notes.append(note)
    return notes
