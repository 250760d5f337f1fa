"""Bases on their way across a field, in a replay."""

from collections.abc import Iterable
from dataclasses import replace

from bot.encounter.scene import Point, Scene, Shape, Token
from bot.present.maps.changes import Change, Move, along
from bot.present.maps.field.measures import height_of
from bot.present.maps.field.overhead import choose_camera, lay_out_field
from bot.present.maps.layout import Layout

_MOST_FRAMED = 2_000  # bases and corners that the camera is chosen for


class FieldTravel:
    """Shows every change through one camera."""

    def __init__(self, latest_first: Iterable[Change[Point]]) -> None:
        whole = _everything(latest_first)
        heights = [0.0, *(height_of(token.at) for token in whole.characters)]
        self._camera = choose_camera(whole)._replace(heights=(min(heights), max(heights)))

    def lay_out(self, change: Change[Point], share: float) -> Layout:
        """The map with the movers so far along."""
        return lay_out_field(_so_far(change, share), self._camera)


def _everything(latest_first: Iterable[Change[Point]]) -> Scene:
    """The last scene, with a base wherever anybody stands or turns, and every area."""
    bases: dict[Point, Token] = {}
    shapes: dict[str, Shape] = {}
    last = None
    for change in latest_first:
        scene = _so_far(change, 1)
        last = last or scene
        shapes = {shape.name: shape for shape in scene.shapes} | shapes
        for token in scene.characters:
            for at in (token.at, *token.path):
                if at not in bases:
                    bases[at] = replace(token, at=at, path=())
    assert last is not None
    some = tuple(bases.values())[:: len(bases) // _MOST_FRAMED + 1]
    return replace(last, tokens=(*some, *last.places), shapes=tuple(shapes.values()))


def _so_far(change: Change[Point], share: float) -> Scene:
    scene = change.after if share == 1 else change.before
    movers = (token for token in change.after.tokens if token.id in change.moves)
    paths = {t.id: tuple(along(_path(change.moves[t.id], t), share)) for t in movers}
    tokens = [replace(token, path=paths.get(token.id, ())) for token in scene.characters]
    shapes = scene.shapes
    if share < 1:  # shapes go with whoever they follow
        tokens = [replace(token, at=token.path[-1]) if token.path else token for token in tokens]
        ends = {old.at: new.at for old, new in zip(scene.characters, tokens, strict=True)}
        staying = set(change.after.shapes)
        shapes = tuple(
            shape
            if shape in staying
            else replace(shape, centre=ends.get(shape.centre, shape.centre))
            for shape in shapes
        )
    return replace(scene, tokens=(*tokens, *scene.places), shapes=shapes)


def _path(move: Move[Point], arrived: Token) -> tuple[Point, ...]:
    """With no event, the end of the mover's trail, or else a straight line."""
    if move.path:
        return move.path
    trail = arrived.path
    corners = [n for n, corner in enumerate(trail[:-1]) if corner == move.start]
    return trail[corners[-1] :] if corners and trail[-1] == move.end else (move.start, move.end)
