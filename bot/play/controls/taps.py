"""Buttons that play a turn, and how a priced one is offered and checked."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic, NamedTuple

from bot.encounter.commands import Away, Command, EndTurn
from bot.encounter.control import ForCast, Tap
from bot.encounter.protocols.game import game_of
from bot.encounter.protocols.types import C, E, P, R
from bot.encounter.shortcuts import Shortcut, fingerprint
from bot.encounter.state import Character, ids
from bot.encounter.view import EncounterView
from bot.language.labels import LABEL_BREAK
from bot.language.refusal import Refusal
from bot.play.names import selection

TURN_IS_OVER = "That turn is over, so nothing changed."
STALE = "That price is stale: things have changed since it was offered, so nothing moved."


class StaleTap(Refusal):
    """A control whose price no longer holds. The reply brings fresh ones."""


def movers(view: EncounterView[C], control: ForCast) -> list[C]:
    """Whom a control moves, as far as they are still here."""
    one = view.visible.characters.get(control.character)
    if one is None:
        return []
    return control.among(selection.packmates(view, one)) if control.pack else [one]


def stale(view: EncounterView, cast: Sequence[Character]) -> StaleTap:
    """The refusal for a price that no longer holds."""
    able = any(game_of(view).order.may_act(view, each) for each in cast)
    return StaleTap(TURN_IS_OVER if view.state.pressured and not able else STALE)


class Proposal(NamedTuple):
    """What a priced control would play now, the parts of its label, and its price as figures."""

    command: Command
    label: Sequence[str]
    figures: object = ()
    note: str = ""
    aside: Sequence[str] = ()


class Priced(ForCast, Tap, Generic[C, P, E, R]):
    """A control that holds while its figures do."""

    primary = False
    target: int = 0
    stamp: str = ""

    def propose(
        self, view: EncounterView[C, P, E, R], cast: list[C], target: C | P | None
    ) -> Proposal | None:
        """What it would play, or None if it can't be played."""
        raise NotImplementedError

    def offer(
        self, view: EncounterView[C, P, E, R], cast: list[C], target: C | P | None = None
    ) -> Shortcut | None:
        """The control at its present price, if it can be played."""
        if (proposal := self.propose(view, cast, target)) is None:
            return None
        stamp = _stamp(view, cast, proposal)
        control = replace(self.of(cast), target=target.id if target else 0, stamp=stamp)
        label, aside = (LABEL_BREAK.join(filter(None, p)) for p in (proposal.label, proposal.aside))
        return Shortcut(label, control, self.primary, proposal.note, aside)

    def command(self, view: EncounterView[Any, Any, Any, Any]) -> Command:
        """What it offered, provided that the figures are the same."""
        cast, target = movers(view, self), view.thing(self.target)
        if self.target and target is None:
            raise StaleTap("That is no longer here, so nothing changed.")
        able = cast and all(game_of(view).order.may_act(view, each) for each in cast)
        proposal = self.propose(view, cast, target) if able else None
        if proposal is None or self.stamp != _stamp(view, cast, proposal):
            raise stale(view, cast)
        return proposal.command


def _stamp(view: EncounterView, cast: Sequence[Character], proposal: Proposal) -> str:
    return fingerprint(view.state.pressured, ids(cast), proposal.figures)


class End(ForCast, Tap, kind="end"):
    """Ends one turn. It names a cast only where turns have no order."""

    stamp: str

    def command(self, view: EncounterView) -> EndTurn:
        first = view.visible.characters.get(self.character)
        if self.stamp != game_of(view).controls.turn_stamp(view.state, first):
            raise StaleTap(TURN_IS_OVER)
        named = movers(view, self)
        return EndTurn(character=ids([c for c in named if c.deeds] or named) or None, sure=True)


def end(view: EncounterView, cast: Sequence[Character] = (), label: str = "End turn") -> Shortcut:
    """The button that ends this turn."""
    cast = () if view.state.takes_turns else cast
    stamp = game_of(view).controls.turn_stamp(view.state, next(iter(cast), None))
    return Shortcut(label, End(stamp=stamp).of(cast))


class Back(Tap, kind="back"):
    """I'm back."""

    apart = True

    def command(self, view: EncounterView) -> Away:
        return Away(duration="back")
