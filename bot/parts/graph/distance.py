"""How far something is, in words: /distance, and where somebody is from what is near."""

from bot.encounter.commands import AskDistance
from bot.encounter.prompts import Option
from bot.encounter.protocols.game import game_of
from bot.encounter.wording import name
from bot.language.labels import LABEL_BREAK
from bot.language.refusal import Refusal
from bot.language.text import bold, code, listed
from bot.parts.graph.linking import doubts
from bot.parts.graph.linking.answers import how_far
from bot.parts.graph.moving.budget import budget_of, walker
from bot.parts.graph.moving.trips import to_thing
from bot.parts.graph.ranges import Ranges, Unmeasured
from bot.parts.graph.reading.route import BandRoute, read_route
from bot.parts.graph.state import GraphCharacter, GraphThing, GraphView, spot_of
from bot.play.asking.questions import marked, nearest_first
from bot.rules import bands
from bot.rules.band_ruleset import Band


def way(view: GraphView, origin: GraphThing, thing: GraphThing) -> str:
    """`Short`, `at most Far`, `not measured`."""
    ranges = view.derived(Ranges)
    span = ranges.span(origin, thing)
    return ranges.show(span) if span else "not measured"


def is_within(view: GraphView, origin: GraphThing, other: GraphCharacter, length: str) -> bool:
    """Whether a character is known to be within a band, or within the band of some metres."""
    ranges = view.derived(Ranges)
    most, span = ranges.language.read_length(length), ranges.span(origin, other)
    return span is not None and ranges.band(span) <= bands.band_of(view.rules, most)


def _read(ranges: Ranges, origin: GraphThing, to: str) -> tuple[BandRoute, GraphThing | None]:
    """A typed route, and the thing that it names if it goes straight there."""
    if not isinstance(mover := origin, GraphCharacter):
        mover = GraphCharacter(id=origin.id, name=origin.name, side="bystanders")
    (leg, named), *more = route = read_route(ranges, mover, to)
    straight = named and leg.how == "to" and not more
    return route, ranges.nearest(origin, named) if straight else None


def options(view: GraphView, origin: GraphThing, to: str) -> list[Option]:
    """The ways to settle a distance that is in doubt."""
    ranges, again = view.derived(Ranges), AskDistance(to=to, origin=origin.name)
    _, target = _read(ranges, origin, to)
    return doubts.options(ranges, origin, target, again) if target else []


def measure(view: GraphView, origin: GraphThing, to: str) -> list[str]:
    """How far a thing or a route is, with the cost of getting there."""
    ranges = walker(view)
    route, target = _read(ranges, origin, to)
    try:
        if target:
            return _straight(ranges, origin, target)
        if not isinstance(origin, GraphCharacter):
            raise Refusal(f"From a place, name what to measure to. {name(origin)} doesn't travel.")
        length = ranges.show_trip(ranges.walk(origin, route))
    except Unmeasured as gap:
        raise how_far(ranges, gap, AskDistance(to=to, origin=origin.name)) from None
    budget = budget_of(view)
    return [
        f"{name(origin)}, that way: {bold(length)}.",
        f"Getting there: {budget.price(view, origin, route)}.",
        *budget.working(view, origin, route),
    ]


def listing(view: GraphView, origin: GraphThing) -> list[str]:
    """A heading, and a row for everything."""
    ranges, rows = view.derived(Ranges), nearest_first(view, origin)
    priced = ", with the penalty for going" if isinstance(origin, GraphCharacter) else ""
    lines = [f"From {name(origin, stress=True)}, nearest first{priced}:"]
    for label, (thing, *_) in rows:
        span = ranges.span(origin, thing)
        way = ranges.show(span) if span else "not measured yet"
        facts = [label, way, *_price(ranges, origin, thing), *_past(ranges, origin, thing)]
        lines.append(LABEL_BREAK.join(facts))
    if any(ranges.is_doubtful(ranges.span(origin, thing)) for _, pack in rows for thing in pack):
        lines.append(f"To have an “at most” settled, name it with {code('to:')}.")
    return lines


def _price(ranges: Ranges, origin: GraphThing, thing: GraphThing) -> list[str]:
    span = ranges.span(origin, thing)
    if isinstance(origin, GraphCharacter) and span and span.most:
        return [budget_of(ranges.view).price(ranges.view, origin, to_thing(thing))]
    return []


def _past(ranges: Ranges, origin: GraphThing, thing: GraphThing) -> list[str]:
    chain = ranges.chain(origin, thing)
    return [f"past {listed(o.name for o in chain.obstacles)}"] if chain and chain.obstacles else []


def _straight(ranges: Ranges, origin: GraphThing, target: GraphThing) -> list[str]:
    if (span := ranges.span(origin, target)) is None:
        raise Unmeasured(origin, target)
    view, band, way = ranges.view, ranges.band(span), bold(ranges.show(span))
    if ranges.is_doubtful(span):
        nearest = bands.name_of(view.rules, bands.band_of(view.rules, span.least))
        way += f", and could be as near as {nearest}"
    elif Band.REACH < band < Band.IMPOSSIBLE:
        way += f" (about {ranges.show_metres(span)})"
    way = ", ".join([way, *_past(ranges, origin, target)])
    lines = [f"{name(origin)} to {marked(view, target)}: {way}."]
    costs = [f"Getting there: {price}" for price in _price(ranges, origin, target)]
    if costs := costs + game_of(view).distance_notes(view, origin, target):
        lines.append(LABEL_BREAK.join(costs))
    if isinstance(origin, GraphCharacter):
        lines += budget_of(view).working(view, origin, to_thing(target))
    if isinstance(origin, GraphCharacter) and band is Band.IMPOSSIBLE:
        lines.append(f"Move toward {name(target)} and I'll offer milestones on the way.")
    return lines


def _from_nearest(ranges: Ranges, spot: int, others: list[GraphThing], *, secrets: bool) -> str:
    found = ranges.spans(spot, secrets=secrets)
    known = [thing for thing in others if found.get(spot_of(thing))]
    if not known:
        return ""
    nearest = min(known, key=lambda thing: found[spot_of(thing)].most)
    return f"{ranges.show(found[spot_of(nearest)])} from {name(nearest)}"


def whereabouts(view: GraphView, character: GraphCharacter) -> str:
    """`at Gate`, or its band from the nearest thing that the table can see, its own pack aside."""
    if place := view.state.places.get(character.spot):
        return f"at {place.name}"
    own, shown = character.pack or character.id, view.state.public()
    others = [c for c in shown.characters.values() if (c.pack or c.id) != own]
    things: list[GraphThing] = [*others, *shown.places.values()]
    return _from_nearest(view.derived(Ranges), character.spot, things, secrets=character.hidden)


def spot_text(view: GraphView, spot: int, *, secrets: bool) -> str:
    """`Gate`, `where Vex stands`, or `a spot Close from Gate`."""
    shown = view.state.public()
    if place := shown.places.get(spot):
        return place.name
    if there := next((c for c in shown.characters.values() if c.spot == spot), None):
        return f"where {name(there)} stands"
    things: list[GraphThing] = [*shown.places.values(), *shown.characters.values()]
    return f"a spot {_from_nearest(view.derived(Ranges), spot, things, secrets=secrets)}".rstrip()
