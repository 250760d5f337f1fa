"""The refusal of a line that is shut, with waypoints that would lead round."""

import heapq
import math
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import product

from bot.encounter.background import HUNDREDTHS, walls_of
from bot.encounter.protocols.quote import NoWay
from bot.language.text import code
from bot.parts.field.bearings import show_point
from bot.parts.lines.ground import DOOR, Ground, Path
from bot.rules import inches
from bot.rules.inches import Point
from bot.rules.regions import Sphere

_CORNERS_TRIED = 12  # the nearest to the line, each with a spot on four sides
_MOST_WAYPOINTS = 3


class Shut(NoWay):
    """Menus price many moves that nobody is told of, so a way round waits for the words."""

    def __init__(self, ground: Ground, path: Path, typed: str, shut: Path) -> None:
        super().__init__()
        self._ground, self._path, self._typed, self._shut = ground, path, typed, shut

    @cached_property
    def cause(self) -> str | None:
        """What is in the way."""
        return self._ground.obstacle(self._shut)

    def detour(self) -> str:
        return self._way_round(lambda at: f"@{show_point(at)}")

    def _way_round(self, spelled: Callable[[Point], str]) -> str:
        start, *between, end = self._path
        around = [] if between else _waypoints(self._ground, start, end)
        return " then ".join([*map(spelled, around), self._typed or spelled(end)]) if around else ""

    def __str__(self) -> str:
        said = f"That line runs into {self.cause}, and a move goes straight."
        if self.cause == DOOR:
            said += f" Beside it, {code('/door')} opens it."
        if route := self._way_round(show_point):
            return f"{said} Waypoints lead round it: {code(route)}."
        return f"{said} Give waypoints to go round, as in {code('3 north then 4 east')}."


def _waypoints(ground: Ground, start: Point, end: Point) -> list[Point]:
    """The shortest way by a few spots beside the nearest corners; empty if there is none."""
    room = max(0.1, round(ground.view.rules.space.cell / 2, 1))
    corners = heapq.nsmallest(
        _CORNERS_TRIED,
        sorted({*_corners(ground)}),
        key=lambda at: math.dist(at, start[:2]) + math.dist(at, end[:2]),
    )
    spots = {
        inches.point(round(x + east, 1), round(y + north, 1), start[2])
        for (x, y), east, north in product(corners, (room, -room), (room, -room))
    }
    waiting, reached = [(0.0, [start])], set[Point]()
    while waiting:
        _, way = heapq.heappop(waiting)
        if (here := way[-1]) in reached or not ground.is_open(way[-2:]):
            continue
        if here == end:
            return way[1:-1]
        reached.add(here)
        for spot in (end, *(spots - reached if len(way) <= _MOST_WAYPOINTS else ())):
            heapq.heappush(waiting, (inches.path_length([*way, spot, end]), [*way, spot]))
    return []


def _corners(ground: Ground) -> Iterator[tuple[float, float]]:
    laid = ground.view.state.background
    for x0, y0, x1, y1 in walls_of(laid).walls if laid else ():
        yield from ((x0 / HUNDREDTHS, y0 / HUNDREDTHS), (x1 / HUNDREDTHS, y1 / HUNDREDTHS))
    for region in ground.solids.values():
        x, y, _ = region.centre
        across, down = (
            (region.radius,) * 2
            if isinstance(region, Sphere)
            else (region.width / 2, region.depth / 2)
        )
        yield from product((x - across, x + across), (y - down, y + down))
