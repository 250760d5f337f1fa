"""Putting characters and landmarks down, and pushing characters."""

from dataclasses import replace

from bot.encounter import places, selection
from bot.encounter.commands import Push, SetPlace
from bot.encounter.secrecy import is_hidden
from bot.encounter.state import ids, opposite
from bot.encounter.wording import group, name, verb
from bot.games.majesty import paths
from bot.games.majesty.move_text import show_point
from bot.games.majesty.packs import Occupancy
from bot.games.majesty.routes import Relative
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
from bot.rules import inches, limits
from bot.rules.inches import ORIGIN, Point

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
    path = paths.trace(view.rules, thing, paths.read(view.names, text), None)[0]
    paths.on_field(path)
    return path[-1]


def place(draft: MajestyDraft, cast: list[MajestyCharacter], at: str | None) -> str:
    """Put characters down, spreading several out. Returns where, in words."""
    first, rules = cast[0], draft.rules
    if first.id not in draft.state.characters:
        first = replace(first, at=_home(draft, first))
    front = _resolve(draft, first, at) if at else first.at
    moved = ids(cast)
    occupancy = Occupancy(rules, [c for c in draft.state.characters.values() if c.id not in moved])
    spacing = rules.bases[first.tier] + _ELBOW_ROOM
    leg, named = paths.read(draft.names, at)[-1] if at else (None, [])
    beside = (
        isinstance(leg, Relative) and leg.how == "to" and isinstance(named[0], MajestyCharacter)
    )
    exact = at and len(cast) == 1 and not beside
    spots = inches.spots_in_ranks(front, spacing, 1 if first.side == "foes" else -1)
    for character in sorted(cast, key=is_hidden):
        spot = front if exact else next(s for s in spots if occupancy.has_room(character, s))
        paths.on_field((spot,))
        occupancy.stand(character, spot)
        draft.put(replace(character, at=spot, trail=()))
    return f"{'at' if len(cast) == 1 else 'around'} {show_point(draft.current(cast)[0].at)}"


def set_place(draft: MajestyDraft, command: SetPlace) -> None:
    """Add a landmark, or move one."""
    text, known = places.requested_place(draft, command)
    landmark = known or Landmark(id=draft.new_id(), name=text)
    landmark = (
        replace(landmark, at=_resolve(draft, landmark, command.at)) if command.at else landmark
    )
    draft.put_place(landmark)
    places.tell_placed(draft, landmark, f"at {show_point(landmark.at)}", moved=known is not None)


def push(draft: MajestyDraft, command: Push) -> None:
    """Knock Back: forced movement away from the source, at no cost in AP."""
    cast, length = selection.characters(draft, command.character), read_inches(command.distance)
    if not length:
        raise Refusal(f'A push of 0" moves nobody. Give a length such as {code("3")}.')
    leg, named = paths.read(draft.names, command.origin)[-1]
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
