"""Where play stands, in words: who is up and with what. The summary and the board share it."""

from bot.encounter.protocols.game import game_of
from bot.encounter.state import Character
from bot.encounter.view import EncounterView
from bot.language.text import bold, code

HOST_IS_UP = "The Host is up."
MOST_NAMED = 6


def effects_of(view: EncounterView, character: Character) -> list[str]:
    """A character's effects, each with the turns that it has left."""
    describe = game_of(view).effects.describe
    return [
        describe(view.rules, effect) + (f" ({effect.turns} left)" if effect.turns else "")
        for effect in character.effects
    ]


def who_is_up(view: EncounterView) -> str:
    """One sentence, as the person asking may know it."""
    if not view.state.pressured:
        return f"Calm: moving is free until the Host taps {bold('Begin')} ({code('/turn begin')})."
    return view.derived(_who_is_up)


def _who_is_up(view: EncounterView) -> str:
    return game_of(view).order.describe(view).who_is_up()
