"""The roof of a building: who is on it, and where there is room."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from bot.parts.field.areas.terrain import region_of
from bot.parts.field.state import FieldArea, FieldThing, FieldView, Landmark
from bot.rules import limits, spots
from bot.rules.inches import Point
from bot.rules.regions import Building


@dataclass(frozen=True, slots=True, kw_only=True)
class Roof(Landmark):
    """The point of a roof that is nearest to whoever goes there."""

    building: Building


def buildings(view: FieldView, among: Iterable[FieldArea]) -> list[tuple[FieldArea, Building]]:
    """Those of some areas that have a roof, each with its shape."""
    shapes = ((area, region_of(view.state, area)) for area in among if not area.asleep)
    return [(area, shape) for area, shape in shapes if isinstance(shape, Building)]


def under(view: FieldView, at: Point) -> list[FieldArea]:
    """The buildings that a point is on, of those that the asker can see."""
    known = buildings(view, view.visible.areas.values())
    return [area for area, building in known if building.is_under(at)]


def seen_from(target: FieldThing, here: Point) -> FieldThing:
    """A roof at its nearest point; anything else as it is."""
    if not isinstance(target, Roof):
        return target
    return replace(target, at=target.building.on_roof(here))


def is_off(target: FieldThing | None, spot: Point) -> bool:
    """Whether one who makes for a roof would miss it by standing here."""
    return isinstance(target, Roof) and not target.building.is_under(spot)


def room_on(target: FieldThing | None, spacing: float) -> list[Point]:
    """Spots for a group on a roof, nearest first. Anything else has none."""
    if not isinstance(target, Roof):
        return []
    ways = ((1, 0), (-1, 0))
    near = (
        s for way in ways for s in islice(spots.in_block(target.at, spacing, way), limits.PACK * 4)
    )
    on_it = filter(target.building.is_under, near)
    return sorted(on_it, key=lambda spot: math.dist(spot, target.at))
