"""What is written on a map, each in a place that is still free: badges, names and the scale."""

import math
from collections.abc import Iterable, Iterator, Mapping

from bot.encounter.scene import Scene, Token
from bot.present.maps import lettering, theme
from bot.present.maps.bars import under_token
from bot.present.maps.field.frame import Frame
from bot.present.maps.field.measures import inches, rise
from bot.present.maps.field.pieces import Piece
from bot.present.maps.layout import (
    Box,
    Caption,
    Fill,
    Glyph,
    Layout,
    Mark,
    Parts,
    Spot,
    Text,
    caption_at,
    icon_of,
    measure,
)
from bot.present.maps.theme import Colour

LONGEST = 210  # pixels of a name
_FLAG = 13  # its radius
_BADGE = 26  # its height
_MOST_PLACES = 16  # past this, names would hide the field even if they fitted
# Around a token from its upper right, with y downward.
_SIDES = [(math.cos(a), -math.sin(a)) for a in map(math.radians, (45, 135, 90, 0, 180, -45, -135))]


class Room:
    """A panel of a layout, and what is taken in it."""

    def __init__(self, layout: Layout, panel: Box, pieces: Iterable[Piece] = ()) -> None:
        self.layout, self.panel = layout, panel
        self.taken = [piece.mark.box for piece in pieces]

    def claim(self, width: int, height: int, centres: Iterable[Spot]) -> Box | None:
        """Take the first free box about one of these centres, moved into the panel if need be."""
        left, top, right, bottom = self.panel.widened(-4)
        for x, y in centres:
            x = round(max(left, min(x - width / 2, right - width)))
            y = round(max(top, min(y - height / 2, bottom - height)))
            box = Box(x, y, x + width, y + height)
            if not any(map(box.overlaps, self.taken)):
                self.taken.append(box.widened(3))
                return box
        return None

    def write(self, parts: Parts, centres: Iterable[Spot], plate: Colour = theme.PAGE) -> bool:
        """Write about the first of these centres that is free, if any is."""
        if box := self.claim(measure(parts), theme.CAPTION, centres):
            self.layout.captions.append(Caption(box, parts, plate))
        return box is not None

    def corners(self) -> Iterator[Spot]:
        """Places for what belongs nowhere: the corners, and then the rows next to them."""
        left, top, right, bottom = self.panel
        for inset in (0, 56, 94):
            yield from ((x, y) for y in (bottom - inset, top + inset) for x in (left, right))


def on_or_beside(rim: list[Spot], parts: Parts, middle: float) -> list[Spot]:
    """Centres for a name: astride an edge, and then outside it with one end touching."""
    half = measure(parts) / 2 + 6
    return [*rim, *((x + math.copysign(half, x - middle), y) for x, y in rim)]


def add_pieces(room: Room, pieces: list[Piece], level: float, notes: Mapping[int, Parts]) -> None:
    """Add tokens, each with its bar, and a badge for any notes and its height above the level."""
    layout, full = room.layout, [piece for piece in pieces if not piece.is_dot]
    layout.marks += [piece.mark for piece in sorted(pieces, key=lambda piece: not piece.is_dot)]
    bars = [under_token(mark, token.bar) for token, mark, _ in full if token.bar is not None]
    layout.bars += bars
    marks = [piece.mark for piece in full]
    written = [chip.box for chip in layout.captions] + [bar.box for bar in bars]
    written += map(letters_of, marks)
    for token, mark, _ in full:
        if parts := (*notes.get(token.id, ()), *height_parts(token.at[2] - level)):
            written.append(_badge_box(mark, measure(parts), room.panel, written, marks))
            layout.captions.append(Caption(written[-1], parts, theme.PAGE))
    room.taken += written


def height_parts(height: float) -> Parts:
    """`▲ 3` in white or `▼ 3` in grey, or nothing for what is level."""
    if not (shown := rise(height)):
        return ()
    ink = theme.INK if shown > 0 else theme.MUTED
    arrow = Glyph("above" if shown > 0 else "below", ink, 7)
    return arrow, Text(inches(shown).rstrip('"'), ink, "bold")


def letters_of(mark: Mark) -> Box:
    """The middle of a token, which nothing may cover."""
    half = lettering.width(mark.glyph.text or "face", "bold") // 2
    return Box(mark.x - half, mark.y - 10, mark.x + half, mark.y + 10)


def _badge_box(mark: Mark, width: int, panel: Box, written: list[Box], marks: list[Mark]) -> Box:
    """On a token's rim, where it covers nothing that is written and lies least on the others."""
    around = mark.box.widened(width + _BADGE)
    near = [box for box in written if box.overlaps(around)]
    others = [other.box.widened(-4) for other in marks if other is not mark]
    others = [box for box in others if box.overlaps(around)]
    boxes = []
    for cos, sin in _SIDES:
        x = round(mark.x + cos * (mark.glyph.radius + width / 2 - 7) - width / 2)
        y = round(mark.y + sin * (mark.glyph.radius + _BADGE / 2 - 5) - _BADGE / 2)
        boxes.append(Box(x, y, x + width, y + _BADGE))
    return min(
        filter(panel.holds, boxes),
        key=lambda box: (sum(map(box.shared, near)), sum(map(box.shared, others))),
    )


def flags(scene: Scene, frame: Frame) -> list[tuple[Token, Mark]]:
    """The places in the frame, each with its flag."""
    every = ((p, Mark(*frame.pixel(p.at), icon_of(p)._replace(radius=_FLAG))) for p in scene.places)
    return [(place, flag) for place, flag in every if frame.panel.holds(flag.box)]


def add_places(room: Room, scene: Scene, frame: Frame) -> None:
    """Add the flag of each place, with its name beside it."""
    shown = flags(scene, frame)
    room.layout.ground += [flag for _, flag in shown]
    room.taken += [flag.box for _, flag in shown]
    for place, (x, y, _) in shown[:_MOST_PLACES]:
        name = Text(lettering.fitted(place.name, "small", LONGEST), theme.PLACE, "small")
        parts = (name, *height_parts(place.at[2] - scene.level if place.at[2] else 0))
        aside = measure(parts) / 2 + _FLAG + 2
        spots = ((aside, 0), (-aside, 0), (0, 30), (0, -30), (0, 56), (0, -56))
        room.write(parts, ((x + dx, y + dy) for dx, dy in spots))


def add_scale(room: Room, scale: float, centres: Iterable[Spot]) -> None:
    """Add a bar of a round length, and north."""
    power = 10.0 ** math.floor(math.log10(60 / scale))
    step = next(step * power for step in (1, 2, 5, 10) if step * power * scale >= 60)
    length = (Text(inches(step), theme.MUTED, "small"),)
    north = (Glyph("arrow", theme.MUTED, 10, angle=270), Text("N", theme.MUTED, "small"))
    width = measure(length) + round(step * scale) + 8 + measure(north)
    if box := room.claim(width, theme.CAPTION, centres):
        left, middle = box.left + measure(length), box.top + theme.CAPTION // 2
        bar = Box(left, middle - 1, left + round(step * scale), middle + 2)
        room.layout.ground += [Fill(box, theme.PAGE), Fill(bar, theme.MUTED)]
        room.layout.captions.append(caption_at(box.left, box.top, length))
        room.layout.captions.append(caption_at(bar.right + 8, box.top, north))
