"""A discord.py client that is set up like the floor's, for the other floors."""

import os

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route


def new_tree() -> app_commands.CommandTree[discord.Client]:
    """An empty tree, whose client talks to the stand-in that the environment names."""
    Route.BASE = os.environ["CUBIT_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["CUBIT_GATEWAY_URL"])
    client = discord.Client(
        intents=discord.Intents(guilds=True),
        allowed_mentions=discord.AllowedMentions.none(),
        max_messages=None,
    )
    return app_commands.CommandTree(client)


async def serve(tree: app_commands.CommandTree[discord.Client]) -> None:
    """Answer interactions until the process is ended."""
    async with tree.client as client:
        await client.login(os.environ["DISCORD_TOKEN"])
        await tree.sync()
        await client.connect()
