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
from bot.store.engines.migrate import BATCH, MIGRATIONS_TABLE
from bot.store.engines.postgres_listener import NOTIFY, Listener
from bot.store.engines.postgres_url import VERIFIED, connect_arguments

POOL_SIZE = 5
WAIT_SECONDS = 5.0  # for a connection, free or new
ANSWER_SECONDS = 20.0
_UPKEEP_LOCK = int.from_bytes(b"cubit")

_PLAY_SETTINGS = """
    SET synchronous_commit = on;
    SET lock_timeout = '1500ms';
    SET statement_timeout = '15s';
    SET idle_in_transaction_session_timeout = '30s';
    -- Each step compresses the state, which the default does slowly. Not every server has lz4.
    SELECT set_config(name, 'lz4', false) FROM pg_settings
    WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals);
"""
# The listener's connection is silent for days, and a firewall would drop it unnoticed.
_LISTENER_SETTINGS = "SET tcp_keepalives_idle = 60"
_TABLES = """
    SELECT relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE nspname = current_schema() AND relkind IN ('r', 'p') AND NOT EXISTS (
        SELECT 1 FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e'  -- an extension's
    )
"""
_BARRED_TABLES = f"""
    {_TABLES} AND NOT (
        has_table_privilege(pg_class.oid, 'INSERT')
        AND has_table_privilege(pg_class.oid, 'UPDATE')
        AND has_table_privilege(pg_class.oid, 'DELETE')
    )
"""
_SESSION_RIGHTS = """
    SELECT current_setting('transaction_read_only')::boolean,
        has_schema_privilege(current_schema(), 'CREATE')
"""
# SQLSTATE prefixes: connection, read-only standby, timed-out transaction, deadlock, resources,
# lock timeout, shutdown or statement timeout, I/O, corruption.
_OUTAGES = ("08", "25006", "25P03", "40", "53", "55P03", "57", "58", "XX")
_LOSSES = ("08", "57P")  # a broken connection, or one that the server ended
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


def _lost(error: Exception) -> bool:
    """Whether the fault is the connection's, and not the server's answer to a statement."""
    return not isinstance(error, asyncpg.PostgresError) or error.sqlstate.startswith(_LOSSES)


async def _keep_session(_: asyncpg.Connection) -> None:
    """The pool's own reset would undo the play settings, and cost a round trip."""


class PostgresDatabase:
    """A `Database` on a PostgreSQL server."""

    shared = True

    def __init__(self, name: str, pool: asyncpg.Pool, listener: Listener) -> None:
        self._name = name
        self._pool = pool
        self._listener = listener
        self._calls: set[asyncio.Future[None]] = set()
        self._closed = False

    async def read(self, sql: str, values: Sequence[Value] = ()) -> list[Row]:
        async with self._started(lambda c: c.fetch(numbered(sql), *values)) as (_, records):
            return [tuple(record) for record in records]

    async def write(self, statements: Sequence[Statement]) -> None:
        async def stage(connection: asyncpg.Connection) -> None:
            await connection.execute("BEGIN")
            for sql, run in groupby(statements, key=itemgetter(0)):
                await connection.executemany(numbered(sql), [values for _, values in run])

        async with self._started(stage) as (connection, _):
            # Never retried: if the connection is lost here, the commit may have happened.
            await connection.execute("COMMIT")

    def notice(self) -> list[Statement]:
        return [(NOTIFY, ())]

    def listen(self, heard: Callable[[], None]) -> None:
        self._listener.start(heard)

    def bytes_in(self, column: str) -> str:
        return f"octet_length({column})"

    async def scrub(self) -> bool:
        """Do nothing: the server's own vacuum reclaims deleted rows."""
        return True

    async def close(self) -> None:
        """Finish the calls that have begun, and let go of the connections."""
        self._closed = True
        await self._listener.close()
        if self._calls:  # the pool would fail those that have no connection yet
            await asyncio.wait(self._calls)
        with suppress(*_FAULTS):
            await asyncio.wait_for(self._pool.close(), WAIT_SECONDS)

    @asynccontextmanager
    async def _started(
        self, start: Callable[[asyncpg.Connection], Awaitable[T]]
    ) -> AsyncIterator[tuple[asyncpg.Connection, T]]:
        """Lend a connection on which `start`, which must be safe to repeat, has been run."""
        with self._call(), _translated(self._name):
            for last_try in (False, True):
                async with self._pool.acquire(timeout=WAIT_SECONDS) as connection:
                    try:
                        async with _cleaned_up(connection):
                            result = await start(connection)
                    except _FAULTS as error:
                        if not _lost(error):
                            raise
                        # After a restart of the server, every idle connection is stale.
                        await self._pool.expire_connections()
                        self._listener.reconnect()
                        if last_try or isinstance(error, TimeoutError):
                            raise
                    else:
                        async with _cleaned_up(connection):
                            yield connection, result
                        return

    @contextmanager
    def _call(self) -> Iterator[None]:
        if self._closed:
            raise UnavailableError(f"{self._name} is closed.")
        done = asyncio.get_running_loop().create_future()
        self._calls.add(done)
        try:
            yield
        finally:
            self._calls.remove(done)
            done.set_result(None)


