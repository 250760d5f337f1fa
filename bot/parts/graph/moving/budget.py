"""What the graph asks of the budget that a game pairs with it."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import cast

from typing_extensions import TypeVar

from bot.encounter.protocols.budget import Budget
from bot.encounter.protocols.game import game_of
from bot.encounter.protocols.quote import Quote
from bot.encounter.state import Place
from bot.encounter.view import EncounterView
from bot.parts.graph.moving.trips import Trip, Walker
from bot.parts.graph.reading.route import BandRoute
from bot.parts.graph.state import GraphCharacter, GraphEncounter, GraphView
from bot.rules.band_ruleset import GraphRules

C = TypeVar("C", bound=GraphCharacter, default=GraphCharacter)
E = TypeVar("E", bound=GraphEncounter, default=GraphEncounter)
R = TypeVar("R", bound=GraphRules, default=GraphRules)


class TripQuote(Quote):
    """The price of a trip through the scene."""

    trip: Trip

    @property
    @abstractmethod
    def length(self) -> str:
        """`Short`, `at most Far`."""

    @property
    @abstractmethod
    def price(self) -> str:
        """What it costs, or why it can't be made."""


class GraphBudget(Budget[C, Place, E, R]):
    """A budget that prices trips."""

    @abstractmethod
    def walker(self, view: EncounterView[C, Place, E, R], /) -> Walker:
        """What follows routes through a view, as far and as high as its characters go."""

    @abstractmethod
    def quote_route(
        self, view: EncounterView[C, Place, E, R], cast: Sequence[C], route: BandRoute, /
    ) -> TripQuote:
        """The price of a route that has been read. Raises `Unmeasured`."""


def _budget(view: GraphView) -> GraphBudget:
    return cast("GraphBudget", game_of(view).budget)


def walker(view: GraphView) -> Walker:
    """The game's walker for a view."""
    return _budget(view).walker(view)


def quote_route(view: GraphView, movers: Sequence[GraphCharacter], route: BandRoute) -> TripQuote:
    """The game's price for a route. Raises `Unmeasured`."""
    return _budget(view).quote_route(view, movers, route)
