"""The floor on PostgreSQL: a command commits one row through asyncpg, and replies."""

import asyncio
import os

import asyncpg
import discord

from benchmarks.bare import new_tree, serve

_SETUP = """
    SET synchronous_commit = on;
    CREATE TABLE moves (id BIGSERIAL PRIMARY KEY, channel BIGINT, way TEXT);
"""


async def main() -> None:
    """Serve /move, one at a time: a pool would add a round trip to each."""
    tree = new_tree()
    database = await asyncpg.connect(os.environ["CUBIT_DATABASE_URL"])
    await database.execute(_SETUP)

    @tree.command(description="Commit a row and reply")
    async def move(interaction: discord.Interaction, to: str) -> None:
        row = (interaction.channel_id, to)
        await database.execute("INSERT INTO moves (channel, way) VALUES ($1, $2)", *row)
        await interaction.response.send_message(f"Moved to {to}.")

    await serve(tree)


if __name__ == "__main__":
    asyncio.run(main())
