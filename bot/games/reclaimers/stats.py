"""A character's stats."""

from bot.encounter.stats import Stat
from bot.games.reclaimers.state import ReclaimersCharacter
from bot.parts.budgets.bands.effects import movement_distance
from bot.rules import bands
from bot.rules.band_ruleset import BANDS, Reclaimers

THREAT = Stat[Reclaimers](
    name="threat", title="Threat", default=lambda rules: rules.defaults.threat
)
WEAPON = Stat[Reclaimers](
    name="weapon",
    title="weapon range",
    default=lambda rules: rules.defaults.range,
    words=lambda rules: {bands.name_of(rules, band): band for band in BANDS},
)


def describe_stats(rules: Reclaimers, character: ReclaimersCharacter) -> dict[str, str]:
    """Each stat in words, by its name."""
    comfortable = bands.name_of(rules, movement_distance(rules, character))
    words = {"agility": f"Agility {character.agility} (Movement Distance {comfortable})"}
    if character.threat != rules.defaults.threat:
        words["threat"] = f"Threat {character.threat}"
    if character.weapon is not rules.defaults.range:
        words["weapon"] = f"weapon range {bands.name_of(rules, character.weapon)}"
    return words
