"""/library."""

from functools import partial

import discord
from discord import app_commands

from bot.play import suggestions
from bot.play.completion import among
from bot.referee.files import library, library_use, roster_uploads
from cogs import autocomplete
from cogs.base import AT, RunnerCog, upload

_saveable = autocomplete.for_hosts(
    lambda view, typed, _: [*among([library.SCENE], typed), *suggestions.names(view, typed)]
)


class Library(RunnerCog):
    """A Host's own foes and scenes, kept from one encounter to the next."""

    group = app_commands.Group(name="library", description="Your own foes and scenes, for hosting")

    @group.command(description="Host: keep a character, a pack or the scene")
    @app_commands.describe(what="A character, a pack, or scene", title="Its name in your library")
    @app_commands.rename(title="as")
    @app_commands.autocomplete(what=_saveable)
    async def save(
        self, interaction: discord.Interaction, what: str, title: str | None = None
    ) -> None:
        """/library save."""
        await self.runner.serve(
            interaction, lambda store, caller: library.save(store, caller, what, title)
        )

    @group.command(description="Host: add a foe of yours, or set a scene in an empty encounter")
    @app_commands.describe(
        name="Its name in your library",
        count="How many; by default as you saved it",
        at=AT,
        hidden="Keep it from the players until /host reveal; by default as you saved it",
    )
    @app_commands.autocomplete(at=autocomplete.spot)
    async def use(
        self,
        interaction: discord.Interaction,
        name: str,
        count: int | None = None,
        at: str | None = None,
        hidden: bool | None = None,
    ) -> None:
        """/library use."""
        options = library_use.Use(count, at, hidden)
        await self.runner.serve(
            interaction, lambda store, caller: library_use.use(store, caller, name, options)
        )

    @group.command(name="import", description="Keep every foe of a bestiary")
    @app_commands.describe(file="A roster (CSV), with the options of /host add as columns")
    async def load(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        """/library import."""
        await self.runner.serve(
            interaction,
            lambda store, caller: roster_uploads.load_bestiary(store, caller, upload(file)),
        )

    @group.command(name="list", description="What your library in this server holds")
    async def show(self, interaction: discord.Interaction) -> None:
        """/library list."""
        await self.runner.serve(interaction, library.show)

    @group.command(description="Erase a foe or a scene from your library")
    @app_commands.describe(name="Its name in your library")
    async def remove(self, interaction: discord.Interaction, name: str) -> None:
        """/library remove."""
        await self.runner.serve(
            interaction, lambda store, caller: library.remove(store, caller, name)
        )

    @use.autocomplete("name")
    async def _usable(self, interaction: discord.Interaction, typed: str) -> autocomplete.Choices:
        suggest = partial(library.suggest, typed=typed, usable=True)
        return await self.runner.suggest_from(interaction, suggest)

    @remove.autocomplete("name")
    async def _kept(self, interaction: discord.Interaction, typed: str) -> autocomplete.Choices:
        suggest = partial(library.suggest, typed=typed, usable=False)
        return await self.runner.suggest_from(interaction, suggest)
