"""Spots about something: to one side of it, or in a ring. The book is silent, so all are ours."""

import math
from collections.abc import Sequence

from bot.parts.field.legs import Relative, Straight
from bot.parts.field.state import FieldThing, FieldView
from bot.play.names import referents
from bot.rules import inches
from bot.rules.inches import Point
from bot.rules.rounding import hundredths


def offset(anchor: FieldThing, spot: Point) -> Relative:
    """A spot as a leg that is measured from something, so that a reply needs no coordinates."""
    east, north, up = (spot[n] - anchor.at[n] for n in range(3))
    rise = ("up" if up > 0 else "down") if hundredths(abs(up)) else None
    bearing = inches.bearing(anchor.at, spot)
    words = f"{bearing} and {rise}ward" if bearing and rise else bearing or rise or "north"
    return Relative("offset", anchor.name, by=Straight((east, north, up), words), rough=True)


def near_side(target: Point, viewer: Point, gap: float) -> Point:
    """Level with a target and toward a viewer; below zero, beyond it. From overhead, the west."""
    level = (viewer[0], viewer[1], target[2])
    if inches.bearing(target, level) is None:
        level = (target[0] - 1, target[1], target[2])
    return inches.toward(target, level, gap)


def party_viewpoint(view: FieldView, target: FieldThing, placed: Sequence[int]) -> Point:
    """Where the party sees a target from. One who is all of the party faces the foes."""
    party = referents.standing(view, "party")
    seeing = [c for c in party if c.id != target.id and c.id not in placed]
    if not seeing and any(c.id == target.id for c in party):
        seeing = [c for c in referents.standing(view, "foes") if c.id not in placed]
        if not seeing:
            return inches.shifted(target.at, (1.0, 0.0, 0.0))  # where foes line up
    return middle([c.at for c in seeing] or [target.at])


def middle(points: Sequence[Point]) -> Point:
    """The mean of some points."""
    return inches.point(*(sum(at[n] for at in points) / len(points) for n in range(3)))


def ring(
    centre: Point, facing: Point, count: int, base: float, least: float, most: float = math.inf
) -> list[Point]:
    """Spots spread evenly on the tightest level ring that has room, the first toward `facing`."""
    radius = min(most, max(least, base / 2 / math.sin(math.pi / max(2, count))))
    first = near_side(centre, facing, radius)
    return [inches.veered(centre, first, math.tau * n / count) for n in range(count)]
