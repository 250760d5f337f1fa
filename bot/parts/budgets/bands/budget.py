"""The budget in which going past one's Movement Distance costs the action."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from typing_extensions import TypeVar

from bot.encounter.commands import Move, extended
from bot.encounter.draft import Draft
from bot.encounter.protocols.budget import Spent
from bot.encounter.protocols.quote import Quote
from bot.encounter.scene import Reach
from bot.encounter.state import Place
from bot.language.text import listed
from bot.parts.budgets.bands import calculator, corrections, effects, moves
from bot.parts.budgets.bands.commands import BandsCost, BandsMove
from bot.parts.budgets.bands.finder import RangeFinder
from bot.parts.budgets.bands.moves import Arrival
from bot.parts.budgets.bands.quote import BandQuote, Unpriced
from bot.parts.budgets.bands.state import BandsCharacter, BandsEncounter, BandsView, Travel
from bot.parts.graph.legs import BandLeg
from bot.parts.graph.moving.budget import GraphBudget
from bot.parts.graph.reading.route import BandRoute
from bot.rules import bands
from bot.rules.band_ruleset import BANDS, BandRules
from bot.rules.spans import Span

C = TypeVar("C", bound=BandsCharacter, default=BandsCharacter)
E = TypeVar("E", bound=BandsEncounter, default=BandsEncounter)
R = TypeVar("R", bound=BandRules, default=BandRules)


class Bands(GraphBudget[C, E, R]):
    """A game with rules of its own on moving overrides `arrived`."""

    cost_type = BandsCost
    move_type = BandsMove
    quote_to = staticmethod(moves.quote_to)
    claims_cost = staticmethod(calculator.claims_cost)
    cost = staticmethod(calculator.cost)
    rule = staticmethod(corrections.rule)

    def walker(self, view: BandsView, /) -> RangeFinder:
        return view.derived(RangeFinder)

    def quote(self, view: BandsView, movers: Sequence[BandsCharacter], command: Move, /) -> Quote:
        return moves.quote_move(view, movers, extended(BandsMove, command))

    def price(self, view: BandsView, mover: BandsCharacter, route: BandRoute, /) -> str:
        return BandQuote(self.walker(view), [mover], route).price

    def working(self, view: BandsView, mover: BandsCharacter, route: BandRoute, /) -> list[str]:
        quote = BandQuote(self.walker(view), [mover], route)
        return quote.why() if view.state.pressured and quote.trip.metres and not quote.limit else []

    def spend(self, draft: Draft[C, Place, E, R], quote: Quote, /) -> Spent:
        return moves.spend(draft, cast("BandQuote | Unpriced", quote), partial(self.arrived, draft))

    def arrived(self, draft: Draft[C, Place, E, R], arrival: Arrival, /) -> None:
        """Do what follows when a party has moved."""

    def refresh(self, character: C, /) -> C:
        return replace(character, travel=Travel(), waiting=None)

    def is_midway(self, character: C, /) -> bool:
        return bool(character.travel.moves or character.waiting)

    def restored(self, new: C, old: C, /) -> C:
        return replace(new, travel=old.travel)

    def terms(self, rules: R, /) -> str:
        costs = rules.movement.penalty_per_band
        return "a long move now gives your action a penalty" if costs else ""

    def standing(self, view: BandsView, movers: Sequence[BandsCharacter], /) -> list[str]:
        far = listed(dict.fromkeys(effects.movement_of(view.rules, c) for c in movers), "or")
        facts = [f"Movement Distance {far}"]
        if waiting := next(filter(None, (character.waiting for character in movers)), None):
            facts.append(f"waiting at {waiting.obstacle}")
        elif movers[0].deeds and (points := effects.penalty(view.rules, movers[0])):
            facts.append(f"{effects.show_penalty(points)} so far")
        return facts

    def hindrance(self, rules: R, character: C, /) -> str | None:
        return effects.farthest(rules, character)[1]

    def reach(self, view: BandsView, mover: BandsCharacter, /) -> Reach:
        """The turn's travel so far, and the price of going each band."""
        rules = view.rules
        legs = (BandLeg("to", None, bands.length_of(rules, band)) for band in BANDS)
        costs = tuple(self.price(view, mover, [(leg, [])]) for leg in legs)
        so_far = f"{bands.name_of(rules, effects.travelled(rules, mover))} so far"
        return Reach(so_far if mover.travel.metres else "", costs=costs)

    def totals(self, view: BandsView, movers: Sequence[BandsCharacter], /) -> list[str]:
        """Metres moved; for a pack, by each member."""
        moved = [character.tally.moved for character in movers]
        if not any(moved):
            return ["stood still"]
        metres = self.walker(view).show_metres(Span(min(moved), max(moved)))
        return [f"moved about {metres}{' each' if len(movers) > 1 else ''}"]
