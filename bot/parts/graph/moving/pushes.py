"""/host push and the Shove: forced movement, which counts toward no penalty."""

from dataclasses import replace

from bot.encounter.secrecy import by_secrecy, is_hidden
from bot.encounter.wording import group, name, verb
from bot.games.reclaimers import openings
from bot.games.reclaimers.commands import ReclaimersPush, Shove
from bot.games.reclaimers.state import (
    MovedInScene,
    ReclaimersCharacter,
    ReclaimersDraft,
    ReclaimersThing,
    spot_of,
)
from bot.language.refusal import Refusal
from bot.language.text import code, fold, listed
from bot.parts.graph.linking.links import set_links
from bot.parts.graph.moving.trips import RangeFinder, Trip
from bot.parts.graph.reading import phrases
from bot.parts.graph.reading.legs import BandLeg
from bot.play.names import groups, selection
from bot.rules import bands, scene

_AWAY = {"away", "back", "backward", "backwards"}


def _named(finder: RangeFinder, text: str) -> ReclaimersThing:
    view = finder.view
    typed = selection.typed_name(text)
    return view.likeliest(phrases.meant(finder, typed, None))


def _to(
    finder: RangeFinder, pushed: ReclaimersCharacter, goal: ReclaimersThing, most: float
) -> Trip:
    span = finder.span(pushed, goal)
    if span is None:  # the push itself says how far it is
        return finder.walk(pushed, [(BandLeg("to", goal.name, most), [goal])])
    if not span.most:
        raise Refusal(f"{name(pushed)} is there already. Name another spot, or leave it out.")
    arrives = finder.band(span) <= bands.band_of(finder.rules, most)
    leg = BandLeg("to", goal.name) if arrives else BandLeg("toward", goal.name, most)
    return finder.walk(pushed, [(leg, [goal])])


def _away(
    finder: RangeFinder, pushed: ReclaimersCharacter, source: ReclaimersThing, metres: float
) -> Trip:
    """As a retreat goes, where the source lies some way off; but never past an obstacle."""
    if source.id == pushed.id or not finder.apart(pushed, source):
        return finder.walk(pushed, [(BandLeg("to", None, metres), [])])
    route: phrases.BandRoute = [(BandLeg("away from", source.name, metres), [source])]
    trip = finder.walk(pushed, route)
    return finder.walk(pushed, route, trip.obstacles[0].at) if trip.obstacles else trip


def _force(
    draft: ReclaimersDraft,
    cast: list[ReclaimersCharacter],
    metres: float,
    source: ReclaimersThing | None,
    goal: ReclaimersThing | None,
) -> None:
    together: dict[tuple[bool, int], list[ReclaimersCharacter]] = {}
    for character in (c for part in by_secrecy(cast) for c in part):
        together.setdefault((character.hidden, character.spot), []).append(character)
    for party in together.values():
        finder, first = RangeFinder(draft), party[0]
        trip = (
            _to(finder, first, goal, metres)
            if goal
            else _away(finder, first, source or first, metres)
        )
        draft.state = replace(draft.state, next_id=trip.next_id)
        set_links(draft, trip.links if first.hidden else scene.unveiled(trip.links, [trip.spot]))
        draft.put(*(replace(character, spot=trip.spot) for character in party))
        path = (*trip.passed, trip.spot)
        draft.events += [
            MovedInScene(character=c.id, path=path, metres=trip.metres, forced=True) for c in party
        ]
        _tell(draft, draft.current(party), trip, source, goal, stopped=trip.metres < metres)


def _tell(
    draft: ReclaimersDraft,
    party: list[ReclaimersCharacter],
    trip: Trip,
    source: ReclaimersThing | None,
    goal: ReclaimersThing | None,
    *,
    stopped: bool,
) -> None:
    finder, first = RangeFinder(draft), party[0]
    known = next((t for t in [goal or source] if t and not is_hidden(t) and t.id != first.id), None)
    span = known and finder.span(first, known)
    left = f" {name(known)} is now {finder.show(span)}." if known and span and span.most else ""
    far = finder.show(trip.span) if trip.metres else "no further"
    if goal:
        heading = (
            f" {'to' if trip.spot == spot_of(goal) else 'toward'} {name(goal)}" if known else ""
        )
        past = f", past {listed(o.name for o in trip.obstacles)}" if trip.obstacles else ""
        what = f"shoved {far}{heading}{past}"
    else:
        place = draft.state.places.get(trip.spot)
        what = f"knocked back {far}" + (f" from {name(known)}" if known else "")
        what += f", to {place.name}" if place else ", up to an obstacle" if stopped else ""
    text = f"{group(party)} {verb(party, 'is', 'are')} {what}, with no penalty.{left}"
    draft.tell(text, secret=first.hidden, news=True)


def push(draft: ReclaimersDraft, command: ReclaimersPush) -> None:
    """Send characters away from a source, or to a spot. With no distance, as far as a Shove."""
    cast, finder = groups.several(draft, command.character), RangeFinder(draft)
    if not (command.origin or command.to):
        raise Refusal(
            f"Say what it is pushed {code('from')}, or the spot that it goes {code('to')}."
        )
    metres = bands.length_of(draft.rules, draft.rules.attack.shove)
    if command.distance:
        metres = finder.language.read_length(command.distance)
    source = _named(finder, command.origin) if command.origin else None
    goal = _named(finder, command.to) if command.to else None
    # In `everyone`, the source of a blast stays where it is.
    spared = {thing.id for thing in (source, goal) if thing}
    _force(draft, [c for c in cast if c.id not in spared] or cast, metres, source, goal)


def shove(draft: ReclaimersDraft, command: Shove) -> None:
    """Send the target of a Shove where the shover says; with no spot, just away."""
    (shover, *_), opening = openings.taker(draft, "shove")
    finder, most = RangeFinder(draft), draft.rules.attack.shove
    cast = draft.state.still_here(opening.targets)
    goal = _named(finder, command.to) if command.to and fold(command.to) not in _AWAY else None
    if goal and not draft.context.host:
        span = finder.span(cast[0], goal)
        if span is None or finder.band(span) > most:
            far = finder.show(span) if span else "at no known distance"
            raise Refusal(
                f"A Shove sends somebody {bands.name_of(draft.rules, most)}, and {name(goal)} is "
                f"{far}. Name a nearer spot, leave it empty, or ask the Host."
            )
    openings.close(draft, [shover], opening)
    _force(draft, cast, bands.length_of(draft.rules, most), shover, goal)
