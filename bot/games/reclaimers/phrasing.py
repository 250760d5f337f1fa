"""The actions that are suggested."""

from bot.encounter.shortcuts import Suggestion
from bot.games.reclaimers.commands import SHOVE
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersEncounter
from bot.language.text import fold
from bot.parts.budgets.bands.commands import CAUTIOUS_STEP
from bot.parts.graph.phrasing import GraphPhrasing
from bot.play.asking.completion import among
from bot.rules.band_ruleset import Reclaimers


class ReclaimersPhrasing(GraphPhrasing[ReclaimersCharacter, ReclaimersEncounter, Reclaimers]):
    """The graph's phrasing, with this game's actions."""

    def suggest_actions(
        self, rules: Reclaimers, typed: str, /, *, with_move: bool
    ) -> list[Suggestion]:
        """The usual actions and the Reactions, though any other words will do as well."""
        if with_move:
            return among((CAUTIOUS_STEP,), typed)
        words = rules.reactions
        reactions = (*words.avoid[:1], *words.cover[:1], *words.opportunity[:1])
        usual = ("Attack", "Shoot", SHOVE, "Help", "Hide", *reactions)
        return among((word for word in usual if fold(word).startswith(fold(typed))), "")
