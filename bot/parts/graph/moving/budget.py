"""What the graph asks of the budget that a game pairs with it."""

from abc import abstractmethod
from typing import cast

from typing_extensions import TypeVar

from bot.encounter.protocols.budget import Budget
from bot.encounter.protocols.game import game_of
from bot.encounter.state import Place
from bot.encounter.view import EncounterView
from bot.parts.graph.moving.trips import Walker
from bot.parts.graph.reading.route import BandRoute
from bot.parts.graph.state import GraphCharacter, GraphEncounter, GraphView
from bot.rules.band_ruleset import GraphRules

C = TypeVar("C", bound=GraphCharacter, default=GraphCharacter)
E = TypeVar("E", bound=GraphEncounter, default=GraphEncounter)
R = TypeVar("R", bound=GraphRules, default=GraphRules)


class GraphBudget(Budget[C, Place, E, R]):
    """A budget that prices trips."""

    @abstractmethod
    def walker(self, view: EncounterView[C, Place, E, R], /) -> Walker:
        """What follows routes through a view, as far and as high as its characters go."""

    @abstractmethod
    def price(self, view: EncounterView[C, Place, E, R], mover: C, route: BandRoute, /) -> str:
        """What a route costs, or why it can't be gone. Raises `Unmeasured`."""

    @abstractmethod
    def working(
        self, view: EncounterView[C, Place, E, R], mover: C, route: BandRoute, /
    ) -> list[str]:
        """The sum behind that price, if there is one."""


def budget_of(view: GraphView) -> GraphBudget:
    """The game's budget."""
    return cast("GraphBudget", game_of(view).budget)


def walker(view: GraphView) -> Walker:
    """The game's walker for a view."""
    return budget_of(view).walker(view)
