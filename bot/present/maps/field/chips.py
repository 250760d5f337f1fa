"""Whatever lies beyond the frame, as chips at its edge: `Shade ×3 · 19"`."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from bot.encounter.scene import Point, Scene, Token
from bot.present.maps import lettering, theme
from bot.present.maps.field import outlines
from bot.present.maps.field.frame import Frame
from bot.present.maps.field.labels import LONGEST, Room, flags
from bot.present.maps.field.measures import length
from bot.present.maps.field.pieces import Piece, height_parts
from bot.present.maps.layout import Glyph, Parts, Spot, Text

_MOST = 5
_LONG = 12  # letters of a name
_NOUNS = {"party": "of the party", "foes": "foes", "bystanders": "bystanders", "place": "places"}


def add_chips(room: Room, scene: Scene, frame: Frame, pieces: Sequence[Piece]) -> bool:
    """Add a chip for each group, nearest first. False if there was no room for one."""
    shown = {piece.token.id for piece in pieces} | {place.id for place, _ in flags(scene, frame)}
    if not (beyond := [each for each in scene.tokens if each.id not in shown]):
        return True
    origin = scene.focused.at if scene.focused else (frame.x, frame.y, 0.0)
    edge = outlines.along(room.panel.corners, room.panel)
    placed = []
    for group in _grouped(
        sorted(beyond, key=lambda each: (each.away, math.dist(each.at, origin))), origin
    ):
        start, end = frame.spot(origin), frame.spot(group[0].at)
        leaves = (frame.clip(start, end) or (start, end))[1]
        parts = _parts(scene, group, origin, start, end)
        placed.append(room.write(parts, sorted(edge, key=partial(math.dist, leaves))))
    return all(placed)


def _grouped(tokens: Sequence[Token], origin: Point) -> list[list[Token]]:
    """By pack and bearing, or by side, or more coarsely still, until the chips are few."""

    def bearing(token: Token, points: int) -> int:
        angle = math.atan2(token.at[1] - origin[1], token.at[0] - origin[0])
        return round(angle / math.tau * points) % points

    ways: tuple[Callable[[Token], object], ...] = (
        lambda token: (token.pack or token.id, token.out, bearing(token, 4)),
        lambda token: (token.kind, bearing(token, 8)),
        lambda token: (token.kind, bearing(token, 4)),
        lambda token: token.kind,
    )
    for way in ways:
        groups: dict[object, list[Token]] = {}
        for token in tokens:
            groups.setdefault(way(token), []).append(token)
        if len(groups) <= _MOST:
            break
    return list(groups.values())


def _parts(scene: Scene, group: list[Token], origin: Point, start: Spot, end: Spot) -> Parts:
    """Who they are, and the way and the distance to the nearest."""
    nearest = group[0]
    name = nearest.name if len(group) == 1 else nearest.pack or ""
    name = name if lettering.drawable(name) else nearest.mark or name
    if len(name) > _LONG and not name[-1].isdigit():
        name = f"{name[: _LONG - 4].rstrip()}…"
    words = lettering.fitted(name, "name", LONGEST)
    if len(group) > 1:
        one_pack = nearest.pack and all(each.pack == nearest.pack for each in group)
        words = f"{words} ×{len(group)}" if one_pack else f"{len(group)} {_NOUNS[nearest.kind]}"
    colour = theme.MUTED if all(each.out for each in group) else theme.KIND_COLOURS[nearest.kind]
    angle = round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) / 5) * 5
    arrow = Glyph("arrow", colour, 12, angle=angle)
    parts: Parts = (
        Text(words, colour, "hidden" if all(each.hidden for each in group) else "name"),
        Text(f"· {_where(scene, nearest, origin)}"),
        *(height_parts(scene, nearest.at[2] - scene.level) if nearest.kind != "place" else ()),
    )
    return (*parts, arrow) if end[0] >= start[0] else (arrow, *parts)


def _where(scene: Scene, token: Token, origin: Point) -> str:
    if scene.grid is None:
        return length(scene, round(math.dist(token.at, origin), 1))
    return length(scene, token.away) if scene.focused else token.cell