@asynccontextmanager
async def _cleaned_up(connection: asyncpg.Connection) -> AsyncIterator[None]:
    """After a refusal, roll back and keep the connection. After anything else, drop it."""
    try:
        yield
    except BaseException as error:
        # A lost connection has already left for the pool, and refuses both calls.
        with suppress(*_FAULTS):
            if isinstance(error, asyncpg.PostgresError) and not _lost(error):
                await connection.execute("ROLLBACK")
            else:
                connection.terminate()
        raise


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

    async def batches(self, sql: str, size: int = BATCH) -> AsyncGenerator[Sequence[Row], None]:
        with _translated(self.name):
            cursor = await self._connection.cursor(sql)
            while records := await cursor.fetch(size):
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
        self._arguments = {"timeout": WAIT_SECONDS} | connect_arguments(url)
        host = parts.netloc.rpartition("@")[2].partition(":")[0]
        self.name = " ".join(
            filter(None, ["PostgreSQL database", parts.path[1:], host and f"on {host}"])
        )

    def exists(self) -> bool:
        """Always true: the operator makes the database, and Cubit only its tables."""
        return True

    async def require_writable(self) -> None:
        """Refuse a standby, a database or role set to read-only, and a role short of grants."""
        async with self._transaction("BEGIN") as transaction:
            [(read_only, may_create)] = await transaction.run(_SESSION_RIGHTS)
            tables = await transaction.tables()
            barred = {name for (name,) in await transaction.run(_BARRED_TABLES)}
        if read_only:
            raise UnavailableError(f"{self.name} cannot be written: the server has it read-only.")
        if barred - {MIGRATIONS_TABLE} or not (tables or may_create):
            raise UnavailableError(
                f"{self.name} cannot be written: it is read-only for this role. "
                "Connect as its owner."
            )

    def snapshot(self) -> AbstractAsyncContextManager[_Transaction]:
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
        pool = await asyncpg.create_pool(
            connect=lambda *_, **__: self._dial(_PLAY_SETTINGS, ANSWER_SECONDS),
            reset=_keep_session,
            min_size=0,
            max_size=POOL_SIZE,
            max_inactive_connection_lifetime=0,  # no timers while idle
        )
        listener = Listener(lambda: self._dial(_LISTENER_SETTINGS, WAIT_SECONDS), _FAULTS)
        return PostgresDatabase(self.name, pool, listener)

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
                **self._arguments,
                command_timeout=answer_seconds,
                max_cached_statement_lifetime=0,  # no timers while idle
                server_settings={"application_name": "cubit"},
            )
        except OSError:
            raise  # a certificate error is a ValueError too
        except asyncpg.ClientConfigurationError as error:
            reason = error.args[0]
            cure = f" Name one with sslrootcert, or use {VERIFIED}" * ("certificate" in reason)
            raise StoreError(f"The PostgreSQL URL can't be used: {reason}.{cure}") from None
        except (ValueError, OverflowError, IndexError):
            raise StoreError(_BAD_URL) from None  # asyncpg's own words quote the URL
        try:
            await connection.execute(first)
        except BaseException:
            connection.terminate()
            raise
        return connection
