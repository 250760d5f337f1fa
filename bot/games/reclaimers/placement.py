"""Putting characters and places down, and pushing characters."""

from dataclasses import replace

from bot.encounter import groups, places, selection
from bot.encounter.commands import Push
from bot.encounter.name_rules import label
from bot.encounter.secrecy import is_hidden
from bot.encounter.state import Place
from bot.encounter.wording import group, name, verb
from bot.games.reclaimers.commands import ReclaimersSetPlace
from bot.games.reclaimers.links import declare, join, reveal, set_links
from bot.games.reclaimers.routes import BandLeg
from bot.games.reclaimers.state import (
    MovedInScene,
    ReclaimersCharacter,
    ReclaimersDraft,
    ReclaimersThing,
    ReclaimersView,
    spot_of,
)
from bot.games.reclaimers.trips import RangeFinder, Unmeasured
from bot.language.amounts import OFF
from bot.language.names import UnknownName
from bot.language.refusal import Refusal
from bot.language.routes import waypoints
from bot.language.text import code, echo, fold
from bot.rules import scene


def _first_part(
    finder: RangeFinder, text: str
) -> tuple[list[ReclaimersThing] | None, BandLeg | None]:
    """What the text begins with: a whole name, or else a leg."""
    first = waypoints(text)[0]
    whole = finder.view.names.whole(first)
    return whole, finder.language.read_leg(first) if whole is None else None


def _is_way(finder: RangeFinder, text: str) -> bool:
    _, leg = _first_part(finder, text)
    onward = leg and leg.how != "to" and (leg.how == "toward" or not leg.metres)
    return len(waypoints(text)) > 1 or bool(onward)


def _read_at(finder: RangeFinder, text: str) -> tuple[ReclaimersThing | None, float | None]:
    """`Gate`, `short from Gate` or `far`, as what it is measured from and how far."""
    view = finder.view
    whole, leg = _first_part(finder, text)
    if _is_way(finder, text):
        raise Refusal(
            f"{echo(text)} is a way, not a spot. Try a name, or {code('short from Gate')}."
        )
    found = whole or []
    if leg and leg.name:
        try:
            found = view.names.find(leg.name)
        except UnknownName as unknown:
            raise finder.language.misread(unknown, leg, view.names, placing=True) from None
    return view.likeliest(found) if found else None, leg.metres if leg else None


def _default_origin(view: ReclaimersView, thing: ReclaimersThing) -> ReclaimersThing:
    """What a bare band is measured from: the character itself, else the other side."""
    if thing.id in view.state.characters:
        return thing
    side = thing.side if isinstance(thing, ReclaimersCharacter) else "foes"
    shown = [c for c in view.state.characters.values() if not c.hidden]
    origins: list[ReclaimersThing] = [
        *(c for c in shown if c.side != side),
        *shown,
        *view.state.places.values(),
    ]
    if origin := next((other for other in origins if other.id != thing.id), None):
        return origin
    raise Refusal(
        f"There is nothing yet to measure from. Leave out {code('at')} for the first one."
    )


def _where(
    finder: RangeFinder, thing: ReclaimersThing, origin: ReclaimersThing, metres: float | None
) -> str:
    if is_hidden(origin) and not is_hidden(thing):
        return ""
    if metres is None:
        return f"{'with' if isinstance(origin, ReclaimersCharacter) else 'at'} {name(origin)}"
    start = "where it was" if origin.id == thing.id else name(origin)
    return f"{finder.show(metres)} from {start}"


def _is_walk(finder: RangeFinder, character: ReclaimersCharacter, text: str) -> bool:
    """A bystander has no other way to move, so it may be sent along a way."""
    here = character.side == "bystanders" and character.id in finder.state.characters
    return here and _is_way(finder, text)


def _walk(
    draft: ReclaimersDraft, finder: RangeFinder, walker: ReclaimersCharacter, text: str
) -> int:
    """Lay a way into the scene. Returns the spot at its end."""
    try:
        trip = finder.walk(walker, finder.read(text))
    except Unmeasured as gap:
        raise Refusal(
            f"Nobody has said how far {name(gap.target)} is from {name(walker)}. Give it with "
            f"{code('/host link')}."
        ) from None
    if trip.places:
        raise Refusal(f"There is no {trip.places[0].name} yet. Add it with {code('/host place')}.")
    draft.state = replace(draft.state, next_id=trip.next_id)
    set_links(draft, trip.links if walker.hidden else scene.unveiled(trip.links, [trip.spot]))
    return trip.spot


