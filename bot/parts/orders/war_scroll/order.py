"""WarScroll, as the engine's Order."""

from bot.encounter.protocols.order import Order, TurnWords
from bot.games.majesty.state import (
    Landmark,
    MajestyCharacter,
    MajestyEncounter,
)
from bot.parts.field import board
from bot.parts.orders.war_scroll import advance, status, turn_commands
from bot.rules.ruleset import Majesty


class ScrollWords(TurnWords[MajestyCharacter, Landmark, MajestyEncounter, Majesty]):
    """Where play stands on the War Scroll."""

    def who_is_up(self) -> str:
        """Who is up, and with what."""
        return status.who_is_up(self.view)

    def round_heading(self) -> list[str]:
        """The War Scroll."""
        return status.cycle_heading(self.view)

    def standing_ready(self) -> list[str]:
        """Who holds AP."""
        return status.standing_ready(self.view)

    def board_notes(self) -> list[str]:
        """The War Scroll, and who stands ready."""
        return board.notes(self.view)

    def moment(self) -> str:
        """The Cycle and the Segment."""
        return advance.position_name(self.view.state.current_turn)

    def period(self) -> str:
        """The Cycle."""
        return f"Cycle {cycle}" if (cycle := self.view.state.current_turn.cycle) else "Surprise"

    def progress(self) -> str:
        """The Cycle reached."""
        return status.progress(self.view.state)


class WarScroll(Order[MajestyCharacter, Landmark, MajestyEncounter, Majesty]):
    """WarScroll, as the engine's Order."""

    may_act = staticmethod(turn_commands.may_act)
    finish = staticmethod(turn_commands.skip)
    arriving = staticmethod(advance.arriving)
    describe = staticmethod(ScrollWords)
