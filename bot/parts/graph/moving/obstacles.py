"""A move that waits at an obstacle: how it went, and the rest of the way."""

from dataclasses import replace

from bot.encounter.state import ids
from bot.encounter.wording import group, verb
from bot.games.reclaimers import modifiers
from bot.games.reclaimers.commands import CAUTIOUS_STEP, Cross, ReclaimersMove
from bot.games.reclaimers.modifiers import Aim
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersDraft,
    ReclaimersView,
    WaitingMove,
)
from bot.language.refusal import Refusal
from bot.parts.budgets.bands import moves
from bot.parts.budgets.bands.moves import Journey
from bot.parts.graph.moving.trips import RangeFinder, Trip
from bot.parts.graph.ranges import Unmeasured
from bot.parts.graph.reading.legs import BandLeg
from bot.parts.graph.reading.phrases import BandRoute
from bot.parts.orders.sides import turn_commands
from bot.play.names import selection

_CHANGED = "That move is stale: things have changed since, so nothing moved. Give it again."


def _route(finder: RangeFinder, waiting: WaitingMove) -> BandRoute:
    route = BandRoute()
    for leg in waiting.legs:
        found = (finder.state.thing(key) or finder.view.thing(key) for key in leg.things)
        things = list(filter(None, found))
        if leg.things and not things:
            raise Refusal(_CHANGED)
        route.append((BandLeg(leg.how, leg.name, leg.metres), things))
    return route


def _trip(finder: RangeFinder, mover: ReclaimersCharacter, waiting: WaitingMove) -> Trip:
    """The whole move, provided that it is still the one that was given."""
    try:
        trip = finder.walk(mover, _route(finder, waiting), waiting.metres)
    except Unmeasured:
        raise Refusal(_CHANGED) from None
    if trip.stamp != waiting.stamp or finder.price(mover, trip)[1] is None:
        raise Refusal(_CHANGED)
    return trip


def _company(view: ReclaimersView, mover: ReclaimersCharacter) -> set[int]:
    """Who would go on with a mover: packmates who wait too, and whoever is taken along."""
    mates = (c for c in view.state.characters.values() if c.waiting and c.pack == mover.pack)
    carried = mover.waiting.carried if mover.waiting else ()
    return {*carried, *(ids(mates) if mover.pack else ())}


def once_past(view: ReclaimersView, mover: ReclaimersCharacter) -> ReclaimersCharacter:
    """A character with the travel of the whole move that it waits to finish, if any."""
    if mover.waiting is None:
        return mover
    finder = RangeFinder(view, company=_company(view, mover))
    return replace(mover, travel=finder.travel(mover, _trip(finder, mover, mover.waiting)))


def aim(view: ReclaimersView, mover: ReclaimersCharacter, action: str) -> Aim:
    """The test at an obstacle takes the penalty of the whole move."""
    return modifiers.aim(RangeFinder(view), once_past(view, mover), action, None)


def go_on(
    draft: ReclaimersDraft, cast: list[ReclaimersCharacter], *, cleared: bool, acted: bool = False
) -> Journey:
    """Finish the waiting moves of a cast, or take them on to the next obstacle."""
    journey = Journey(ReclaimersMove(to=""), alone=True, acted=acted)
    finder, company = None, _company(draft, draft.current(cast)[0])
    for party in moves.parties(draft.rules, draft.current(cast)):
        if (waiting := party[0].waiting) is None:
            continue
        journey.command = ReclaimersMove(
            to="",
            with_=waiting.carried or None,
            action=CAUTIOUS_STEP if waiting.cautious and not acted else None,
            metres=waiting.metres,
            cleared=waiting.cleared + cleared,
            failed=not cleared,
        )
        finder = RangeFinder(draft, finder, company)
        _trip(finder, party[0], waiting)
        moves.travel(draft, finder, party, _route(finder, waiting), journey)
    return journey


def cross(draft: ReclaimersDraft, command: Cross) -> None:
    """Cleared or Failed, for an obstacle that took no action."""
    cast = turn_commands.able(draft, selection.own(draft, command))
    moves.conclude(draft, cast, go_on(draft, cast, cleared=command.cleared))


def settle(draft: ReclaimersDraft) -> None:
    """After any change: a move waits no longer once its mover is elsewhere, or can't make it."""
    waiting = [c for c in draft.state.characters.values() if c.waiting]
    lapsed = [
        c
        for c in waiting
        if c.waiting and (c.waiting.start != c.spot or not turn_commands.may_act(draft, c))
    ]
    if lapsed:
        give_up(draft, lapsed)


def give_up(draft: ReclaimersDraft, cast: list[ReclaimersCharacter]) -> None:
    """Drop waiting moves, and say so."""
    draft.tell_of(
        cast,
        lambda part: (
            f"{group(part, stress=False)} {verb(part, 'does', 'do')} not go on past "
            f"{part[0].waiting and part[0].waiting.obstacle}."
        ),
    )
    draft.put(*(replace(character, waiting=None) for character in draft.current(cast)))
