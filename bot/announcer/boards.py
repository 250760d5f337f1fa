"""The pinned board: one message for each encounter, kept current with coalesced edits."""

import asyncio
import hashlib
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Literal

import discord

from bot.announcer.sender import FAULTS, Sender, severity
from bot.present.board import board
from bot.present.post import Post
from bot.referee.callers import public_view
from bot.referee.encounter_store import EncounterStore
from bot.referee.work import workers
from bot.store import outbox, records
from bot.store.outbox import Board
from bot.store.records import DamagedError, Record

log = logging.getLogger(__name__)

_PINS_FULL, _EDITS_RATIONED, _NO_ACCESS = 30003, 30046, 50001
_UNPINNED = "!"  # ends the digest of a board that is still to be pinned
_BEHIND = -1
# Over all channels. Boards then take a fifth of Discord's 50 requests a second at most, and
# drawing their maps never starves commands.
_SECONDS_BETWEEN_BOARDS = 0.1
_BUSY, _LONGEST_YIELD = 0.03, 1.0
_BUSY_COMMITS = 200  # a second


def _digest(shown: Post | Board, pictures: Iterable[str] = ()) -> str:
    """`pictures` are those still stored, so that a board is redrawn when one has been erased."""
    return hashlib.sha256("".join([repr(shown), *sorted(pictures)]).encode()).hexdigest()[:16]


class Boards:
    """Brings boards up to their encounters' versions."""

    def __init__(
        self, store: EncounterStore, sender: Sender, *, paced: bool, share: float = 1.0
    ) -> None:
        self._store, self._sender, self._paced = store, sender, paced
        # The limit is the whole bot's, so a process keeps to the share of the shards that it has.
        self._gap = _SECONDS_BETWEEN_BOARDS / share
        self._pace_lock = asyncio.Lock()
        # Boards that are posted but not yet stored, so that a full disk doesn't post them again.
        self._unsaved: dict[int, Board] = {}

    async def wait_turn(self) -> None:
        """Wait until another board may be edited."""
        if self._paced:
            async with self._pace_lock:
                started, commits = time.monotonic(), self._store.commits
                await asyncio.sleep(self._gap)
                # Waking late means that commands are queueing, and they have a deadline.
                late = time.monotonic() - started - self._gap
                if self._store.commits - commits > _BUSY_COMMITS * self._gap:
                    await asyncio.sleep(_LONGEST_YIELD)
                elif late > _BUSY:
                    await asyncio.sleep(min(_LONGEST_YIELD, 20 * late))

    async def refresh(self, channel: int, now: float) -> None:
        """Edit or replace each board of a channel that is behind. Raises Discord's faults."""
        database = self._store.database
        for behind in await outbox.boards_behind(database, channel):
            with suppress(DamagedError):
                record = await self._store.peek(channel)
                if record is None or record.id != behind.encounter:
                    record = await records.by_id(database, behind.encounter)
                if record:
                    await self._show(record, self._unsaved.get(record.id, behind), now)

    async def _show(self, record: Record, old: Board, now: float) -> None:
        channel, database = record.channel_id, self._store.database
        view = public_view(record, now)
        post = await workers.compute(record, lambda: board(record.id, view, ended=record.ended))
        digest = _digest(post, await self._sender.images(channel, post))
        # An unchanged board is left alone: even an edit would show that a hidden character acted.
        changed = digest != old.digest.removesuffix(_UNPINNED)
        fate = await self._edit(record, old.message, post) if old.message and changed else "current"
        if record.ended:
            await self._unpin(channel, old.message)
            new = replace(old, message=None, digest=f"ended at {record.version}")
        elif old.message and fate == "current":
            pinned = not old.digest.endswith(_UNPINNED) or (
                not self._sender.lacks(channel, "pin") and await self._pin(record, old.message)
            )
            new = replace(old, digest=digest if pinned else digest + _UNPINNED)
        elif message := await self._replace(record, old, post, stale=fate == "stale"):
            pinned = await self._pin(record, message)
            new = replace(old, message=message, digest=digest if pinned else digest + _UNPINNED)
        else:
            return
        await database.write([outbox.board_shows(new, record.version)])
        self._unsaved.pop(record.id, None)
        if new.message and changed:
            await self._sender.advise_on(channel, record.id, post)

    async def _replace(self, record: Record, old: Board, post: Post, *, stale: bool) -> int | None:
        """Post a new board and take down a stale one. None if the encounter is erased meanwhile."""
        channel, database, users = record.channel_id, self._store.database, record.seating.users
        # Made from the old board alone, so a retry repeats it however far play has gone on.
        nonce = outbox.nonce(record.id, int(_digest(old), 16) % 36**6, "b")
        message, as_sent = await self._sender.send(channel, post, users, nonce)
        new = replace(old, message=message, digest=(_digest(post) if as_sent else "") + _UNPINNED)
        self._unsaved[record.id] = new
        if old.message and stale:
            await self.take_down(channel, old.message)
        await database.write([outbox.board_shows(new, _BEHIND)])
        del self._unsaved[record.id]
        if await outbox.board_message(database, record.id) != message:
            await self.take_down(channel, message)
            return None
        if not as_sent:
            await self._sender.edit(channel, message, post, users)
        return message

    async def _edit(
        self, record: Record, message: int, post: Post
    ) -> Literal["current", "gone", "stale"]:
        """Edit a board, unless it is gone or can't be edited any more."""
        try:
            await self._sender.edit(record.channel_id, message, post, record.seating.users)
        except discord.HTTPException as fault:
            passing = severity(fault) == "passing" and fault.code != _EDITS_RATIONED
            if passing or fault.code == _NO_ACCESS:
                raise
            return "gone" if isinstance(fault, discord.NotFound) else "stale"
        return "current"

    async def _pin(self, record: Record, message: int) -> bool:
        """False if it needs a permission, and so is worth another try once that is granted."""
        channel = record.channel_id
        try:
            await self._sender.channel(channel).get_partial_message(message).pin()
        except discord.HTTPException as fault:
            if severity(fault) == "passing":
                raise
            log.info("Could not pin the board in channel %d: %s", channel, fault)
            if fault.code == _PINS_FULL:
                await self._sender.advise(channel, record.id, "pins")
            elif fault.status == 403:
                self._sender.note_refusal(channel, "pin")
                await self._sender.advise(channel, record.id, "pin")
                return False
        return True

    async def _unpin(self, channel: int, message: int | None) -> None:
        if message:
            with suppress(*FAULTS):  # an ended board that stays pinned does no harm
                await self._sender.channel(channel).get_partial_message(message).unpin()

    async def take_down(self, channel: int, message: int) -> None:
        """Delete a board that is no longer kept current, if Discord allows it."""
        with suppress(*FAULTS):
            await self._sender.channel(channel).get_partial_message(message).delete()
