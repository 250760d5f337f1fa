"""When things go out. Nothing polls: one alarm waits for the earliest due row, and commits reset it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.announcer.boards import Boards
from bot.announcer.courier import FAULTS, Courier, severity
from bot.metrics import Metrics
from bot.present.sketches import sketch
from bot.referee import forgetting, stepping, timers
from bot.referee.ledger import Ledger, laid_for_all
from bot.store import outbox
from bot.store.database import StoreError
from bot.store.outbox import Item, Shards
from bot.store.records import DamagedError

log = logging.getLogger(__name__)

_LONGEST_BACKOFF = 900.0
_STORE_RETRY = 5.0
_POSTS_AT_ONCE = 32


def now() -> float:
    """The one clock, which the local table can move."""
    return discord.utils.utcnow().timestamp()


def _backoff(attempts: int) -> float:
    return min(_LONGEST_BACKOFF, 2.0 ** min(attempts, 10))


class _PerChannel:
    """Runs a job for a channel, never two at once, and once more if asked again meanwhile."""

    def __init__(
        self,
        job: Callable[[int], Awaitable[None]],
        spawn: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self._job, self._spawn = job, spawn
        self._again: dict[int, bool] = {}

    def ask(self, channel: int) -> None:
        running = channel in self._again
        self._again[channel] = True
        if not running:
            self._spawn(self._run(channel))

    def caught_up(self, channel: int) -> None:
        """The job is about to read the newest state, which answers every request so far."""
        self._again[channel] = False

    async def _run(self, channel: int) -> None:
        try:
            while self._again[channel]:
                self._again[channel] = False
                await self._job(channel)
        finally:
            del self._again[channel]


class Announcer:
    """Sends each channel's posts in order and at least once, fires timers, and keeps boards current."""

    def __init__(
        self,
        client: discord.Client,
        ledger: Ledger,
        metrics: Metrics,
        shards: Shards,
        board_delay: float,
    ) -> None:
        self.courier = Courier(client, ledger.database)
        self.boards = Boards(ledger, self.courier, paced=board_delay > 0)
        self.shards, self.parked = shards, set[int]()
        self._ledger, self._metrics, self._board_delay = ledger, metrics, board_delay
        self._outboxes = _PerChannel(self._drain, self._spawn)
        self._boards = _PerChannel(self._refresh_board, self._spawn)
        self._slots = asyncio.Semaphore(_POSTS_AT_ONCE)
        self._tasks: set[asyncio.Task[None]] = set()
        self._alarm: tuple[float, asyncio.TimerHandle] | None = None
        self._board_failures: dict[int, int] = {}
        self._stopped = False

    async def start(self) -> None:
        """Pick up whatever the last run left undone."""
        self.parked = await outbox.parked_channels(self._ledger.database, self.shards)
        for channel in await outbox.channels_behind(self._ledger.database, self.shards):
            self._boards.ask(channel)
        self._spawn(self._ring())

    async def stop(self) -> None:
        """Stop at once. What is unsent is stored, and goes out after the next start."""
        self._stopped = True
        if self._alarm:
            self._alarm[1].cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def after_command(self, channel: int) -> None:
        """Follow up on what a command committed, once its reply is out."""
        queued = self._ledger.take_changes(channel)
        if channel in self.parked:
            self.parked.discard(channel)
            self._spawn(self._unpark(channel))
        elif queued:
            self._outboxes.ask(channel)
        elif queued is not None:
            self._boards.ask(channel)

    def wake_at(self, due: float) -> None:
        """Make sure that the alarm rings no later than this."""
        if self._stopped or (self._alarm and self._alarm[0] <= due):
            return
        if self._alarm:
            self._alarm[1].cancel()
        delay = max(0.0, due - now()) + 0.001  # never a hair early, which would find nothing due
        self._alarm = (
            due,
            asyncio.get_running_loop().call_later(delay, lambda: self._spawn(self._ring())),
        )

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        fault = None if task.cancelled() else task.exception()
        if isinstance(fault, StoreError):
            log.warning("The outbox waits for the database: %s", fault)
            self.wake_at(now() + _STORE_RETRY)
        elif fault:
            log.error("The announcer failed.", exc_info=fault)

    async def _ring(self) -> None:
        self._alarm, moment = None, now()
        database = self._ledger.database
        for channel in await outbox.due_channels(database, self.shards, moment):
            self._outboxes.ask(channel)
        for channel in list(self._board_failures):
            self._boards.ask(channel)
        await forgetting.purge_due(self._ledger, self.shards, moment)
        if (due := await outbox.next_due(database, self.shards, moment)) is not None:
            self.wake_at(due)

    async def _unpark(self, channel: int) -> None:
        try:
            await self._ledger.database.write([outbox.unpark(channel, now())])
        except StoreError:
            self.parked.add(channel)
            raise
        self._outboxes.ask(channel)

    async def _drain(self, channel: int) -> None:
        database = self._ledger.database
        async with self._slots:
            while items := await outbox.items(database, channel):
                moment = now()
                due = [item for item in items if item.due is not None and item.due <= moment]
                if not due:
                    break
                first = items[0]
                if first.kind == "post" and first is not due[0]:
                    # Nothing overtakes a post that is held back, and nobody is skipped behind it.
                    await database.write([outbox.hold(channel, moment, first.due)])
                elif due[0].kind == "post":
                    if await self._post(channel, due[0]) and len(items) == 1:
                        items = []
                        break
                else:
                    await timers.fire(self._ledger, channel, due[0], moment)
        if times := [item.due for item in items if item.due is not None]:
            self.wake_at(min(times))
        self._ledger.take_changes(channel)
        if channel not in self.parked:
            self._boards.ask(channel)

    async def _post(self, channel: int, item: Item) -> bool:
        """Send one post. False if it is held back."""
        database, record = self._ledger.database, None
        post, with_map = stepping.queued_post(item.body)
        with suppress(DamagedError):
            record = await self._ledger.peek(channel)
        if record and record.id != item.encounter:
            record = None
        if record and with_map:
            post = replace(post, sketch=sketch(laid_for_all(record, now())))
        try:
            await self.courier.send(channel, post, record.seating.users if record else {}, item.id)
        except FAULTS as fault:
            kind = severity(fault)
            self._metrics.post("summary", kind)
            log.warning("Could not post in channel %d (%s): %s", channel, kind, fault)
            if kind != "rejected":
                until = now() + _backoff(item.attempts) if kind == "passing" else None
                await database.write([outbox.hold(channel, now(), until)])
                if until is None:
                    self.parked.add(channel)
                return False
        else:
            self._metrics.post("summary", "sent")
        await database.write([outbox.remove(item)])
        await self.courier.advise_on(channel, item.encounter, post)
        return True

    async def _refresh_board(self, channel: int) -> None:
        if self._board_delay:
            await asyncio.sleep(self._board_delay)
        await self.boards.wait_turn()
        self._boards.caught_up(channel)
        failures = self._board_failures.pop(channel, 0)
        try:
            await self.boards.refresh(channel, now())
        except (*FAULTS, StoreError) as fault:
            kind = severity(fault)
            self._metrics.post("board", kind)
            log.warning("Could not update the board in channel %d (%s): %s", channel, kind, fault)
            if kind == "passing":
                self._board_failures[channel] = failures + 1
                self.wake_at(now() + _backoff(failures))
            elif kind == "barred":
                self.parked.add(channel)
        else:
            self._metrics.post("board", "sent")
