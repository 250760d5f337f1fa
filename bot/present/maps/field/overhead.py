"""The field from above, in one panel."""

from itertools import pairwise

from bot.encounter.scene import Range, Scene, Token
from bot.present.maps import theme
from bot.present.maps.field import background, labels, outlines, zones
from bot.present.maps.field.chips import add_chips
from bot.present.maps.field.circles import Circles
from bot.present.maps.field.frame import Frame, opponent_of
from bot.present.maps.field.pieces import WIDEST, Piece, pieces_of
from bot.present.maps.field.shading import Shading, in_their_cells
from bot.present.maps.field.spacing import by_right_of_way, spaced
from bot.present.maps.layout import Box, Fill, Glyph, Layout, Lines, Mark, Oval, Pixel

_NEAR_ENOUGH = 13  # pixels from its spot
_FEW = 3  # tokens that are farther, for which a card need not close in
_TOO_FAR = 1.0  # inches from its spot, for even one
_SMALL_CELL = 32  # pixels: on a finer grid, walls are drawn thinner
_BAND = theme.CAPTION + 14  # at the top and the bottom, kept for chips when a crowd fills the rest


class Overhead:
    """Where everybody stands in a frame, and then all that is drawn around them."""

    def __init__(
        self, scene: Scene, frame: Frame, ranges: list[Range], smallest: int, *, dots: bool = False
    ) -> None:
        """With `dots`, the members of packs are only dots, unless they are in focus."""
        self._scene, self.frame = scene, frame
        self._circles = Circles(scene, ranges, frame)
        self._shading = scene.grid and Shading(scene, scene.grid, frame)
        around = frame.panel.widened(WIDEST)  # nobody farther out is drawn, or is in another's way
        near = [t for t in scene.characters if around.has(frame.pixel(t.at))]
        spots = [(token, frame.pixel(token.at)) for token in by_right_of_way(scene, near)]
        self._zones, notes = zones.with_notes(
            scene, zones.from_above(scene, frame), spots, frame.panel
        )
        self._wanted = [
            piece.as_dot() if dots and piece.token.pack and piece.token.id != scene.focus else piece
            for piece in pieces_of(spots, smallest, frame.scale, scene, notes)
        ]
        self.pieces = self._spaced(frame.panel)
        self.has_dots = any(piece.is_dot for piece in self.pieces)

    def shows(self, token: Token | None) -> bool:
        """Whether somebody is in the frame."""
        return any(piece.token is token for piece in self.pieces)

    def is_cramped(self) -> bool:
        """Whether anybody is misplaced, or several are off their spots or under badges."""
        pieces, boxes = self.pieces, [piece.mark.box.widened(-4) for piece in self.pieces]
        if any(p.is_dot or p.misleads or p.shift > _TOO_FAR * self.frame.scale for p in pieces):
            return True
        covering = [p for p in pieces if p.badge and sum(map(p.badge_box().overlaps, boxes)) > 1]
        return sum(p.shift > _NEAR_ENOUGH or p in covering for p in pieces) > _FEW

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
        if self._shading:
            self._add_cells(layout, self._shading)
        else:
            self._add_ground(layout)
        for piece in self.pieces:
            self._add_base(layout, piece)
            self._add_path(layout, piece)
        room.taken += background.door_boxes(scene.background, frame)
        labels.add_places(room, scene, frame)
        self._circles.label(room, lengths=scene.purpose is not None)
        if self._shading:
            self._shading.label(room)
            self._shading.cells.add_rulers(layout, scene.focused)
        zones.label(room, scene, self._zones, {piece.token.id for piece in self.pieces})
        return room

    def _add_ground(self, layout: Layout) -> None:
        scene, frame, panel = self._scene, self.frame, self.frame.panel
        picture = background.backdrop(scene.background, frame)
        layout.ground += [
            Fill(panel, theme.PANEL),
            *picture,
            *zones.fills(self._zones, panel, tint=bool(picture)),
            *self._circles.fills(tint=bool(self._zones or picture)),
            *background.wall_lines(scene.background, frame),
            *zones.edges(scene, self._zones),
            # Thin grey would be lost on a picture, and would pass for its walls.
            *self._circles.rims(bold=scene.background is not None),
        ]
        if scene.background and scene.background.doors:  # the reach's rim runs along them
            layout.ground += background.wall_lines(scene.background, frame)

    def _add_cells(self, layout: Layout, shading: Shading) -> None:
        under = self._scene.background
        picture = background.backdrop(under, self.frame)
        layout.ground += [
            Fill(shading.cells.field(), theme.PANEL),
            *picture,
            *shading.fills(self._zones, on_picture=bool(picture)),
            *shading.edges(self._zones),
            *background.wall_lines(under, self.frame, 5 if self.frame.scale > _SMALL_CELL else 3),
        ]

    def _spaced(self, panel: Box) -> list[Piece]:
        if self._scene.grid:
            return in_their_cells(self._wanted, self.frame)
        songs = [zone.outline for zone in self._zones if zone.area.edge == "song"]

        def edges_around(spot: Pixel) -> object:
            return self._circles.around(spot), [outlines.holds(song, spot) for song in songs]

        pieces, focus = spaced(self._wanted, panel, edges_around), self._scene.focused
        if focus and self._scene.purpose is None:  # by a card's edge, a chip beats a false spot
            inner, kept = panel.widened(-_BAND), (focus, opponent_of(self._scene, focus))
            pieces = [
                p for p in pieces if not p.misleads or inner.holds(p.mark.box) or p.token in kept
            ]
        return [self._shaded(each) for each in pieces]

    def _shaded(self, piece: Piece) -> Piece:
        """Faint, if it is drawn within a ring that it is really outside."""
        x, y, glyph = piece.mark
        if all(piece.token.id in ring.covers for ring in self._circles.around((x, y))):
            return piece
        return piece._replace(mark=Mark(x, y, glyph._replace(faint=True)))

    def _add_base(self, layout: Layout, piece: Piece) -> None:
        """The rim of a base whose token had to be much smaller."""
        token, radius = piece.token, round(piece.token.diameter / 2 * self.frame.scale)
        if piece.mark.glyph.extent + _NEAR_ENOUGH < radius <= WIDEST and not (
            piece.is_dot or self._shading
        ):
            colour = theme.mix(theme.PANEL, piece.mark.glyph.colour, 0.5)
            layout.ground.append(Oval(*self.frame.pixel(token.at), radius, radius, colour, 2))

    def _add_path(self, layout: Layout, piece: Piece) -> None:
        """This turn's way, from a small ring where it began."""
        if not piece.token.path:
            return
        frame, colour = self.frame, theme.KIND_COLOURS[piece.token.kind]
        corners = [*map(frame.pixel, piece.token.path[:-1]), piece.mark[:2]]
        legs = tuple(filter(None, (frame.clip(*leg) for leg in pairwise(corners))))
        start = Mark(*corners[0], Glyph("start", colour, 7))
        layout.ground.append(Lines(legs, colour, 4, cased=True))
        layout.ground += [start] if frame.panel.holds(start.box) else []
