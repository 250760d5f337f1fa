"""What a move would come to. Every price that is shown is read from here."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from bot.encounter.commands import Move, extended
from bot.encounter.protocols.quote import Course, Quote
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import Character, ids, threatens
from bot.encounter.wording import group, roll
from bot.language.labels import LABEL_BREAK
from bot.language.refusal import Refusal
from bot.language.text import bold, code, plain
from bot.parts.budgets.speed import prices, terms, words
from bot.parts.budgets.speed.prices import PricedMove
from bot.parts.budgets.speed.state import (
    SpeedCharacter,
    SpeedEncounter,
    SpeedMove,
    SpeedView,
    Spending,
)
from bot.parts.figures.ways import Way, Ways
from bot.play import passengers
from bot.rules.general.speed import Allowance

AnyWays = Ways[Any, Any, Any, Any]


class SpeedQuote(Quote):
    """A route under a command's options. With no route, the cast stands still."""

    range_name, any_range = "{}", "reach"

    def __init__(
        self, ways: AnyWays, view: SpeedView, cast: Sequence[SpeedCharacter], given: Move
    ) -> None:
        self.ways, self._view, self._charged = ways, view, view.state.pressured
        self.command = command = extended(SpeedMove, given)
        self.route, self.terms = terms.read(view, command)
        self.carried = passengers.requested(view, cast, command.with_) if command.with_ else []
        self.held = [each for each in cast if prices.held_by(view.rules, each)]
        held = set(ids(self.held))
        self.cast = [each for each in cast if each.id not in held]
        # The hidden don't answer for the visible, or the reply would show that they are there.
        if not any(each in self.cast for each in by_secrecy(cast)[0]):
            raise _held_fast(view, by_secrecy(cast)[0])
        if self._charged:
            terms.check(view.rules, by_secrecy(self.cast)[0], self.terms)
        self.moves = self._plan() if self.route else []
        if self.moves:
            self.target = self._lead[0].way.target
        self.meaning = self.terms, *self.courses(), *(move.way.heading for move in self.moves)

    def _plan(self) -> list[PricedMove]:
        """If some of a pack arrive, the others go as far as they can."""
        moves = self._priced(stop=self.terms.stop and self._charged)
        lead = _leading(moves)
        if any(m.affordable for m in lead) and not all(m.affordable for m in moves):
            moves = self._priced(stop=True)
        if len(moves) > 1 and self.terms.buys:
            # Only those pay who need to, unless none does.
            spared = replace(self.terms, buys=0, may_buy=self.terms.buys)
            frugal = [prices.price(self._view.rules, m.mover, m.way, spared) for m in moves]
            if any(move.buys for move in _leading(frugal)):
                return frugal
        return moves

    def _priced(self, *, stop: bool) -> list[PricedMove]:
        rules, movers = self._view.rules, {each.id: each for each in self.cast}
        allowances = {each.id: self._allowance(each) for each in self.cast}
        found: list[Way] = self.ways.find(self._view, self.cast, self.route, allowances, stop=stop)
        if not self._charged:
            return [
                PricedMove(mover=movers[way.mover], way=way, after=movers[way.mover].spending)
                for way in found
            ]
        return [prices.price(rules, movers[way.mover], way, self.terms) for way in found]

    def _allowance(self, mover: SpeedCharacter) -> Allowance:
        """While it is calm, a leg with no length is one move long."""
        if self._charged:
            return prices.allowance(self._view.rules, mover, self.terms)
        speed = prices.speed_of(self._view.rules, mover)
        return replace(prices.in_hand(self._view.rules, speed, Spending()), left=0, moves=1)

    @cached_property
    def _lead(self) -> list[PricedMove]:
        return _leading(self.moves)

    @cached_property
    def going(self) -> list[PricedMove]:
        """The moves that go anywhere, of the visible if there are any."""
        return [move for move in self._lead if move.way.steps]

    @property
    def affordable(self) -> bool:
        return all(move.affordable for move in self._lead)

    @property
    def figures(self) -> tuple[object, ...]:
        return tuple(
            (m.mover.id, round(m.way.cost, 2), m.buys, m.verdict, self.provoked([m]) != [])
            for m in self._lead
        )

    def provoked(self, moves: Sequence[PricedMove]) -> list[Character]:
        """Who may react to these moves."""
        if not self._charged or self._view.rules.move.provokes == "never":
            return []
        steps = (step for move in moves if not move.after.safe for step in move.way.steps)
        left_behind = {key for step in steps for key in step.provokes} - set(ids(self.carried))
        return [*self._view.state.still_here(sorted(left_behind))]

    def _price(self) -> list[str]:
        """`40 ft` and `needs Dash`; `30 ft` and `2 actions`."""
        rules = self._view.rules
        said = [words.length_of(rules, self.going), words.needs(rules, self.going)]
        if self.affordable:
            buys = max(move.buys for move in self.going)
            said.append(f"with {words.bought(rules, buys)}" if buys and rules.move.free else "")
            said.append(words.actions_of(self.going))
        return [*filter(None, said)]

    def _shortfall(self) -> list[str]:
        count, short = len(self._lead), sum(move.way.stopped for move in self._lead)
        if not short:
            return []
        if count == 1:
            return ["stops short"]
        return [f"{count - short} of {count} arrive" if short < count else "none arrive"]

    def brief(self) -> list[str]:
        """The whole price comes first, since a retreat's label keeps no more."""
        rules = self._view.rules
        spent = all(
            prices.farthest(rules, m.mover, safe=self.terms.safe) < rules.space.cell
            for m in self.going
        )
        if not self.going or (spent and not self.affordable):
            return []
        return [LABEL_BREAK.join(self._price()), *self._shortfall()]

    def demands(self) -> list[str]:
        """What `brief` says besides the length, such as `needs a roll`."""
        return [*self._price()[1:], *self._shortfall()] if self.brief() else []

    def facts(self) -> list[str]:
        if not self.going:
            return ["goes nowhere" if self._shortfall() else "already there"]
        paid = self._charged and all(move.verdict == "paid" for move in self._lead)
        provokes = ["provokes"] if self.provoked(self._lead) else []
        left = words.left(self._view.rules, self._paid)[:1] if paid else []
        return [*self._price(), *self._shortfall(), *left, *provokes]

    @property
    def _paid(self) -> list[SpeedCharacter]:
        return [replace(move.mover, spending=move.after) for move in self._lead]

    def sentence(self) -> str:
        """`20 ft, with 10 ft left.`"""
        rules = self._view.rules
        if not self.going:
            return "That goes nowhere."
        if not self._charged:
            return f"{bold(words.length_of(rules, self.going))}, free while it is calm."
        length, *rest = *self._price(), *self._shortfall()
        cast = self._paid if self.affordable else [move.mover for move in self._lead]
        return f"{', '.join([bold(length), *rest])}, with {words.all_left(rules, cast)}."

    def changes(self) -> list[str]:
        provoked = self.provoked(self._lead)
        return [f"provokes {plain(roll(provoked))}"] if provoked else []

    def safeguard(self) -> str:
        safe = self._view.rules.move.safe
        return f"with {safe}" if safe and self.provoked(self._lead) else ""

    def courses(self) -> list[Course]:
        return [Course(move.mover.id, move.way.points, move.way.spots) for move in self.moves]

    @cached_property
    def _after(self) -> SpeedView:
        view = self._view
        moved = {
            m.mover.id: replace(self.ways.moved(view, m.mover, m.way), spending=m.after)
            for m in self.moves
            if m.way.steps
        }
        state = replace(view.state, characters=view.state.characters | moved)
        return view.of(state)

    def after(self) -> SpeedEncounter:
        return self._after.state

    def in_range(self) -> dict[str, list[Character]]:
        view = self._after
        (mover,) = view.current(by_secrecy(self.cast)[0][:1])
        foes: list[Character] = [
            other
            for other in view.visible.characters.values()
            if threatens(view.rules, other, mover)
            if self.ways.in_reach(view, mover, other)
        ]
        return {"reach": foes} if foes else {}


def _leading(moves: list[PricedMove]) -> list[PricedMove]:
    return [move for move in moves if not move.mover.hidden] or moves


def _held_fast(view: SpeedView, cast: Sequence[SpeedCharacter]) -> Refusal:
    cause = prices.held_by(view.rules, cast[0])
    lifts = "/effect remove" if cast[0].speed else "/host edit"
    return Refusal(f"{group(cast, stress=False)} can't move: {cause}. {code(lifts)} changes that.")
