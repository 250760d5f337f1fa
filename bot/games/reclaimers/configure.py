"""This game's settings."""

from dataclasses import replace

from bot.games.reclaimers.commands import ReclaimersConfigure
from bot.games.reclaimers.state import ReclaimersDraft, ReclaimersEncounter
from bot.language.amounts import read_factor
from bot.parts.orders.sides import settings


def configure(draft: ReclaimersDraft, command: ReclaimersConfigure) -> None:
    """Change the scale and the order of play, and the settings that every game has."""
    own = draft.state.settings
    if command.scale is not None:
        own = replace(own, scale=read_factor(command.scale, "scale"))
    settings.configure(draft, command, own)


def describe_settings(state: ReclaimersEncounter) -> list[str]:
    """The scale, the order, who acts twice, and any quarry."""
    return [f"scale {state.settings.scale:g}", *settings.describe_settings(state)]
