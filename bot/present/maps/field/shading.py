"""What is shaded on a grid: areas, the cells that a move can reach, and large figures."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence

from bot.encounter.scene import Cell, Grid, Reach, Scene
from bot.encounter.state import grouped
from bot.present.maps import lettering, theme
from bot.present.maps.field import outlines, zones
from bot.present.maps.field.cells import Cells
from bot.present.maps.field.frame import Frame
from bot.present.maps.field.labels import LONGEST, Room
from bot.present.maps.field.pieces import Piece
from bot.present.maps.layout import Box, Lines, Mark, Patch, Run, Spot, Text

_SHARING = 0.4  # cells from the middle, for each of several on one spot
_FITS_A_MARK, _FITS_A_LETTER = 36, 21  # pixels a cell
_BOUGHT = theme.mix(theme.PAGE, theme.REACH, 0.5)


class Shading:
    """A scene's cells, as they fall in a frame."""

    def __init__(self, scene: Scene, grid: Grid, frame: Frame) -> None:
        self._scene, self._panel, self.cells = scene, frame.panel, Cells(grid, frame)
        self._reach = reach = scene.reach or Reach("")
        # No rim goes round those who stand within the reach.
        level = scene.focused.at[2] if scene.focused else 0
        cast = (token for token in scene.characters if token.at[2] == level)
        taken = {cell for token in cast for cell in self.cells.under(token)}
        own = self.cells.under(scene.focused) if scene.focused and reach.cells else []
        self._near = {*reach.cells, *own}
        self._rim = self.cells.rim(self._near, taken)
        self._bought_rim = self.cells.rim(reach.bought, taken | self._near)

    def fills(self, areas: Sequence[zones.Zone], *, on_picture: bool) -> Iterator[Patch | Lines]:
        """Areas, the grid's lines over them, and the reach over both."""
        for zone in areas:
            if look := zones.fill_of(zone, tint=on_picture):
                yield from self._patches(zone.area.cells, *look)
        look = (theme.MUTED, 1) if on_picture else (theme.CELL_LINE, 2)
        yield Lines(self.cells.lines(), *look)
        for cells, tint in zip((self._near, self._reach.bought), theme.CELL_TINTS, strict=True):
            yield from self._patches(cells, theme.REACH, tint)
        # A tint alone would be lost under the reach's.
        rough = {c for zone in areas if zone.area.ground == "difficult" for c in zone.area.cells}
        yield Lines(self.cells.hatching(rough), theme.OPEN, 2)

    def edges(self, areas: Sequence[zones.Zone]) -> Iterator[Lines]:
        """The rims of areas, of the reach, and of the cells of each large figure."""
        for area, _, _ in areas:
            sides = self.cells.rim(area.cells)
            if area.hidden:
                sides = tuple(dash for side in sides for dash in outlines.dashes(side, 2))
            yield Lines(sides, theme.EDGE_COLOURS[area.edge], 3)
        yield Lines(self._bought_rim, _BOUGHT, 2)
        yield Lines(self._rim, theme.REACH, 3)
        for token in self._scene.characters:
            if token.diameter > 1 and not token.out:
                sides = self.cells.rim(self.cells.under(token))
                yield Lines(sides, theme.KIND_COLOURS[token.kind], 2)

    def label(self, room: Room) -> None:
        """Say how far the reach is, and what buys the rest."""
        reach = self._reach
        numbers = self.cells.row_numbers(reach.cells)
        free = [each for each in numbers if not any(map(each.box.widened(-8).overlaps, room.taken))]
        room.layout.captions[:0] = free
        if reach.label:
            words = Text(lettering.fitted(reach.label, "bold", LONGEST), theme.PAGE, "bold")
            room.write((words,), (*self._middles(self._rim), *room.corners()), theme.REACH)
        if reach.bought_label:
            words = Text(
                lettering.fitted(reach.bought_label, "small", LONGEST), theme.REACH, "small"
            )
            squares = (patch[:3:2] for patch in self.cells.patches(reach.bought))
            room.write((words,), self._middles(squares))

    def _patches(self, cells: Iterable[Cell], colour: theme.Colour, opacity: float) -> list[Patch]:
        return [Patch(outline, colour, opacity) for outline in self.cells.patches(cells)]

    def _middles(self, sides: Iterable[Run]) -> list[Spot]:
        """The middles of some sides, as far as the panel shows them, from the upper right."""
        spots = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in sides]
        shown = (s for s in spots if self._panel.holds(Box(*map(round, (*s, *s)))))
        return sorted(shown, key=lambda spot: spot[1] - spot[0])


def in_their_cells(pieces: Sequence[Piece], frame: Frame) -> list[Piece]:
    """Those that are in the panel, in the order of painting. Those on one spot share its cell."""
    inner, placed = frame.panel.widened(-min(12, int(frame.scale / 4))), list[Piece]()
    shown = (piece for piece in pieces if inner.holds(Box(*piece.mark[:2], *piece.mark[:2])))
    for together in grouped(shown, lambda piece: piece.mark[:2]).values():
        together.sort(key=lambda piece: (piece.token.out, piece.token.at[2]))
        standing = [piece for piece in together if not piece.token.out] or together[:1]
        placed += [piece.as_dot() for piece in together[len(standing) :]]
        for index, piece in enumerate(standing):
            turn = math.tau * (index / len(standing) + 3 / 8)  # the lowest goes south-west
            aside = cmath.rect(_SHARING * frame.scale * (len(standing) > 1), turn)
            x, y, glyph = piece.mark
            if glyph.face and not glyph.text:  # a portrait would spill over its neighbours
                glyph = glyph._replace(radius=round(piece.token.diameter * frame.scale / 2))
            placed.append(
                piece._replace(mark=Mark(x + round(aside.real), y + round(aside.imag), glyph))
            )
    if frame.scale < _FITS_A_MARK:
        placed = [_shrunk(p, frame.scale) if _is_crowded(p, placed) else p for p in placed]
    return sorted(
        placed, key=lambda p: (not p.token.out, -p.token.diameter, p.token.at[2], p.token.up)
    )


def _is_crowded(piece: Piece, pieces: Sequence[Piece]) -> bool:
    x, y, glyph = piece.mark
    others = (each.mark for each in pieces if each is not piece and not each.is_dot)
    apart = (math.hypot(x - o.x, y - o.y) - glyph.radius - o.glyph.radius for o in others)
    return not piece.is_dot and any(gap < 0 for gap in apart)


def _shrunk(piece: Piece, scale: float) -> Piece:
    """No wider than its cells, with only its number in a pack or else its first letter."""
    x, y, glyph = piece.mark
    if (width := piece.token.diameter * scale) < _FITS_A_LETTER:
        return piece.as_dot()
    number = glyph.text[len(glyph.text.rstrip("0123456789")) :]
    text = glyph.text if width >= _FITS_A_MARK else number or glyph.text[:1]
    small = glyph._replace(radius=min(glyph.radius, round(width / 2) + 2), text=text)
    return piece._replace(mark=Mark(x, y, small))
