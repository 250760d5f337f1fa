"""The SQLite engine: one file, with one connection that writes and one that reads."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

import aiosqlite

from bot.store.database import ConflictError, Row, Statement, StoreError, UnavailableError, Value
from bot.store.engines.migrate import BATCH
from bot.store.engines.sqlite_writer import Writer

log = logging.getLogger(__name__)

T = TypeVar("T")

BUSY_SECONDS = 1.5  # leaves time to refuse within Discord's three seconds
UPKEEP_BUSY_SECONDS = 30.0
OWNER_ONLY = 0o600  # SQLite gives its other files the database's mode
_WAL_ATTEMPTS = 20

_WRITER_PRAGMAS = (
    "PRAGMA synchronous = FULL",
    "PRAGMA foreign_keys = ON",
    "PRAGMA secure_delete = ON",  # FAST would leave erased text on freed pages
)
_CONFLICTS = {
    sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY,
    sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY,
    sqlite3.SQLITE_CONSTRAINT_UNIQUE,
}
_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


@contextmanager
def _translated(name: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OverflowError, UnicodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0)
        family = code & 0xFF
        if code in _CONFLICTS:
            raise ConflictError(str(error)) from error
        if family in _OUTAGES:
            raise UnavailableError(f"{name} cannot be used: {error}.") from error
        if family == sqlite3.SQLITE_CORRUPT:
            raise UnavailableError(f"{name} is damaged. Restore a backup.") from error
        if family == sqlite3.SQLITE_NOTADB:
            raise StoreError(f"{name} is not a database, so it was left alone.") from error
        raise StoreError(f"{name} refused a statement: {error}.") from error
    except OSError as error:
        raise UnavailableError(f"{name} cannot be used: {error.strerror}.") from error


def _text(raw: bytes) -> str | bytes:
    """Text that is not UTF-8 stays bytes, so that it spoils one value and not the whole query."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw


