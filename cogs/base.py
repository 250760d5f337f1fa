"""What the cogs share."""

from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.games import GAMES
from bot.language.refusal import Refusal
from bot.referee.uploads import Upload
from cogs.runner import InteractionRunner

T = TypeVar("T")

STATS = {
    "speed": "Majesty only: AP a Cycle, 1 to 99",
    "swiftness": "Majesty only: the highest goes first",
    "tier": "Majesty only: 0 to 4, which sets the base's size",
    "agility": "Reclaimers only: 1 to 5, or the band that it moves, such as Close",
    "threat": "Reclaimers only: what those in melee with it take from a ranged attack",
    "weapon": "How far it strikes: Melee, Spear, Ranged or bow; in Reclaimers a band",
}
AT = "Where: a name, 5 west of Altar or (12, 5); in Reclaimers, a name or short from Gate"
SEVERAL = "A character, a pack, a side, or several: Imp 1, Imp 3"
OWN_CHARACTER = "Which of your characters; by default the one whose turn it is"


class RunnerCog(commands.Cog):
    """A cog that hands everything to the runner."""

    def __init__(self, runner: InteractionRunner) -> None:
        self.runner = runner

    async def turned_away_bot(
        self, interaction: discord.Interaction, member: discord.abc.User | None
    ) -> bool:
        """Refuse a bot where a person is needed. True if it did."""
        if member and member.bot:
            refusal = Refusal("That member is a bot, and bots don't play. Pick a person.")
            await self.runner.refuse(interaction, refusal)
        return bool(member and member.bot)


def given(**options: T | None) -> dict[str, T]:
    """The options that were filled in."""
    return {name: value for name, value in options.items() if value is not None}


def offer_games(command: object) -> None:
    """Give a command's `game` option its choices, now that every game is registered."""
    games = [app_commands.Choice(name=game.preset.title, value=key) for key, game in GAMES.items()]
    app_commands.choices(game=games)(command)


def upload(file: discord.Attachment) -> Upload:
    """An attachment that is not yet downloaded."""
    return Upload(file.filename, file.size, file.read)
