"""What one step of a replay changes, as a painter is given it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, TypeVar

from bot.encounter.scene import Scene

At = TypeVar("At")  # a point of a field, or a spot of a graph
Coordinates = TypeVar("Coordinates", bound=tuple[float, ...])


@dataclass(frozen=True, slots=True)
class Move(Generic[At]):
    """Where a character went."""

    start: At
    end: At
    path: tuple[At, ...]  # with both ends; empty for a step that has no event


@dataclass(frozen=True, slots=True)
class Change(Generic[At]):
    """The scenes on either side of a step, in which its cast is up."""

    before: Scene
    after: Scene
    cast: tuple[int, ...]
    moves: dict[int, Move[At]]  # by mover


def along(path: Sequence[Coordinates], share: float) -> list[Coordinates]:
    """The first part of a path, by length."""
    left = share * sum(math.dist(a, b) for a, b in pairwise(path))
    walked = [path[0]]
    for start, end in pairwise(path):
        if (length := math.dist(start, end)) > left:
            axes = zip(start, end, strict=True)
            return [*walked, type(start)(a + (b - a) * left / length for a, b in axes)]
        walked.append(end)
        left -= length
    return walked
