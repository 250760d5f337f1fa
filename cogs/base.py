"""What the cogs share."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.language.refusal import Refusal
from bot.referee.ledger import Answer, Caller, Ledger
from bot.referee.uploads import Upload
from cogs.desk import Desk

GAMES = [
    app_commands.Choice(name="Allies of Majesty", value="majesty"),
    app_commands.Choice(name="Reclaimers", value="reclaimers"),
]
FIGURES = {
    "speed": "Majesty only: AP a Cycle, 1 to 99",
    "swiftness": "Majesty only: the highest goes first",
    "tier": "Majesty only: 0 to 4, which sets the base's size",
    "agility": "Reclaimers only: 1 to 5, which sets Movement Distance",
}
AT = "Where: a name, 5 west of Altar or (12, 5); in Reclaimers, a name or short from Gate"
OWN_CHARACTER = "Which of your characters; by default the one whose turn it is"


class DeskCog(commands.Cog):
    """A cog that hands everything to the desk."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    async def turned_away_bot(
        self, interaction: discord.Interaction, member: discord.abc.User | None
    ) -> bool:
        """Refuse a bot where a person is needed. True if it did."""

        async def refuse(_ledger: Ledger, _caller: Caller) -> Answer:
            raise Refusal("That member is a bot, and bots don't play. Pick a person.")

        if member and member.bot:
            await self.desk.serve(interaction, refuse)
        return bool(member and member.bot)


def upload(file: discord.Attachment) -> Upload:
    """An attachment that is not yet downloaded."""
    return Upload(file.filename, file.size, file.read)
