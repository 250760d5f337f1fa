"""PointsEffects, as the engine's Effects."""

from bot.encounter.protocols.effects import Effects
from bot.encounter.state import Effect
from bot.games.majesty import songs
from bot.games.majesty.state import (
    Landmark,
    MajestyCharacter,
    MajestyEncounter,
)
from bot.parts.budgets.points import effects
from bot.rules.ruleset import Majesty


class PointsEffects(Effects[MajestyCharacter, Landmark, MajestyEncounter, Majesty]):
    """PointsEffects, as the engine's Effects."""

    freedoms = staticmethod(effects.freedoms)

    def effect_note(self, rules: Majesty, effect: str) -> str:
        """Put on by hand, a Song has no singer."""
        return "by hand; /sing gives it a Range" if effect in songs.listed_songs(rules) else ""

    def describe_effects(self, rules: Majesty, character: MajestyCharacter) -> list[str]:
        """`Horse x1.5`, `Falter 3`."""
        return [effects.describe(effect) for effect in character.effects]

    def lasting_effects(self, rules: Majesty, character: MajestyCharacter) -> list[Effect]:
        """A Horse lasts, and a Song doesn't."""
        return [effect for effect in character.effects if effects.lasts(rules, effect)]
