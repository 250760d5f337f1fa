"""The field from above, in one panel."""

import math
from itertools import chain, combinations, pairwise

from bot.encounter.scene import Range, Scene, Token
from bot.present.maps import theme
from bot.present.maps.field import background, labels, zones
from bot.present.maps.field.chips import add_chips
from bot.present.maps.field.circles import Circles
from bot.present.maps.field.frame import Frame
from bot.present.maps.field.measures import rise
from bot.present.maps.field.pieces import ANY_WAY, Piece, stand
from bot.present.maps.layout import Box, Fill, Glyph, Layout, Lines, Mark

_BAND = theme.CAPTION + 14  # at the top and the bottom, kept for chips when a crowd fills the rest


class Overhead:
    """Where everybody stands in a frame, and then all that is drawn around them."""

    def __init__(
        self, scene: Scene, frame: Frame, ranges: list[Range], smallest: int, *, dots: bool = False
    ) -> None:
        """With `dots`, the members of packs are only dots, unless they are in focus."""
        self._scene, self.frame, self._smallest, self._dots = scene, frame, smallest, dots
        self._circles = Circles(scene, ranges, frame)
        self.pieces = self._stand(frame.panel)

    def cramped(self) -> list[Token]:
        """Those who are far from their spots, or whose badges would lie on their neighbours."""
        level, near = self._scene.level, 3 * self._smallest
        badged = [piece for piece in self.pieces if rise(piece.token.at[2] - level)]
        close = (
            pair
            for pair in combinations(badged, 2)
            if math.dist(*(p.mark[:2] for p in pair)) < near
        )
        shifted = (piece for piece in self.pieces if piece.is_dot or piece.shift > near / 5)
        return list(dict.fromkeys(piece.token for piece in chain(shifted, *close)))

    def add_to(self, layout: Layout) -> labels.Room:
        """Draw it all, and return the room that is left."""
        scene, frame, panel = self._scene, self.frame, self.frame.panel
        trial = labels.Room(Layout(), panel, self.pieces)
        if not add_chips(trial, scene, frame, self.pieces):
            self.pieces = self._stand(
                Box(panel.left, panel.top + _BAND, panel.right, panel.bottom - _BAND)
            )
        areas, notes = zones.with_notes(scene, zones.from_above(scene, frame), self.pieces, panel)
        picture = background.backdrop(scene.background, frame)
        layout.ground += [
            Fill(panel, theme.PANEL),
            *picture,
            *zones.fills(areas, panel, tint=bool(picture)),
            *self._circles.fills(tint=bool(areas or picture)),
            *background.wall_lines(scene.background, frame),
            *zones.edges(scene, areas, panel),
            *self._circles.rims(),
        ]
        for piece in self.pieces:
            self._add_path(layout, piece)
        room = labels.Room(layout, panel, self.pieces)
        add_chips(room, scene, frame, self.pieces)
        labels.add_pieces(room, self.pieces, scene.level, notes)
        labels.add_places(room, scene, frame)
        self._circles.label(room, lengths=scene.purpose is not None)
        zones.label(room, scene, areas, {piece.token.id for piece in self.pieces})
        return room

    def _stand(self, panel: Box) -> list[Piece]:
        """The focus keeps its spot, as the rings are around it; then the standing and level."""
        scene, frame = self._scene, self.frame
        hub, level = scene.focused, scene.level

        def turn(token: Token) -> tuple[bool, bool, bool, float]:
            if hub is None:  # in a replay, the still keep their places while a mover passes
                return bool(token.path), token.out, False, 0
            aloft = bool(rise(token.at[2] - level))
            return token is not hub, token.out, aloft, math.dist(token.at[:2], hub.at[:2])

        spots = [(token, frame.pixel(token.at)) for token in sorted(scene.characters, key=turn)]
        small = {t.id for t in scene.characters if self._dots and t.pack and t is not hub}
        pieces = stand(
            spots, panel, frame.scale, self._smallest, ANY_WAY, self._circles.around, small
        )
        return [self._shaded(piece) for piece in pieces]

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
