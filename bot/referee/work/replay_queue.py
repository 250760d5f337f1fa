"""Whose replay is drawn when, and the replays that have been drawn already."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.language.refusal import Refusal
from bot.present.maps.animation import Animation
from bot.rules import limits

_MOST_AT_ONCE = 3  # each takes tens of MiB
_MOST_WAITING = 10  # in one server; a reply can be edited for only 15 minutes
_KEPT_BYTES = 4 * limits.REPLAY_BYTES


class ReplayQueue:
    """A server's replays wait behind one another, and not behind another server's."""

    def __init__(self) -> None:
        self.drawn: LRUCache[Hashable, Animation] = LRUCache(
            _KEPT_BYTES, lambda replay: min(_KEPT_BYTES, len(replay.picture.data))
        )
        self._waiting: dict[int, int] = {}  # each user's server
        self._places = asyncio.Semaphore(_MOST_AT_ONCE)
        self._servers: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def ahead(self, guild: int, user: int) -> int:
        """How many replays a new one would wait for. Refuses one that there is no room for."""
        if user in self._waiting:
            raise Refusal("I am still drawing your last replay. Ask again when it has come.")
        count = sum(each == guild for each in self._waiting.values())
        if count >= _MOST_WAITING:
            raise Refusal(f"{count} replays are waiting here, which is the limit. Try again soon.")
        return count

    @asynccontextmanager
    async def place(self, guild: int, user: int) -> AsyncIterator[None]:
        """Wait for room to draw."""
        self.ahead(guild, user)
        self._waiting[user] = guild
        try:
            async with self._servers.setdefault(guild, asyncio.Lock()), self._places:
                yield
        finally:
            del self._waiting[user]
