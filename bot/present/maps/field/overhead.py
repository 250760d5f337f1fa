"""The field from above, in one panel."""

import math
from itertools import pairwise

from bot.encounter.scene import Range, Scene, Token
from bot.present.maps import theme
from bot.present.maps.field import background, labels, outlines, zones
from bot.present.maps.field.chips import add_chips
from bot.present.maps.field.circles import Circles
from bot.present.maps.field.frame import Frame
from bot.present.maps.field.measures import rise
from bot.present.maps.field.pieces import Piece, pieces_of
from bot.present.maps.field.spacing import ANY_WAY, spaced
from bot.present.maps.layout import Box, Fill, Glyph, Layout, Lines, Mark, Pixel

_NEAR_ENOUGH = 13  # pixels from its spot
_BAND = theme.CAPTION + 14  # at the top and the bottom, kept for chips when a crowd fills the rest


class Overhead:
    """Where everybody stands in a frame, and then all that is drawn around them."""

    def __init__(
        self, scene: Scene, frame: Frame, ranges: list[Range], smallest: int, *, dots: bool = False
    ) -> None:
        """With `dots`, the members of packs are only dots, unless they are in focus."""
        self._scene, self.frame = scene, frame
        self._circles = Circles(scene, ranges, frame)
        spots = [(token, frame.pixel(token.at)) for token in _by_right_of_way(scene)]
        self._zones, notes = zones.with_notes(
            scene, zones.from_above(scene, frame), spots, frame.panel
        )
        self._wanted = [
            piece.as_dot() if dots and piece.token.pack and piece.token.id != scene.focus else piece
            for piece in pieces_of(spots, smallest, frame.scale, scene.level, notes)
        ]
        self.pieces = self._spaced(frame.panel)

    def cramped(self) -> list[Token]:
        """Those who are off their spots, or whose badges lie on their neighbours."""
        boxes = [piece.mark.box.widened(-4) for piece in self.pieces]
        return [
            piece.token
            for piece in self.pieces
            if piece.is_dot
            or piece.shift > _NEAR_ENOUGH
            or (piece.badge and sum(map(piece.badge_box().overlaps, boxes)) > 1)
        ]

    def lay_out(self) -> labels.Room:
        """A layout of it all, with the room that is left in it."""
        scene, frame, panel = self._scene, self.frame, self.frame.panel
        left, top, right, bottom = panel
        room = labels.Room(Layout(), panel, self.pieces)
        if not add_chips(room, scene, frame, self.pieces):
            self.pieces = self._spaced(Box(left, top + _BAND, right, bottom - _BAND))
            room = labels.Room(Layout(), panel, self.pieces)
            add_chips(room, scene, frame, self.pieces)
        layout = room.layout
        picture = background.backdrop(scene.background, frame)
        layout.ground += [
            Fill(panel, theme.PANEL),
            *picture,
            *zones.fills(self._zones, panel, tint=bool(picture)),
            *self._circles.fills(tint=bool(self._zones or picture)),
            *background.wall_lines(scene.background, frame),
            *zones.edges(scene, self._zones, panel),
            # Thin grey would be lost on a picture, and would pass for its walls.
            *self._circles.rims(bold=scene.background is not None),
        ]
        for piece in self.pieces:
            self._add_path(layout, piece)
        labels.add_places(room, scene, frame)
        self._circles.label(room, lengths=scene.purpose is not None)
        zones.label(room, scene, self._zones, {piece.token.id for piece in self.pieces})
        return room

    def _spaced(self, panel: Box) -> list[Piece]:
        songs = [zone.outline for zone in self._zones if zone.area.edge == "song"]

        def edges_around(spot: Pixel) -> object:
            return self._circles.around(spot), [outlines.holds(song, spot) for song in songs]

        return [self._shaded(each) for each in spaced(self._wanted, panel, ANY_WAY, edges_around)]

    def _shaded(self, piece: Piece) -> Piece:
        """Faint, if it is drawn within a ring that it is really outside."""
        x, y, glyph = piece.mark
        if all(piece.token.id in ring.covers for ring in self._circles.around((x, y))):
            return piece
        return piece._replace(mark=Mark(x, y, glyph._replace(faint=True)))

    def _add_path(self, layout: Layout, piece: Piece) -> None:
        """This turn's way, from a small ring where it began."""
        if not piece.token.path:
            return
        frame, colour = self.frame, theme.KIND_COLOURS[piece.token.kind]
        corners = [*map(frame.pixel, piece.token.path[:-1]), piece.mark[:2]]
        legs = tuple(filter(None, (frame.clip(*leg) for leg in pairwise(corners))))
        start = Mark(*corners[0], Glyph("start", colour, 7))
        layout.ground.append(Lines(frame.panel, legs, colour, 4))
        layout.ground += [start] if frame.panel.holds(start.box) else []


def _by_right_of_way(scene: Scene) -> list[Token]:
    """The focus keeps its spot, as the rings are around it; then the standing and the level."""
    hub, level = scene.focused, scene.level
    if hub is None:  # in a replay, the still keep their spots while a mover passes
        return sorted(scene.characters, key=lambda token: (bool(token.path), token.out))

    def rank(token: Token) -> tuple[bool, bool, bool, float]:
        aloft = bool(rise(token.at[2] - level))
        return token is not hub, token.out, aloft, math.dist(token.at[:2], hub.at[:2])

    return sorted(scene.characters, key=rank)
