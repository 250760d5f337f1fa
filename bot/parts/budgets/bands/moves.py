"""/move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.encounter.commands import Move, extended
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
from bot.parts.budgets.bands.quote import BandPrice, BandQuote, Unpriced, parties
from bot.parts.budgets.bands.state import (
    BandsCharacter,
    BandsDraft,
    BandsView,
    WaitingLeg,
    WaitingMove,
)
from bot.parts.graph.linking import answers
from bot.parts.graph.linking.answers import how_far
from bot.parts.graph.moving import carrying
from bot.parts.graph.moving.trips import Stretch, Trip, lay, to_thing
from bot.parts.graph.ranges import Ranges, Unmeasured
from bot.parts.graph.reading.route import NearMiss, read_route
from bot.parts.graph.state import GraphThing, spot_of
from bot.play import passengers
from bot.rules import bands
from bot.rules.band_ruleset import BANDS


class Arrival(NamedTuple):
    """A party has gone along a route. The quote has the scene and the mover as they were."""

    quote: BandQuote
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
    carried = ids(passengers.requested(view, cast, command.with_)) if command.with_ else None
    return replace(
        command, character=ids(cast), with_=carried or None, action=_action(command.action)
    )


def _finder(view: BandsView, cast: Sequence[BandsCharacter]) -> RangeFinder:
    return RangeFinder(view, ids(cast)) if view.state.areas else view.derived(RangeFinder)


def quote_to(
    view: BandsView, cast: Sequence[BandsCharacter], command: Move, goal: GraphThing
) -> Quote:
    """With no obstacle on the way to a thing, its distance gives the price, and nobody walks."""
    finder, mover, spot = _finder(view, cast), cast[0], spot_of(goal)
    spans = finder.measuring(mover, goal, None)
    if not (span := spans.get(spot)) or not span.most or spans.is_blocked(spot):
        return quote_move(view, cast, extended(BandsMove, replace(command, to=goal.name)))
    stretch = Stretch(span.most, [], finder.setting_out(mover, (mover.spot, view.state.links)))
    return BandPrice(finder, mover, to_thing(goal), span, [stretch])


def quote_move(view: BandsView, cast: Sequence[BandsCharacter], command: BandsMove) -> Quote:
    """The price of a typed route. A half-typed action or passenger doesn't spoil it."""
    try:
        return _quote(_finder(view, cast), cast, command)
    except Unmeasured:
        return Unpriced(cast, command)
    except NearMiss as miss:
        raise prompts.which_place(miss, _checked(view, cast, command)) from None


def _quote(finder: RangeFinder, cast: Sequence[BandsCharacter], command: BandsMove) -> BandQuote:
    route = read_route(finder, cast[0], command.to, new_place=command.new_place)
    quote = BandQuote(finder, cast, route, command.metres)
    quote.command = command
    return quote


def spend(
    draft: BandsDraft, first: BandQuote | Unpriced, arrived: Callable[[Arrival], None]
) -> Spent:
    """Move a character or a pack. The penalty waits for the action.

    A party changes the scene as it goes, so each is quoted as it sets out.
    """
    cast, command = list(first.cast), _checked(draft, first.cast, first.command)
    if waited := [replace(c, waiting=None) for c in cast if c.waiting]:
        draft.put(*waited)
    groups = parties(draft.rules, draft.current(cast))
    journey = Journey(command, arrived, alone=len(groups) == 1)
    company, outset = {*ids(cast), *command.carried}, draft.derived(Ranges)

    def setting_out(party: list[BandsCharacter]) -> BandQuote:
        if isinstance(first, BandQuote) and journey.alone and not (waited or command.carried):
            return first
        finder = RangeFinder(draft, company, outset)
        try:
            return _quote(finder, party, command)
        except Unmeasured as gap:
            raise how_far(finder, gap, command) from None

    for party in groups:
        travel(draft, setting_out(party), journey)
    if not (journey.moved or journey.waits):
        raise Refusal(f"None of {group(cast, stress=False)} can move there. Act, or end the turn.")
    return conclude(draft, cast, journey)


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


