"""The Host's picture and its walls, on the view from above."""

from collections.abc import Iterable
from functools import lru_cache

from bot.encounter.scene import Background
from bot.present.maps import theme
from bot.present.maps.field import outlines
from bot.present.maps.field.frame import Frame, extent_of
from bot.present.maps.layout import Backdrop, Box, Lines, Run
from bot.rules.walls import Wall


def backdrop(background: Background | None, frame: Frame) -> list[Backdrop]:
    """The picture, to scale."""
    if background is None or background.picture is None:
        return []
    west, south, east, north = extent_of(background)
    corners = frame.spot((west, north)), frame.spot((east, south))
    return [Backdrop(frame.panel, background.picture, *corners)]


@lru_cache(maxsize=2)  # a replay asks at every frame
def wall_lines(
    background: Background | None, frame: Frame, thickness: int = 3
) -> tuple[Lines, ...]:
    """The walls and doors that the panel shows. An open door is a broken line."""
    if background is None:
        return ()
    closed = _runs(background, frame, (door.wall for door in background.doors if door.closed))
    opened = _runs(background, frame, (door.wall for door in background.doors if not door.closed))
    looks = (
        (_runs(background, frame, background.walls), theme.EDGE_COLOURS["wall"], thickness),
        (closed, theme.DOOR, thickness + 4),
        (tuple(dash for run in opened for dash in outlines.dashes(run, 3)), theme.DOOR, thickness),
    )
    return tuple(Lines(*look, cased=True) for look in looks if look[0])


def door_boxes(background: Background | None, frame: Frame) -> list[Box]:
    """Where the doors are, which no label may cover."""
    runs = _runs(background, frame, (door.wall for door in background.doors)) if background else ()
    return [
        Box(
            round(min(x, to_x)), round(min(y, to_y)), round(max(x, to_x)), round(max(y, to_y))
        ).widened(4)
        for (x, y), (to_x, to_y) in runs
    ]


def _runs(background: Background, frame: Frame, walls: Iterable[Wall]) -> tuple[Run, ...]:
    (east, south), scale = frame.spot((0, 0)), frame.scale / background.units
    left, top, right, bottom = frame.panel
    runs: list[Run] = []
    for wall in walls:
        x0, y0 = east + wall[0] * scale, south - wall[1] * scale
        x1, y1 = east + wall[2] * scale, south - wall[3] * scale
        across = left <= x0 <= right and left <= x1 <= right
        if across and top <= y0 <= bottom and top <= y1 <= bottom:
            runs.append(((x0, y0), (x1, y1)))
        elif part := frame.clip((x0, y0), (x1, y1)):
            runs.append(part)
    return tuple(runs)
