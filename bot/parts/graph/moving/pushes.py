"""Where a push sends somebody: away from a source, or to a spot."""

from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.secrecy import is_hidden
from bot.encounter.state import grouped
from bot.encounter.wording import group, name, verb
from bot.language.refusal import Refusal
from bot.language.text import code, listed
from bot.parts.graph.commands import GraphPush
from bot.parts.graph.legs import BandLeg
from bot.parts.graph.moving.budget import walker
from bot.parts.graph.moving.trips import Trip, Walker, lay
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.reading.route import BandRoute, meant
from bot.parts.graph.state import GraphCharacter, GraphDraft, GraphThing, GraphView
from bot.play import pushes
from bot.play.names import groups, selection
from bot.rules import bands
from bot.rules.band_ruleset import Band


def named(view: GraphView, text: str) -> GraphThing:
    """What a push is from, or to."""
    return view.likeliest(meant(view.derived(Ranges), selection.typed_name(text), None))


def _not_at(
    ranges: Walker, cast: Sequence[GraphCharacter], goal: GraphThing
) -> list[GraphCharacter]:
    """Those who have some way to go. With nobody, the push is refused."""
    going = [c for c in cast if (span := ranges.span(c, goal)) is None or span.most]
    if not going:
        there = f"{group(cast, stress=False)} {verb(cast, 'is', 'are')} there already."
        raise Refusal(f"{there} Name another spot, or leave it out.")
    return going


def _to(ranges: Walker, pushed: GraphCharacter, goal: GraphThing, most: float) -> Trip:
    span = ranges.span(pushed, goal)
    if span is None:  # the push itself says how far it is
        return ranges.walk(pushed, [(BandLeg("to", goal.name, most), [goal])])
    arrives = ranges.band(span) <= bands.band_of(ranges.rules, most)
    leg = BandLeg("to", goal.name) if arrives else BandLeg("toward", goal.name, most)
    return ranges.walk(pushed, [(leg, [goal])])


def _away(ranges: Walker, pushed: GraphCharacter, source: GraphThing, metres: float) -> Trip:
    """As a retreat goes, where the source lies some way off; but never past an obstacle."""
    if source.id == pushed.id or not ranges.apart(pushed, source):
        return ranges.walk(pushed, [(BandLeg("to", None, metres), [])])
    route: BandRoute = [(BandLeg("away from", source.name, metres), [source])]
    trip = ranges.walk(pushed, route)
    return ranges.walk(pushed, route, trip.obstacles[0].at) if trip.obstacles else trip


def force(
    draft: GraphDraft,
    cast: Sequence[GraphCharacter],
    metres: float,
    source: GraphThing | None,
    goal: GraphThing | None,
) -> None:
    """Send characters to a goal, or else away from a source. Those at one spot go together."""
    if goal:
        cast = _not_at(walker(draft), cast, goal)
    for party in grouped(sorted(cast, key=is_hidden), lambda c: (c.hidden, c.spot)).values():
        ranges, first = walker(draft), party[0]
        if goal:
            trip = _to(ranges, first, goal, metres)
        else:
            trip = _away(ranges, first, source or first, metres)
        lay(draft, trip, in_sight=not first.hidden)
        draft.put(*(replace(character, spot=trip.spot) for character in party))
        draft.events += [trip.made_by(character, forced=True) for character in party]
        _tell(draft, draft.current(party), trip, source, goal, stopped=trip.metres < metres)


def _tell(
    draft: GraphDraft,
    party: list[GraphCharacter],
    trip: Trip,
    source: GraphThing | None,
    goal: GraphThing | None,
    *,
    stopped: bool,
) -> None:
    ranges, first = walker(draft), party[0]
    known = next((t for t in [goal or source] if t and not is_hidden(t) and t.id != first.id), None)
    span = known and ranges.span(first, known)
    left = f" {name(known)} is now {ranges.show(span)}." if known and span and span.most else ""
    far = ranges.show(trip.span) if trip.metres else "no further"
    if goal:
        heading = f" {trip.heading(goal)}" if known else ""
        past = f", past {listed(o.name for o in trip.obstacles)}" if trip.obstacles else ""
        what = f"shoved {far}{heading}{past}"
    else:
        place = draft.state.places.get(trip.spot)
        what = f"knocked back {far}" + (f" from {name(known)}" if known else "")
        what += f", to {place.name}" if place else ", up to an obstacle" if stopped else ""
    pushes.tell(draft, party, what, then=left)


def push(draft: GraphDraft, command: GraphPush, *, usual: Band) -> None:
    """Send characters away from a source, or to a spot. With no distance, the `usual` one."""
    cast, ranges = groups.several(draft, command.character), walker(draft)
    if not (command.origin or command.to):
        raise Refusal(
            f"Say what it is pushed {code('from')}, or the spot that it goes {code('to')}."
        )
    metres = bands.length_of(draft.rules, usual)
    if command.distance:
        metres = ranges.language.read_length(command.distance)
    source = named(draft, command.origin) if command.origin else None
    goal = named(draft, command.to) if command.to else None
    force(draft, pushes.sparing(cast, [source, goal]), metres, source, goal)
