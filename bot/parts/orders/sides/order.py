"""Sides, as the engine's Order."""

from collections.abc import Sequence

from bot.encounter.protocols.order import Order, TurnWords
from bot.encounter.state import Character, Place
from bot.encounter.wording import group, verb
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersEncounter,
    ReclaimersView,
)
from bot.language.text import code
from bot.parts.orders.sides import chase, status, turn_commands
from bot.play.names import selection
from bot.rules.band_ruleset import Reclaimers


class SidesWords(TurnWords):
    """Where play stands between the sides."""

    view: ReclaimersView

    def out(self, cast: Sequence[Character]) -> str:
        """The condition is named."""
        cause = next(e.name for e in cast[0].effects if e.name in self.view.rules.out_effects)
        return (
            f"{group(cast, stress=False)} {verb(cast, 'is', 'are')} {cause}: no moving and no "
            f"action. {code('/effect remove')} lifts it."
        )

    def period(self) -> str:
        """Turns are counted as the recap counts them, so that those of the hidden are not."""
        state = self.view.visible
        if state.in_chase:
            return f"Round {state.current_turn.round}"
        cast = [*state.characters.values(), *state.departed.values()]
        played = sum(max(c.tally.turns for c in pack) for pack in selection.group_by_pack(cast))
        return f"Turn {played + 1}"

    def who_is_up(self) -> str:
        """Who is up, and with what."""
        return status.who_is_up(self.view)

    def whose_turn(self) -> str:
        """Who has taken the turn."""
        return turn_commands.whose_turn(self.view)

    def advice(self) -> list[str]:
        """Who should go."""
        return status.turn_advice(self.view)

    def board_notes(self) -> list[str]:
        """The gaps of a chase."""
        return chase.gaps(self.view)


class Sides(Order[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]):
    """Sides, as the engine's Order."""

    may_act = staticmethod(turn_commands.may_act)
    claim = staticmethod(turn_commands.take_turn)
    finish = staticmethod(turn_commands.finish)
    arriving = staticmethod(turn_commands.arriving)
    shares_turns = True
    describe = staticmethod(SidesWords)

    def likeliest(self, view: ReclaimersView) -> Sequence[Character]:
        """Who has taken the turn, or else who may."""
        if view.visible.up or not view.state.takes_turns:
            return view.visible.up
        return turn_commands.suggested(view)[0]
