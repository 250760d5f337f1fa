"""The floor for a turn: each tap commits a row and is answered, and the last one gets a map."""

import asyncio
import io

import aiosqlite
import discord

from benchmarks.bare import new_tree, serve
from benchmarks.circles import circles

_NAMES = [f"Name {n}" for n in range(10, 30)]
_SETUP = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    CREATE TABLE taps (id INTEGER PRIMARY KEY, channel INTEGER, button TEXT);
"""


def _buttons(width: int, height: int) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    view.add_item(discord.ui.Button(label="Tap", custom_id="tap"))
    view.add_item(discord.ui.Button(label="End turn", custom_id=f"{width}x{height}"))
    view.stop()  # so that discord.py doesn't keep it
    return view


async def main() -> None:
    """Serve /card, and the taps on it."""
    tree = new_tree()

    @tree.command(description="Post the buttons, for a map of this size")
    async def card(interaction: discord.Interaction, width: int, height: int) -> None:
        await interaction.response.send_message("Your turn.", view=_buttons(width, height))

    @tree.client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        button = str((interaction.data or {}).get("custom_id", ""))
        if not button:
            return
        row = (interaction.channel_id, button)
        await database.execute("INSERT INTO taps (channel, button) VALUES (?, ?)", row)
        await database.commit()
        if button == "tap":
            await interaction.response.edit_message(content="Tapped.")
            return
        width, height = map(int, button.split("x"))
        picture = discord.File(io.BytesIO(circles((width, height), _NAMES)), "map.png")
        await interaction.response.send_message("The next turn.", file=picture)

    async with aiosqlite.connect("floor.db") as database:
        await database.executescript(_SETUP)
        await serve(tree)


if __name__ == "__main__":
    asyncio.run(main())
