"""What is written on a map, each in a place that is still free: badges, names and the scale."""

import math
from collections.abc import Iterable, Iterator, Sequence

from bot.encounter.scene import Scene, Token
from bot.present.maps import lettering, theme
from bot.present.maps.field.frame import Frame
from bot.present.maps.field.measures import length
from bot.present.maps.field.pieces import Piece, height_parts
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
    measure,
)
from bot.present.maps.theme import Colour

LONGEST = 210  # pixels of a name
_FLAG = 13  # its radius
_FLAG_GLYPH = Glyph("place", theme.PLACE, _FLAG)
_MOST_PLACES = 16  # past this, names would hide the field even if they fitted
_SIDES = (45, 135, 90, 0, 180, -45, -135)  # of a token, for its badge


class Room:
    """A panel of a layout, which it fills with some pieces, and what is taken in it."""

    def __init__(self, layout: Layout, panel: Box, pieces: Sequence[Piece] = ()) -> None:
        self.layout, self.panel = layout, panel
        self.taken: list[Box] = []
        self._add(pieces)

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

    def _add(self, pieces: Sequence[Piece]) -> None:
        """Each badge moves to the free side of its token where it lies least on the others."""
        layout = self.layout
        layout.marks += [piece.mark for piece in pieces]
        layout.bars += [bar for piece in pieces for bar in piece.bars]
        full = [piece for piece in pieces if not piece.is_dot]
        written = [box for piece in full for box in piece.written]
        badges = {piece: piece.badge_box() for piece in full if piece.badge}
        for piece in list(badges):
            kept, around = badges.pop(piece), piece.mark.box.widened(LONGEST // 2)
            near = [*filter(around.overlaps, written), *badges.values()]
            others = [other.mark.box.widened(-4) for other in full if other is not piece]
            others = list(filter(around.overlaps, others))
            sides = filter(self.panel.holds, map(piece.badge_box, _SIDES))
            free = (box for box in sides if not any(map(box.overlaps, near)))
            badges[piece] = next(free, kept)
            if any(map(badges[piece].overlaps, others)):
                choices = (badges[piece], *free)
                badges[piece] = min(choices, key=lambda box: sum(map(box.shared, others)))
        layout.captions += [Caption(box, piece.badge, theme.PAGE) for piece, box in badges.items()]
        self.taken += [*(piece.mark.box for piece in pieces), *written, *badges.values()]


def on_or_beside(rim: list[Spot], parts: Parts, middle: float) -> list[Spot]:
    """Centres for a name: astride an edge, and then outside it with one end touching."""
    half = measure(parts) / 2 + 6
    return [*rim, *((x + math.copysign(half, x - middle), y) for x, y in rim)]


def flags(scene: Scene, frame: Frame) -> list[tuple[Token, Mark]]:
    """The places in the frame, each with its flag."""
    every = ((place, Mark(*frame.pixel(place.at), _FLAG_GLYPH)) for place in scene.places)
    return [(place, flag) for place, flag in every if frame.panel.holds(flag.box)]


def add_places(room: Room, scene: Scene, frame: Frame) -> None:
    """Add the flag of each place, with its name beside it."""
    shown = flags(scene, frame)
    room.layout.ground += [flag for _, flag in shown]
    room.taken += [flag.box for _, flag in shown]
    for place, (x, y, _) in shown[:_MOST_PLACES]:
        name = Text(lettering.fitted(place.name, "small", LONGEST), theme.PLACE, "small")
        parts = (name, *height_parts(scene, place.at[2] - scene.level if place.at[2] else 0))
        aside = measure(parts) / 2 + _FLAG + 2
        spots = ((aside, 0), (-aside, 0), (0, 30), (0, -30), (0, 56), (0, -56))
        room.write(parts, ((x + dx, y + dy) for dx, dy in spots))


def add_scale(room: Room, scene: Scene, scale: float, centres: Iterable[Spot]) -> None:
    """Add a bar of a round length, and north."""
    power = 10.0 ** math.floor(math.log10(60 / scale))
    step = next(step * power for step in (1, 2, 5, 10) if step * power * scale >= 60)
    words = (Text(length(scene, step), theme.MUTED, "small"),)
    north = (Glyph("arrow", theme.MUTED, 10, angle=270), Text("N", theme.MUTED, "small"))
    width = measure(words) + round(step * scale) + 8 + measure(north)
    if box := room.claim(width, theme.CAPTION, centres):
        left, middle = box.left + measure(words), box.top + theme.CAPTION // 2
        bar = Box(left, middle - 1, left + round(step * scale), middle + 2)
        room.layout.ground += [Fill(box, theme.PAGE), Fill(bar, theme.MUTED)]
        room.layout.captions.append(caption_at(box.left, box.top, words))
        room.layout.captions.append(caption_at(bar.right + 8, box.top, north))
