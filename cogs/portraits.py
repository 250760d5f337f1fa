"""/portrait."""

import discord
from discord import app_commands

from bot.referee.files import picture_uploads
from cogs import autocomplete
from cogs.base import RunnerCog, upload


class Portraits(RunnerCog):
    """Faces on tokens."""

    @app_commands.command(description="Put a face on your character's token and card")
    @app_commands.describe(
        file="A PNG, JPEG or WebP; leave it out to remove the portrait",
        character="A character or a pack; by default your only one",
    )
    @app_commands.autocomplete(character=autocomplete.own_character)
    async def portrait(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        character: str | None = None,
    ) -> None:
        """/portrait."""
        face = upload(file) if file else None
        await self.runner.serve(
            interaction,
            lambda store, caller: picture_uploads.set_portrait(store, caller, face, character),
        )
