"""A limit on a move, such as `but stay within 12 of Selah`: it stops where it would leave."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from bot.parts.field.state import FieldCharacter
from bot.rules import inches
from bot.rules.inches import Point

_STRIDE = 25  # hundredths of an inch between the points at which a patchy region is tried


@dataclass(frozen=True, slots=True)
class Tether:
    """The region that each mover is to stay in."""

    words: str  # they follow `stay`
    holds: Callable[[FieldCharacter, Point], bool]
    patchy: bool = False  # a straight line may leave it and come back

    def cut(self, mover: FieldCharacter, path: tuple[Point, ...]) -> tuple[Point, ...]:
        """A way that starts inside, as far as it stays so."""
        for at, (start, end) in enumerate(pairwise(path)):
            if start != end and (stop := self._last_inside(mover, start, end)):
                return (*path[: at + 1], stop)
        return path

    def _last_inside(self, mover: FieldCharacter, start: Point, end: Point) -> Point | None:
        """To a hundredth of an inch; None if the whole line is inside."""
        length = math.ceil(inches.distance(start, end) * 100)

        def point(hundredths: int) -> Point:
            return inches.toward(start, end, hundredths / 100) if hundredths < length else end

        stride = _STRIDE if self.patchy else length
        for near in range(0, length, stride):
            if not self.holds(mover, point(near + stride)):
                ahead = range(near + 1, near + stride)
                inside = bisect_left(ahead, True, key=lambda n: not self.holds(mover, point(n)))
                return point(near + inside)
        return None
