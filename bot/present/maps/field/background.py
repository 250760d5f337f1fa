"""The Host's picture and its walls, on the view from above."""

from functools import lru_cache

from bot.encounter.scene import Background
from bot.present.maps import theme
from bot.present.maps.field.frame import Frame, extent_of
from bot.present.maps.layout import Backdrop, Lines, Run


def backdrop(background: Background | None, frame: Frame) -> list[Backdrop]:
    """The picture, to scale."""
    if background is None or background.picture is None:
        return []
    west, south, east, north = extent_of(background)
    corners = frame.spot((west, north)), frame.spot((east, south))
    return [Backdrop(frame.panel, background.picture, *corners)]


@lru_cache(maxsize=2)  # a replay asks at every frame
def wall_lines(background: Background | None, frame: Frame) -> tuple[Lines, ...]:
    """The walls that the panel shows. They are thin, so as not to hide the picture's own."""
    if background is None or not background.walls:
        return ()
    (east, south), scale = frame.spot((0, 0)), frame.scale / background.units
    left, top, right, bottom = frame.panel
    runs: list[Run] = []
    for wall in background.walls:
        x0, y0 = east + wall[0] * scale, south - wall[1] * scale
        x1, y1 = east + wall[2] * scale, south - wall[3] * scale
        across = left <= x0 <= right and left <= x1 <= right
        if across and top <= y0 <= bottom and top <= y1 <= bottom:
            runs.append(((x0, y0), (x1, y1)))
        elif part := frame.clip((x0, y0), (x1, y1)):
            runs.append(part)
    return (Lines(frame.panel, tuple(runs), theme.EDGE_COLOURS["wall"], 3),) if runs else ()
