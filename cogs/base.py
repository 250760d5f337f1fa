"""What the cogs share."""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

import discord
from discord.ext import commands

from bot.encounter.commands import Command
from bot.referee import play
from bot.referee.callers import Answer, Caller
from bot.referee.encounter_store import EncounterStore
from cogs.runner import InteractionRunner

P = ParamSpec("P")


class RunnerCog(commands.Cog):
    """A cog that hands everything to the runner."""

    def __init__(self, runner: InteractionRunner) -> None:
        self.runner = runner

    async def serve(
        self,
        interaction: discord.Interaction,
        work: Callable[Concatenate[EncounterStore, Caller, P], Awaitable[Answer]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Serve a function of the referee's, with these arguments after the store and caller."""
        await self.runner.serve(
            interaction, lambda store, caller: work(store, caller, *args, **kwargs)
        )

    async def play(self, interaction: discord.Interaction, command: Command) -> None:
        """Serve a command that changes the encounter."""
        await self.serve(interaction, play.play, command)
