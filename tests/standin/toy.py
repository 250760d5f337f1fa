"""The smallest bot that uses every part of the stand-in, hosted just as Cubit is."""

import io
import sys

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.hosting.service import run
from bot.hosting.signals import StopRequest
from bot.hosting.sync import sync_commands
from bot.settings import load_settings

toy = app_commands.Group(name="toy", description="Try things.")


class Again(discord.ui.DynamicItem[discord.ui.Button], template="again"):
    def __init__(self):
        super().__init__(discord.ui.Button(label="Again", custom_id="again"))

    @classmethod
    async def from_custom_id(cls, *_):
        return cls()

    async def callback(self, interaction):
        await interaction.response.edit_message(content=f"pressed by {interaction.user.name}")


@toy.command(description="Say it back.")
async def echo(interaction: discord.Interaction, text: str, times: int = 1):
    view = discord.ui.View(timeout=None).add_item(Again())
    await interaction.response.send_message(text * times, view=view)


@echo.autocomplete("text")
async def suggest(_: discord.Interaction, typed: str):
    return [app_commands.Choice(name=f"{typed}!", value=typed)]


@toy.command(description="Say who is where.")
async def who(interaction: discord.Interaction, member: discord.Member):
    facts = (
        member.display_name,
        interaction.channel.type.name,
        interaction.permissions.manage_guild,
        interaction.app_permissions.pin_messages,
        interaction.guild.shard_id,
    )
    await interaction.response.send_message(" ".join(map(str, facts)), ephemeral=True)


@toy.command(description="Defer, then read a file.")
async def read(interaction: discord.Interaction, file: discord.Attachment):
    await interaction.response.defer(ephemeral=True)
    await interaction.followup.send((await file.read()).decode())
    await interaction.followup.send("more")


@toy.command(description="Post, edit and pin, and say how it went.")
async def post(interaction: discord.Interaction, nonce: str):
    await interaction.response.defer()
    outcome = "done"
    try:
        file = discord.File(io.BytesIO(b"picture"), "map.png")
        message = await interaction.channel.send("first", nonce=nonce, file=file)
        await message.edit(content="second")
        await message.pin()
    except discord.HTTPException as error:
        outcome = f"{error.status} {error.code}"
    except aiohttp.ClientError:
        outcome = "cut off"
    await interaction.edit_original_response(content=outcome)


class Toy(commands.AutoShardedBot):
    def __init__(self, settings, database):
        super().__init__(
            "!",
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
            guild_ready_timeout=0.05,
        )
        self.database = database

    async def setup_hook(self):
        self.tree.add_command(toy)
        self.add_dynamic_items(Again)
        await sync_commands(self.tree, self.database, always=False)

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skip the five seconds that Discord asks for between logins."""


if __name__ == "__main__":
    with StopRequest() as stop:
        settings = load_settings()
        sys.exit(run(settings, lambda database, _: Toy(settings, database), stop))
