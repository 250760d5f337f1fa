"""This game's settings."""

from dataclasses import replace

from bot.games.majesty.commands import MajestyConfigure
from bot.games.majesty.state import MajestyDraft, MajestyEncounter
from bot.language.amounts import OFF, read_inches, show_inches
from bot.language.labels import unlabelled
from bot.language.text import fold
from bot.play import settings


def configure(draft: MajestyDraft, command: MajestyConfigure) -> None:
    """Change the leeway, and the settings that every game has."""
    own = draft.state.settings
    if command.leeway is not None:
        off = fold(command.leeway) in OFF
        own = replace(own, leeway=0.0 if off else read_inches(unlabelled(command.leeway)))
    settings.configure(draft, command, own)


def describe_settings(state: MajestyEncounter) -> list[str]:
    """The leeway."""
    return [f"leeway {show_inches(state.settings.leeway)}"]
