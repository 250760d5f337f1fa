"""The commands that only ask. Their answers are private."""

from discord import Interaction, app_commands

from bot.encounter.commands import AskCost, AskDistance
from bot.games import GAMES
from bot.referee import answers
from bot.referee.history import replays
from cogs.base import RunnerCog
from cogs.slash import autocomplete
from cogs.slash.options import Option, Value, command_of, offer_games, options


class Questions(RunnerCog):
    """/distance, /cost, /board, /map, /replay, /log and /help."""

    async def cog_load(self) -> None:
        offer_games(self.cost)
        views = dict.fromkeys(view for game in GAMES.values() for view in game.space.map_views)
        choices = [app_commands.Choice(name=view, value=view) for view in views]
        app_commands.choices(view=choices)(self.picture)

    @app_commands.command(description="How far something is, and what getting there costs")
    @options(
        to=Option("Who or what; by default everything, nearest first", autocomplete.anything),
        origin=Option(
            "Who or what to measure from; by default your character",
            autocomplete.anything,
            name="from",
        ),
    )
    async def distance(self, interaction: Interaction, /, **given: Value) -> None:
        await self.serve(interaction, answers.distance, command_of(AskDistance, given))

    @app_commands.command(description="Price a distance; no encounter needed")
    @options(
        distance=Option(
            "Inches such as 7.5, or a band or metres such as far or 17 m",
            autocomplete.length,
            required=True,
        ),
        game=Option("By default the one that the distance belongs to"),
        rate=Option("Majesty only: how far one AP goes, such as x2, +0.5 or 50%"),
        agility=Option("Reclaimers only: 1 to 5", kind=int),
    )
    async def cost(self, interaction: Interaction, /, **given: Value) -> None:
        await self.serve(interaction, answers.cost, command_of(AskCost, given))

    @app_commands.command(description="Who is where, and whose turn it is")
    async def board(self, interaction: Interaction) -> None:
        await self.serve(interaction, answers.show_board)

    @app_commands.command(name="map", description="A picture of the fight")
    @options(
        character=Option("Whose reach to show; by default your own", autocomplete.character),
        view=Option("Majesty: from the side. Reclaimers: the whole scene, or the rings around one"),
    )
    async def picture(
        self, interaction: Interaction, character: str | None, view: str | None
    ) -> None:
        await self.serve(interaction, answers.show_map, character, kind=view)

    @app_commands.command(description="The fight so far, as an animation")
    async def replay(self, interaction: Interaction) -> None:
        await self.serve(interaction, replays.replay)

    @app_commands.command(description="What has happened, page by page")
    @options(
        character=Option("Only the steps that name this character or pack", autocomplete.character)
    )
    async def log(self, interaction: Interaction, character: str | None) -> None:
        await self.serve(interaction, answers.show_log, character)

    @app_commands.command(name="help", description="How to play this channel's game with Cubit")
    async def help_screen(self, interaction: Interaction) -> None:
        await self.serve(interaction, answers.show_help)
