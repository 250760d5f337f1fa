"""/storage, and its controls."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.present.storage import StoragePress
from bot.referee import storage
from bot.referee.callers import Answer, Caller
from bot.referee.encounter_store import EncounterStore
from cogs.base import RunnerCog


class Storage(RunnerCog):
    """A server's quotas, for whoever manages it."""

    @app_commands.command(
        name="storage",
        description="Manage Server: see who holds this server's storage, and free it",
    )
    async def show(self, interaction: discord.Interaction) -> None:
        await self.runner.serve(interaction, storage.show)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Serve its menu and its buttons."""
        if interaction.type is not discord.InteractionType.component:
            return
        data: dict[str, Any] = dict(interaction.data or {})
        if (press := StoragePress.read((data.get("values") or [data["custom_id"]])[0])) is None:
            return
        boards: dict[int, int] = {}

        async def work(store: EncounterStore, caller: Caller) -> Answer:
            answer = await storage.pressed(store, caller, press)
            if isinstance(answer, storage.Freed):
                boards.update(answer.boards)
            return answer

        await self.runner.serve(interaction, work, "button storage")
        for channel, message in boards.items():
            await self.runner.announcer.boards.take_down(channel, message)
