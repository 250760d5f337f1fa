"""WarScroll, as the engine's Order."""

from bot.encounter.protocols.order import Order
from bot.games.majesty.state import (
    Landmark,
    MajestyCharacter,
    MajestyEncounter,
)
from bot.parts.field import board
from bot.parts.orders.war_scroll import advance, status, turn_commands
from bot.rules.ruleset import Majesty


class WarScroll(Order[MajestyCharacter, Landmark, MajestyEncounter, Majesty]):
    """WarScroll, as the engine's Order."""

    may_act = staticmethod(turn_commands.may_act)
    skip_turn = staticmethod(turn_commands.skip)
    arriving = staticmethod(advance.arriving)
    who_is_up = staticmethod(status.who_is_up)
    round_heading = staticmethod(status.cycle_heading)
    standing_ready = staticmethod(status.standing_ready)
    progress = staticmethod(status.progress)
    board_notes = staticmethod(board.notes)
