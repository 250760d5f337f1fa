"""The commands that only ask. Their answers are private."""

import discord
from discord import app_commands

from bot.encounter.commands import AskCost, AskDistance
from bot.games import GAMES
from bot.referee import answers
from bot.referee.history import replays
from cogs import autocomplete
from cogs.base import RunnerCog, given, offer_games


class Questions(RunnerCog):
    """/distance, /cost, /board, /map, /replay, /log and /help."""

    async def cog_load(self) -> None:
        """List the games, and their maps."""
        offer_games(self.cost)
        views = dict.fromkeys(view for game in GAMES.values() for view in game.space.map_views)
        choices = [app_commands.Choice(name=view, value=view) for view in views]
        app_commands.choices(view=choices)(self.picture)

    @app_commands.command(description="How far something is, and what getting there costs")
    @app_commands.describe(
        to="Who or what; by default everything, nearest first",
        origin="Who or what to measure from; by default your character",
    )
    @app_commands.rename(origin="from")
    @app_commands.autocomplete(to=autocomplete.anything, origin=autocomplete.anything)
    async def distance(
        self, interaction: discord.Interaction, to: str | None = None, origin: str | None = None
    ) -> None:
        """/distance."""
        question = AskDistance(to=to, origin=origin)
        await self.runner.serve(
            interaction, lambda store, caller: answers.distance(store, caller, question)
        )

    @app_commands.command(description="Price a distance; no encounter needed")
    @app_commands.describe(
        distance="Inches such as 7.5, or a band or metres such as far or 17 m",
        game="By default the one that the distance belongs to",
        rate="Majesty only: how far one AP goes, such as x2, +0.5 or 50%",
        agility="Reclaimers only: 1 to 5",
    )
    @app_commands.autocomplete(distance=autocomplete.length)
    async def cost(
        self,
        interaction: discord.Interaction,
        distance: str,
        game: str | None = None,
        rate: str | None = None,
        agility: int | None = None,
    ) -> None:
        """/cost."""
        question = AskCost(distance=distance, game=game, options=given(rate=rate, agility=agility))
        await self.runner.serve(
            interaction, lambda store, caller: answers.cost(store, caller, question)
        )

    @app_commands.command(description="Who is where, and whose turn it is")
    async def board(self, interaction: discord.Interaction) -> None:
        """/board."""
        await self.runner.serve(interaction, answers.show_board)

    @app_commands.command(name="map", description="A picture of the fight")
    @app_commands.describe(
        character="Whose reach to show; by default your own",
        view="Reclaimers only: the whole scene, or the rings around one character",
    )
    @app_commands.autocomplete(character=autocomplete.character)
    async def picture(
        self,
        interaction: discord.Interaction,
        character: str | None = None,
        view: str | None = None,
    ) -> None:
        """/map."""
        await self.runner.serve(
            interaction, lambda store, caller: answers.show_map(store, caller, character, kind=view)
        )

    @app_commands.command(description="The fight so far, as an animation")
    async def replay(self, interaction: discord.Interaction) -> None:
        """/replay."""
        await self.runner.serve(interaction, replays.replay)

    @app_commands.command(description="What has happened, page by page")
    @app_commands.describe(character="Only the steps that name this character or pack")
    @app_commands.autocomplete(character=autocomplete.character)
    async def log(self, interaction: discord.Interaction, character: str | None = None) -> None:
        """/log."""
        await self.runner.serve(
            interaction, lambda store, caller: answers.show_log(store, caller, character)
        )

    @app_commands.command(name="help", description="How to play this channel's game with Cubit")
    async def help_screen(self, interaction: discord.Interaction) -> None:
        """/help."""
        await self.runner.serve(interaction, answers.show_help)
