"""Spots about something: to one side of it, or in a ring. The book is silent, so all are ours."""

import math
from collections.abc import Sequence

from bot.games.majesty import referents, terrain
from bot.games.majesty.routes import Relative, Straight
from bot.games.majesty.state import MajestyThing, MajestyView
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.rules import inches
from bot.rules.inches import Point
from bot.rules.regions import Sphere

_PAST_THE_EDGE = 0.01  # the edge itself is inside


def offset(anchor: MajestyThing, spot: Point) -> Relative:
    """A spot as a leg that is measured from something, so that a reply needs no coordinates."""
    east, north, up = (spot[n] - anchor.at[n] for n in range(3))
    rise = ("up" if up > 0 else "down") if inches.hundredths(abs(up)) else None
    bearing = inches.bearing(anchor.at, spot)
    words = f"{bearing} and {rise}ward" if bearing and rise else bearing or rise or "north"
    return Relative("offset", anchor.name, by=Straight((east, north, up), words), rough=True)


def near_side(target: Point, viewer: Point, gap: float) -> Point:
    """Level with a target and toward a viewer; below zero, beyond it. From overhead, the west."""
    level = (viewer[0], viewer[1], target[2])
    if inches.bearing(target, level) is None:
        level = (target[0] - 1, target[1], target[2])
    return inches.toward(target, level, gap)


def way_out(view: MajestyView, place: MajestyThing, here: Point) -> Point:
    """The nearest spot outside an area, and for a box on the same level."""
    if (area := view.state.areas.get(place.id)) is None:
        raise Refusal(f"{place.name} is no area. Try {code(f'3 away from {place.name}')}.")
    region = terrain.region_of(view.state, area)
    if not region.holds(here):
        raise Refusal(f"That starts outside {area.name} already. {code(area.name)} leads into it.")
    if isinstance(region, Sphere):
        toward = here if here != region.centre else inches.shifted(here, (0.0, 1.0, 0.0))
        return inches.toward(region.centre, toward, region.radius + _PAST_THE_EDGE)
    (x, y, _), across, along = region.centre, region.width / 2, region.depth / 2
    exits = [(x + way * (across + _PAST_THE_EDGE), here[1], here[2]) for way in (1, -1)]
    exits += [(here[0], y + way * (along + _PAST_THE_EDGE), here[2]) for way in (1, -1)]
    return min(exits, key=lambda spot: inches.distance(here, spot))


def party_viewpoint(view: MajestyView, target: MajestyThing, placed: Sequence[int]) -> Point:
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
