"""The floor: a bare discord.py bot whose command commits one row, as durably as Cubit does."""

import asyncio
import os

import aiosqlite
import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

_CHOICES = [app_commands.Choice(name=f"Choice {n}", value=f"choice {n}") for n in range(25)]
_SETUP = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    CREATE TABLE IF NOT EXISTS moves (id INTEGER PRIMARY KEY, channel INTEGER, way TEXT);
"""


async def main() -> None:
    """Serve /move on the stand-in that the environment names."""
    Route.BASE = os.environ["CUBIT_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["CUBIT_GATEWAY_URL"])
    client = discord.Client(
        intents=discord.Intents(guilds=True),
        allowed_mentions=discord.AllowedMentions.none(),
        max_messages=None,
    )
    tree = app_commands.CommandTree(client)

    @tree.command(description="Commit a row and reply")
    async def move(interaction: discord.Interaction, to: str) -> None:
        row = (interaction.channel_id, to)
        await database.execute("INSERT INTO moves (channel, way) VALUES (?, ?)", row)
        await database.commit()
        await interaction.response.send_message(f"Moved to {to}.")

    @move.autocomplete("to")
    async def suggest(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return _CHOICES

    async with aiosqlite.connect("floor.db") as database, client:
        await database.executescript(_SETUP)
        await client.login(os.environ["DISCORD_TOKEN"])
        await tree.sync()
        await client.connect()


if __name__ == "__main__":
    asyncio.run(main())
