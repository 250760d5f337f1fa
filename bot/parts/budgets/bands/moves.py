"""/move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.encounter.draft import with_deed
from bot.encounter.events import Acted
from bot.encounter.protocols.budget import Spent
from bot.encounter.protocols.quote import Quote
from bot.encounter.secrecy import is_hidden
from bot.encounter.state import Deed, ids
from bot.encounter.wording import group, name, verb
from bot.language.labels import unlabelled
from bot.language.refusal import Refusal
from bot.language.text import bold, code, echo, fold
from bot.parts.budgets.bands import effects, move_text, prompts
from bot.parts.budgets.bands.commands import CAUTIOUS_STEP, BandsMove
from bot.parts.budgets.bands.finder import RangeFinder
from bot.parts.budgets.bands.quote import BandQuote, Unpriced, parties
from bot.parts.budgets.bands.state import (
    BandsCharacter,
    BandsDraft,
    BandsView,
    WaitingLeg,
    WaitingMove,
)
from bot.parts.graph.linking import answers
from bot.parts.graph.linking.how_far import how_far
from bot.parts.graph.linking.links import set_links
from bot.parts.graph.moving import carrying
from bot.parts.graph.moving.trips import Trip
from bot.parts.graph.ranges import Unmeasured
from bot.parts.graph.reading.route import NearMiss
from bot.parts.graph.state import MovedInScene
from bot.play.names import name_rules
from bot.rules import bands, scene
from bot.rules.band_ruleset import BANDS


class Arrival(NamedTuple):
    """A party has gone along a route. The quote has the scene and the mover as they were."""

    quote: BandQuote
    party: list[BandsCharacter]
    went: bool  # it moved, or was stopped by an obstacle
    cautious: bool
    acted: bool  # the turn's action was spent on an obstacle


@dataclass(slots=True)
class Journey:
    """One command's moves, by however many parties."""

    command: BandsMove
    arrived: Callable[[Arrival], None]  # the game's own rules on a move
    alone: bool
    acted: bool = False  # the turn's action is spent on an obstacle, so it can wait at no other
    # How members have gone, by their secrecy, starting spot and metres travelled.
    arrivals: dict[tuple[bool, int, float], Trip] = field(default_factory=dict)
    moved: bool = False
    waits: bool = False
    way: str = ""  # of the last party, in words


def _action(text: str | None) -> str | None:
    if text is None:
        return None
    if (typed := fold(unlabelled(text))) and fold(CAUTIOUS_STEP).startswith(typed):
        return CAUTIOUS_STEP
    raise Refusal(
        f"The one action that goes with a move is {code(CAUTIOUS_STEP)}. For {echo(text)}, move "
        f"first and then give {code('/act')}."
    )


def _checked(view: BandsView, cast: Sequence[BandsCharacter], command: BandsMove) -> BandsMove:
    """A command with its movers, its passengers and its action looked up."""
    carried = ids(carrying.requested(view, cast, command.with_)) if command.with_ else None
    return replace(
        command, character=ids(cast), with_=carried or None, action=_action(command.action)
    )


def quote_move(view: BandsView, cast: Sequence[BandsCharacter], command: BandsMove) -> Quote:
    """The price of a typed route. A half-typed action or passenger doesn't spoil it."""
    finder = view.derived(RangeFinder)
    if view.state.areas:
        finder = RangeFinder(view, finder, ids(cast))
    try:
        route = finder.read(cast[0], command.to, new_place=command.new_place)
        quote = BandQuote(finder, cast, route, command.metres)
    except Unmeasured:
        return Unpriced(cast, command)
    except Refusal as refusal:
        command = _checked(view, cast, command)  # a fault in these is told first
        raise (
            prompts.which_place(refusal, command) if isinstance(refusal, NearMiss) else refusal
        ) from None
    quote.command = command
    return quote


