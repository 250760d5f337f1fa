"""BandsEffects, as the engine's Effects."""

from bot.encounter.protocols.effects import Effects
from bot.encounter.state import Effect, Place
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersEncounter,
)
from bot.parts.budgets.bands import effects
from bot.rules.band_ruleset import Reclaimers


class BandsEffects(Effects[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]):
    """BandsEffects, as the engine's Effects."""

    freedoms = staticmethod(effects.freedoms)

    def describe_effects(self, rules: Reclaimers, character: ReclaimersCharacter) -> list[str]:
        """`Jetpack +1`, `Bike Far`."""
        return [effects.describe(rules, effect) for effect in character.effects]

    def lasting_effects(self, rules: Reclaimers, character: ReclaimersCharacter) -> list[Effect]:
        """Equipment lasts, and a condition doesn't."""
        return [effect for effect in character.effects if effects.lasts(rules, effect)]
