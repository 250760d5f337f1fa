"""/turn."""

import discord
from discord import app_commands

from bot.encounter import commands as c
from bot.rules.common import Side
from cogs import autocomplete
from cogs.base import RunnerCog, given


class Turns(RunnerCog):
    """Beginning, ending, pausing and handing on turns."""

    turn = app_commands.Group(name="turn", description="Begin, end, pause and hand on turns")

    @turn.command(description="End your turn")
    @app_commands.describe(
        carry="Majesty only: carry this many AP over to your next Turn",
        ready="Majesty only: hold the AP that are left, to spend out of turn",
        note="What you stand ready for, or a last word",
        character="Whose turn; needed only in a chase, when you run several",
    )
    @app_commands.autocomplete(character=autocomplete.own_character)
    async def end(
        self,
        interaction: discord.Interaction,
        carry: int | None = None,
        ready: bool | None = None,
        note: str | None = None,
        character: str | None = None,
    ) -> None:
        """/turn end."""
        await self.runner.play(
            interaction,
            c.EndTurn(note=note, character=character, options=given(carry=carry, ready=ready)),
        )

    @turn.command(description="Host: start the turns, or go on from a pause")
    @app_commands.describe(
        first="Reclaimers only: who struck first; otherwise the party opens",
        surprise="Majesty only: the side that gets a Turn before Cycle 1",
        fresh="After a pause, start a new fight instead of going on",
    )
    @app_commands.autocomplete(first=autocomplete.character)
    async def begin(
        self,
        interaction: discord.Interaction,
        first: str | None = None,
        surprise: Side | None = None,
        fresh: bool = False,
    ) -> None:
        """/turn begin."""
        await self.runner.play(
            interaction, c.Begin(fresh=fresh, options=given(first=first, surprise=surprise))
        )

    @turn.command(description="Host: back to calm, where moving is free")
    async def pause(self, interaction: discord.Interaction) -> None:
        """/turn pause."""
        await self.runner.play(interaction, c.Pause())

    @turn.command(description="Host: hand the turn to a character or a pack")
    @app_commands.describe(character="Who is up now")
    @app_commands.autocomplete(character=autocomplete.character)
    async def give(self, interaction: discord.Interaction, character: str) -> None:
        """/turn give."""
        await self.runner.play(interaction, c.Give(character=character))
