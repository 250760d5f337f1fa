"""Routes that name an area: into it, out of it, onto its roof, or to a hidden one."""

import math
import re

from bot.language.refusal import Refusal
from bot.language.routes import CLOSING, without_filler
from bot.language.text import code, fold
from bot.parts.field import formations
from bot.parts.field.areas import roofs, terrain
from bot.parts.field.legs import At, InchLeg, Relative
from bot.parts.field.state import FieldArea, FieldThing, FieldView, Landmark
from bot.play.names import selection
from bot.rules import inches
from bot.rules.inches import Point
from bot.rules.regions import Building, Sphere

_PAST_THE_EDGE = 0.01  # the least length that is shown
_ENTERING = re.compile(r"(?:\w+ )?(?:enters?|into|inside) (?:the )?(.+)")
_LEAD = re.compile(r"^(?:(?:in|inside) )?(?:the )?")
_ROOF = re.compile(r"(?:the )?(?:roof(?:top)? of (.+)|(.+?)(?:['’]s)? roof(?:top)?)")
_ANY_ROOF = re.compile(r"(?:the )?roof(?:top)?")
_TOP = re.compile(r"(?:(?:the )?top of|atop) (.+)")
_ONTO = re.compile(r"(?:on|onto) ")


def way_out(view: FieldView, place: FieldThing, here: Point) -> Point:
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


def way_in(view: FieldView, part: str, here: Point) -> tuple[Relative, Landmark] | None:
    """For `into Church` from outside it, the nearest spot that is inside."""
    match = _ENTERING.fullmatch(fold(part).rstrip(CLOSING))
    area = _called(view.for_everyone(), match[1]) if match else None
    if area is None:
        return None
    region = terrain.region_of(view.state, area)
    if region.holds(here):
        return None
    if isinstance(region, Sphere):
        spot = inches.toward(region.centre, here, region.radius - _PAST_THE_EDGE)
    else:
        (x, y, z), across, along = region.centre, region.width / 2, region.depth / 2
        headroom = _PAST_THE_EDGE if isinstance(region, Building) else 0.0  # the roof is outside
        top = None if region.height is None else z + region.height - headroom
        spot = (
            min(max(here[0], x - across), x + across),
            min(max(here[1], y - along), y + along),
            here[2] if top is None else min(max(here[2], z), top),
        )
    centre = Landmark(id=area.id, name=area.name, at=region.centre)
    return formations.offset(centre, spot), centre


def hidden_spot(view: FieldView, leg: Relative) -> At | None:
    """Where a leg leads, if it names a hidden area."""
    area = _called(view, leg.name, _LEAD.sub("", fold(leg.name)))
    if area is None or not view.state.is_secret(area):
        return None
    return _bare_point(view, area, leg, terrain.region_of(view.state, area).centre)


def _bare_point(view: FieldView, area: FieldArea, leg: Relative, at: Point) -> At | None:
    """A spot of a hidden area goes as coordinates, so that no reply can name it."""
    if leg.how not in {"to", "offset"}:
        return None
    view.hidden_named.add(area.id)
    return At(*inches.shifted(at, leg.by.by if leg.by else inches.ORIGIN))


def _called(view: FieldView, *spellings: str) -> FieldArea | None:
    found = (selection.area_called(view, spelling) for spelling in spellings)
    return next((view.state.areas[area.id] for area in found if area), None)


def to_roof(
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
    building = terrain.region_of(view.state, area)
    if not isinstance(building, Building):
        if phrase and phrase.re is _ROOF:
            raise Refusal(
                f"{area.name} has no roof: only a box with a height and {code('edge:wall')} has "
                f"one. {code(area.name)} leads to its centre."
            )
        return None
    at = building.on_roof(here)
    if not view.state.is_secret(area):
        return leg, [
            roofs.Roof(id=area.id, name=f"the roof of {area.name}", at=at, building=building)
        ]
    spot = _bare_point(view, area, leg, at)
    return (spot, []) if spot else None


def _nearest_roof(view: FieldView, here: Point) -> str | None:
    """In words. A hidden building is only ever meant by its name."""
    known = roofs.buildings(view, view.state.public().areas.values())
    nearest = min(known, key=lambda each: math.dist(here, each[1].on_roof(here)), default=None)
    return nearest and f"the roof of {fold(nearest[0].name)}"


def _area(view: FieldView, typed: str) -> FieldArea | None:
    if whole := _called(view, typed, typed.removeprefix("the ")):
        return whole
    found = view.names.matching(typed)
    return view.state.areas.get(found[0][1][0].id) if len(found) == 1 else None
