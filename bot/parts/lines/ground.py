"""What a straight line costs one mover, what shuts it, and whom it provokes."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from bot.encounter.background import closed_doors, corner, is_walled, walls_of
from bot.encounter.scene import GroundKind
from bot.encounter.state import opposed
from bot.parts.field import paths
from bot.parts.field.areas import terrain
from bot.parts.figures.state import flies, hinders, reacts
from bot.parts.lines.state import LineCharacter, LineView
from bot.rules import inches, regions
from bot.rules.inches import Point
from bot.rules.regions import Region
from bot.rules.walls import WallIndex

Path = tuple[Point, ...]

WALL, DOOR = "a wall", "a closed door"
_ON_A_WALL = 2  # hundredths: from so near, either side could be reached
_FLOAT_ERROR = 1e-4
_GRAZE = 0.005  # a line may run along the edge of something solid
_JUST_PAST = 0.05  # where a way is shut, so as to meet what shuts it and nothing behind that


def farthest(path: Path, allowed: Callable[[Path], bool], step: float = 0.001) -> Path:
    """As much of a way as is allowed, to within a step."""
    if allowed(path):
        return path
    counts = range(1, math.ceil(inches.path_length(path) / step) + 1)
    kept = bisect_left(counts, True, key=lambda n: not allowed(inches.cut(path, n * step)))
    return inches.cut(path, kept * step) if kept else path[:1]


class Ground:
    """The field as it is for one mover. The hidden block nothing and change no price."""

    def __init__(self, view: LineView, mover: LineCharacter) -> None:
        self.view, self.mover, self.flies = view, mover, flies(view.rules, mover)
        self._difficult = [] if self.flies else [region for _, region in self._areas("difficult")]
        # Whoever is in something solid may leave it.
        self.solids = {
            name: region
            for name, region in self._areas("solid")
            if not _enters(region, mover.at, mover.at)
        }

    def _areas(self, kind: GroundKind) -> Iterator[tuple[str, Region]]:
        for area in self.view.state.areas.values():
            if hinders(self.view, area, kind, self.mover):
                yield area.name, terrain.region_of(self.view.state, area)

    def cost(self, path: Sequence[Point]) -> float:
        """Its length, and as much again for what is difficult and for what is climbed."""
        return inches.path_length(path) + self.difficult(path) + self.climbed(path)

    def difficult(self, path: Sequence[Point]) -> float:
        """How much of a way is difficult, however many areas make it so."""
        length = 0.0
        for start, end in pairwise(path) if self._difficult else ():
            done, parts = 0.0, (region.span(start, end) for region in self._difficult)
            for first, last in sorted(filter(None, parts)):
                length += max(0.0, last - max(first, done)) * math.dist(start, end)
                done = max(done, last)
        return length

    def climbed(self, path: Sequence[Point]) -> float:
        """How far up and down a way takes somebody who doesn't fly."""
        return 0.0 if self.flies else sum(abs(b[2] - a[2]) for a, b in pairwise(path))

    def obstacle(self, path: Path) -> str | None:
        """What shuts a way first, in words."""
        if (clear := farthest(path, self.is_open)) == path:
            return None
        legs = [*pairwise(inches.cut(path, inches.path_length(clear) + _JUST_PAST))]
        for name, region in self.solids.items():
            if any(_enters(region, *leg) for leg in legs):
                return name
        laid = self.view.state.background
        doors = WallIndex(closed_doors(laid) if laid else [])
        return DOOR if any(_shuts(doors, *leg) for leg in legs) else WALL

    def is_open(self, path: Sequence[Point]) -> bool:
        """Whether nothing shuts a way."""
        laid = self.view.state.background
        return not any(
            (laid and _shuts(walls_of(laid), start, end))
            or any(_enters(region, start, end) for region in self.solids.values())
            for start, end in pairwise(path)
        )

    def straight_on(self, way: Point, most: float) -> Point:
        """How far, at most a twentieth short, an allowance goes in a direction of length 1."""
        start = self.mover.at
        end = inches.shifted(start, (way[0] * most, way[1] * most, way[2] * most))
        return farthest((start, end), lambda p: self.is_paid(p, most) and self.is_open(p), 0.05)[-1]

    def is_paid(self, path: Sequence[Point], most: float) -> bool:
        """Whether a way costs no more than so much."""
        return self.cost(path) <= most + _FLOAT_ERROR

    def short_of_obstacle(self, path: Path) -> Path:
        """As much of a way as is open, leaving room for the base."""
        if (clear := farthest(path, self.is_open)) == path:
            return path
        length = inches.path_length(clear) - self.mover.width(self.view.rules) / 2
        return inches.cut(clear, round(length, 1)) if length >= 0.1 else path[:1]

    def provoked(self, start: Point, end: Point, among: Iterable[LineCharacter]) -> Iterator[int]:
        """Those opponents whose reach a line leaves; or by some rules, that it moves in at all."""
        view, rules, mover = self.view, self.view.rules, self.mover
        for other in among:
            reach = paths.melee_range(rules, other, mover)
            nearest = regions.nearest_point(start, end, other.at)
            if not inches.within(math.dist(nearest, other.at), reach):
                continue
            leaves = not inches.within(math.dist(end, other.at), reach)
            # Closing to the very edge of a reach is no move within it.
            inside = inches.within(math.dist(start, other.at), reach) or not inches.within(
                reach, math.dist(nearest, other.at)
            )
            counts = leaves or (inside and rules.move.provokes != "leaving reach")
            able = opposed(other, mover) and reacts(rules, other)
            if counts and able and not is_walled(view.state.background, nearest, other.at):
                yield other.id


def _shuts(walls: WallIndex, start: Point, end: Point) -> bool:
    ends = corner(start), corner(end)
    return ends[0] != ends[1] and bool(
        walls.crossed(*ends, 1) or walls.any_within(ends[1], _ON_A_WALL)
    )


def _enters(region: Region, start: Point, end: Point) -> bool:
    """The line is lifted off the ground, which is a box's own floor."""
    (x, y, z), (to_x, to_y, to_z) = start, end
    return region.meets((x, y, z + 2 * _GRAZE), (to_x, to_y, to_z + 2 * _GRAZE), -_GRAZE)


def push_end(view: LineView, key: int, end: Point) -> tuple[Point, str | None]:
    """Where a push leaves somebody, and what stopped it short."""
    pushed = view.state.characters[key]
    ground, path = Ground(view, pushed), (pushed.at, end)
    return ground.short_of_obstacle(path)[-1], ground.obstacle(path)
