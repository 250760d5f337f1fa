"""The one response that Discord must have within three seconds, deferred if the work is slow."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.announcer.sender import FAULTS, severity
from cogs.deadline import Deadline

log = logging.getLogger(__name__)

T = TypeVar("T")

_ALREADY_ANSWERED = 40060
_PAUSES = (0.0, 0.3)  # before each further try, and short enough for a first response


class FirstResponse:
    """Defers privately: a public defer would publish a refusal."""

    def __init__(self, interaction: discord.Interaction, deadline: Deadline) -> None:
        self._interaction, self._deadline = interaction, deadline
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(
            deadline.seconds_to_defer(interaction.id), self._start_deferring
        )
        self.given = False  # Discord has it
        self.thinking = False  # and it is a deferral, still to be filled

    def close(self) -> None:
        """There is no need to defer any more."""
        self._timer.cancel()

    async def settle(self) -> None:
        """The work is done: start no deferral, and wait for one that is under way."""
        self.close()
        if self._deferring:
            await self._deferring

    async def fill(self, words: dict[str, Any]) -> None:
        """Put words in the deferral."""
        await retried(lambda: self._interaction.edit_original_response(**words))
        self.thinking = False

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        interaction = self._interaction
        self.thinking = True
        try:
            if not await self.give(
                lambda: interaction.response.defer(ephemeral=True, thinking=True)
            ):
                # What Discord has may be the reply to an earlier delivery, which must stand.
                self.thinking = (await retried(interaction.original_response)).flags.loading
        except FAULTS as fault:
            log.warning("Could not defer an interaction: %s", fault)
            # With no clear refusal it may have arrived, and there is no time for another.
            self.given = self.thinking = severity(fault) == "passing"

    async def give(
        self, request: Callable[[], Awaitable[discord.InteractionCallbackResponse[Any] | None]]
    ) -> bool:
        """Make it. False if Discord had one, as when only its answer was lost."""
        try:
            result = await retried(request)
        except discord.HTTPException as fault:
            if fault.code != _ALREADY_ANSWERED:
                raise
            self.given = True
            return False
        self.given = True
        # An edited message has an old id, which says nothing of Discord's clock.
        pressed = self._interaction.message
        if result and result.message_id and not (pressed and pressed.id == result.message_id):
            self._deadline.note(result.message_id)
        return True


async def retried(request: Callable[[], Awaitable[T]]) -> T:
    """Make a request, and again after a passing fault."""
    for pause in _PAUSES:
        try:
            return await request()
        except FAULTS as fault:
            if severity(fault) != "passing":
                raise
        await asyncio.sleep(pause)
    return await request()