class SqliteDatabase:
    """A `Database` in one SQLite file."""

    shared = False

    def __init__(self, name: str, reader: aiosqlite.Connection, writer: Writer) -> None:
        self._name = name
        self._reader = reader
        self._writer = writer
        self._closed = False

    async def read(self, sql: str, values: Sequence[Value] = ()) -> list[Row]:
        self._require_open()
        with _translated(self._name):
            return list(await self._reader.execute_fetchall(sql, values))

    async def write(self, statements: Sequence[Statement]) -> None:
        """Run the statements as one durable transaction, even if the caller is cancelled."""
        self._require_open()
        with _translated(self._name):
            await self._writer.write(statements)

    def notice(self) -> list[Statement]:
        """Nothing: no other process plays on this file."""
        return []

    def listen(self, heard: Callable[[], None]) -> None:
        """Do nothing: no other process plays on this file."""

    def bytes_in(self, column: str) -> str:
        return f"LENGTH(CAST({column} AS BLOB))"

    async def scrub(self) -> bool:
        """Move the write-ahead log into the file and empty it, unless a reader is in the way."""
        if self._closed:
            return False
        try:
            [(busy, *_)] = await self._writer.run("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            log.warning("The write-ahead log of %s was not emptied: %s", self._name, error)
            return False
        return not busy

    async def close(self) -> None:
        """Finish the writes that are waiting, and let go of the file."""
        if self._closed:
            return
        self._closed = True
        try:
            await self._reader.close()
        finally:
            await self._writer.close()

    def _require_open(self) -> None:
        if self._closed:
            raise UnavailableError(f"{self._name} is closed.")


class _Transaction:
    # Each call translates its own errors, so that a copy blames the right database.
    def __init__(self, name: str, connection: aiosqlite.Connection) -> None:
        self.name = name
        self._connection = connection

    async def run(self, sql: str) -> list[Row]:
        with _translated(self.name):
            return list(await self._connection.execute_fetchall(sql))

    async def run_many(self, sql: str, rows: Sequence[Row]) -> None:
        with _translated(self.name):
            cursor = await self._connection.executemany(sql, rows)
            await cursor.close()

    async def batches(self, sql: str, size: int = BATCH) -> AsyncGenerator[Sequence[Row], None]:
        with _translated(self.name):
            async with self._connection.execute(sql) as cursor:
                while rows := list(await cursor.fetchmany(size)):
                    yield rows

    async def tables(self) -> set[str]:
        rows = await self.run("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name for (name,) in rows if not name.startswith("sqlite_")}

    async def verify(self) -> str:
        [(verdict,), *_] = await self.run("PRAGMA integrity_check(1)")
        if verdict == "ok" and (orphans := await self.run("PRAGMA foreign_key_check")):
            verdict = f"rows in {orphans[0][0]} belong to nothing"
        if verdict != "ok":
            detail = verdict.splitlines()[-1]
            raise StoreError(f"{self.name} is damaged ({detail}). Restore a backup.")
        return "ok"


class SqliteEngine:
    """The `Engine` for one SQLite file."""

    def __init__(self, path: Path, shown_as: Path | None = None) -> None:
        self.path = path.expanduser().resolve()
        self.lock_path = Path(f"{self.path}-lock")
        self.name = f"SQLite file {shown_as or self.path}"

    def exists(self) -> bool:
        with _translated(self.name):
            return self.path.exists()

    def companions(self) -> list[Path]:
        """The files that SQLite may keep beside the database."""
        return [Path(f"{self.path}-{suffix}") for suffix in ("wal", "shm", "journal")]

    async def require_writable(self) -> None:
        """Ask the file system, since a trial write would fold a crash's log into the file."""
        with _translated(self.name):
            folder = next(parent for parent in self.path.parents if parent.exists())
            for path in (folder, self.path, self.lock_path, *self.companions()):
                if path.exists() and not os.access(path, os.W_OK):
                    raise UnavailableError(
                        f"{self.name} cannot be written: {path} is read-only for this user."
                    )

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[_Transaction]:
        with _translated(self.name):
            async with self._look() as connection:
                connection.text_factory = _text
                await connection.executescript("PRAGMA query_only = ON; BEGIN")
                yield _Transaction(self.name, connection)

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[_Transaction]:
        """Hold the write lock, making the file if need be. Closing uncommitted rolls back."""
        with _translated(self.name):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                self.path.touch(OWNER_ONLY, exist_ok=False)
            async with self._open("rwc", UPKEEP_BUSY_SECONDS) as connection:
                await connection.executescript(";".join([*_WRITER_PRAGMAS, "BEGIN IMMEDIATE"]))
                yield _Transaction(self.name, connection)
                await connection.commit()

    async def copy_pages(self, target: "SqliteEngine") -> None:
        """Copy the file as of one moment into a new one that needs no companions."""
        with _translated(f"{self.name} or its backup"):
            async with self._look() as source, target._open("rwc", BUSY_SECONDS) as copy:
                await source.backup(copy)
                await copy.execute_fetchall("PRAGMA journal_mode = DELETE")

    async def connect(self) -> SqliteDatabase:
        with _translated(self.name):
            async with AsyncExitStack() as opened:
                writer = Writer(self._connect(sqlite3.connect, "rw", BUSY_SECONDS))
                opened.push_async_callback(writer.close)
                await self._use_wal(writer)
                for pragma in _WRITER_PRAGMAS:
                    await writer.run(pragma)
                reader = await opened.enter_async_context(self._open("rw", BUSY_SECONDS))
                reader.text_factory = _text
                await reader.executescript("PRAGMA query_only = ON")
                opened.pop_all()
        return SqliteDatabase(self.name, reader, writer)

    async def _use_wal(self, writer: Writer) -> None:
        for attempt in range(1, _WAL_ATTEMPTS + 1):
            try:
                [(mode,)] = await writer.run("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                # When two processes switch at once, one is refused without the usual wait.
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or attempt == _WAL_ATTEMPTS:
                    raise
                await asyncio.sleep(0.05)
        if mode != "wal":
            raise StoreError(f"{self.name} cannot keep a write-ahead log. Put it on a local disk.")

    def _look(self) -> aiosqlite.Connection:
        # On closing, a writable connection would fold a log left by a crash into the file,
        # while a read-only one would leave behind the companions that it had to make.
        has_log = self.companions()[0].exists()
        return self._open("ro" if has_log else "rw", UPKEEP_BUSY_SECONDS)

    def _open(self, mode: str, patience: float) -> aiosqlite.Connection:
        return self._connect(aiosqlite.connect, mode, patience)

    def _connect(self, connect: Callable[..., T], mode: str, patience: float) -> T:
        if self.path.is_dir():
            raise StoreError(f"{self.path} is a folder. Name a file in it, such as cubit.db.")
        if self.path.is_file() and self.path.stat().st_size == 1:  # SQLite would call it empty
            raise StoreError(f"{self.name} is not a database, so it was left alone.")
        # Not Path.as_uri: SQLite refuses the host that it makes of a Windows share.
        location = quote(self.path.as_posix().removeprefix("/"), safe="/:")
        return connect(
            f"file:///{location}?mode={mode}",
            uri=True,
            timeout=patience,
            isolation_level=None,
            check_same_thread=False,  # the writer and a backup's target change threads
        )
