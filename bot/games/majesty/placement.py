"""Putting characters and landmarks down, and pushing characters."""

from dataclasses import replace

from bot.encounter import groups, places
from bot.encounter.commands import Push, SetPlace
from bot.encounter.secrecy import is_hidden
from bot.encounter.state import ids, opposite
from bot.encounter.wording import group, name, verb
from bot.games.majesty import bearings, paths
from bot.games.majesty.move_text import show_point
from bot.games.majesty.occupancy import Occupancy
from bot.games.majesty.paths import InchRoute
from bot.games.majesty.routes import At, Relative
from bot.games.majesty.state import (
    Landmark,
    MajestyCharacter,
    MajestyDraft,
    MajestyThing,
    MajestyView,
    MovedOnField,
)
from bot.language.amounts import read_inches, show_inches
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.rules import inches, limits, spots
from bot.rules.inches import ORIGIN, Point
from bot.rules.ruleset import Majesty
from bot.rules.spots import Ball

# Ours, and only a convenience: where the sides line up when nobody says.
_SIDES_APART = 10.0
_ELBOW_ROOM = 0.5


def _home(view: MajestyView, character: MajestyCharacter) -> Point:
    """Where a character's side stands."""
    shown = [c for c in view.state.characters.values() if not c.hidden]
    for side, apart in ((character.side, 0.0), (opposite(character.side), _SIDES_APART)):
        if first := next((c for c in shown if c.side == side), None):
            east = first.at[0] + (apart if character.side == "foes" else -apart)
            return (max(-limits.LENGTH, min(limits.LENGTH, east)), first.at[1], 0.0)
    return (_SIDES_APART, 0.0, 0.0) if character.side == "foes" else ORIGIN


def _resolve(view: MajestyView, thing: MajestyThing, text: str) -> Point:
    return _destination(view, thing, paths.read(view, thing, text))[0]


def _destination(
    view: MajestyView, thing: MajestyThing, route: InchRoute
) -> tuple[Point, MajestyThing | None]:
    """Where a route puts something, and what its last leg names."""
    path, target, _ = paths.trace(view.rules, thing, route, None)
    leg, end = route[-1][0], path[-1]
    if not isinstance(leg, Relative):
        target = None
    elif target and leg.how == "next to":
        # A move would stop once it was near enough, though that were on top of the target.
        gap = paths.gap(view.rules, thing, leg, target)
        if end == target.at:
            end = inches.shifted(end, (0.0, gap, 0.0))
        else:
            end = inches.toward(target.at, end, gap)
    paths.on_field((*path, end))
    return end, target


def place(draft: MajestyDraft, cast: list[MajestyCharacter], at: str | None) -> str:
    """Put characters down in a compact group. Returns where, in words."""
    first, rules = cast[0], draft.rules
    if first.id not in draft.state.characters:
        first = replace(first, at=_home(draft, first))
    route = paths.read(draft, first, at) if at else []
    front, target = _destination(draft, first, route) if route else (first.at, None)
    leg = route[-1][0] if route else None
    near = leg if isinstance(leg, Relative) and leg.how in {"to", "next to", "within"} else None
    as_typed = bool(route) and len(cast) == 1 and near is None
    moved = set(ids(cast))
    occupancy = Occupancy(rules, (c for c in draft.state.characters.values() if c.id not in moved))
    spacing = max(rules.bases[c.tier] for c in cast if c.hidden == first.hidden) + _ELBOW_ROOM
    block = spots.in_block(front, spacing, _rear(first, front, target))
    for character in sorted(cast, key=is_hidden):
        spot = front if as_typed else None
        if near and target:
            spot = _spot_in_range(rules, occupancy, character, near, target, front)
        spot = spot or occupancy.first_room(character, block) or front
        occupancy.stand(character, spot)
        draft.put(replace(character, at=spot, trail=()))
    if isinstance(leg, At):
        return f"{'at' if len(cast) == 1 else 'around'} {show_point(front)}"
    return _where(draft, draft.current(cast)[0], target, moved)


def _where(
    view: MajestyView, thing: MajestyThing, target: MajestyThing | None, moved: set[int]
) -> str:
    """From what it was placed by, if that stayed and may be named; else from what is near."""
    if target and target.id not in moved and bearings.nameable(thing, target):
        return bearings.relative_to(target, thing)
    return bearings.whereabouts(view, thing)


def _rear(
    character: MajestyCharacter, front: Point, target: MajestyThing | None
) -> tuple[int, int]:
    """The way that a group grows: away from what it is placed by, or else from the other side."""
    if target is None or target.at[:2] == front[:2]:
        return (1 if character.side == "foes" else -1, 0)
    east, north = front[0] - target.at[0], front[1] - target.at[1]
    if abs(east) >= abs(north):
        return (1 if east > 0 else -1, 0)
    return (0, 1 if north > 0 else -1)


def _spot_in_range(
    rules: Majesty,
    occupancy: Occupancy,
    character: MajestyCharacter,
    leg: Relative,
    target: MajestyThing,
    front: Point,
) -> Point | None:
    """The free spot nearest the front that is as near the target as was asked."""
    gap = paths.gap(rules, character, leg, target)
    least = gap if leg.how == "next to" else min(gap, paths.contact(rules, character, target))
    found = occupancy.free_spots(character, front, [Ball(target.at, gap)], [Ball(target.at, least)])
    return next(found, None)


def set_place(draft: MajestyDraft, command: SetPlace) -> None:
    """Add a landmark, or move one."""
    text, known = places.requested_place(draft, command)
    landmark = known or Landmark(id=draft.new_id(), name=text)
    route = paths.read(draft, landmark, command.at) if command.at else []
    at, target = _destination(draft, landmark, route) if route else (landmark.at, None)
    landmark = replace(landmark, at=at)
    draft.put_place(landmark)
    near = _where(draft, landmark, target, {landmark.id})
    where = f"at {show_point(at)}" if route and isinstance(route[-1][0], At) else near
    places.tell_placed(draft, landmark, where, moved=known is not None, as_news=near)


def push(draft: MajestyDraft, command: Push) -> None:
    """Knock Back: forced movement away from the source, at no cost in AP."""
    cast, length = groups.several(draft, command.character), read_inches(command.distance)
    if not length:
        raise Refusal(f'A push of 0" moves nobody. Give a length such as {code("3")}.')
    leg, named = paths.read(draft, cast[0], command.origin)[-1]
    source: MajestyThing | None = None
    for character in cast:
        if isinstance(leg, Relative) and leg.how == "to":
            source = paths.nearest(draft.rules, character.at, named)
        origin = source.at if source else _resolve(draft, character, command.origin)
        if origin == character.at:
            raise Refusal(
                f"{name(character)} is on that very spot, so no way is away from it. "
                f"Use {code('/host put')} with a direction."
            )
        end = inches.toward(character.at, origin, -length)
        paths.on_field((end,))
        trail = (character.at, end)
        draft.put(replace(character, at=end, trail=trail, trail_turn=draft.state.turn_number))
        draft.events.append(MovedOnField(character=character.id, path=trail, forced=True))
    away = f" from {name(source)}" if source and not is_hidden(source) else ""
    draft.tell_of(
        cast,
        lambda part: (
            f"{group(part)} {verb(part, 'is', 'are')} knocked back {show_inches(length)}"
            f"{away}, at no cost in AP."
        ),
        news=True,
    )
