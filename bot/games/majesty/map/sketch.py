"""What a map of the field shows, worked out already: drawing applies no rule."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.inches import Point


@dataclass(frozen=True, slots=True)
class Figure:
    """A character on the field. Lengths are inches; x is east, y north, z up."""

    name: str
    side: Literal["party", "foes"]
    at: Point
    diameter: float
    up: bool = False
    out: bool = False
    hidden: bool = False  # only ever true on a Host's private map
    path: tuple[Point, ...] = ()  # this Turn's way, from its start to `at`


@dataclass(frozen=True, slots=True)
class LandmarkMark:
    """A landmark, as the map shows it."""

    name: str
    at: Point


@dataclass(frozen=True, slots=True)
class Radius:
    """A sphere around the figure in focus, such as `Melee 3"` or `7 AP`."""

    label: str
    inches: float


@dataclass(frozen=True, slots=True)
class FieldSketch:
    """The field, from above and from the side."""

    title: str
    figures: tuple[Figure, ...]
    landmarks: tuple[LandmarkMark, ...] = ()
    focus: int | None = None  # index into figures
    reach: Radius | None = None
    ranges: tuple[Radius, ...] = ()
