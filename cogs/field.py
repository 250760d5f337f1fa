"""/area, /sing and /track."""

from typing import Literal

import discord
from discord import app_commands

from bot.encounter import commands as c
from bot.encounter.state import Affects
from cogs import autocomplete
from cogs.base import AT, OWN_CHARACTER, SEVERAL, RunnerCog, given

_song, _size = autocomplete.option_words("song"), autocomplete.option_words("size")


class Field(RunnerCog):
    """What a Host would otherwise keep on paper."""

    area = app_commands.Group(name="area", description="Barriers, rooms and slow ground")

    @area.command(name="add", description="Add an area: a Barrier, a room, smoke or fire")
    @app_commands.describe(
        name="Its name, which then works as a place",
        size="A radius such as 4, or a box such as 10 x 20 or 10 x 20 x 8; in Reclaimers a band",
        at=AT,
        on="The character that it follows",
        effect="What holds inside: a rate or a label",
        amount="The effect's figure, such as x0.5; in Reclaimers also a modifier, such as -2",
        affects="Whom the effect is for; by default everyone",
        edge="Majesty only: walls shorten Songs; a Dominion stops Songs and Strikes",
        turns="It ends with this many Turns of whoever it follows, or is up",
        cycles="Majesty only: it ends after this many Cycles",
        hidden="Host: keep it from the players until /host reveal",
    )
    @app_commands.autocomplete(
        size=_size,
        at=autocomplete.spot,
        on=autocomplete.character,
    )
    async def area_add(
        self,
        interaction: discord.Interaction,
        name: str,
        size: str,
        at: str | None = None,
        on: str | None = None,
        effect: str | None = None,
        amount: str | None = None,
        affects: Affects = "everyone",
        edge: Literal["open", "wall", "dominion"] | None = None,
        turns: int | None = None,
        cycles: int | None = None,
        hidden: bool = False,
    ) -> None:
        """/area add."""
        command = c.AddArea(
            name=name,
            size=size,
            at=at,
            on=on,
            effect=effect,
            amount=amount,
            affects=affects,
            turns=turns,
            hidden=hidden,
            options=given(edge=edge, cycles=cycles),
        )
        await self.runner.play(interaction, command)

    @area.command(name="remove", description="Take an area away")
    @app_commands.describe(name="Which")
    @app_commands.autocomplete(name=autocomplete.area)
    async def area_remove(self, interaction: discord.Interaction, name: str) -> None:
        """/area remove."""
        await self.runner.play(interaction, c.RemoveArea(name=name))

    @app_commands.command(description="Majesty only: start a Song, or stop it")
    @app_commands.describe(
        song="Winds of Heaven, any other Song, or stop",
        amount="Its potency: how many steps of each Turn it covers",
        character=OWN_CHARACTER,
    )
    @app_commands.autocomplete(song=_song, character=autocomplete.own_character)
    async def sing(
        self,
        interaction: discord.Interaction,
        song: str,
        amount: int | None = None,
        character: str | None = None,
    ) -> None:
        """/sing."""
        await self.runner.play(interaction, c.Sing(song=song, amount=amount, character=character))

    @app_commands.command(description="Keep a number on a character, such as Endurance")
    @app_commands.describe(
        name="The counter",
        amount="60 sets it, -14 and +5 change it, none removes it",
        character=f"{SEVERAL}; by default your own",
        most="Its maximum; by default what it is first set to",
    )
    @app_commands.rename(most="max")
    @app_commands.autocomplete(name=autocomplete.counter, character=autocomplete.bearer)
    async def track(
        self,
        interaction: discord.Interaction,
        name: str,
        amount: str,
        character: str | None = None,
        most: int | None = None,
    ) -> None:
        """/track."""
        command = c.Track(name=name, amount=amount, character=character, most=most)
        await self.runner.play(interaction, command)
