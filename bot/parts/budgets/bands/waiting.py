"""A move that waits at an obstacle: how it went, and the rest of the way."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.encounter.protocols.game import game_of
from bot.encounter.state import ids
from bot.encounter.wording import group, verb
from bot.language.refusal import Refusal
from bot.parts.budgets.bands import moves
from bot.parts.budgets.bands.commands import CAUTIOUS_STEP, BandsMove
from bot.parts.budgets.bands.finder import RangeFinder
from bot.parts.budgets.bands.moves import Arrival, Journey
from bot.parts.budgets.bands.quote import BandQuote, parties
from bot.parts.budgets.bands.state import BandsCharacter, BandsDraft, BandsView, WaitingMove
from bot.parts.graph.legs import BandLeg
from bot.parts.graph.ranges import Ranges, Unmeasured
from bot.parts.graph.reading.route import BandRoute
from bot.parts.graph.state import GraphThing

_Mover = TypeVar("_Mover", bound=BandsCharacter)
_CHANGED = "That move is stale: things have changed since, so nothing moved. Give it again."


def _route(finder: RangeFinder, waiting: WaitingMove) -> BandRoute:
    route = BandRoute()
    for leg in waiting.legs:
        found = (finder.state.thing(key) or finder.view.thing(key) for key in leg.things)
        things: list[GraphThing] = list(filter(None, found))
        if leg.things and not things:
            raise Refusal(_CHANGED)
        route.append((BandLeg(leg.how, leg.name, leg.metres), things))
    return route


def _quote(finder: RangeFinder, party: list[BandsCharacter], waiting: WaitingMove) -> BandQuote:
    """The whole move, provided that it is still the one that was given."""
    try:
        quote = BandQuote(finder, party, _route(finder, waiting), waiting.metres)
    except Unmeasured:
        raise Refusal(_CHANGED) from None
    if quote.trip.stamp != waiting.stamp or quote.limit:
        raise Refusal(_CHANGED)
    return quote


def _company(view: BandsView, mover: BandsCharacter) -> set[int]:
    """Who would go on with a mover: packmates who wait too, and whoever is taken along."""
    mates = (c for c in view.state.characters.values() if c.waiting and c.pack == mover.pack)
    carried = mover.waiting.carried if mover.waiting else ()
    return {*carried, *(ids(mates) if mover.pack else ())}


def once_past(view: BandsView, mover: _Mover) -> _Mover:
    """A character with the travel of the whole move that it waits to finish, if any."""
    if mover.waiting is None:
        return mover
    finder = RangeFinder(view, _company(view, mover))
    return replace(mover, travel=_quote(finder, [mover], mover.waiting).travel)


def go_on(
    draft: BandsDraft,
    cast: Sequence[BandsCharacter],
    arrived: Callable[[Arrival], None],
    *,
    cleared: bool,
    acted: bool = False,
) -> Journey:
    """Finish the waiting moves of a cast, or take them on to the next obstacle."""
    journey = Journey(BandsMove(to=""), arrived, alone=True, acted=acted)
    company, outset = _company(draft, draft.current(cast)[0]), draft.derived(Ranges)
    for party in parties(draft.rules, draft.current(cast)):
        if (waiting := party[0].waiting) is None:
            continue
        journey.command = BandsMove(
            to="",
            with_=waiting.carried or None,
            action=CAUTIOUS_STEP if waiting.cautious and not acted else None,
            metres=waiting.metres,
            cleared=waiting.cleared + cleared,
            failed=not cleared,
        )
        moves.travel(draft, _quote(RangeFinder(draft, company, outset), party, waiting), journey)
    return journey


def settle(draft: BandsDraft) -> None:
    """After any change: a move waits no longer once its mover is elsewhere, or can't make it."""
    may_act, cast = game_of(draft).order.may_act, draft.state.characters.values()
    lapsed = [c for c in cast if c.waiting and (c.waiting.start != c.spot or not may_act(draft, c))]
    if not lapsed:
        return
    draft.tell_of(
        lapsed,
        lambda part: (
            f"{group(part, stress=False)} {verb(part, 'does', 'do')} not go on past "
            f"{part[0].waiting and part[0].waiting.obstacle}."
        ),
    )
    draft.put(*(replace(character, waiting=None) for character in lapsed))