def spend(
    draft: BandsDraft, first: BandQuote | Unpriced, arrived: Callable[[Arrival], None]
) -> Spent:
    """Move a character or a pack. The penalty waits for the action.

    A party changes the scene as it goes, so each after the first is quoted afresh.
    """
    cast, command = list(first.cast), _checked(draft, first.cast, first.command)
    carried = command.with_ if isinstance(command.with_, tuple) else ()
    draft.put(*(replace(c, waiting=None) for c in cast if c.waiting))
    groups = parties(draft.rules, draft.current(cast))
    journey = Journey(command, arrived, alone=len(groups) == 1)
    finder, company = None, {*ids(cast), *carried}
    for party in groups:
        quoted = finder is None and not carried and party[0].id == cast[0].id
        if quoted and isinstance(first, BandQuote):
            finder, quote = first.finder, first
        else:
            finder = RangeFinder(draft, finder, company)
            quote = _quote_party(finder, party, command)
        travel(draft, quote, party, journey)
    if not (journey.moved or journey.waits):
        raise Refusal(f"None of {group(cast, stress=False)} can move there. Act, or end the turn.")
    return conclude(draft, cast, journey)


def _quote_party(finder: RangeFinder, party: list[BandsCharacter], command: BandsMove) -> BandQuote:
    try:
        route = finder.read(party[0], command.to, new_place=command.new_place)
        return BandQuote(finder, party, route, command.metres)
    except Unmeasured as gap:
        raise how_far(finder, gap, command) from None
    except NearMiss as miss:
        raise prompts.which_place(miss, command) from None


def conclude(draft: BandsDraft, cast: list[BandsCharacter], journey: Journey) -> Spent:
    """A Cautious Step that is over was the turn's action."""
    acts = bool(journey.command.action) and not any(c.waiting for c in draft.current(cast))
    if acts:
        (first,) = draft.current(cast[:1])
        draft.put(replace(first, tally=replace(first.tally, actions=first.tally.actions + 1)))
        draft.events += [Acted(character=c.id, action=CAUTIOUS_STEP) for c in cast]
    moved = ids(cast) if journey.moved or journey.waits else ()
    return Spent(moved, ends_turn=acts and draft.state.pressured)


def _as_far_as_allowed(whole: BandQuote) -> BandQuote:
    parts = (whole.first(bands.length_of(whole.finder.rules, band)) for band in reversed(BANDS))
    return next((part for part in parts if part.limit is None), None) or whole.first(0.0)


def travel(
    draft: BandsDraft, quote: BandQuote, party: list[BandsCharacter], journey: Journey
) -> None:
    """Take one party along a route, as far as it may go or up to an obstacle that must wait."""
    finder, mover, held_back, command = quote.finder, party[0], "", journey.command
    if quote.limit:
        if journey.alone:
            raise prompts.too_far(quote, command)
        held_back, quote = quote.price, _as_far_as_allowed(quote)
    stop = ""
    if len(quote.trip.obstacles) > command.cleared:
        ahead = quote.trip.obstacles[command.cleared]
        if not (command.failed or journey.acted):
            _wait(draft, quote, party, command, quote.trip.metres if held_back else command.metres)
            journey.waits = True
            return
        stop = f"Failed at {ahead.name}: stops on the near side."
        stop = stop if command.failed else f"Stops at the next obstacle, {ahead.name}."
        quote = quote.first(ahead.at)
    trip = quote.trip
    if trip.spot == mover.spot and not (trip.metres or stop or trip.covers):
        if journey.alone:
            reach = finder.rules.bands.reach.name
            there = f"within {reach} of {name(trip.target)}" if trip.target else "there"
            raise Refusal(f"{name(mover)} is already {there}. Use {code('/act')}, or go elsewhere.")
        draft.tell(f"{group(party)} {verb(party, 'stays')}: {held_back or 'already there'}.")
        return
    # Those who set out together and go as far end up together, whatever each of them pays.
    setting_out = (mover.hidden, mover.spot, trip.metres)
    if ahead_of_them := journey.arrivals.get(setting_out):
        trip.spot, trip.links = ahead_of_them.spot, finder.state.links
        trip.walked, trip.stops = ahead_of_them.walked, ahead_of_them.stops
    journey.arrivals[setting_out], journey.moved = trip, True
    if went := bool(trip.metres or stop):
        _arrive(draft, quote, party, journey, stop)
    journey.arrived(Arrival(quote, party, went, command.action is not None, journey.acted))
    if held_back:
        draft.tell(f"The whole way: {held_back}.", secret=mover.hidden)
    if isinstance(command.with_, tuple):
        carrying.bring(draft, mover, draft.state.still_here(command.with_), trip)


