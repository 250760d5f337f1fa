"""/encounter set."""

from dataclasses import replace

from bot.encounter.commands import Configure
from bot.encounter.draft import Draft
from bot.encounter.protocols.game import game_of
from bot.encounter.state import EncounterSettings
from bot.encounter.view import EncounterView
from bot.language import amounts
from bot.language.amounts import OFF, show_duration
from bot.language.refusal import Refusal
from bot.language.text import code, fold

_SECRET_TURNS = {
    "wait": "Play now waits for a hidden character's turn, with “The Host is up”.",
    "pass": "A hidden character's turn now passes unseen, and you are told.",
}


def describe_settings(view: EncounterView) -> str:
    """The settings in a line."""
    parts, settings = game_of(view).describe_settings(view.state), view.state.settings
    for what, seconds in (("remind", settings.remind), ("skip", settings.skip)):
        parts.append(f"{what} after {show_duration(seconds)}" if seconds else f"{what} off")
    if view.context.host:
        parts.append(f"hidden turns {settings.secret_turns}")
    return ", ".join(parts)


def _duration(text: str) -> float | None:
    return None if fold(text) in OFF else amounts.read_duration(text)


def configure(draft: Draft, command: Configure, own: EncounterSettings | None = None) -> None:
    """Change the settings. `own` has the changes that the game has made to its part of them."""
    new = own or draft.state.settings
    if command == type(command)():
        raise Refusal(f"Name a setting to change. They are now: {describe_settings(draft)}.")
    if command.remind is not None:
        new = replace(new, remind=_duration(command.remind))
    if command.skip is not None:
        new = replace(new, skip=_duration(command.skip))
    if new.remind and new.skip and new.skip <= new.remind:
        raise Refusal(
            f"A skip after {show_duration(new.skip)} would come before the reminder at "
            f"{show_duration(new.remind)}. Make {code('skip')} the longer."
        )
    draft.state = replace(
        draft.state, settings=replace(new, secret_turns=command.secret_turns or new.secret_turns)
    )
    if replace(command, secret_turns=None) != type(command)():
        draft.tell(f"Settings: {describe_settings(draft.for_everyone())}.")
    if command.secret_turns:  # the table would guess why
        draft.tell(_SECRET_TURNS[command.secret_turns], secret=True)
        draft.keeps_options_private = True
