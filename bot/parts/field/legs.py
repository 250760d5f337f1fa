"""The legs that a route across the field is made of."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.parts.field.state import FieldThing
from bot.rules.inches import Point


@dataclass(frozen=True, slots=True)
class Straight:
    """`3 north 4 up`. A bare `north` is `open`: it goes as far as the AP given."""

    by: Point
    words: str
    open: bool = False


@dataclass(frozen=True, slots=True)
class Land:
    """Straight to height 0."""


@dataclass(frozen=True, slots=True)
class At:
    """`(12, 5, 3)`. A tap on the live map is `@(12, 5, 3)`, and no reply gives its figures."""

    x: float
    y: float
    z: float | None
    tapped: bool = False


# The legs whose end is worked out for each mover as the route is read.
Tactical = Literal["flank", "guard", "hide", "keep", "out of range", "over", "level with"]


@dataclass(frozen=True, slots=True)
class Relative:
    """A leg that is measured from something named."""

    how: Literal["to", "next to", "within", "toward", "away from", "offset"] | Tactical
    name: str
    inches: float | None = None
    by: Straight | None = None
    rough: bool = False  # an offset that was worked out, not typed
    ring: bool = False  # several spread out around it
    spots: Mapping[int, Point] | None = None  # each mover's end, for a tactical leg


InchLeg = Straight | Land | At | Relative
InchRoute = list[tuple[InchLeg, list[FieldThing]]]  # each leg, with what its name means


def to_thing(thing: FieldThing) -> InchRoute:
    """The route straight to something."""
    return [(Relative("to", thing.name), [thing])]


_D = math.sqrt(0.5)
DIRECTIONS: dict[str, Point] = {
    "north": (0, 1, 0),
    "south": (0, -1, 0),
    "east": (1, 0, 0),
    "west": (-1, 0, 0),
    "up": (0, 0, 1),
    "down": (0, 0, -1),
    "northeast": (_D, _D, 0),
    "northwest": (-_D, _D, 0),
    "southeast": (_D, -_D, 0),
    "southwest": (-_D, -_D, 0),
}
