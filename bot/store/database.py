"""What the store needs from an engine. Statements are portable SQL with `?` for each value."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

Value = int | float | str | bytes | None  # bytes only for damaged text, which SQLite can hold
Statement = tuple[str, Sequence[Value]]
Row = Sequence[Any]  # as the drivers give it: only the query knows its columns' types


class StoreError(Exception):
    """A fault of the database, with a message fit for the operator."""


class ConflictError(StoreError):
    """A write broke a unique or foreign key, and none of it was kept."""


class UnavailableError(StoreError):
    """The database is locked, full, unreadable or out of reach."""


class BadValueError(StoreError):
    """A copied value doesn't fit its column, which only PostgreSQL minds."""


class TooNewError(StoreError):
    """A newer Cubit wrote this database, so it is left untouched."""


class Database(Protocol):
    """An open, migrated database. Any number of tasks may use it at once."""

    shared: bool
    """Whether other processes of the bot may be writing to it too."""

    async def read(self, sql: str, values: Sequence[Value] = ()) -> list[Row]:
        """Run one query over committed data."""

    async def write(self, statements: Sequence[Statement]) -> None:
        """Run the statements as one durable transaction: all of them, or none."""

    def notice(self) -> list[Statement]:
        """What a write must include for every listening process to hear that it is committed."""

    def listen(self, heard: Callable[[], None]) -> None:
        """Until `close`, call `heard` at each notice, and whenever one may have been missed."""

    def bytes_in(self, column: str) -> str:
        """SQL for the bytes in a column of text, which has no portable form."""

    async def scrub(self) -> bool:
        """After an erasure, clear what the engine's log still holds of it. False if it can't."""

    async def close(self) -> None:
        """Let go of the connections. Closing twice is harmless."""
