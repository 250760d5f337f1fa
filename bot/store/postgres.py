"""The PostgreSQL engine, which lets several processes share one database."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from itertools import count, groupby
from operator import itemgetter
from typing import TypeVar
from urllib.parse import urlsplit

import asyncpg

from bot.store.database import (
    BadValueError,
    ConflictError,
    Row,
    Statement,
    StoreError,
    UnavailableError,
    Value,
)

POOL_SIZE = 5
WAIT_SECONDS = 5.0  # for a free connection, and again for a new one
ANSWER_SECONDS = 20.0
_BATCH = 1000
_UPKEEP_LOCK = int.from_bytes(b"cubit")

_PLAY_SETTINGS = """
    SET synchronous_commit = on;
    SET lock_timeout = '1500ms';
    SET statement_timeout = '15s';
    SET idle_in_transaction_session_timeout = '30s';
"""
_TABLES = """
    SELECT relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE nspname = current_schema() AND relkind IN ('r', 'p') AND NOT EXISTS (
        SELECT 1 FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e'  -- an extension's
    )
"""
# SQLSTATE prefixes: connection, read-only standby, timed-out transaction, deadlock, resources,
# lock timeout, shutdown or statement timeout, I/O, corruption.
_OUTAGES = ("08", "25006", "25P03", "40", "53", "55P03", "57", "58", "XX")
_FAULTS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
_BAD_URL = (
    "The PostgreSQL URL cannot be read. It looks like postgresql://user:password@host:5432/name, "
    "with any @ / ? # [ ] or % in the user or password percent-encoded."
)
_MARK = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|\?""")

T = TypeVar("T")


@lru_cache(maxsize=512)
def numbered(sql: str) -> str:
    """Turn each `?` that stands for a value into `$1`, `$2` and so on."""
    numbers = count(1)
    return _MARK.sub(lambda found: f"${next(numbers)}" if found[0] == "?" else found[0], sql)


@contextmanager
def _translated(name: str) -> Iterator[None]:
    try:
        yield
    except (asyncpg.UniqueViolationError, asyncpg.ForeignKeyViolationError) as error:
        raise ConflictError(error.args[0]) from error
    except TimeoutError as error:
        raise UnavailableError(f"{name} did not answer in time.") from error
    except _FAULTS as error:
        reason = str(error).partition("\n")[0].rstrip(".")
        if isinstance(error, asyncpg.PostgresError) and not error.sqlstate.startswith(_OUTAGES):
            raise StoreError(f"{name} refused: {reason}.") from error
        raise UnavailableError(f"{name} cannot be used: {reason}.") from error


class PostgresDatabase:
    """A `Database` on a PostgreSQL server.

    It pools its own connections, since asyncpg's pool spends a round trip on each release and
    does not say whether a lost connection could have committed.
    """

    shared = True

    def __init__(self, name: str, dial: Callable[[], Awaitable[asyncpg.Connection]]) -> None:
        self._name = name
        self._dial = dial
        self._idle: list[asyncpg.Connection] = []
        self._slots = asyncio.Semaphore(POOL_SIZE)
        self._closed = False

    async def read(self, sql: str, values: Sequence[Value] = ()) -> list[Row]:
        """Run one query over committed data."""
        async with self._started(lambda c: c.fetch(numbered(sql), *values)) as (_, records):
            return [tuple(record) for record in records]

    async def write(self, statements: Sequence[Statement]) -> None:
        """Run the statements as one durable transaction: all of them, or none."""

        async def stage(connection: asyncpg.Connection) -> None:
            await connection.execute("BEGIN")
            for sql, run in groupby(statements, key=itemgetter(0)):
                await connection.executemany(numbered(sql), [values for _, values in run])

        async with self._started(stage) as (connection, _):
            # Never retried: if the connection is lost here, the commit may have happened.
            await connection.execute("COMMIT")

    async def scrub(self) -> None:
        """Do nothing: the server's own vacuum reclaims deleted rows."""

    async def close(self) -> None:
        """Let go of the idle connections now, and of each busy one when its work is done."""
        self._closed = True
        while self._idle:
            with suppress(*_FAULTS):
                await self._idle.pop().close(timeout=WAIT_SECONDS)

    @asynccontextmanager
    async def _started(
        self, start: Callable[[asyncpg.Connection], Awaitable[T]]
    ) -> AsyncIterator[tuple[asyncpg.Connection, T]]:
        """Lend a connection on which `start`, which must commit nothing, has been run."""
        if self._closed:
            raise UnavailableError(f"{self._name} is closed.")
        with _translated(self._name):
            async with asyncio.timeout(WAIT_SECONDS):
                await self._slots.acquire()
            try:
                connection, result = await self._start(start)
                async with self._guarded(connection):
                    yield connection, result
                self._keep(connection)
            finally:
                self._slots.release()

    async def _start(
        self, start: Callable[[asyncpg.Connection], Awaitable[T]]
    ) -> tuple[asyncpg.Connection, T]:
        while True:
            pooled = bool(self._idle)
            connection = self._idle.pop() if pooled else await self._dial()
            try:
                async with self._guarded(connection):
                    return connection, await start(connection)
            except _FAULTS as error:
                if not (pooled and connection.is_closed()):
                    raise
                # One lost connection means that the others are stale too.
                while self._idle:
                    self._idle.pop().terminate()
                if isinstance(error, TimeoutError):
                    raise

    @asynccontextmanager
    async def _guarded(self, connection: asyncpg.Connection) -> AsyncIterator[None]:
        """After a refusal, roll back and keep the connection. After anything else, drop it."""
        try:
            yield
        except BaseException as error:
            clean = False
            try:
                if isinstance(error, asyncpg.PostgresError):
                    with suppress(*_FAULTS):
                        await connection.execute("ROLLBACK")
                        clean = True
            finally:
                if clean:
                    self._keep(connection)
                else:
                    connection.terminate()
            raise

    def _keep(self, connection: asyncpg.Connection) -> None:
        if self._closed:
            connection.terminate()
        else:
            self._idle.append(connection)