def _wait(
    draft: BandsDraft,
    quote: BandQuote,
    party: list[BandsCharacter],
    command: BandsMove,
    metres: float | None,
) -> None:
    """Hold a move, and with it the turn, until somebody says how the obstacle went."""
    obstacle = quote.trip.obstacles[command.cleared]
    legs = (
        WaitingLeg(
            how=leg.how, name=leg.name, metres=leg.metres, things=tuple(t.id for t in things)
        )
        for leg, things in quote.route
    )
    waiting = WaitingMove(
        stamp=quote.first(metres).trip.stamp,
        obstacle=obstacle.name,
        start=party[0].spot,
        legs=tuple(legs),
        metres=metres,
        cleared=command.cleared,
        carried=command.with_ if isinstance(command.with_, tuple) else (),
        cautious=command.action is not None,
    )
    draft.put(*(replace(character, waiting=waiting) for character in draft.current(party)))
    for text in move_text.waiting(quote, party, obstacle, cautious=waiting.cautious):
        draft.tell(text, secret=party[0].hidden)


def _arrive(
    draft: BandsDraft, quote: BandQuote, party: list[BandsCharacter], journey: Journey, stop: str
) -> None:
    mover, trip, cautious = party[0], quote.trip, journey.command.action is not None
    journey.way = way = move_text.way(quote)
    notes = move_text.notes(quote, stop)
    far = quote.length if trip.metres else way
    deed = (
        Deed("took", f"a {CAUTIOUS_STEP}", f", {way}")
        if cautious
        else Deed("moved", far, way[len(far) :])
    )
    if stop and mover.waiting:
        deed = replace(deed, how=f"{deed.how}, stopped by {mover.waiting.obstacle}")
    if isinstance(journey.command.with_, tuple) and trip.metres:
        deed = carrying.told_first(mover, draft.state.still_here(journey.command.with_), deed)
    _lay(draft, mover, trip)
    for character in draft.current(party):
        tally = replace(character.tally, moved=round(character.tally.moved + trip.metres, 6))
        moved = replace(character, spot=trip.spot, tally=tally, waiting=None)
        if draft.state.pressured:
            deeds = moved.deeds if journey.acted else with_deed(moved, deed)
            moved = replace(moved, travel=quote.travel, deeds=deeds)
        draft.put(moved)
        if trip.metres:
            path = (*trip.passed, trip.spot)
            draft.events.append(MovedInScene(character=moved.id, path=path, metres=trip.metres))
    if not draft.state.pressured:
        cost = f": {bold('no penalty')} (no pressure)"
    elif cautious:
        cost = f": a {bold(CAUTIOUS_STEP)}, which provokes no attack and is the turn's action"
    elif journey.acted:
        cost = ""
    else:
        penalty = quote.penalty
        cost = f": {bold(effects.show_penalty(penalty or 0))}{' to the action' if penalty else ''}"
        notes[:0] = quote.why()
    draft.tell(f"{group(party)} {verb(party, 'moves')} {way}{cost}.")
    for note in notes:
        draft.tell(note, secret=mover.hidden)
    for link, target in trip.declared:
        answers.announce(draft, link, mover, target)


def _lay(draft: BandsDraft, mover: BandsCharacter, trip: Trip) -> None:
    """Put a trip's links and places into the scene."""
    draft.state = replace(draft.state, next_id=trip.next_id)
    for place in trip.places:
        name_rules.claim(draft, place.name)
        draft.put_place(place)
    found = is_hidden(trip.target) and not mover.hidden
    set_links(draft, scene.unveiled(trip.links, [trip.spot]) if found else trip.links)
