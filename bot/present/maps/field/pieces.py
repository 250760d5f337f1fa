"""Figures and landmarks as marks on the view from above, and the wording of their captions."""

import math
from dataclasses import dataclass, field

from bot.encounter.scene import Scene, Token
from bot.present.maps import lettering, theme
from bot.present.maps.field.frame import Frame
from bot.present.maps.field.measures import height_of, inches
from bot.present.maps.field.stacks import ANY_WAY, CLEAR, drawn_apart
from bot.present.maps.layout import Glyph, Mark, Parts, Pixel, Text, icon_of

_SMALLEST = 9  # pixels of radius: anything less is lost on a phone
_SMALLEST_ANGULAR = 11  # a diamond or a square looks smaller than a disc
_ROOM_FOR_FACES = 10  # pixels an inch: from here, a small base is enlarged for its portrait
_ARROW = 15
_LONGEST = 430  # pixels of name


@dataclass(slots=True)
class Piece:
    """Something on the field that wants a caption."""

    token: Token
    icon: Glyph
    mark: Mark
    away: float | None = None  # its distance, if it lies beyond the frame
    marker: str = ""  # its number in the key
    alone: bool = False  # nothing covers the middle of its base
    shifted: bool = False  # drawn beside its spot, which another covers
    height: float = field(init=False)  # as the caption gives it

    def __post_init__(self) -> None:
        self.height = height_of(self.token.at)

    @property
    def plate(self) -> theme.Colour:
        """The colour behind its caption."""
        return theme.GOLD if self.mark.glyph.up else theme.PAGE

    def name_text(self) -> Text:
        """Its number if it has one, or else its name."""
        colour = theme.PAGE if self.mark.glyph.up else self.icon.colour
        if self.marker:
            return Text(self.marker, colour, "bold")
        face: lettering.Face = "hidden" if self.icon.hidden else "name"
        return Text(lettering.fitted(self.token.name, face, _LONGEST), colour, face)

    def detail(self, *, plated: bool = True) -> Parts:
        """Its height, and its distance if it is off the map."""
        ink = theme.PAGE if plated and self.mark.glyph.up else theme.INK
        parts: Parts = ()
        if self.away is not None:
            parts += (Text(f'{self.away:.0f}" away', ink, "small"),)
        if self.height:
            arrow = Glyph("above" if self.height > 0 else "below", ink, 7)
            parts += (arrow, Text(inches(self.height), ink, "small"))
        return parts


def pieces_of(scene: Scene, frame: Frame) -> list[Piece]:
    """A piece for each token, in order."""
    focus = scene.focused
    origin = (frame.x, frame.y, 0.0)
    if focus and frame.panel.holds(_piece(focus, frame).mark.box):
        origin = focus.at
    flag = 12 if len(scene.places) <= 20 else 7  # a forest of flags would hide the fight
    pieces = [_piece(token, frame, flag) for token in scene.tokens]
    for piece in pieces:
        if not frame.panel.holds(piece.mark.box):
            piece.away = math.dist(origin, piece.token.at)
            piece.mark = _edge_arrow(piece.mark, frame.pixel(origin), frame)
    _part_stacks(pieces, focus, frame)
    # The fallen and the landmarks are painted underneath, so they cover nobody.
    discs = [
        (p.mark[:2], p.mark.glyph.radius + CLEAR)
        for p in pieces
        if not p.icon.out and p.icon.shape != "place"
    ]
    for piece in pieces:
        x, y, glyph = piece.mark
        if piece.away is None and glyph.radius >= 14 and not glyph.out:
            piece.alone = sum(math.dist((x, y), centre) < clear for centre, clear in discs) == 1
    return pieces


def _part_stacks(pieces: list[Piece], focus: Token | None, frame: Frame) -> None:
    """The focus keeps its spot, since circles are drawn around it; then the living on the table."""
    shown = sorted(
        (piece for piece in pieces if piece.away is None),
        key=lambda p: (p.token is not focus, p.icon.shape == "place", p.icon.out, abs(p.height)),
    )
    marks = drawn_apart([piece.mark for piece in shown], frame.panel, ANY_WAY)
    for piece, mark in zip(shown, marks, strict=True):
        piece.mark, piece.shifted = mark, mark != piece.mark


def _piece(token: Token, frame: Frame, flag: int = 0) -> Piece:
    icon, radius = icon_of(token, face=False), flag
    if token.kind != "place":
        smallest = _SMALLEST if token.kind == "party" else _SMALLEST_ANGULAR
        if token.face and frame.scale >= _ROOM_FOR_FACES:
            smallest *= 2
        radius = max(smallest, round(token.diameter / 2 * frame.scale))
    glyph = icon._replace(radius=radius, up=token.up, face=token.face)
    return Piece(token, icon, Mark(*frame.pixel(token.at), glyph))


def _edge_arrow(mark: Mark, origin: Pixel, frame: Frame) -> Mark:
    """An arrow where the way to something leaves the panel."""
    left, top, right, bottom = frame.panel
    inset = _ARROW + 8
    inside = frame.clip(origin, (mark.x, mark.y), inset)
    x, y = inside[1] if inside else (mark.x, mark.y)
    angle = round(math.degrees(math.atan2(mark.y - origin[1], mark.x - origin[0])) / 5) * 5
    return Mark(
        min(max(x, left + inset), right - inset),
        min(max(y, top + inset), bottom - inset),
        Glyph("arrow", mark.glyph.colour, _ARROW, up=mark.glyph.up, angle=angle),
    )
