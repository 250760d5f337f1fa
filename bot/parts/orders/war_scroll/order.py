"""The War Scroll as an order of turns."""

from bot.encounter.protocols.order import Order
from bot.parts.field.state import Landmark
from bot.parts.orders.war_scroll import advance, status, turn_commands
from bot.parts.orders.war_scroll.state import ScrollCharacter, ScrollEncounter
from bot.rules.ruleset import ScrollRules


class WarScroll(Order[ScrollCharacter, Landmark, ScrollEncounter, ScrollRules]):
    """Turns by Cycle, Segment and Swiftness, each of which deals its AP."""

    turn_name = "Turn"
    may_act = staticmethod(turn_commands.may_act)
    finish = staticmethod(turn_commands.finish)
    slip = staticmethod(turn_commands.slip)
    give = staticmethod(turn_commands.hand_over)
    settle = staticmethod(turn_commands.settle)
    arriving = staticmethod(advance.arriving)
    next_allowance = staticmethod(advance.next_allowance)
    rounds_on = staticmethod(advance.cycles_on)
    describe = staticmethod(status.ScrollWords)
