"""The price of a move or an action. Every price that anybody sees is read from one of these."""

from abc import ABC, abstractmethod
from collections.abc import Hashable

from bot.encounter.state import Character, Encounter, Thing


class Quote(ABC):
    """A budget subclasses it, to keep its plan and to put its own figures into words."""

    target: Thing | None = None
    meaning: Hashable = None  # the same for two spellings of one route

    @property
    def figures(self) -> tuple[object, ...]:
        """What a control's stamp rests on."""
        return ()

    @abstractmethod
    def facts(self) -> list[str]:
        """The price as a suggestion gives it, such as `7"` and `4 AP`."""

    def brief(self) -> list[str]:
        """The price as a button gives it. Empty for a move that goes nowhere, or can't be made."""
        return self.facts()

    def sentence(self) -> str:
        """The price as the pad gives it."""
        return ", ".join(self.facts())

    def after(self) -> Encounter:
        """The state as the move would leave it, whether or not the budget covers it."""
        raise NotImplementedError

    def in_range(self) -> dict[str, list[Character]]:
        """The opponents who would then be in range, under the shortest range that reaches."""
        return {}

    def changes(self) -> list[str]:
        """What the move would gain or lose besides its price, each in a few plain words."""
        return []

    def safeguard(self) -> str:
        """Words to add to the route, if the move would lose something that they would keep."""
        return ""
