"""/cost."""

import re

from bot.encounter.commands import AskCost, extended
from bot.language.amounts import METRIC, NUMBER
from bot.language.text import bold, clean, fold
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.agility import AGILITY
from bot.parts.budgets.bands.commands import BandsCost
from bot.parts.budgets.bands.state import BandsCharacter, BandsView
from bot.parts.graph.legs import BandLanguage
from bot.parts.graph.ranges import Ranges
from bot.play.asking.questions import plain_price
from bot.rules import bands
from bot.rules.band_ruleset import Band, BandRules


def claims_cost(rules: BandRules, question: AskCost) -> bool:
    """A band, metres, or an Agility and nothing of another game's."""
    typed = fold(clean(question.distance))
    return (
        BandLanguage(rules, 1).band(typed) is not None
        or re.fullmatch(rf"{NUMBER} ?(?:{METRIC})", typed) is not None
        or question.options.keys() == {"agility"}
    )


def cost(view: BandsView, question: AskCost) -> list[str]:
    """/cost: a band or metres, for an Agility."""
    rules, agility = view.rules, extended(BandsCost, question).agility
    band = bands.band_of(rules, view.derived(Ranges).language.read_length(question.distance))
    chosen = rules.defaults.agility if agility is None else int(AGILITY.checked(rules, agility))
    band_name, comfortable = bands.name_of(rules, band), rules.agility[chosen]
    if band is Band.IMPOSSIBLE:
        return [f"{bold(band_name)}: nobody can arrive. Go part of the way, to a nearer milestone."]
    penalty = effects.show_penalty(bands.movement_penalty(rules, band, comfortable))
    assumed = ", assumed" if agility is None else ""
    usual = bands.name_of(rules, comfortable)

    def causes(own: BandsCharacter) -> list[str]:
        movement = effects.movement_of(rules, own)
        return [f"Movement Distance ({movement})"] if assumed and movement != usual else []

    return [
        f"{bold(band_name)} under pressure: {bold(penalty)}.",
        f"Agility {chosen}{assumed}: Movement Distance is {usual}.",
        *plain_price(view, causes),
    ]
