"""Commands that discord.py turns down before they reach a cog, or that fail inside one."""

import logging
from contextlib import suppress

import discord
from discord import app_commands

from bot.announcer.sender import FAULTS
from bot.language.refusal import Refusal
from cogs.runner import InteractionRunner

log = logging.getLogger(__name__)

_OUTDATED = (
    app_commands.CommandNotFound,
    app_commands.CommandSignatureMismatch,
    app_commands.TransformerError,
)


class Errors:
    """The command tree's error handler."""

    def __init__(self, runner: InteractionRunner) -> None:
        self._runner = runner

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer all the same."""
        fault = _cause(error)
        if interaction.type is discord.InteractionType.autocomplete:
            with suppress(*FAULTS):
                await interaction.response.autocomplete([])
        else:
            await self._runner.refuse(interaction, fault)


def _cause(error: app_commands.AppCommandError) -> Exception:
    if isinstance(error, app_commands.CommandInvokeError):
        return error.original
    if isinstance(error, app_commands.TransformerError) and isinstance(error.value, discord.User):
        return Refusal("That person isn't in this server, so nothing changed. Pick a member.")
    if isinstance(error, _OUTDATED):
        log.warning("Discord sent a command in a form that this Cubit lacks: %s", type(error))
        return Refusal(
            "I don't have that command in that form, so nothing changed. "
            "Reload Discord to get my current commands, and try again."
        )
    return error
