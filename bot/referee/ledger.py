"""Each channel's encounter: its lock, its copy in memory, and its commits."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.encounter.decide import not_a_host
from bot.encounter.table import Context, Table
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.present.post import Post
from bot.store import records
from bot.store.database import ConflictError, Database, Statement, StoreError
from bot.store.records import Record, Seating

T = TypeVar("T")

_CHANNELS_KEPT = 1_200
_TRIES = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class Caller:
    """Who is asking, where and when."""

    interaction: int
    user: int
    guild: int
    channel: int
    parent: int | None = None
    manager: bool = False
    now: float

    def hosts(self, seating: Seating) -> bool:
        """A Host is whoever started the encounter, a co-host, or a member with Manage Server."""
        return self.manager or seating.seat_of(self.user) in seating.hosts


@dataclass(slots=True)
class Answer:
    """The messages for one interaction, and the seats that they may mention."""

    posts: list[Post]
    users: Mapping[int, int] = field(default_factory=dict)
    refused: bool = False
    repost: bool = False  # the post is the message whose button was pressed
    old_board: int | None = None  # a message to take down


class RepeatError(Exception):
    """Discord delivered an interaction again, and it has already made its change."""


class Ledger:
    """Only one process serves a channel, so its newest record can be kept in memory.

    /forgetme reaches into other processes' channels, so on a shared database the copy is checked
    before use. If two write at once, the log's key makes the slower one read and decide again.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        self._kept: OrderedDict[int, Record] = OrderedDict()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._changed: dict[int, bool] = {}

    def lock(self, channel: int) -> asyncio.Lock:
        """A channel's lock, which lives only while somebody holds or awaits it."""
        return self._locks.setdefault(channel, asyncio.Lock())

    async def load(self, channel: int) -> Record | None:
        """A channel's newest encounter. Hold its lock."""
        if record := await self._copy(channel):
            return record
        self.drop(channel)
        if record := await records.latest(self.database, channel):
            self._keep(record)
        return record

    async def peek(self, channel: int) -> Record | None:
        """A channel's newest encounter as last committed, without waiting behind its commands."""
        if record := await self._copy(channel):
            return record
        async with self.lock(channel):
            return await self.load(channel)

    async def _copy(self, channel: int) -> Record | None:
        record = self._kept.get(channel)
        if record is None:
            return None
        self._kept.move_to_end(channel)
        current = not self.database.shared or await records.is_current(self.database, record)
        return record if current else None

    def _keep(self, record: Record) -> None:
        self._kept[record.channel_id] = record
        if len(self._kept) > _CHANNELS_KEPT:
            self._kept.popitem(last=False)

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
    ) -> None:
        """Write a change durably. `queued` says that it left something in the outbox."""
        try:
            await self.database.write(statements)
        except BaseException:
            # A lost connection may have committed all the same, so trust only the database.
            self.drop(channel)
            self._changed[channel] = True
            raise
        self._changed[channel] = queued or self._changed.get(channel, False)
        if record:
            self._keep(record)
        else:
            self.drop(channel)

    def take_changes(self, channel: int) -> bool | None:
        """None if nothing was committed since last asked; else whether anything was queued."""
        return self._changed.pop(channel, None)

    async def exclusively(
        self, channel: int, interaction: int | None, work: Callable[[], Awaitable[T]]
    ) -> T:
        """Do some work alone in a channel, starting it again if another writer got in first."""
        async with self.lock(channel):
            for _ in range(_TRIES):
                try:
                    return await work()
                except ConflictError:
                    self.drop(channel)
                    await self.check_new(interaction)
                except Refusal:
                    await self.check_new(interaction)
                    raise
        raise StoreError(f"Another process keeps changing channel {channel}.")

    async def check_new(self, interaction: int | None) -> None:
        """Raise RepeatError for a repeat, whose own first delivery may be why it now fails."""
        if interaction and await records.was_applied(self.database, interaction):
            raise RepeatError from None


def present(record: Record | None, caller: Caller, *, ended_too: bool = False) -> Record:
    """The caller's encounter, or a refusal that says how to get one."""
    if record and record.guild_id == caller.guild and (ended_too or not record.ended):
        return record
    resume = f", or reopen the last with {code('/encounter resume')}" * bool(record)
    raise Refusal(f"There is no encounter here. Start one with {code('/encounter start')}{resume}.")


def hosted(record: Record | None, caller: Caller, *, ended_too: bool = False) -> Record:
    """The caller's encounter, provided that they are a Host of it."""
    record = present(record, caller, ended_too=ended_too)
    if not caller.hosts(record.seating):
        raise not_a_host()
    return record


def context_for(
    seating: Seating, now: float, seat: int | None = None, *, host: bool = False
) -> Context:
    """The context for one seat; with none, for the channel at large."""
    return Context(
        seat=seat, host=host, seated=frozenset(seating.users), hosts=seating.hosts, now=now
    )


def laid_for(record: Record, caller: Caller) -> Table[Any]:
    """The encounter as the caller sees it, for a question."""
    seating = record.seating
    context = context_for(
        seating, caller.now, seating.seat_of(caller.user), host=caller.hosts(seating)
    )
    return Table(record.rules, record.state, context)


def laid_for_all(record: Record, now: float) -> Table[Any]:
    """The encounter as the whole channel sees it."""
    return Table(record.rules, record.state, context_for(record.seating, now))
