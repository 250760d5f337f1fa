"""The leeway, as /encounter set changes it."""

from dataclasses import replace

from bot.language.amounts import OFF, read_inches, show_inches
from bot.language.labels import unlabelled
from bot.language.text import fold
from bot.parts.budgets.points.commands import PointsConfigure
from bot.parts.budgets.points.state import PointsDraft, PointsEncounter
from bot.play import settings


def configure(draft: PointsDraft, command: PointsConfigure) -> None:
    """Change the leeway, and the settings that every game has."""
    own = draft.state.settings
    if command.leeway is not None:
        off = fold(command.leeway) in OFF
        own = replace(own, leeway=0.0 if off else read_inches(unlabelled(command.leeway)))
    settings.configure(draft, command, own)


def describe_settings(state: PointsEncounter) -> list[str]:
    """The leeway."""
    return [f"leeway {show_inches(state.settings.leeway)}"]
