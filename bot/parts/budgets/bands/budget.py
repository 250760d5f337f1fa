"""Bands, as the engine's Budget."""

from bot.encounter.protocols.budget import Budget
from bot.encounter.state import Place
from bot.games.reclaimers.commands import (
    ReclaimersCost,
)
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersEncounter,
)
from bot.parts.budgets.bands import calculator
from bot.parts.orders.sides import status
from bot.rules.band_ruleset import Reclaimers


class Bands(Budget[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]):
    """Bands, as the engine's Budget."""

    cost_type = ReclaimersCost
    claims_cost = staticmethod(calculator.claims_cost)
    cost = staticmethod(calculator.cost)
    totals = staticmethod(status.totals)
