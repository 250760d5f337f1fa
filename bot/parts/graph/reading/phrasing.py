"""GraphPhrasing, as the engine's Phrasing."""

from bot.encounter.protocols.phrasing import Phrasing
from bot.encounter.state import Place
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersEncounter,
)
from bot.parts.budgets.bands import move_suggestions
from bot.parts.graph.reading import legs
from bot.rules.band_ruleset import Reclaimers


class GraphPhrasing(Phrasing[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]):
    """GraphPhrasing, as the engine's Phrasing."""

    reads_as_move = staticmethod(legs.reads_as_move)
    rules_fault = staticmethod(legs.band_name_fault)
    unit = "a band"
    placing_phrases = ("from",)
    suggest_moves = staticmethod(move_suggestions.suggest)
    suggest_actions = staticmethod(move_suggestions.suggest_actions)
    suggest_move_actions = staticmethod(move_suggestions.suggest_move_actions)
    suggest_lengths = staticmethod(move_suggestions.suggest_lengths)
    route_example = "A name, far, or short to Door"
    placing_example = "A name, or short from Gate"
