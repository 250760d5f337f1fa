"""FieldPhrasing, as the engine's Phrasing."""

from bot.encounter.protocols.phrasing import Phrasing
from bot.games.majesty.state import (
    Landmark,
    MajestyCharacter,
    MajestyEncounter,
)
from bot.parts.budgets.points import move_suggestions
from bot.parts.field.reading import legs
from bot.rules.ruleset import Majesty


class FieldPhrasing(Phrasing[MajestyCharacter, Landmark, MajestyEncounter, Majesty]):
    """FieldPhrasing, as the engine's Phrasing."""

    reads_as_move = staticmethod(legs.reads_as_move)
    unit = "inches"
    placing_phrases = ("of", "above", "below", "next to")
    suggest_moves = staticmethod(move_suggestions.suggest)
    suggest_actions = staticmethod(move_suggestions.suggest_actions)
    suggest_lengths = staticmethod(move_suggestions.suggest_lengths)
    route_example = "A name, 3 north 2 up, or 4 away from Imp"
    placing_example = "A name, next to Kandor, or 5 west of Altar"