def place(draft: ReclaimersDraft, cast: list[ReclaimersCharacter], at: str | None) -> str:
    """Put characters down together. Returns where, in words."""
    first, finder = min(cast, key=is_hidden), RangeFinder(draft)
    if at is None:
        shown = (
            c for c in draft.state.characters.values() if not c.hidden and c.side == first.side
        )
        ally = next(shown, None)
        spot, words = (ally.spot, f"with {name(ally)}") if ally else (draft.new_id(), "")
    elif _is_walk(finder, first, at):
        spot, words = _walk(draft, finder, first, at), ""
    else:
        named, metres = _read_at(finder, at)
        origin = named or _default_origin(draft, first)
        spot, words = spot_of(origin), _where(finder, first, origin, metres)
        if metres is not None:
            spot = draft.new_id()
            join(draft, spot_of(origin), spot, metres, secret=first.hidden)
        if is_hidden(origin) and not first.hidden:
            set_links(draft, scene.unveiled(draft.state.links, [spot_of(origin)]))
    draft.put(*(replace(character, spot=spot) for character in cast))
    return words


def set_place(draft: ReclaimersDraft, command: ReclaimersSetPlace) -> None:
    """Add a place, or give one a new distance."""
    text, known = places.requested_place(draft, command)
    place = known or Place(id=draft.new_id(), name=text)
    where = _name_spot(draft, place, command.at, command.obstacle)
    places.tell_placed(draft, place, where, moved=known is not None)


def _name_spot(draft: ReclaimersDraft, spot: Place, at: str | None, obstacle: str | None) -> str:
    """Returns where it is, in words."""
    finder, known = RangeFinder(draft), spot.id in draft.state.places
    named, metres = _read_at(finder, at) if at else (None, None)
    if obstacle and metres is None:
        raise Refusal(f"An obstacle sits on a link. Add one, as in {code('at:short from Gate')}.")
    if at is None:
        draft.put_place(spot)
        return ""
    origin = named or _default_origin(draft, spot)
    if isinstance(origin, ReclaimersCharacter) and origin.hidden:
        # A place is public, so its distances must be. They name nobody.
        reveal(draft, [origin])
    if metres is None:
        if known or spot_of(origin) in draft.state.places:
            raise Refusal(
                "One spot can't hold two places. Give a distance, as in "
                f"{code(f'reach from {origin.name}')}."
            )
        draft.put_place(replace(spot, id=spot_of(origin)))
    else:
        draft.put_place(spot)
        declare(draft, origin, spot, metres, obstacle, secret=False)
    across = (
        f", past {label(obstacle, 'obstacle')}" if obstacle and fold(obstacle) not in OFF else ""
    )
    return _where(finder, spot, origin, metres) + across


def push(draft: ReclaimersDraft, command: Push) -> None:
    """Forced movement away from a source. It counts toward no penalty."""
    cast, finder = groups.several(draft, command.character), RangeFinder(draft)
    metres = finder.language.read_length(command.distance)
    source = draft.likeliest(selection.things(draft, command.origin))
    # In `everyone`, the source of a blast stays where it is.
    cast = [character for character in cast if character.id != source.id] or cast
    ends: dict[tuple[int, bool], int] = {}
    for character in cast:
        if (key := (character.spot, character.hidden)) not in ends:
            ends[key] = draft.new_id()
            join(draft, character.spot, ends[key], metres, secret=character.hidden)
        draft.put(replace(character, spot=ends[key]))
        path = (character.spot, ends[key])
        draft.events.append(
            MovedInScene(character=character.id, path=path, metres=metres, forced=True)
        )
    away = "" if is_hidden(source) else f" from {name(source)}"
    draft.tell_of(
        cast,
        lambda part: (
            f"{group(part)} {verb(part, 'is', 'are')} knocked back {finder.show(metres)}"
            f"{away}, with no penalty."
        ),
        news=True,
    )
