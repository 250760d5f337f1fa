"""The stat that gives Movement Distance."""

from bot.encounter.stats import Stat
from bot.rules import bands
from bot.rules.band_ruleset import BANDS, BandRules

AGILITY = Stat[BandRules](
    name="agility",
    title="Agility",
    default=lambda rules: rules.defaults.agility,
    choices=lambda rules: rules.agility,
    aliases=lambda rules: {
        bands.name_of(rules, band): min(
            agility for agility, b in rules.agility.items() if b is band
        )
        for band in BANDS
        if band in rules.agility.values()
    },
)
