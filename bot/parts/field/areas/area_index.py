"""A scene's areas where they now stand, worked out once for all who ask."""

from collections.abc import Mapping

from bot.parts.budgets.points.caches import by_identity
from bot.parts.field.state import (
    FieldArea,
    FieldCharacter,
    FieldEncounter,
)
from bot.rules.inches import Point
from bot.rules.regions import Box, Building, Region, Sphere


def region_at(area: FieldArea, centre: Point) -> Region:
    """An area's shape about a point."""
    if len(area.size) == 1:
        return Sphere(centre, area.size[0])
    roofed = area.edge == "wall" and len(area.size) == 3
    return Building(centre, *area.size) if roofed else Box(centre, *area.size)


class AreaIndex:
    """Each area's region, by its id, and the areas in force that the table can see."""

    def __init__(
        self, areas: Mapping[int, FieldArea], bearers: Mapping[int, FieldCharacter]
    ) -> None:
        self.regions = {
            key: region_at(area, bearers[area.on].at if area.on else area.at)
            for key, area in areas.items()
        }
        self._seen = [
            area
            for area in areas.values()
            if not (area.hidden or (area.on and bearers[area.on].hidden))
        ]
        self.open = [area for area in self._seen if not area.asleep]
        self.bearers = {area.on for area in self.open if area.on}
        self.edged = [area for area in self.open if area.edge != "open"]


@by_identity(64)
def _index(areas: Mapping[int, FieldArea], *bearers: FieldCharacter) -> AreaIndex:
    return AreaIndex(areas, {bearer.id: bearer for bearer in bearers})


_NO_AREAS = AreaIndex({}, {})


def index_of(state: FieldEncounter) -> AreaIndex:
    """The same index, until an area or somebody whom one follows changes."""
    if not state.areas:
        return _NO_AREAS
    return _index(state.areas, *[state.characters[a.on] for a in state.areas.values() if a.on])
