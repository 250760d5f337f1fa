"""The pinned board: one message for each encounter, kept current with edits that are coalesced."""

import asyncio
import hashlib
import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot.announcer import wire
from bot.announcer.courier import FAULTS, Courier, severity
from bot.present.board import board
from bot.present.post import Post
from bot.referee.ledger import Ledger, laid_for_all
from bot.store import outbox, records
from bot.store.outbox import Board
from bot.store.records import DamagedError, Record

log = logging.getLogger(__name__)

_PINS_FULL, _EDITS_RATIONED = 30003, 30046
# Over all channels. Boards then take a fifth of Discord's 50 requests a second at most, and
# drawing their maps never starves commands.
_SECONDS_BETWEEN_BOARDS = 0.1


class Boards:
    """Brings boards up to their encounters' versions."""

    def __init__(self, ledger: Ledger, courier: Courier, *, paced: bool) -> None:
        self._ledger, self._courier, self._paced = ledger, courier, paced
        self._turnstile = asyncio.Lock()

    async def wait_turn(self) -> None:
        """Wait until another board may be edited."""
        if self._paced:
            async with self._turnstile:
                await asyncio.sleep(_SECONDS_BETWEEN_BOARDS)

    async def refresh(self, channel: int, now: float) -> None:
        """Edit or replace each board of a channel that is behind. Raises Discord's faults."""
        database = self._ledger.database
        for behind in await outbox.boards_behind(database, channel):
            with suppress(DamagedError):
                record = await self._ledger.peek(channel)
                if record is None or record.id != behind.encounter:
                    record = await records.by_id(database, behind.encounter)
                if record:
                    await self._show(record, behind, now)

    async def _show(self, record: Record, old: Board, now: float) -> None:
        channel, database = record.channel_id, self._ledger.database
        post = board(record.id, laid_for_all(record, now), ended=record.ended)
        new = replace(old, digest=hashlib.sha256(repr(post).encode()).hexdigest()[:16])
        # An unchanged board is left alone: even an edit would show that a hidden character acted.
        current = old.message and (
            new.digest == old.digest or await self._edit(record, old.message, post)
        )
        if record.ended:
            new = replace(new, message=None)
            await self._unpin(channel, old.message)
        elif not current:
            nonce = outbox.nonce(
                record.id, old.message % 36**4 if old.message else record.version, "b"
            )
            new = replace(
                new, message=await self._courier.send(channel, post, record.seating.users, nonce)
            )
        await database.write([outbox.board_shows(new, record.version)])
        if new.message and new.message != old.message:
            await self._pin(record, new.message)
        if new.message and new.digest != old.digest:
            await self._courier.advise_on(channel, record.id, post)

    async def _edit(self, record: Record, message: int, post: Post) -> bool:
        """False if the message is gone or can't be edited any more, and so needs replacing."""
        channel = record.channel_id
        while True:
            sent = await self._courier.arguments(channel, post, record.seating.users)
            try:
                await (
                    self._courier.channel(channel)
                    .get_partial_message(message)
                    .edit(**wire.as_edit(sent))
                )
            except discord.HTTPException as fault:
                rationed = fault.code == _EDITS_RATIONED
                if severity(fault) == "passing" and not rationed:
                    raise
                if self._courier.make_do(channel, sent, fault):
                    continue
                if not isinstance(fault, discord.NotFound) and not record.ended:
                    await self.take_down(channel, message)
                return False
            return True

    async def _pin(self, record: Record, message: int) -> None:
        try:
            await self._courier.channel(record.channel_id).get_partial_message(message).pin()
        except FAULTS as fault:
            log.info("Could not pin the board in channel %d: %s", record.channel_id, fault)
            if isinstance(fault, discord.HTTPException) and (
                fault.code == _PINS_FULL or fault.status == 403
            ):
                kind = "pins" if fault.code == _PINS_FULL else "pin"
                await self._courier.advise(record.channel_id, record.id, kind)

    async def _unpin(self, channel: int, message: int | None) -> None:
        if message:
            with suppress(*FAULTS):  # an ended board that stays pinned does no harm
                await self._courier.channel(channel).get_partial_message(message).unpin()

    async def take_down(self, channel: int, message: int) -> None:
        """Delete a board that is no longer kept current, if Discord allows it."""
        with suppress(*FAULTS):
            await self._courier.channel(channel).get_partial_message(message).delete()
