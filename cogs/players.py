"""The commands with which a player plays."""

import discord
from discord import app_commands

from bot.encounter import commands as c
from bot.referee import answers, erasure
from bot.referee.history import undo
from cogs import autocomplete
from cogs.base import AT, OWN_CHARACTER, STATS, RunnerCog, given

_SAY = "A line of narration"
_AMOUNT = "Majesty only: the steps that the action includes, such as a Charge with Mastery"


class Players(RunnerCog):
    """/join, /leave, /move, /act, /effect, /undo, /away and /forgetme."""

    effect = app_commands.Group(
        name="effect", description="Stances, mounts, conditions and equipment"
    )

    @app_commands.command(description="Add your character to this encounter")
    @app_commands.describe(
        name="Its name; by default your last character, else your display name", at=AT, **STATS
    )
    @app_commands.autocomplete(
        at=autocomplete.spot, weapon=autocomplete.weapon, agility=autocomplete.agility
    )
    async def join(
        self,
        interaction: discord.Interaction,
        name: str | None = None,
        at: str | None = None,
        speed: int | None = None,
        swiftness: int | None = None,
        tier: int | None = None,
        agility: str | None = None,
        threat: int | None = None,
        weapon: str | None = None,
    ) -> None:
        """/join."""
        command = c.Join(
            name=name,
            display_name=interaction.user.display_name,
            at=at,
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

    @join.autocomplete("name")
    async def _saved_characters(
        self, interaction: discord.Interaction, typed: str
    ) -> autocomplete.Choices:
        return await self.runner.suggest_from(
            interaction, lambda store, caller: answers.joinable(store, caller, typed)
        )

    @app_commands.command(description="Take your character out of this encounter")
    @app_commands.describe(character=OWN_CHARACTER)
    @app_commands.autocomplete(character=autocomplete.own_character)
    async def leave(self, interaction: discord.Interaction, character: str | None = None) -> None:
        """/leave."""
        await self.runner.play(interaction, c.Leave(character=character))

    @app_commands.command(description="Move, and see what it costs")
    @app_commands.describe(
        to="A name, 3 north, 4 away from Imp; in Reclaimers a name, far, short to Door",
        character=OWN_CHARACTER,
        action="An action that includes movement, such as Strike; in Reclaimers, Cautious Step",
        ap="Majesty only: go at most this many AP along the way",
        amount=_AMOUNT,
        say=_SAY,
        along="A bystander, somebody who is out, or your own, to take along",
    )
    @app_commands.rename(along="with")
    @app_commands.autocomplete(
        along=autocomplete.passenger,
        to=autocomplete.route,
        character=autocomplete.own_character,
        action=autocomplete.move_action,
    )
    async def move(
        self,
        interaction: discord.Interaction,
        to: str,
        character: str | None = None,
        action: str | None = None,
        ap: int | None = None,
        amount: int | None = None,
        say: str | None = None,
        along: str | None = None,
    ) -> None:
        """/move."""
        await self.runner.play(
            interaction,
            c.Move(
                to=to,
                character=character,
                say=say,
                options=given(action=action, ap=ap, amount=amount, with_=along),
            ),
        )

    @app_commands.command(description="Take an action where you stand")
    @app_commands.describe(
        what="The action, such as Strike or Shoot",
        target="Who or what it is aimed at",
        character=OWN_CHARACTER,
        ap="Majesty only: the cost of an action that the rules don't list, or how long to Rest",
        weapon="The weapon's range, such as Spear, or in Reclaimers a band; I remember it",
        bonus="Reclaimers only: your bonus, and I roll the 2d6 test",
        say=_SAY,
        amount=_AMOUNT,
        reaction="Reclaimers only: it is out of turn, and changes nothing about who is up",
        area="Reclaimers only: the band around the target that it catches, such as Close",
        modifier="Reclaimers only: the Host's extra plus or minus",
    )
    @app_commands.rename(weapon="range")
    @app_commands.autocomplete(
        what=autocomplete.action,
        target=autocomplete.anything,
        character=autocomplete.own_character,
        weapon=autocomplete.weapon,
        area=autocomplete.length,
    )
    async def act(
        self,
        interaction: discord.Interaction,
        what: str,
        target: str | None = None,
        character: str | None = None,
        ap: int | None = None,
        weapon: str | None = None,
        bonus: int | None = None,
        say: str | None = None,
        amount: int | None = None,
        reaction: bool | None = None,
        area: str | None = None,
        modifier: int | None = None,
    ) -> None:
        """/act."""
        command = c.Act(
            what=what,
            target=target,
            character=character,
            say=say,
            options=given(
                ap=ap,
                amount=amount,
                range=weapon,
                bonus=bonus,
                reaction=reaction,
                area=area,
                modifier=modifier,
            ),
        )
        await self.runner.play(interaction, command)

    @effect.command(name="add", description="Put an effect on a character, a pack or a side")
    @app_commands.describe(
        name="One from the list, or any name of your own",
        amount="Its figure: 2, x1.5, +0.5 or 50%; in Reclaimers +1, a band, or an injury's -2",
        character="A character, a pack, party or foes; by default your own",
        turns="It ends with this many of the bearer's turns",
        cycles="Majesty only: it ends after this many Cycles",
    )
    @app_commands.autocomplete(name=autocomplete.effect, character=autocomplete.bearer)
    async def effect_add(
        self,
        interaction: discord.Interaction,
        name: str,
        amount: str | None = None,
        character: str | None = None,
        turns: int | None = None,
        cycles: int | None = None,
    ) -> None:
        """/effect add."""
        await self.runner.play(
            interaction,
            c.AddEffect(
                name=name,
                amount=amount,
                character=character,
                turns=turns,
                options=given(cycles=cycles),
            ),
        )

    @effect.command(name="remove", description="Take an effect off")
    @app_commands.describe(
        name="The effect", character="A character, a pack, party or foes; by default your own"
    )
    @app_commands.autocomplete(name=autocomplete.borne_effect, character=autocomplete.bearer)
    async def effect_remove(
        self, interaction: discord.Interaction, name: str, character: str | None = None
    ) -> None:
        """/effect remove."""
        await self.runner.play(interaction, c.RemoveEffect(name=name, character=character))

    @app_commands.command(
        description="Take back your last step of this turn; a Host can go back further"
    )
    async def undo(self, interaction: discord.Interaction) -> None:
        """/undo."""
        await self.runner.serve(interaction, undo.undo)

    @app_commands.command(description="Let your turns pass until you act again")
    @app_commands.describe(duration="For how long at most, such as 12h or 3d; back ends it")
    @app_commands.rename(duration="for")
    @app_commands.autocomplete(duration=autocomplete.fixed("12h", "1d", "3d", "1w", "back"))
    async def away(self, interaction: discord.Interaction, duration: str | None = None) -> None:
        """/away."""
        await self.runner.play(interaction, c.Away(duration=duration))

    @app_commands.command(description="Erase what Cubit holds about you, in every server")
    async def forgetme(self, interaction: discord.Interaction) -> None:
        """/forgetme."""
        await self.runner.serve(interaction, erasure.forget)
