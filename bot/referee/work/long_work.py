"""Exports and imports share one thread's time, a few milliseconds each in turn."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.referee.work import workers

T = TypeVar("T")

_MOST_AT_ONCE = 8  # each holds a file in memory
_TURN_SECONDS = 0.003


class LongWork:
    """A short job finishes soon however long the others are, and commands wait for none."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_MOST_AT_ONCE)
        self._channels: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def place(self, channel: int) -> AsyncIterator[None]:
        """Wait for room. A channel takes one place at most."""
        async with self._channels.setdefault(channel, asyncio.Lock()), self._places:
            yield

    async def call(self, job: Callable[[], T]) -> T:
        """Do in one turn what can't be split."""
        return await workers.run("files", job)

    async def run(self, parts: Iterator[None]) -> None:
        """Run a generator to its end, in as many turns as it takes."""
        while await self.call(lambda: _one_turn(parts)):
            pass


def _one_turn(parts: Iterator[None]) -> bool:
    """Whether there is more to do."""
    until = time.thread_time() + _TURN_SECONDS
    return any(time.thread_time() >= until for _ in parts)
