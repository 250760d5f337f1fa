"""The budget in which going past one's Movement Distance costs the action."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from bot.encounter.commands import Move, extended
from bot.encounter.draft import Draft
from bot.encounter.protocols.budget import Spent
from bot.encounter.protocols.quote import Quote
from bot.encounter.scene import Reach
from bot.encounter.state import Place
from bot.parts.budgets.bands import calculator, corrections, effects, moves
from bot.parts.budgets.bands.commands import BandsCost, BandsMove
from bot.parts.budgets.bands.finder import RangeFinder
from bot.parts.budgets.bands.moves import Arrival
from bot.parts.budgets.bands.quote import BandQuote, Unpriced
from bot.parts.budgets.bands.state import BandsCharacter, BandsView, C, E, R, Travel
from bot.parts.graph.moving.budget import GraphBudget
from bot.parts.graph.reading.legs import BandLeg
from bot.parts.graph.reading.phrases import BandRoute
from bot.rules import bands
from bot.rules.band_ruleset import BANDS
from bot.rules.spans import Span


class Bands(GraphBudget[C, E, R]):
    """A game with rules of its own on moving overrides `arrived`."""

    cost_type = BandsCost
    claims_cost = staticmethod(calculator.claims_cost)
    cost = staticmethod(calculator.cost)
    rule = staticmethod(corrections.rule)

    def walker(self, view: BandsView, /) -> RangeFinder:
        """The view's own, so that each spot is surveyed once."""
        return view.derived(RangeFinder)

    def quote(self, view: BandsView, movers: Sequence[BandsCharacter], command: Move, /) -> Quote:
        """The penalty for a typed route."""
        return moves.quote_move(view, movers, extended(BandsMove, command))

    def quote_route(
        self, view: BandsView, movers: Sequence[BandsCharacter], route: BandRoute, /
    ) -> BandQuote:
        """The penalty for a route that has been read."""
        return BandQuote(self.walker(view), movers, route)

    def spend(self, draft: Draft[C, Place, E, R], quote: Quote, /) -> Spent:
        """Make a move, party by party."""
        return moves.spend(draft, cast("BandQuote | Unpriced", quote), partial(self.arrived, draft))

    def arrived(self, draft: Draft[C, Place, E, R], arrival: Arrival, /) -> None:
        """Do what follows when a party has moved."""

    def refresh(self, character: C, /) -> C:  # type: ignore[misc]
        """With no travel, and no move that waits."""
        return replace(character, travel=Travel(), waiting=None)

    def reach(self, view: BandsView, mover: BandsCharacter, /) -> Reach:
        """The turn's travel so far, and the price of going each band."""
        rules = view.rules
        legs = (BandLeg("to", None, bands.length_of(rules, band)) for band in BANDS)
        costs = tuple(self.quote_route(view, [mover], [(leg, [])]).price for leg in legs)
        so_far = f"{bands.name_of(rules, effects.travelled(rules, mover))} so far"
        return Reach(so_far if mover.travel.metres else "", costs=costs)

    def totals(self, view: BandsView, movers: Sequence[BandsCharacter], /) -> list[str]:
        """Metres moved; for a pack, by each member."""
        moved = [character.tally.moved for character in movers]
        if not any(moved):
            return ["stood still"]
        metres = self.walker(view).show_bounds(Span(min(moved), max(moved)))
        return [f"moved about {metres}{' each' if len(movers) > 1 else ''}"]
