"""What a map shows, worked out already: drawing applies no rule of either game."""

from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float, float]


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
class Landmark:
    """A named spot on the field."""

    name: str
    at: Point


@dataclass(frozen=True, slots=True)
class Radius:
    """A sphere around the figure in focus, such as `Melee 3"` or `7 AP`."""

    label: str
    inches: float


@dataclass(frozen=True, slots=True)
class FieldSketch:
    """Allies of Majesty, from above and from the side."""

    title: str
    figures: tuple[Figure, ...]
    landmarks: tuple[Landmark, ...] = ()
    focus: int | None = None  # index into figures
    reach: Radius | None = None
    ranges: tuple[Radius, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """Someone or something in a band."""

    name: str
    kind: Literal["party", "foes", "place"]
    estimate: bool = False
    obstacle: str = ""  # what lies on the way there
    out: bool = False
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Ring:
    """One band around the character, with what going there costs it."""

    name: str
    penalty: str  # `no penalty`, `−2`, `can't arrive`
    entries: tuple[Entry, ...] = ()


@dataclass(frozen=True, slots=True)
class BandSketch:
    """Reclaimers: five rings around one character, nearest first."""

    title: str
    centre: Entry
    rings: tuple[Ring, ...]
    unmeasured: tuple[Entry, ...] = ()  # no distance is known yet


Sketch = FieldSketch | BandSketch


@dataclass(frozen=True, slots=True)
class Picture:
    """A drawn map."""

    png: bytes
    alt: str
    key: tuple[tuple[str, str], ...] = ()  # (marker, full name) where the font fell short
