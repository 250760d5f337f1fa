"""From a database URL to an open database."""

from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Protocol

from bot.store.database import Database, StoreError
from bot.store.engines.migrate import Transaction, migrate, migrations, schema_version
from bot.store.engines.sqlite import SqliteEngine


class Engine(Protocol):
    """One database, not yet opened. Its name is safe to show: it holds no password."""

    name: str

    def exists(self) -> bool:
        """False if it is known that there is nothing to connect to yet."""

    async def require_writable(self) -> None:
        """Raise UnavailableError if this process could not store a step. Changes nothing."""

    def snapshot(self) -> AbstractAsyncContextManager[Transaction]:
        """Read the database as of one moment, changing nothing."""

    def exclusive(self) -> AbstractAsyncContextManager[Transaction]:
        """Change the database as a whole, one process at a time: all of it, or none."""

    async def connect(self) -> Database:
        """Open the connections that the bot plays on."""


def engine_for(url: str) -> Engine:
    """Read a database URL. Nothing is opened or made."""
    scheme, _, rest = url.partition("://")
    kind = scheme.lower().partition("+")[0]  # SQLAlchemy's habit: postgresql+asyncpg://
    if kind == "sqlite" and rest.startswith("/") and (path := rest[1:]):
        if path == ":memory:":
            raise StoreError("Cubit keeps its fights in a file. Try sqlite:///data/cubit.db.")
        return SqliteEngine(Path(path))
    if kind in ("postgresql", "postgres") and rest:
        try:
            from bot.store.engines.postgres import PostgresEngine
        except ModuleNotFoundError as error:
            if error.name != "asyncpg":
                raise
            raise StoreError(
                "PostgreSQL needs Cubit's postgres extra: in Cubit's folder, with its "
                'environment active, run pip install ".[postgres]".'
            ) from None
        return PostgresEngine(f"postgresql://{rest}")
    # The URL is not repeated, since it may hold a password.
    raise StoreError(
        "A database URL looks like sqlite:///data/cubit.db or postgresql://user:password@host/name."
    )


async def stored_version(engine: Engine) -> int:
    """The schema's version, 0 if there is no database yet. Changes nothing."""
    if not engine.exists():
        return 0
    async with engine.snapshot() as transaction:
        return await schema_version(transaction)


async def open_database(url: str) -> Database:
    """Open the database, making or migrating it first if need be."""
    engine = engine_for(url)
    # Looking first means that a database which is refused was never opened for writing.
    if await stored_version(engine) < len(migrations()):
        async with engine.exclusive() as transaction:
            await migrate(transaction)
    return await engine.connect()
