"""/host. Discord can't restrict a subcommand, so the rules check who is a Host."""

import discord
from discord import app_commands

from bot.encounter import commands as c
from bot.referee import lifecycle
from bot.referee.files import picture_uploads
from bot.referee.history import undo
from bot.rules.common import CastSide
from cogs import autocomplete
from cogs.base import AT, SEVERAL, STATS, RunnerCog, given, upload

_WHO = "A character or a pack"
_OBSTACLE = "Reclaimers only: what stands in the middle of the way, or none"


class Hosts(RunnerCog):
    """The cast, the scene and the final say."""

    host = app_commands.Group(name="host", description="The Host's tools")

    @host.command(description="Add foes or allies")
    @app_commands.describe(
        name="Its name, or the pack's",
        count="How many, up to 50; several make a pack",
        side="By default the foes; bystanders take no turns",
        at=AT,
        hidden="Keep it from the players until /host reveal",
        **STATS,
    )
    @app_commands.autocomplete(
        at=autocomplete.spot, weapon=autocomplete.weapon, agility=autocomplete.agility
    )
    async def add(
        self,
        interaction: discord.Interaction,
        name: str,
        count: int | None = None,
        side: CastSide | None = None,
        at: str | None = None,
        hidden: bool = False,
        speed: int | None = None,
        swiftness: int | None = None,
        tier: int | None = None,
        agility: str | None = None,
        threat: int | None = None,
        weapon: str | None = None,
    ) -> None:
        """/host add."""
        command = c.Add(
            name=name,
            count=count,
            side=side,
            at=at,
            hidden=hidden,
            stats=given(
                speed=speed,
                swiftness=swiftness,
                tier=tier,
                agility=agility,
                threat=threat,
                weapon=weapon,
            ),
        )
        await self.runner.play(interaction, command)

    @host.command(description="Change a character or a pack, or rename a place")
    @app_commands.describe(
        character="A character, a pack or a place",
        name="Its new name",
        owner="Who plays it",
        side="Its side",
        **STATS,
    )
    @app_commands.autocomplete(
        character=autocomplete.anything, weapon=autocomplete.weapon, agility=autocomplete.agility
    )
    async def edit(
        self,
        interaction: discord.Interaction,
        character: str,
        name: str | None = None,
        owner: discord.Member | None = None,
        side: CastSide | None = None,
        speed: int | None = None,
        swiftness: int | None = None,
        tier: int | None = None,
        agility: str | None = None,
        threat: int | None = None,
        weapon: str | None = None,
    ) -> None:
        """/host edit."""
        command = c.Edit(
            character=character,
            name=name,
            side=side,
            stats=given(
                speed=speed,
                swiftness=swiftness,
                tier=tier,
                agility=agility,
                threat=threat,
                weapon=weapon,
            ),
        )
        if not await self.turned_away_bot(interaction, owner):
            await self.runner.play(interaction, command, owner.id if owner else None)

    @host.command(description="Remove a character, a pack or a place")
    @app_commands.describe(name="Who or what")
    @app_commands.autocomplete(name=autocomplete.anything)
    async def remove(self, interaction: discord.Interaction, name: str) -> None:
        """/host remove."""
        await self.runner.play(interaction, c.Remove(name=name))

    @host.command(description="Add a landmark or a place, or move one")
    @app_commands.describe(name="Its name", at=AT, obstacle=_OBSTACLE)
    @app_commands.autocomplete(name=autocomplete.place, at=autocomplete.spot)
    async def place(
        self,
        interaction: discord.Interaction,
        name: str,
        at: str | None = None,
        obstacle: str | None = None,
    ) -> None:
        """/host place."""
        await self.runner.play(
            interaction, c.SetPlace(name=name, at=at, options=given(obstacle=obstacle))
        )

    @host.command(description="Reclaimers only: declare or correct a distance")
    @app_commands.describe(
        origin="A place or a character",
        to="Another place or character",
        distance="A band, or metres; none removes the link",
        obstacle=_OBSTACLE,
    )
    @app_commands.rename(origin="from")
    @app_commands.autocomplete(
        origin=autocomplete.anything, to=autocomplete.anything, distance=autocomplete.length
    )
    async def link(
        self,
        interaction: discord.Interaction,
        origin: str,
        to: str,
        distance: str,
        obstacle: str | None = None,
    ) -> None:
        """/host link."""
        await self.runner.play(
            interaction, c.SetLink(origin=origin, to=to, distance=distance, obstacle=obstacle)
        )

    @host.command(description="Put a character somewhere, at no cost to it")
    @app_commands.describe(character=SEVERAL, at=AT)
    @app_commands.autocomplete(character=autocomplete.bearer, at=autocomplete.spot)
    async def put(self, interaction: discord.Interaction, character: str, at: str) -> None:
        """/host put."""
        await self.runner.play(interaction, c.Put(character=character, at=at))

    @host.command(description="Knock a character back, at no cost to it")
    @app_commands.describe(
        character=SEVERAL,
        distance="Inches; in Reclaimers a band or metres",
        origin="Who or what it is pushed away from; in Majesty also a direction, such as above",
        to="Reclaimers only: the spot that a Shove sends it to",
    )
    @app_commands.rename(origin="from")
    @app_commands.autocomplete(
        character=autocomplete.bearer,
        distance=autocomplete.length,
        origin=autocomplete.anything,
        to=autocomplete.anything,
    )
    async def push(
        self,
        interaction: discord.Interaction,
        character: str,
        distance: str = "",
        origin: str = "",
        to: str | None = None,
    ) -> None:
        """/host push."""
        await self.runner.play(
            interaction,
            c.Push(character=character, distance=distance, origin=origin, options=given(to=to)),
        )

    @host.command(description="Set what the last move cost, or log a ruling")
    @app_commands.describe(cost="The last move's AP, or its penalty", reason="Why, for the log")
    async def rule(
        self, interaction: discord.Interaction, cost: int | None = None, reason: str | None = None
    ) -> None:
        """/host rule."""
        await self.runner.play(interaction, c.Rule(cost=cost, reason=reason))

    @host.command(description="Majesty only: give or take AP")
    @app_commands.describe(character=_WHO, amount="How many; below zero takes them")
    @app_commands.autocomplete(character=autocomplete.character)
    async def ap(self, interaction: discord.Interaction, character: str, amount: int) -> None:
        """/host ap."""
        await self.runner.play(interaction, c.GrantAp(character=character, amount=amount))

    @host.command(description="Hide a character from the players")
    @app_commands.describe(character=_WHO)
    @app_commands.autocomplete(character=autocomplete.visible_character)
    async def hide(self, interaction: discord.Interaction, character: str) -> None:
        """/host hide."""
        await self.runner.play(interaction, c.Hide(character=character, hidden=True))

    @host.command(description="Show a hidden character to the players")
    @app_commands.describe(character=_WHO)
    @app_commands.autocomplete(character=autocomplete.hidden_character)
    async def reveal(self, interaction: discord.Interaction, character: str) -> None:
        """/host reveal."""
        await self.runner.play(interaction, c.Hide(character=character, hidden=False))

    @host.command(description="Reverse the last undo")
    async def redo(self, interaction: discord.Interaction) -> None:
        """/host redo."""
        await self.runner.serve(interaction, undo.redo)

    @host.command(description="Add a co-host, or drop one")
    @app_commands.describe(member="Who")
    async def cohost(self, interaction: discord.Interaction, member: discord.Member) -> None:
        """/host cohost."""
        if not await self.turned_away_bot(interaction, member):
            await self.runner.serve(
                interaction, lambda store, caller: lifecycle.cohost(store, caller, member.id)
            )

    @host.command(description="Majesty only: lay your own picture under the map")
    @app_commands.describe(
        file="A PNG, JPEG, WebP or Universal VTT map; with no option at all, it is removed",
        width='Inches across; by default 36, or 1" a cell',
        at="Where its centre lies; by default (0, 0)",
    )
    @app_commands.autocomplete(at=autocomplete.spot)
    async def picture(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        width: str | None = None,
        at: str | None = None,
    ) -> None:
        """/host picture."""
        sent = upload(file) if file else None
        await self.runner.serve(
            interaction,
            lambda store, caller: picture_uploads.set_background(store, caller, sent, width, at),
        )
