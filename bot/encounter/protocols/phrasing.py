"""How routes and spots are typed in a space."""

from abc import ABC
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, Self

from bot.encounter.commands import Move
from bot.encounter.protocols.types import C, E, P, R
from bot.encounter.shortcuts import Suggestion
from bot.encounter.state import Thing
from bot.encounter.view import EncounterView


class Tactic(NamedTuple):
    """An intention toward one target, as a menu offers it."""

    key: str  # letters only, and the same for every target
    label: str
    to: str  # the route, as it would be typed

    @classmethod
    def of(cls, phrase: str, target: str) -> Self:
        """The one that is typed as a phrase and then the target's name."""
        return cls(phrase.replace(" ", ""), f"{phrase.capitalize()} {target}", f"{phrase} {target}")


class Phrasing(ABC, Generic[C, P, E, R]):
    """How routes and spots are typed in a space."""

    unit: str = "a distance"  # what a length is given in
    placing_phrases: tuple[str, ...] = ()  # what may stand before a name in `at`
    route_example: str = "Where to"
    placing_example: str = "Where"

    def reads_as_move(self, rules: R, text: str, /) -> bool:
        """Whether a name would be mistaken for a route."""
        return False

    def rules_fault(self, rules: R, /) -> str | None:
        """What is wrong with house rules that the ruleset's type could not see."""
        return None

    def is_fact(self, view: EncounterView[C, P, E, R], text: str, /) -> bool:
        """Whether a route's label may say this of the scene. It may end in the mover's name."""
        return view.names.whole(text) is not None

    def candidates(
        self, view: EncounterView[C, P, E, R], cast: Sequence[C], begun: Move, /
    ) -> Iterable[str | Thing]:
        """What one half-typed waypoint could become, the likeliest first. Some may be no route.

        A thing stands for its name.
        """
        return ()

    def tactics(
        self, view: EncounterView[C, P, E, R], cast: Sequence[C], target: C | P, /
    ) -> list[Tactic]:
        """The intentions that make sense toward a target, besides going to it or away from it."""
        return []

    def suggest_spots(self, view: EncounterView[C, P, E, R], typed: str, /) -> list[Suggestion]:
        """The spots with no name that a half-typed `at` could become."""
        return []

    def suggest_lengths(self, rules: R, typed: str, /) -> list[Suggestion]:
        """The game's usual distances."""
        return []

    def suggest_actions(self, rules: R, typed: str, /, *, with_move: bool) -> list[Suggestion]:
        """Actions that half-typed text could become: alone, or of those that go with a move."""
        return []
