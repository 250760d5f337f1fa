"""Each channel's encounter: its lock, its copy in memory, and its commits."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from bot.language.refusal import Refusal
from bot.referee.uploads import WaitingRoster
from bot.referee.work.long_work import LongWork
from bot.referee.work.replay_queue import ReplayQueue
from bot.rules.limits import PICTURE_QUOTA_MIB, STORAGE_QUOTA_MIB
from bot.store import records, staging
from bot.store.database import ConflictError, Database, Statement, StoreError
from bot.store.records import Record

T = TypeVar("T")

_ROSTER_BYTES_KEPT = 32 * 1024 * 1024
_CHANNELS_KEPT = 1_200
_TRIES = 5


class RepeatError(Exception):
    """Discord delivered an interaction again, and it has already made its change."""


class EncounterStore:
    """Only one process serves a channel, so its newest record can be kept in memory.

    /forgetme reaches into other processes' channels, so on a shared database the copy is checked:
    by the log's key if a step is written, and otherwise by a query. Work that was done on an old
    copy is done again.
    """

    def __init__(
        self,
        database: Database,
        picture_quota: int = PICTURE_QUOTA_MIB << 20,
        storage_quota: int = STORAGE_QUOTA_MIB << 20,
    ) -> None:
        self.database = database
        self.picture_quota, self.storage_quota = picture_quota, storage_quota
        self.importing: set[int] = set()  # encounters in no channel that are not leftovers
        self.on_leftovers: Callable[[], None] = lambda: None  # called when an erasure is cut short
        self.map_address: Callable[[int], str] | None = None  # by server, while the live map is on
        # Called when a channel's encounter or sessions may have changed; with None, any channel's.
        self.on_change: Callable[[int | None], None] = lambda _channel: None
        self.decoding = asyncio.Lock()  # one large picture at a time, for the memory that it takes
        self.long_work = LongWork()
        self.replays = ReplayQueue()
        # The newest of each server's each member. None is stored: its sender still has the file.
        self.waiting_rosters: TTLCache[tuple[int, int], WaitingRoster] = TTLCache(
            _ROSTER_BYTES_KEPT, ttl=60 * 60, getsizeof=lambda waiting: len(waiting.data) + 4_096
        )
        self._kept: LRUCache[int, Record] = LRUCache(_CHANNELS_KEPT)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._quota_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.commits = 0  # so far, by which others can tell how busy play is
        self._changed: dict[int, bool] = {}
        self.replying: dict[int, str] = {}  # the outbox's rows that interactions are answering with
        self.untold: set[int] = set()  # the channels where a step has just left a Host a secret

    def lock(self, channel: int) -> asyncio.Lock:
        """A channel's lock, which lives only while somebody holds or awaits it."""
        return self._locks.setdefault(channel, asyncio.Lock())

    def quota_lock(self, guild: int) -> asyncio.Lock:
        """Held from finding room in a server's quota until that room is taken."""
        return self._quota_locks.setdefault(guild, asyncio.Lock())

    async def load(self, channel: int) -> Record | None:
        """A channel's newest encounter. Hold its lock."""
        if record := await self._copy(channel):
            return record
        self.drop(channel)
        if record := await records.latest(self.database, channel):
            self._kept[channel] = record
        return record

    async def load_for_step(self, channel: int) -> Record | None:
        """As `load`, but unchecked. Unless a step or a refusal follows, call `confirm`."""
        return self.last_seen(channel) or await self.load(channel)

    async def confirm(self, channel: int, interaction: int | None) -> None:
        """Before an answer with no step: raise if the copy is old, or the interaction a repeat."""
        await self.check_new(interaction)
        if channel in self._kept and not await self._copy(channel):
            raise ConflictError(f"Another process has changed channel {channel}.")

    async def peek(self, channel: int) -> Record | None:
        """A channel's newest encounter as last committed, without waiting behind its commands."""
        if record := await self._copy(channel):
            return record
        async with self.lock(channel):
            return await self.load(channel)

    def last_seen(self, channel: int) -> Record | None:
        """The copy in memory, unchecked, for what must not wait."""
        return self._kept.get(channel)

    async def _copy(self, channel: int) -> Record | None:
        record = self._kept.get(channel)
        if record is None:
            return None
        current = not self.database.shared or await records.is_current(self.database, record)
        return record if current else None

    def drop(self, channel: int | None = None) -> None:
        """Forget the copy of one channel, or of all."""
        if channel is None:
            self._kept.clear()
        else:
            self._kept.pop(channel, None)

    async def commit(
        self,
        channel: int,
        statements: Sequence[Statement],
        record: Record | None,
        *,
        queued: bool = False,
        board: bool = True,
    ) -> None:
        """Write a change durably. It may have `queued` something, or be due on the `board`."""
        self.commits += 1
        try:
            await self.database.write(statements)
        except BaseException:
            # A lost connection may have committed all the same, so trust only the database.
            self.drop(channel)
            self._changed[channel] = True
            raise
        finally:
            self.on_change(channel)
        if queued or board:
            self._changed[channel] = queued or self._changed.get(channel, False)
        if record:
            self._kept[channel] = record
        else:
            self.drop(channel)

    @contextmanager
    def erasing(self) -> Iterator[None]:
        """Surrounds an erasure of several writes, which is finished later if one of them fails."""
        try:
            yield
        except StoreError:
            self.on_leftovers()
            raise

    async def discard(self, encounters: Iterable[int], guild: int) -> None:
        """Erase encounters that are in no channel, bytes included."""
        with self.erasing():
            for encounter in encounters:
                await staging.discard(self.database, encounter, guild)
        await self.scrub()

    async def scrub(self) -> None:
        """Clear erased bytes from the database's log: now, or else as soon as that can be done."""
        if not await self.database.scrub():
            self.on_leftovers()

    def take_changes(self, channel: int) -> bool | None:
        """None if nothing has fallen due since last asked; else whether anything was queued."""
        return self._changed.pop(channel, None)

    async def exclusively(
        self, channel: int, interaction: int | None, work: Callable[[], Awaitable[T]]
    ) -> T:
        """Do some work alone in a channel, starting it again if another writer got in first."""
        async with self.lock(channel):
            for _ in range(_TRIES):
                try:
                    try:
                        return await work()
                    except Refusal:
                        await self.confirm(channel, interaction)
                        raise
                except ConflictError:
                    self.drop(channel)
                    await self.check_new(interaction)
        raise StoreError(f"Another process keeps changing channel {channel}.")

    async def check_new(self, interaction: int | None) -> None:
        """Raise RepeatError for a repeat, whose own first delivery may be why it now fails."""
        if interaction and await records.was_applied(self.database, interaction):
            raise RepeatError from None
