"""This game's own rules on a move: openings, cover, and the gaps of a chase."""

from dataclasses import replace
from functools import partial

from bot.games.reclaimers import openings
from bot.games.reclaimers.aiming import cover
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersDraft, ReclaimersEncounter
from bot.parts.budgets.bands import moves, waiting
from bot.parts.budgets.bands.budget import Bands
from bot.parts.budgets.bands.commands import Cross
from bot.parts.budgets.bands.moves import Arrival
from bot.parts.orders.sides import chase
from bot.play import turns
from bot.play.moves import conclude
from bot.play.names import selection
from bot.rules.band_ruleset import Reclaimers


def arrived(draft: ReclaimersDraft, arrival: Arrival) -> None:
    """A move closes the movers' openings and may give their foes one; it may end in cover."""
    quote = arrival.quote
    if arrival.went:
        draft.put(*(replace(c, openings=()) for c in draft.current(quote.cast) if c.openings))
        party = draft.current(quote.cast)
        if draft.state.pressured and not arrival.cautious:
            openings.provoke(draft, party, draft.current(openings.left_behind(quote)))
        # A move that ends the turn is followed by a card, which gives every gap.
        quiet = arrival.acted or arrival.cautious
        fled = quote.route[-1][0].how == "away from"
        chase.note_run(draft, party, quote.trip.target, fled=fled, quiet=quiet)
    if quote.trip.covers:
        cover.take(draft, draft.current(quote.cast))


class ReclaimersBands(Bands[ReclaimersCharacter, ReclaimersEncounter, Reclaimers]):
    """The bands, with this game's rules on a move."""

    arrived = staticmethod(arrived)


def cross(draft: ReclaimersDraft, command: Cross) -> None:
    """Cleared or Failed, for an obstacle that took no action."""
    cast = turns.able(draft, selection.own(draft, command))
    journey = waiting.go_on(draft, cast, partial(arrived, draft), cleared=command.cleared)
    conclude(draft, cast, moves.conclude(draft, [*cast], journey))
