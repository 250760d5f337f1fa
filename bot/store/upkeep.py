"""The operator's jobs on a whole database: check it, back it up, copy it to another engine."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import aclosing, contextmanager, suppress
from pathlib import Path

from bot.store.database import BadValueError, StoreError
from bot.store.engines.migrate import (
    BATCH,
    PICTURE_BATCH,
    Transaction,
    layout,
    migrate,
    migrations,
    schema_version,
)
from bot.store.engines.opening import Engine, engine_for, stored_version
from bot.store.engines.sqlite import OWNER_ONLY, SqliteEngine
from bot.store.records import NO_CHANNEL


async def check_database(url: str) -> list[str]:
    """Report on the database, a fact a line, without making or changing anything."""
    engine = engine_for(url)
    await engine.require_writable()
    lines = [f"Database: {engine.name}"]
    if not await stored_version(engine):
        return [*lines, "There is no database yet. Cubit makes it when it first runs."]
    async with engine.snapshot() as transaction:
        version = await schema_version(transaction)
        integrity = await transaction.verify()
        [(encounters,)] = await transaction.run(
            f"SELECT COUNT(*) FROM encounters WHERE channel_id <> {NO_CHANNEL}"
        )
    latest = len(migrations())
    state = "current" if version == latest else f"becomes {latest} when Cubit next runs"
    return [
        *lines,
        f"Schema: version {version} ({state})",
        f"Integrity: {integrity}",
        f"Encounters: {encounters}",
    ]


async def backup(url: str, path: Path) -> None:
    """Write the database as of one moment to a new SQLite file. The bot may be running."""
    source = await _source(url)
    target = SqliteEngine(path)
    if isinstance(source, SqliteEngine) and target.path in (source.path, *source.companions()):
        raise StoreError(f"{path} is part of the live database. Choose another name.")
    with _new_file(target) as draft:
        if isinstance(source, SqliteEngine):
            await source.copy_pages(draft)
        else:
            await _copy(source, draft)


async def copy_database(source_url: str, target_url: str) -> dict[str, int]:
    """Copy everything into an empty database, all or nothing. Returns each table's row count."""
    source = await _source(source_url)
    target = engine_for(target_url)
    # As at start-up, a database that is refused is never opened for writing.
    if await stored_version(target):
        async with target.snapshot() as transaction:
            await _require_empty(transaction)
    return await _copy(source, target)


async def _source(url: str) -> Engine:
    engine = engine_for(url)
    if not await stored_version(engine):
        raise StoreError(f"There is no database yet in {engine.name}, so there is nothing to copy.")
    return engine


async def _require_empty(transaction: Transaction) -> None:
    for table in layout(await schema_version(transaction)):
        if await transaction.run(f"SELECT 1 FROM {table} LIMIT 1"):
            raise StoreError(f"{transaction.name} already holds data. Copy into an empty database.")


async def _copy(source: Engine, target: Engine) -> dict[str, int]:
    async with source.snapshot() as old, target.exclusive() as new:
        version = await schema_version(old)
        await _require_empty(new)
        if await schema_version(new) > version:
            raise StoreError(
                f"{target.name} has a later schema than {source.name}. Copy into a new database."
            )
        # The copy keeps its source's version, and is migrated like any other when it is opened.
        await migrate(new, up_to=version)
        return {
            table: await _copy_table(old, new, table, columns)
            for table, columns in layout(version).items()
        }


async def _copy_table(old: Transaction, new: Transaction, table: str, columns: list[str]) -> int:
    names = ", ".join(columns)
    insert = f"INSERT INTO {table} ({names}) VALUES ({', '.join('?' * len(columns))})"
    copied, size = 0, PICTURE_BATCH if table == "pictures" else BATCH
    async with aclosing(old.batches(f"SELECT {names} FROM {table}", size)) as batches:
        async for rows in batches:
            try:
                await new.run_many(insert, rows)
            except BadValueError:
                raise StoreError(
                    f"The table {table} holds a damaged value that {new.name} can't store, so "
                    "nothing was copied. `cubit check` names damaged encounters."
                ) from None
            copied += len(rows)
    return copied


@contextmanager
def _new_file(target: SqliteEngine) -> Iterator[SqliteEngine]:
    """Lend a draft that takes the target's name only once it is whole and on the disk."""
    path = target.path
    try:
        # SQLite would apply another database's leftover log to the new file.
        for taken in (path, *target.companions()):
            if taken.exists():
                raise StoreError(f"{taken} already exists. Choose another name for the backup.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".cubit-", dir=path.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(OWNER_ONLY)
            yield SqliteEngine(draft, shown_as=path)
            _publish(draft, path)
    except OSError as error:
        raise StoreError(f"{path} cannot be written: {error.strerror}.") from error


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # unlike a rename, this fails if the name was taken meanwhile
    except OSError:
        if path.exists():
            raise
        draft.rename(path)  # the file system has no links
    with suppress(OSError):  # Windows cannot open a folder, and needs no such flush
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