class _Transaction:
    # Each call translates its own errors, so that a copy blames the right database.
    def __init__(self, name: str, connection: asyncpg.Connection) -> None:
        self.name = name
        self._connection = connection

    async def run(self, sql: str) -> list[Row]:
        with _translated(self.name):
            return [tuple(record) for record in await self._connection.fetch(sql)]

    async def run_many(self, sql: str, rows: Sequence[Row]) -> None:
        with _translated(self.name):
            try:
                await self._connection.executemany(numbered(sql), rows)
            except asyncpg.DataError as error:  # its own words would quote a player's
                raise BadValueError(f"A value doesn't fit its column in {self.name}.") from error

    async def batches(self, sql: str) -> AsyncGenerator[Sequence[Row], None]:
        with _translated(self.name):
            cursor = await self._connection.cursor(sql)
            while records := await cursor.fetch(_BATCH):
                yield [tuple(record) for record in records]

    async def tables(self) -> set[str]:
        return {name for (name,) in await self.run(_TABLES)}

    async def verify(self) -> str:
        return "left to the server"


class PostgresEngine:
    """The `Engine` for one PostgreSQL database."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
        except ValueError:
            raise StoreError(_BAD_URL) from None
        # With a stray @, part of the password would be taken for the host or name, and shown.
        if url.count("@") != min(1, parts.netloc.count("@")):
            raise StoreError(_BAD_URL)
        self._url = url
        host = parts.netloc.rpartition("@")[2].partition(":")[0]
        self.name = " ".join(
            filter(None, ["PostgreSQL database", parts.path[1:], host and f"on {host}"])
        )

    def exists(self) -> bool:
        """Always true: the operator makes the database, and Cubit only its tables."""
        return True

    def snapshot(self) -> AbstractAsyncContextManager[_Transaction]:
        """Read the database as of one moment, changing nothing."""
        return self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    def exclusive(self) -> AbstractAsyncContextManager[_Transaction]:
        """Change the database under a lock that every Cubit process respects."""
        # Read committed, so that whoever waited for the lock sees what its holder did.
        return self._transaction(
            "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '5min';"
            f"SELECT pg_advisory_xact_lock({_UPKEEP_LOCK})"
        )

    async def connect(self) -> PostgresDatabase:
        """Make the pool that the bot plays on. It connects as the need arises."""
        return PostgresDatabase(self.name, lambda: self._dial(_PLAY_SETTINGS, ANSWER_SECONDS))

    @asynccontextmanager
    async def _transaction(self, begin: str) -> AsyncIterator[_Transaction]:
        with _translated(self.name):
            connection = await self._dial(begin, answer_seconds=600)
            try:
                yield _Transaction(self.name, connection)
                await connection.execute("COMMIT")
            finally:
                connection.terminate()

    async def _dial(self, first: str, answer_seconds: float) -> asyncpg.Connection:
        try:
            connection = await asyncpg.connect(
                self._url,
                timeout=WAIT_SECONDS,
                command_timeout=answer_seconds,
                max_cached_statement_lifetime=0,  # no timers while idle
                server_settings={"application_name": "cubit"},
            )
        except OSError:
            raise  # a certificate error is a ValueError too
        except (ValueError, OverflowError, IndexError):
            raise StoreError(_BAD_URL) from None  # asyncpg's own words quote the URL
        try:
            await connection.execute(first)
        except BaseException:
            connection.terminate()
            raise
        return connection
