"""Answering one interaction within Discord's three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.announcer import messages
from bot.announcer.sender import FAULTS, Sender
from bot.present.post import Post, private
from bot.referee.callers import Answer

log = logging.getLogger(__name__)

_DEFER_AFTER = 2.0
_ALREADY_ANSWERED = 40060
NO_PICTURES = (
    "I can't send a map here. Ask the Host to grant me Attach Files; `/distance` lists it all."
)


class Reply:
    """Defers when the work is slow, and privately: a public defer would publish a refusal."""

    def __init__(self, interaction: discord.Interaction, sender: Sender) -> None:
        self._interaction, self._sender = interaction, sender
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER, self._defer)
        self._thinking = self._responded = False

    async def _respond(self, request: Callable[[], Awaitable[object]]) -> None:
        """Give the first response. Discord takes only one, so a second try can't double it."""
        for last in (False, True):
            try:
                await request()
            except FAULTS as fault:
                answer = fault if isinstance(fault, discord.HTTPException) else None
                if answer and answer.code == _ALREADY_ANSWERED:
                    break  # it arrived, and only Discord's answer was lost
                if last or (answer and answer.status < 500):
                    raise
            else:
                break
        self._responded = True

    def _defer(self) -> None:
        async def defer() -> None:
            response = self._interaction.response
            try:
                await self._respond(lambda: response.defer(ephemeral=True, thinking=True))
            except FAULTS as fault:
                log.warning("Could not defer an interaction: %s", fault)
            else:
                self._thinking = True

        self._deferring = asyncio.create_task(defer())

    def close(self) -> None:
        """There is no need to defer any more."""
        self._timer.cancel()

    async def send(self, answer: Answer) -> None:
        """Send each post. A change whose reply is lost is posted to the channel instead."""
        for index, post in enumerate(answer.posts):
            try:
                await self._send(post, answer)
            except FAULTS as fault:
                log.warning("Could not reply to an interaction: %s", fault)
                if not post.private:
                    await self._post_instead(post, answer, index)

    async def _arguments(self, post: Post, answer: Answer) -> dict[str, Any]:
        interaction = self._interaction
        pictures = interaction.app_permissions.attach_files
        sent = await messages.arguments(post, answer.users, pictures=pictures)
        if post.sketch and not pictures:
            sent["content"] = NO_PICTURES
        if answer.repost and interaction.message:
            sent["content"] = interaction.message.content
        return sent

    async def _send(self, post: Post, answer: Answer) -> None:
        interaction, built = self._interaction, [await self._arguments(post, answer)]
        self.close()
        if self._deferring:
            await self._deferring
        if self._thinking and not post.private:
            # The first follow-up takes the defer's visibility, so a change needs one of its own.
            await interaction.followup.send(
                **await messages.arguments(private("Done."), {}), ephemeral=True
            )
        self._thinking = False

        async def respond() -> None:
            # A request uses up its files, so a second try needs its own.
            sent = built.pop() if built else await self._arguments(post, answer)
            if post.replaces and interaction.message and interaction.message.flags.ephemeral:
                await interaction.response.edit_message(**messages.as_edit(sent))
            else:
                await interaction.response.send_message(**sent, ephemeral=post.private)

        if self._responded:
            await interaction.followup.send(**built.pop(), ephemeral=post.private)
        else:
            await self._respond(respond)

    async def _post_instead(self, post: Post, answer: Answer, index: int) -> None:
        channel = self._interaction.channel_id
        try:
            if channel and not answer.repost:
                await self._sender.send(
                    channel, post, answer.users, f"{self._interaction.id}.{index}"
                )
        except FAULTS as fault:
            log.warning("Could not post a reply in channel %d either: %s", channel, fault)
