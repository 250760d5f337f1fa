"""The thread that writes to SQLite. Writes that wait together share one commit."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from threading import Lock
from typing import TypeVar

from bot.store.database import Row, Statement

T = TypeVar("T")


@dataclass(slots=True)
class _Write:
    statements: Sequence[Statement]
    error: Exception | None = None


class Writer:
    """Runs each transaction whole on one thread, so a cancelled task cannot leave one open.

    aiosqlite would make a trip to its thread for each statement.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite-writer")
        self._waiting: list[_Write] = []
        self._waiting_lock = Lock()

    async def write(self, statements: Sequence[Statement]) -> None:
        """Commit the statements, even if the caller is cancelled."""
        write = _Write(tuple(statements))
        with self._waiting_lock:
            if not self._waiting:
                self._next_commit = self._in_thread(self._commit_waiting)
            self._waiting.append(write)
        await asyncio.shield(self._next_commit)
        if write.error is not None:
            raise write.error

    async def run(self, sql: str) -> list[Row]:
        """Run one statement outside any transaction, after the writes that are waiting."""
        done = self._in_thread(lambda: self.connection.execute(sql).fetchall())
        return await asyncio.shield(done)

    async def close(self) -> None:
        """Finish the writes that are waiting, and close the connection."""
        try:
            await asyncio.shield(self._in_thread(self.connection.close))
        finally:
            self._thread.shutdown(wait=False)

    def _in_thread(self, job: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, job)

    def _commit_waiting(self) -> None:
        group: list[_Write] = []
        try:
            self.connection.execute("BEGIN IMMEDIATE")
            group = self._take_waiting()
            _apply_group(self.connection, group)
            self.connection.execute("COMMIT")
        except Exception as error:
            # If the lock never came, all who waited are told now, not after another timeout each.
            for write in group or self._take_waiting():
                write.error = error
            with suppress(sqlite3.Error):
                self.connection.rollback()

    def _take_waiting(self) -> list[_Write]:
        with self._waiting_lock:
            group, self._waiting = self._waiting, []
        return group


def _apply_group(connection: sqlite3.Connection, group: list[_Write]) -> None:
    """A savepoint costs as much as a write, so each gets one only after a fault."""
    try:
        for write in group:
            _apply(connection, write)
    except Exception:
        if len(group) == 1:
            raise
        connection.rollback()
        connection.execute("BEGIN IMMEDIATE")
        for write in group:
            _apply_apart(connection, write)


def _apply(connection: sqlite3.Connection, write: _Write) -> None:
    for sql, run in groupby(write.statements, key=itemgetter(0)):
        connection.executemany(sql, map(itemgetter(1), run))


def _apply_apart(connection: sqlite3.Connection, write: _Write) -> None:
    connection.execute("SAVEPOINT write")
    try:
        _apply(connection, write)
    except Exception as error:
        if not connection.in_transaction:  # a full disk can undo the whole transaction
            raise
        write.error = error
        connection.execute("ROLLBACK TO write")
    connection.execute("RELEASE write")
