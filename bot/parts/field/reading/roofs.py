"""The roof of a building: who is on it, and the words that lead there."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from bot.language.refusal import Refusal
from bot.language.routes import CLOSING, without_filler
from bot.language.text import code, fold
from bot.parts.field.areas.terrain import region_of
from bot.parts.field.reading.legs import At, InchLeg, Relative
from bot.parts.field.state import FieldArea, FieldThing, FieldView, Landmark
from bot.play import areas
from bot.rules import inches, limits, spots
from bot.rules.inches import Point
from bot.rules.regions import Building

_ROOF = re.compile(r"(?:the )?(?:roof(?:top)? of (.+)|(.+?)(?:['’]s)? roof(?:top)?)")
_ANY_ROOF = re.compile(r"(?:the )?roof(?:top)?")
_TOP = re.compile(r"(?:(?:the )?top of|atop) (.+)")
_ONTO = re.compile(r"(?:on|onto) ")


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


def leg_to(
    view: FieldView, part: str, leg: Relative, here: Point
) -> tuple[InchLeg, list[FieldThing]] | None:
    """The leg for `on top of Hospital` or `2 above the roof of Hospital`, if a part is one."""
    typed = fold(leg.name).rstrip(CLOSING)
    if _ANY_ROOF.fullmatch(typed) and not view.names.meant_by(typed.removeprefix("the ")):
        typed = _nearest_roof(view, here) or typed
    phrase = None if view.names.whole(typed) else _ROOF.fullmatch(typed) or _TOP.fullmatch(typed)
    if not phrase and not (leg.how == "to" and _ONTO.match(fold(without_filler(part)))):
        return None
    area = _area(view, next(filter(None, phrase.groups())) if phrase else typed)
    if area is None:
        return None
    building = region_of(view.state, area)
    if not isinstance(building, Building):
        if phrase and phrase.re is _ROOF:
            raise Refusal(
                f"{area.name} has no roof: only a box with a height and {code('edge:wall')} has "
                f"one. {code(area.name)} leads to its centre."
            )
        return None
    at = building.on_roof(here)
    if not view.state.is_secret(area):
        return leg, [Roof(id=area.id, name=f"the roof of {area.name}", at=at, building=building)]
    if leg.how not in {"to", "offset"}:
        return None
    view.hidden_named.add(area.id)  # it goes as a bare point, so that no reply can name it
    return At(*inches.shifted(at, leg.by.by if leg.by else inches.ORIGIN)), []


def _nearest_roof(view: FieldView, here: Point) -> str | None:
    """In words. A hidden building is only ever meant by its name."""
    known = buildings(view, view.state.public().areas.values())
    nearest = min(known, key=lambda each: math.dist(here, each[1].on_roof(here)), default=None)
    return nearest and f"the roof of {fold(nearest[0].name)}"


def _area(view: FieldView, typed: str) -> FieldArea | None:
    if whole := areas.called(view, typed) or areas.called(view, typed.removeprefix("the ")):
        return view.state.areas[whole.id]
    found = view.names.matching(typed)
    return view.state.areas.get(found[0][1][0].id) if len(found) == 1 else None
