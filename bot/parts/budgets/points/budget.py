"""Points, as the engine's Budget."""

from bot.encounter.protocols.budget import Budget
from bot.encounter.scene import Reach
from bot.games.majesty.commands import (
    MajestyCost,
)
from bot.games.majesty.state import (
    Landmark,
    MajestyCharacter,
    MajestyEncounter,
    MajestyView,
)
from bot.parts.budgets.points import calculator, prices
from bot.parts.orders.war_scroll import status
from bot.rules.ruleset import Majesty


class Points(Budget[MajestyCharacter, Landmark, MajestyEncounter, Majesty]):
    """Points, as the engine's Budget."""

    cost_type = MajestyCost
    free = "at no cost in AP"
    cost = staticmethod(calculator.cost)
    totals = staticmethod(status.totals)

    def reach(self, view: MajestyView, character: MajestyCharacter) -> Reach | None:
        """How far its AP go."""
        going = prices.reach(view, character)
        return going and Reach(f"{going.ap} AP", going.most, going.outline)
