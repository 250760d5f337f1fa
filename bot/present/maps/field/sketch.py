"""What a map of the field shows, worked out already: drawing applies no rule."""

from dataclasses import dataclass
from typing import Literal

from bot.games.majesty.state import Background
from bot.rules.common import CastSide
from bot.rules.inches import Point


@dataclass(frozen=True, slots=True)
class Figure:
    """A character on the field. Lengths are inches; x is east, y north, z up."""

    name: str
    side: CastSide
    at: Point
    diameter: float
    up: bool = False
    out: bool = False
    hidden: bool = False  # only ever true on a Host's private map
    path: tuple[Point, ...] = ()  # this Turn's way, from its start to `at`
    bar: float | None = None  # the share that is left of its first counter, from 0 to 1
    face: str | None = None  # the id of its portrait
    on: str | None = None  # the building on whose roof it stands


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
    outline: tuple[Point, ...] = ()  # where areas bend it: its level edge, in place of a circle


@dataclass(frozen=True, slots=True)
class AreaMark:
    """A sphere of `radius`, or else a box: east-west, north-south, and up from its centre."""

    name: str
    centre: Point
    radius: float = 0.0
    box: tuple[float, float, float | None] | None = None  # with no height, it has every height
    edge: Literal["open", "wall", "dominion", "song"] = "open"
    hidden: bool = False  # only ever true on a Host's private map
    sunk: float | None = None  # a sphere's radius below the table, where that is less


@dataclass(frozen=True, slots=True)
class FieldSketch:
    """The field, from above and from the side."""

    title: str
    figures: tuple[Figure, ...]
    landmarks: tuple[LandmarkMark, ...] = ()
    focus: int | None = None  # index into figures
    reach: Radius | None = None
    ranges: tuple[Radius, ...] = ()
    areas: tuple[AreaMark, ...] = ()
    songs_meet_walls: bool = False  # so they reach less far than they are drawn
    background: Background | None = None
    whole: bool = False  # all of the background is to be seen, however small that makes the rest
    close_up: bool = False  # the portrait of the figure in focus heads the map
