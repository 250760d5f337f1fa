"""Whole SQLite transactions in one trip to aiosqlite's thread, shared by the writes that wait."""

import sqlite3
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from bot.store.database import Statement


@dataclass(slots=True)
class Write:
    """One caller's statements, and what became of them."""

    statements: Sequence[Statement]
    settled: bool = False
    error: Exception | None = None


def writer_class(waiting: deque[Write]) -> type[sqlite3.Connection]:
    """A connection class whose `commit` settles the oldest write in `waiting`.

    A caller appends its write and then awaits aiosqlite's `commit`, once. Those calls run in
    order, so each finds its own write at the head, perhaps settled already by the call before.
    No transaction spans an `await`, so cancelling a task cannot leave one open.
    """

    class Writer(sqlite3.Connection):
        def commit(self) -> None:
            try:
                if not waiting[0].settled:
                    _settle(self, waiting)
            finally:
                waiting.popleft()

    return Writer


def _settle(connection: sqlite3.Connection, waiting: deque[Write]) -> None:
    group: deque[Write] | None = None
    try:
        connection.execute("BEGIN IMMEDIATE")
        group = waiting.copy()
        if len(group) == 1:
            _apply(connection, group[0])
        else:
            for write in group:
                _apply_apart(connection, write)
        connection.execute("COMMIT")
    except Exception as error:
        # If the lock never came, all who waited are told now, not after another timeout each.
        group = group or waiting.copy()
        for write in group:
            write.error = error
        with suppress(sqlite3.Error):
            connection.rollback()
    for write in group:
        write.settled = True


def _apply(connection: sqlite3.Connection, write: Write) -> None:
    for sql, run in groupby(write.statements, key=itemgetter(0)):
        connection.executemany(sql, map(itemgetter(1), run))


def _apply_apart(connection: sqlite3.Connection, write: Write) -> None:
    connection.execute("SAVEPOINT write")
    try:
        _apply(connection, write)
    except Exception as error:
        if not connection.in_transaction:  # a full disk can undo the whole transaction
            raise
        write.error = error
        connection.execute("ROLLBACK TO write")
    connection.execute("RELEASE write")
