"""Pure work that could hold the event loop runs on a few threads, one job of a table at a time."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.store.records import Record

T = TypeVar("T")

_THREADS = 6
# Up to this size any command takes a few milliseconds, of which a thread's cost is a large share.
SMALL_SCENE = 40

_pool = ThreadPoolExecutor(_THREADS, thread_name_prefix="worker")
_queues: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


async def run(queue: Hashable, job: Callable[[], T]) -> T:
    """Do a job on a thread, after those that are ahead of it in its queue."""
    loop = asyncio.get_running_loop()
    async with _queues.setdefault((loop, queue), asyncio.Lock()):
        return await loop.run_in_executor(_pool, job)


async def compute(record: Record | None, job: Callable[[], T], *, long: bool = False) -> T:
    """Do a job on an encounter: at once if that is small, unless the job is `long` in any."""
    if record is None or (record.state.size <= SMALL_SCENE and not long):
        return job()
    return await run(record.channel_id, job)
