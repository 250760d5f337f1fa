"""Bases on their way across a field, in a replay."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from bot.encounter.scene import Point, Scene, Token
from bot.present.maps.changes import Change, Move, along
from bot.present.maps.field import cells
from bot.present.maps.field.pages import lay_out_field, whole_frame
from bot.present.maps.layout import Layout

_MOST_FRAMED = 2_000  # bases and corners that the camera is chosen for


class FieldTravel:
    """Shows every change through one camera."""

    def __init__(self, latest_first: Iterable[Change[Point]]) -> None:
        self._frame = whole_frame(_everything(latest_first))

    def lay_out(self, change: Change[Point], share: float) -> Layout:
        """The map with the movers so far along."""
        return lay_out_field(_so_far(change, share), self._frame)


def _everything(latest_first: Iterable[Change[Point]]) -> Scene:
    """The last scene, with a base wherever anybody stands or turns."""
    scenes = (_so_far(change, 1) for change in latest_first)
    last = next(scenes)
    everybody = (token for scene in chain([last], scenes) for token in scene.characters)
    bases = {at: token for token in everybody for at in (token.at, *token.path)}
    some = list(bases.items())[:: len(bases) // _MOST_FRAMED + 1]
    return replace(last, tokens=(*(t._replace(at=at, path=()) for at, t in some), *last.places))


def _so_far(change: Change[Point], share: float) -> Scene:
    scene = change.after if share == 1 else change.before
    movers = (token for token in change.after.tokens if token.id in change.moves)
    paths = {t.id: tuple(along(_path(_on_the_plane(change, t), t), share)) for t in movers}
    tokens = [token._replace(path=paths.get(token.id, ())) for token in scene.characters]
    shapes = scene.shapes
    if share < 1:  # shapes go with whoever they follow
        tokens = [token._replace(at=token.path[-1]) if token.path else token for token in tokens]
        ends = {old.at: new.at for old, new in zip(scene.characters, tokens, strict=True)}
        staying = set(change.after.shapes)
        shapes = tuple(
            shape
            if shape in staying
            else replace(shape, centre=ends.get(shape.centre, shape.centre))
            for shape in shapes
        )
    return replace(scene, tokens=(*tokens, *scene.places), shapes=shapes)


def _on_the_plane(change: Change[Point], mover: Token) -> Move[Point]:
    """On a grid, a move is known by its cells."""
    move, grid = change.moves[mover.id], change.after.grid
    if grid is None:
        return move
    spots = (move.start, move.end, *move.path)
    start, end, *path = (cells.centre(grid, at, mover.diameter) for at in spots)
    return Move(start, end, tuple(path))


def _path(move: Move[Point], arrived: Token) -> tuple[Point, ...]:
    """With no event, the end of the mover's trail, or else a straight line."""
    if move.path:
        return move.path
    trail = arrived.path
    corners = [n for n, corner in enumerate(trail[:-1]) if corner == move.start]
    return trail[corners[-1] :] if corners and trail[-1] == move.end else (move.start, move.end)
