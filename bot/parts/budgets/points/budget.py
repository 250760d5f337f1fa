"""Points, as the engine's Budget."""

from bot.encounter.protocols.budget import Budget
from bot.games.majesty.commands import (
    MajestyCost,
)
from bot.games.majesty.state import (
    Landmark,
    MajestyCharacter,
    MajestyEncounter,
)
from bot.parts.budgets.points import calculator
from bot.parts.orders.war_scroll import status
from bot.rules.ruleset import Majesty


class Points(Budget[MajestyCharacter, Landmark, MajestyEncounter, Majesty]):
    """Points, as the engine's Budget."""

    cost_type = MajestyCost
    cost = staticmethod(calculator.cost)
    totals = staticmethod(status.totals)
