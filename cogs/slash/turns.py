"""/turn."""

from discord import Interaction, app_commands

from bot.encounter import commands as c
from bot.rules.common import Side
from cogs.base import RunnerCog
from cogs.slash import autocomplete
from cogs.slash.options import Option, Value, command_of, options


class Turns(RunnerCog):
    """Beginning, ending, pausing and handing on turns."""

    turn = app_commands.Group(name="turn", description="Begin, end, pause and hand on turns")

    @turn.command(description="End your turn")
    @options(
        carry=Option("Majesty only: carry this many AP over to your next Turn", kind=int),
        ready=Option("Majesty only: hold the AP that are left, to spend out of turn", kind=bool),
        note=Option("What you stand ready for, or a last word"),
        character=Option(
            "Whose turn; needed only in a chase, when you run several", autocomplete.own_character
        ),
    )
    async def end(self, interaction: Interaction, /, **given: Value) -> None:
        await self.play(interaction, command_of(c.EndTurn, given))

    @turn.command(description="Host: start the turns, or go on from a pause")
    @options(
        first=Option(
            "Reclaimers only: who struck first; otherwise the party opens", autocomplete.character
        ),
        surprise=Option("Majesty only: the side that gets a Turn before Cycle 1", kind=Side),
        fresh=Option("After a pause, start a new fight instead of going on", kind=bool),
    )
    async def begin(self, interaction: Interaction, /, **given: Value) -> None:
        await self.play(interaction, command_of(c.Begin, given))

    @turn.command(description="Host: back to calm, where moving is free")
    async def pause(self, interaction: Interaction) -> None:
        await self.play(interaction, c.Pause())

    @turn.command(description="Host: hand the turn to a character or a pack")
    @options(character=Option("Who is up now", autocomplete.character, required=True))
    async def give(self, interaction: Interaction, /, **given: Value) -> None:
        await self.play(interaction, command_of(c.Give, given))
