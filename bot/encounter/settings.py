"""/encounter set."""

from dataclasses import replace

from bot.encounter.commands import Configure
from bot.encounter.draft import Draft
from bot.encounter.state import EncounterSettings
from bot.encounter.view import EncounterView
from bot.language import amounts
from bot.language.amounts import OFF, show_duration
from bot.language.refusal import Refusal
from bot.language.text import code, fold


def describe_settings(view: EncounterView) -> str:
    """The settings in a line."""
    parts, settings = view.game.describe_settings(view.state), view.state.settings
    for what, seconds in (("remind", settings.remind), ("skip", settings.skip)):
        parts.append(f"{what} after {show_duration(seconds)}" if seconds else f"{what} off")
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
    draft.state = replace(draft.state, settings=new)
    draft.tell(f"Settings: {describe_settings(draft)}.")
