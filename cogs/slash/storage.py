"""/storage, and its controls."""

from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.present.storage import StoragePress
from bot.referee import storage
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
        await self.runner.serve(
            interaction, partial(storage.pressed, press=press), "button storage"
        )
