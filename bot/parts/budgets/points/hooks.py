"""What a game's own rules add to the price of a move."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, cast

from typing_extensions import TypeVar

from bot.encounter.protocols.game import game_of
from bot.encounter.view import EncounterView
from bot.parts.budgets.points.state import PointsCharacter, PointsEncounter, PointsView
from bot.parts.field.state import FieldThing, Landmark
from bot.parts.field.tethers import Tether
from bot.rules.inches import Point
from bot.rules.ruleset import PointsRules
from bot.rules.terrain import Zone

C = TypeVar("C", bound=PointsCharacter, default=PointsCharacter)
E = TypeVar("E", bound=PointsEncounter, default=PointsEncounter)
R = TypeVar("R", bound=PointsRules, default=PointsRules)


@dataclass(frozen=True, slots=True)
class Barrier:
    """What stops Strikes, so that a move to make one goes on across it."""

    parts: Callable[[Mapping[int, Point], Point, Point], bool]  # two points, once some have moved
    note: str  # why the move is longer


@dataclass(frozen=True, slots=True)
class Changes:
    """What some moves would gain or lose in the game's zones."""

    words: tuple[str, ...] = ()
    safeguard: str = ""  # the end of a route that would prevent a loss


class Hooks(Generic[C, E, R]):
    """A game overrides these in its subclass of the budget. As they stand, they add nothing."""

    def zones(self, rules: R, state: E, /) -> Callable[[C], list[Zone]]:
        """What changes each mover's steps by where they start, besides areas."""
        return lambda _: []

    def bears_zone(self, character: C, /) -> bool:
        """Whether one of those zones may go along with a character."""
        return False

    def changes(
        self, view: EncounterView[C, Landmark, E, R], ends: Mapping[int, Point], /
    ) -> Changes:
        """What it would come to, in the zones that are borne, if some stood elsewhere."""
        return Changes()

    def tether(
        self, view: EncounterView[C, Landmark, E, R], going: Sequence[C], words: str, /
    ) -> Tether | None:
        """What the folded words after `but stay` mean, if they name one of those zones."""
        return None

    def barrier(self, state: E, /) -> Barrier | None:
        """What stops Strikes, if the field has any such thing."""
        return None

    def aim_notes(
        self,
        view: EncounterView[C, Landmark, E, R],
        actor: C,
        target: FieldThing,
        /,
        *,
        strike: bool,
    ) -> list[str]:
        """What bears on an action that has a target, from where it was made."""
        return []


def hooks_of(view: PointsView) -> Hooks:
    """Those of the game that is being played."""
    return cast("Hooks", game_of(view).budget)
