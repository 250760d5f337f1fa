"""What a game's effects do."""

from abc import ABC
from typing import Any, Generic

from typing_extensions import TypeVar

from bot.encounter.commands import AddEffect
from bot.encounter.protocols.types import C, E, P, R
from bot.encounter.state import Effect
from bot.encounter.view import EncounterView

F = TypeVar("F", bound=Effect, default=Any)  # the game's type of effect


class Effects(ABC, Generic[C, P, E, R, F]):
    """What a game's effects do."""

    def make(self, view: EncounterView[C, P, E, R], name: str, command: AddEffect, /) -> F:
        """The effect that /effect add describes, with the figures that its amount gives."""
        raise NotImplementedError

    def apply(
        self, view: EncounterView[C, P, E, R], character: C, effect: F, command: AddEffect, /
    ) -> tuple[C, str]:
        """A character with an effect on, and a sentence on what that means for it."""
        raise NotImplementedError

    def freedoms(self, rules: R, character: C, /) -> tuple[float, ...]:
        """Measures of being able to move and act. Only its player or a Host may lower one."""
        return ()

    def effect_note(self, rules: R, effect: str, /) -> str:
        """A fact for an effect's suggestion."""
        return ""

    def describe(self, rules: R, effect: F, /) -> str:
        """An effect with its figures."""
        return effect.name

    def in_area(self, rules: R, effect: F, /, *, namesake: bool) -> str:
        """What an effect does to those inside an area. A `namesake` needs no naming again."""
        return self.describe(rules, effect)

    def lasts(self, rules: R, effect: F, /) -> bool:
        """Whether an effect is saved with its bearer, unless it is timed."""
        return False
