"""Putting characters and places down."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.encounter.prompts import Choice, Option
from bot.encounter.secrecy import is_hidden
from bot.encounter.state import Place
from bot.encounter.wording import name
from bot.language.amounts import OFF
from bot.language.refusal import Refusal
from bot.language.text import code, fold, listed
from bot.parts.graph.commands import GraphSetPlace
from bot.parts.graph.linking import doubts
from bot.parts.graph.linking.links import add_link, declare, join, set_links, unveil
from bot.parts.graph.moving.budget import walker
from bot.parts.graph.moving.trips import lay
from bot.parts.graph.ranges import Ranges, Unmeasured
from bot.parts.graph.reading import anchors
from bot.parts.graph.reading.anchors import Anchor, Between
from bot.parts.graph.reading.route import read_route
from bot.parts.graph.state import GraphCharacter, GraphDraft, GraphThing, GraphView, spot_of
from bot.play import places
from bot.play.names.name_rules import label
from bot.rules import bands, scene
from bot.rules.band_ruleset import BANDS
from bot.rules.scene import Chain


def _default_origin(view: GraphView, thing: GraphThing) -> GraphThing:
    """What a bare band is measured from: the character itself, else the other side."""
    if thing.id in view.state.characters:
        return thing
    side = thing.side if isinstance(thing, GraphCharacter) else "foes"
    shown = view.state.public()
    origins = [*(c for c in shown.characters.values() if c.side != side), *shown.things]
    if origin := next((other for other in origins if other.id != thing.id), None):
        return origin
    raise Refusal(
        f"There is nothing yet to measure from. Leave out {code('at')} for the first one."
    )


def _where(
    ranges: Ranges, key: int, origin: GraphThing, metres: float | None, *, secret: bool
) -> str:
    if is_hidden(origin) and not secret:
        return ""
    if metres is None:
        return f"{'with' if isinstance(origin, GraphCharacter) else 'at'} {name(origin)}"
    return f"{ranges.show(metres)} from {'where it was' if origin.id == key else name(origin)}"


def _unmeasured(a: GraphThing, b: GraphThing) -> Refusal:
    return Refusal(
        f"Nobody has said how far {name(b)} is from {name(a)}. Give it with {code('/host link')}."
    )


def _measure_from(draft: GraphDraft, *origins: GraphThing) -> None:
    """What the table can see has public distances, even from the hidden. They name nobody."""
    unveil(draft, (spot_of(origin) for origin in origins if is_hidden(origin)))


def _walk(draft: GraphDraft, mover: GraphCharacter, text: str) -> int:
    """Lay a way into the scene. Returns the spot at its end."""
    finder = walker(draft)
    try:
        trip = finder.walk(mover, read_route(finder, mover, text))
    except Unmeasured as gap:
        raise _unmeasured(mover, gap.target) from None
    if trip.places:
        raise Refusal(f"There is no {trip.places[0].name} yet. Add it with {code('/host place')}.")
    lay(draft, trip, in_sight=not mover.hidden)
    return trip.spot


def _midpoint(draft: GraphDraft, between: Between, *, secret: bool) -> tuple[int, str]:
    """The spot half way between two things, and that in words."""
    a, b = between
    if not secret:
        _measure_from(draft, a, b)
    from_a = draft.derived(Ranges).spans(spot_of(a), secrets=secret)
    chain = from_a.survey.chain(spot_of(b))
    if chain is None:
        raise _unmeasured(a, b)
    if not chain.metres:
        raise Refusal(f"{name(a)} and {name(b)} are at one spot. Name just one of them.")
    # Unless it is settled as straight, half way along it may be nowhere near the middle.
    if chain.estimate and from_a[spot_of(b)].least < chain.metres:
        link = replace(scene.alongside(chain, chain.metres, draft.new_id()), estimate=True)
        add_link(draft, link := replace(link, secret=secret))
        chain = Chain(((link.whole, link),), link.metres)
    links, spot = scene.stop_along(draft.state.links, chain, chain.metres / 2, draft.new_id())
    set_links(draft, links)
    named = secret or not any(map(is_hidden, between))
    return spot, f"between {name(a)} and {name(b)}" if named else ""


def spot_at(draft: GraphDraft, thing: GraphThing, at: str, *, secret: bool) -> tuple[int, str]:
    """The spot that `at` means for a character or an area, made if need be, and that in words."""
    ranges = draft.derived(Ranges)
    found = anchors.read(ranges, at, thing)
    if isinstance(found, Between):
        return _midpoint(draft, found, secret=secret)
    origins = [(anchor.origin or _default_origin(draft, thing), anchor.metres) for anchor in found]
    spot = spot_of(origins[0][0]) if origins[0][1] is None else draft.new_id()
    for origin, metres in origins:
        if metres is not None:
            join(draft, spot_of(origin), spot, metres, secret=secret)
        if not secret:
            _measure_from(draft, origin)
    if len(origins) > 1:
        draft.afterwards.append(partial(doubts.tell_undercut, draft, spot, secret=secret))
    words = (_where(ranges, thing.id, *each, secret=secret) for each in origins)
    return spot, listed(filter(None, words))


def place(draft: GraphDraft, cast: Sequence[GraphCharacter], at: str | None) -> str:
    """Put characters down together. Returns where, in words."""
    first, fresh = min(cast, key=is_hidden), draft.state.next_id
    # A bystander has no other way to move, so it may be sent along a way.
    walks = first.side == "bystanders" and first.id in draft.state.characters
    if at is None:
        shown = draft.state.public().characters.values()
        ally = next((c for c in shown if c.side == first.side), None)
        spot, words = (ally.spot, f"with {name(ally)}") if ally else (draft.new_id(), "")
    elif walks and anchors.is_way(draft.derived(Ranges), at, first):
        spot, words = _walk(draft, first, at), ""
    else:
        spot, words = spot_at(draft, first, at, secret=first.hidden)
        if spot >= fresh and first.side != "bystanders":
            draft.afterwards.append(partial(doubts.ask, draft, first.id))
    draft.put(*(replace(character, spot=spot) for character in cast))
    return words


def set_place(draft: GraphDraft, command: GraphSetPlace) -> None:
    """Add a place, or give one a new distance."""
    text, known = places.requested_place(draft, command)
    place = known or Place(id=draft.new_id(), name=text)
    found = anchors.read(draft.derived(Ranges), command.at, place) if command.at else []
    measured = not isinstance(found, Between) and any(each.metres is not None for each in found)
    if command.obstacle and not measured:
        raise Refusal(f"An obstacle sits on a link. Add one, as in {code('at:short from Gate')}.")
    if isinstance(found, Between):
        spot, where = _midpoint(draft, found, secret=False)
        place = _name_spot(draft, place, spot, found[0], command)
    elif measured:
        draft.put_place(place)
        where = _link_place(draft, place, found, command.obstacle)
    elif found and (origin := found[0].origin):
        _measure_from(draft, origin)
        place = _name_spot(draft, place, spot_of(origin), origin, command)
        where = _where(draft.derived(Ranges), 0, origin, None, secret=False)
    else:
        draft.put_place(place)
        where = ""
    places.tell_placed(draft, place, where, moved=known is not None)
    if measured:
        doubts.tell_undercut(draft, place.id, secret=False)
    doubts.ask(draft, place.id)


def _name_spot(
    draft: GraphDraft, place: Place, spot: int, by: GraphThing, command: GraphSetPlace
) -> Place:
    """Give a place a spot that exists, or else ask how far from it the place is."""
    if place.id in draft.state.places or spot in draft.state.places:
        near = draft.state.places.get(spot) or by
        names = (bands.name_of(draft.rules, band) for band in BANDS)
        raise Choice(
            f"One spot can't hold two places. How far is {place.name} from {name(near)}?",
            [Option(label=b, command=replace(command, at=f"{b} from {near.name}")) for b in names],
        )
    draft.put_place(place := replace(place, id=spot))
    return place


def _link_place(draft: GraphDraft, place: Place, found: list[Anchor], obstacle: str | None) -> str:
    """Returns where it is, in words. An obstacle goes on the first link."""
    ranges, words = draft.derived(Ranges), []
    for anchor in found:
        origin = anchor.origin or _default_origin(draft, place)
        _measure_from(draft, origin)
        metres = declare(draft, origin, place, anchor.metres or 0.0, obstacle, secret=False)
        words.append(_where(ranges, place.id, origin, metres, secret=False))
        if obstacle and fold(obstacle) not in OFF:
            words[-1] += f", past {label(obstacle, 'obstacle')}"
        obstacle = None
    return listed(filter(None, words))
