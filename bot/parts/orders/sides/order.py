"""Sides, as the engine's Order."""

from bot.encounter.protocols.order import Order
from bot.encounter.state import Place
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersEncounter,
)
from bot.parts.orders.sides import chase, status, turn_commands
from bot.rules.band_ruleset import Reclaimers


class Sides(Order[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]):
    """Sides, as the engine's Order."""

    may_act = staticmethod(turn_commands.may_act)
    skip_turn = staticmethod(turn_commands.skip)
    arriving = staticmethod(turn_commands.arriving)
    shares_turns = True
    who_is_up = staticmethod(status.who_is_up)
    turn_advice = staticmethod(status.turn_advice)
    board_notes = staticmethod(chase.gaps)
