"""A way across the field with its price, as far as packs and free spots need to know it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self, TypeVar

from bot.parts.field.legs import InchRoute
from bot.parts.field.state import FieldCharacter, FieldThing
from bot.rules.inches import Point


@dataclass(slots=True, kw_only=True)
class Way(ABC):
    """One character's part in a move. A budget subclasses it, to say what it costs."""

    mover: FieldCharacter
    route: InchRoute
    path: tuple[Point, ...]
    length: float = 0.0
    price: object  # equal for two ways that use up the same
    target: FieldThing | None = None
    short: bool = False  # it stops before the route's end
    free: bool = False  # no budget limits it
    gap: float | None = None  # how near its target it must come, if nearer than the route says

    @property
    @abstractmethod
    def cost(self) -> int:
        """The price as one figure."""

    @abstractmethod
    def paid_for(self) -> tuple[float, float]:
        """The longest way that would cost less, and the longest that would cost no more."""

    @abstractmethod
    def redirected(self, end: Point) -> Self:
        """The move and its price if its last leg led to another spot. Unchanged if it can't."""

    @abstractmethod
    def turned(self, end: Point) -> Self:
        """The move and its price if its last leg, at the same length, led to another spot."""

    @abstractmethod
    def can_act_from(self, at: Point) -> bool:
        """Whether any action that ends the move could be made from a spot that is in range."""


W = TypeVar("W", bound=Way)
