"""/encounter."""

from typing import Literal

import discord
from discord import app_commands

from bot.encounter.commands import Configure
from bot.referee import lifecycle
from bot.referee.files import export as transfers
from bot.referee.files import imports
from cogs import autocomplete
from cogs.base import RunnerCog, given, offer_games, upload

_durations = autocomplete.fixed("off", "6h", "12h", "1d", "2d", "3d")


class Encounters(RunnerCog):
    """An encounter's life, its settings and its files."""

    encounter = app_commands.Group(
        name="encounter", description="Start, end and set up this channel's encounter"
    )

    async def cog_load(self) -> None:
        """List the games."""
        offer_games(self.start)

    @encounter.command(description="Start an encounter here, with you as its Host")
    @app_commands.describe(
        game="Which game", name="A title for the board", rules="A house-rules file (TOML)"
    )
    async def start(
        self,
        interaction: discord.Interaction,
        game: str,
        name: str | None = None,
        rules: discord.Attachment | None = None,
    ) -> None:
        """/encounter start."""
        file = upload(rules) if rules else None
        await self.runner.serve(
            interaction, lambda store, caller: lifecycle.start(store, caller, game, name, file)
        )

    @encounter.command(description="Host: end the encounter with a recap")
    async def end(self, interaction: discord.Interaction) -> None:
        """/encounter end."""
        await self.runner.serve(interaction, lifecycle.end)

    @encounter.command(description="Host: reopen this channel's last encounter")
    async def resume(self, interaction: discord.Interaction) -> None:
        """/encounter resume."""
        await self.runner.serve(interaction, lifecycle.resume)

    @encounter.command(description="Host: erase the encounter and its history; I ask first")
    async def delete(self, interaction: discord.Interaction) -> None:
        """/encounter delete."""
        await self.runner.serve(interaction, lifecycle.ask_to_delete)

    @encounter.command(description="Host: get the encounter and its history as a file")
    async def export(self, interaction: discord.Interaction) -> None:
        """/encounter export."""
        await self.runner.serve(interaction, transfers.export)

    @encounter.command(
        name="import", description="Host: load an export, or add a roster from a spreadsheet"
    )
    @app_commands.describe(
        file="An export (JSON), or a roster (CSV) with the options of /host add as columns",
        fresh="Only the scene and the cast, for a prepared fight",
    )
    async def load(
        self, interaction: discord.Interaction, file: discord.Attachment, fresh: bool = False
    ) -> None:
        """/encounter import."""
        await self.runner.serve(
            interaction,
            lambda store, caller: imports.load(store, caller, upload(file), fresh=fresh),
        )

    @encounter.command(name="set", description="Host: change this encounter's settings")
    @app_commands.describe(
        leeway="Majesty only: inches of overshoot forgiven each Turn, such as 0.25",
        scale="Reclaimers only: multiplies every length; at 10, Close is about 100 m",
        order="Reclaimers only: strict, or free for a chase with no turns",
        acts_twice="Reclaimers only: the side that acts twice: party, foes or none",
        quarry="Reclaimers only: whom a chase's gaps are measured to",
        remind="Remind whoever is up after this long, such as 12h, or off",
        secret_turns="Whether play waits for a hidden character's turn, or passes it unseen",
        skip="Skip a player's turn after this long, such as 2d, or off",
    )
    @app_commands.autocomplete(
        acts_twice=autocomplete.fixed("foes", "party", "none"),
        quarry=autocomplete.character,
        remind=_durations,
        skip=_durations,
    )
    async def configure(
        self,
        interaction: discord.Interaction,
        leeway: str | None = None,
        scale: str | None = None,
        order: Literal["strict", "free"] | None = None,
        acts_twice: str | None = None,
        remind: str | None = None,
        skip: str | None = None,
        secret_turns: Literal["wait", "pass"] | None = None,
        quarry: str | None = None,
    ) -> None:
        """/encounter set."""
        command = Configure(
            remind=remind,
            skip=skip,
            secret_turns=secret_turns,
            options=given(
                leeway=leeway, scale=scale, order=order, acts_twice=acts_twice, quarry=quarry
            ),
        )
        await self.runner.play(interaction, command)
