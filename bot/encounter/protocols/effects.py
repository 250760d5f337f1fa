"""What a game's effects do."""

from abc import ABC
from typing import Generic

from bot.encounter.protocols.types import C, E, P, R
from bot.encounter.state import Effect


class Effects(ABC, Generic[C, P, E, R]):
    """What a game's effects do."""

    def freedoms(self, rules: R, character: C, /) -> tuple[float, ...]:
        """Measures of being able to move and act. Only its player or a Host may lower one."""
        return ()

    def effect_note(self, rules: R, effect: str, /) -> str:
        """A fact for an effect's suggestion."""
        return ""

    def describe_effects(self, rules: R, character: C, /) -> list[str]:
        """Each of a character's effects with its figures."""
        return [effect.name for effect in character.effects]

    def lasting_effects(self, rules: R, character: C, /) -> list[Effect]:
        """Those of a character's effects that are saved with it, unless they are timed."""
        return []
