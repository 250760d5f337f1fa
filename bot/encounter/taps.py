"""From a pressed button to the command behind it."""

from bot.encounter import selection
from bot.encounter.commands import Away, Command, EndTurn, Tap
from bot.encounter.shortcuts import WHOLE_PACK
from bot.encounter.state import Character, Thing
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal
from bot.language.text import code

TURN_IS_OVER = "That turn is over, so nothing changed. Use the newest buttons."
STALE = (
    "That button is stale: things have changed since it was offered. "
    f"Use the newest buttons, or {code('/move')}."
)


def subjects(view: EncounterView, tap: Tap) -> tuple[list[Character], Thing | None]:
    """Whom a priced button moves, and its target, as far as they are still here."""
    one = view.visible.characters.get(tap.character)
    cast = [one] if one else []
    if one and tap.verb.endswith(WHOLE_PACK):
        cast = selection.packmates(view, one)
    return cast, view.visible.thing(tap.target)


def command_behind(view: EncounterView, tap: Tap) -> Command:
    """The command behind a button, provided that its price still holds."""
    state, game = view.state, view.game
    if tap.verb == "back":
        return Away(duration="back")
    if tap.verb == "end":
        one = view.visible.characters.get(tap.character)
        if tap.stamp != game.turn_stamp(state, one):
            raise Refusal(TURN_IS_OVER)
        return EndTurn(character=(one.id,) if one else None)
    cast, target = subjects(view, tap)
    holds = cast and tap.stamp == game.stamp(view, cast, target)
    verb = tap.verb.removesuffix(WHOLE_PACK)
    if holds and (command := game.command_for(view, verb, cast, target)):
        return command
    over = state.pressured and not any(game.may_act(view, character) for character in cast)
    raise Refusal(TURN_IS_OVER if over else STALE)
