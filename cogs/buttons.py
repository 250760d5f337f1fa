"""Button presses. An id says all that a press means, so buttons outlive a restart."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, Self

import discord
from discord.ext.commands.bot import BotBase

from bot.encounter.commands import AskDistance, Tap
from bot.present.post import BUTTON_ID, Post, Press
from bot.referee import answers, archive, lifecycle, play, transfers, undo
from bot.referee.callers import Answer, Caller
from bot.referee.encounter_store import EncounterStore
from cogs.base import RunnerCog


async def _offer(store: EncounterStore, caller: Caller, press: Press) -> Answer:
    result, earlier = await play.take_offer(store, caller, press)
    if isinstance(result, AskDistance):
        return await answers.distance(store, caller, result, earlier)
    return result


async def _tap(store: EncounterStore, caller: Caller, press: Press) -> Answer:
    tap = Tap(verb=press.verb, character=press.first, target=press.second, stamp=press.stamp)
    return await play.play(store, caller, tap, encounter=press.encounter)


async def _repost(_store: EncounterStore, _caller: Caller, _press: Press) -> Answer:
    return Answer([Post()], repost=True)


async def _cancel(_store: EncounterStore, _caller: Caller, _press: Press) -> Answer:
    return Answer([Post(lines=("Nothing is erased.",), private=True, replaces=True)])


_PRESSES: dict[str, Callable[[EncounterStore, Caller, Press], Awaitable[Answer]]] = {
    "offer": _offer,
    "undo": undo.undo,
    "board": answers.show_board,
    "map": lambda store, caller, press: answers.show_map(store, caller, None, press),
    "log": lambda store, caller, press: answers.show_log(store, caller, None, press),
    "distances": answers.distances,
    "show": answers.distances,
    "repost": _repost,
    "delete": lifecycle.delete,
    "cancel": _cancel,
    "renew": lifecycle.renew,
    "earlier": archive.show,
    "export": transfers.export,
    "resume": lifecycle.resume,
    "erase": lifecycle.ask_to_delete,
}


class Buttons(RunnerCog):
    """Hands each press to whatever its verb names; any other verb is a priced move."""

    async def pressed(self, interaction: discord.Interaction, press: Press) -> None:
        """Serve one press."""
        handler = _PRESSES.get(press.verb, _tap)
        name = f"button {press.verb if press.verb in _PRESSES else 'tap'}"
        await self.runner.serve(
            interaction, lambda store, caller: handler(store, caller, press), name
        )


class AnyButton(discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=BUTTON_ID):
    """Matches every button that Cubit has ever sent."""

    def __init__(self, press: Press) -> None:
        super().__init__(discord.ui.Button(custom_id=press.id))
        self.press = press

    @classmethod
    async def from_custom_id(
        cls, _interaction: discord.Interaction, _item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        """Read the press from the id."""
        return cls(Press.read(match))

    async def callback(self, interaction: discord.Interaction) -> None:
        """Pass the press to the cog."""
        cog = (
            interaction.client.get_cog(Buttons.__name__)
            if isinstance(interaction.client, BotBase)
            else None
        )
        if isinstance(cog, Buttons):
            await cog.pressed(interaction, self.press)
