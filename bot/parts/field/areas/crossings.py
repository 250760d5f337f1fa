"""Who has entered and left the field's areas."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from bot.parts.field.areas.terrain import region_of
from bot.parts.field.state import FieldDraft, MovedOnField
from bot.play.crossings import Crossing, crossed
from bot.rules import regions
from bot.rules.inches import Point
from bot.rules.regions import Region

Ways = dict[int, tuple[Point, ...]]


def ways_of(draft: FieldDraft) -> Ways:
    """The corners of the way of each who has moved. One who was put somewhere has none."""
    walked = {e.character: e.path for e in draft.events if isinstance(e, MovedOnField)}
    return {
        key: walked.get(key, ())
        for key, now in draft.state.characters.items()
        if (old := draft.before.characters.get(key))
        and old is not now
        and (old.at != now.at or key in walked)
    }


def concerned(draft: FieldDraft, bearer: int | None, ways: Ways) -> list[int]:
    """Those who moved; or everybody, where what they may be in has moved with its bearer."""
    return [key for key in (draft.before.characters if bearer in ways else ways) if key != bearer]


def through_areas(draft: FieldDraft, ways: Ways) -> Iterator[tuple[bool, list[Crossing]]]:
    """For each area, whether it is secret, and who crossed its edge."""
    before, after = draft.before, draft.state
    areas = [area for area in after.areas.values() if area.id in before.areas and not area.asleep]
    if not areas:
        return
    shapes = [region_of(after, area) for area in areas]
    circles = [shape.around for shape in shapes]
    passing: list[Ways] = [{} for _ in areas]
    for key, way in ways.items():
        corners = (before.characters[key].at, *way, after.characters[key].at)
        for start, end in pairwise(at for at, _ in groupby(corners)):
            for index in regions.near_line(circles, start, end):
                passing[index][key] = way
    for area, now, near in zip(areas, shapes, passing, strict=True):
        old = before.areas[area.id]
        was = now if old is area and not area.on else region_of(before, old)
        keys = concerned(draft, area.on, ways) if area.on in ways or was != now else near
        crossings: list[Crossing] = []
        for each in after.still_here(keys):
            start = before.characters[each.id].at
            # What has moved too was not on their way.
            legs = pairwise(() if area.on in ways else ways.get(each.id, ()))
            if _is_roof(now, each.at) and not _is_roof(was, start):
                crossings.append((each, "is on", f"the roof of {area.name}"))
            else:
                began, ended = was.holds(start), now.holds(each.at)
                met = began or ended or any(now.meets(*leg) for leg in legs)
                crossings += crossed(each, area.name, [began, met, ended])
        yield after.is_secret(area), crossings


def _is_roof(region: Region, at: Point) -> bool:
    return isinstance(region, regions.Building) and region.is_under(at)