def travel(draft: BandsDraft, quote: BandQuote, journey: Journey) -> None:
    """Take one party along a route, as far as it may go or up to an obstacle that must wait."""
    finder, party, mover = quote.finder, quote.cast, quote.mover
    held_back, command = "", journey.command
    if quote.limit:
        if journey.alone:
            raise prompts.too_far(quote, command)
        held_back, quote = quote.price, _as_far_as_allowed(quote)
    stop = ""
    if len(quote.trip.obstacles) > command.cleared:
        ahead = quote.trip.obstacles[command.cleared]
        if not (command.failed or journey.acted):
            _wait(draft, quote, command, quote.trip.metres if held_back else command.metres)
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
        _arrive(draft, quote, journey, stop)
    journey.arrived(Arrival(quote, went, command.action is not None, journey.acted))
    if held_back:
        draft.tell(f"The whole way: {held_back}.", secret=mover.hidden)
    if command.carried:
        carrying.bring(draft, mover, draft.state.still_here(command.carried), trip)


def _wait(draft: BandsDraft, quote: BandQuote, command: BandsMove, metres: float | None) -> None:
    """Hold a move, and with it the turn, until somebody says how the obstacle went."""
    obstacle = quote.trip.obstacles[command.cleared]
    legs = (
        WaitingLeg(**leg._asdict(), things=tuple(thing.id for thing in things))
        for leg, things in quote.route
    )
    waiting = WaitingMove(
        stamp=quote.first(metres).trip.stamp,
        obstacle=obstacle.name,
        start=quote.mover.spot,
        legs=tuple(legs),
        metres=metres,
        cleared=command.cleared,
        carried=command.carried,
        cautious=command.action is not None,
    )
    draft.put(*(replace(character, waiting=waiting) for character in draft.current(quote.cast)))
    for text in move_text.waiting(quote, waiting):
        draft.tell(text, secret=quote.mover.hidden)


def _deed(view: BandsView, quote: BandQuote, command: BandsMove, stop: str) -> Deed:
    """A move for the turn's account."""
    mover, (far, heading) = quote.mover, move_text.way(quote)
    if stop and mover.waiting:
        heading += f", stopped by {mover.waiting.obstacle}"
    seen = [c for c in view.state.still_here(command.carried) if mover.hidden or not c.hidden]
    along = group(seen, stress=False) if seen and quote.trip.metres else ""
    if command.action:
        return Deed("took", f"a {CAUTIOUS_STEP}", f", {far}{heading}", along)
    return Deed("moved", far, heading, along)


def _arrive(draft: BandsDraft, quote: BandQuote, journey: Journey, stop: str) -> None:
    party, mover, trip = quote.cast, quote.mover, quote.trip
    journey.way = "".join(move_text.way(quote))
    notes, deed = move_text.notes(quote, stop), _deed(draft, quote, journey.command, stop)
    lay(draft, trip, in_sight=is_hidden(trip.target) and not mover.hidden)
    for character in draft.current(party):
        tally = replace(character.tally, moved=round(character.tally.moved + trip.metres, 6))
        moved = replace(character, spot=trip.spot, tally=tally, waiting=None)
        if draft.state.pressured:
            deeds = moved.deeds if journey.acted else with_deed(moved, deed)
            moved = replace(moved, travel=quote.travel, deeds=deeds)
        draft.put(moved)
        if trip.metres:
            draft.events.append(trip.made_by(moved))
    working = []
    if not draft.state.pressured:
        cost = f": {bold('no penalty')} (no pressure)"
    elif journey.command.action:
        cost = f": a {bold(CAUTIOUS_STEP)}, which provokes no attack"
    elif journey.acted:
        cost = ""
    else:
        penalty = quote.penalty
        cost = f": {bold(effects.show_penalty(penalty or 0))}{' to the action' if penalty else ''}"
        working = quote.why()
    draft.tell(f"{group(party)} {verb(party, 'moves')} {journey.way}{cost}.")
    for text in working:
        draft.explain(text, secret=mover.hidden)
    for note in notes:
        draft.tell(note, secret=mover.hidden)
    for link, target in trip.declared:
        answers.announce(draft, link, mover, target)
