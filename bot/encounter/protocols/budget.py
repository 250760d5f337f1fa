"""What moving costs."""

from abc import ABC
from typing import Generic

from bot.encounter.commands import AskCost
from bot.encounter.protocols.types import C, E, P, R
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal
from bot.language.text import code


class Budget(ABC, Generic[C, P, E, R]):
    """What moving costs."""

    cost_type: type[AskCost] = AskCost

    def claims_cost(self, rules: R, question: AskCost, /) -> bool:
        """Whether a /cost that names no game can only be meant for this one."""
        return False

    def cost(self, view: EncounterView[C, P, E, R], question: AskCost, /) -> list[str]:
        """/cost."""
        raise Refusal(f"{view.rules.title} has no calculator. Try {code('/distance')}.")

    def totals(self, view: EncounterView[C, P, E, R], cast: list[C], /) -> list[str]:
        """For the recap, how far a character or a pack moved, and at what cost."""
        return []
