"""The thread that writes to SQLite. Writes that wait together share one commit."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

from bot.store.database import Row, Statement

T = TypeVar("T")


@dataclass(slots=True)
class _Write:
    statements: Sequence[Statement]
    taken: bool = False  # by a commit, which may be an earlier write's
    error: Exception | None = None


class Writer:
    """Runs each transaction whole on one thread, so a cancelled task cannot leave one open.

    aiosqlite would make a trip to its thread for each statement.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite-writer")
        self._waiting: deque[_Write] = deque()

    async def write(self, statements: Sequence[Statement]) -> None:
        """Commit the statements, even if the caller is cancelled."""
        write = _Write(tuple(statements))
        self._waiting.append(write)
        await self._in_thread(lambda: self._commit_waiting(write))
        if write.error is not None:
            raise write.error

    async def run(self, sql: str) -> list[Row]:
        """Run one statement outside any transaction, after the writes that are waiting."""
        return await self._in_thread(lambda: self.connection.execute(sql).fetchall())

    async def close(self) -> None:
        """Finish the writes that are waiting, and close the connection."""
        try:
            await self._in_thread(self.connection.close)
        finally:
            self._thread.shutdown(wait=False)

    async def _in_thread(self, job: Callable[[], T]) -> T:
        return await asyncio.shield(asyncio.get_running_loop().run_in_executor(self._thread, job))

    def _commit_waiting(self, first: _Write) -> None:
        if first.taken:
            return
        group: list[_Write] = []
        try:
            self.connection.execute("BEGIN IMMEDIATE")
            group = self._take_waiting()
            if len(group) == 1:
                _apply(self.connection, group[0])
            else:
                for write in group:
                    _apply_apart(self.connection, write)
            self.connection.execute("COMMIT")
        except Exception as error:
            # If the lock never came, all who waited are told now, not after another timeout each.
            group = group or self._take_waiting()
            for write in group:
                write.error = error
            with suppress(sqlite3.Error):
                self.connection.rollback()

    def _take_waiting(self) -> list[_Write]:
        group = [self._waiting.popleft() for _ in range(len(self._waiting))]
        for write in group:
            write.taken = True
        return group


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
