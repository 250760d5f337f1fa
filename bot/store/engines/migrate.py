"""Numbered migrations, and telling Cubit's databases from any other."""

import sqlite3
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import closing
from functools import cache
from graphlib import TopologicalSorter
from importlib import resources
from typing import Protocol

from bot.store.database import Row, StoreError, TooNewError

MIGRATIONS_TABLE = "cubit_migrations"
BATCH = 1000
PICTURE_BATCH = 10  # each may be a megabyte


class Transaction(Protocol):
    """One open transaction on a connection of its own, for work on a whole database."""

    name: str

    async def run(self, sql: str) -> list[Row]:
        """Run one statement that takes no values."""

    async def run_many(self, sql: str, rows: Sequence[Row]) -> None:
        """Run one statement for each row of values."""

    def batches(self, sql: str, size: int = BATCH) -> AsyncGenerator[Sequence[Row], None]:
        """Read a result of any size, so many rows at a time."""

    async def tables(self) -> set[str]:
        """The names of the tables that are not the engine's own."""

    async def verify(self) -> str:
        """Say how sound the data is, or raise StoreError if it is damaged."""


@cache
def migrations() -> tuple[tuple[str, ...], ...]:
    """The statements of each migration. A schema's version is how many of them it has had."""
    folder = resources.files("bot.store") / "migrations"
    names = sorted(file.name for file in folder.iterdir() if file.name.endswith(".sql"))
    if [int(name.partition("_")[0]) for name in names] != list(range(1, len(names) + 1)):
        raise StoreError("This installation's migrations are incomplete. Install Cubit again.")
    return tuple(tuple(_statements((folder / name).read_text("utf-8"))) for name in names)


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        # A semicolon in a comment or a string ends nothing.
        if sqlite3.complete_statement(statement):
            if statement.strip() != ";":
                yield statement.strip()
            statement = ""


async def schema_version(transaction: Transaction) -> int:
    """The database's version, 0 if it is blank. Refuses a stranger's, or a newer Cubit's."""
    tables = await transaction.tables()
    if not tables:
        return 0
    if MIGRATIONS_TABLE not in tables:
        raise StoreError(
            f"{transaction.name} holds tables that are not Cubit's, so it was left alone. "
            "Give Cubit a database of its own."
        )
    [(version,)] = await transaction.run(
        f"SELECT COALESCE(MAX(version), 0) FROM {MIGRATIONS_TABLE}"
    )
    if version > len(migrations()):
        raise TooNewError(
            f"{transaction.name} was written by a newer Cubit (schema version {version}; this one "
            f"knows {len(migrations())}) and was left untouched. Upgrade Cubit or restore a backup."
        )
    return int(version)


async def migrate(transaction: Transaction, up_to: int | None = None) -> None:
    """Apply the migrations that are missing. The transaction must hold the database's lock."""
    version = await schema_version(transaction)
    if version == 0:
        await transaction.run(
            f"CREATE TABLE IF NOT EXISTS {MIGRATIONS_TABLE} (version BIGINT PRIMARY KEY)"
        )
    for number, statements in enumerate(migrations()[version:up_to], start=version + 1):
        for statement in statements:
            await transaction.run(statement)
        await transaction.run_many(
            f"INSERT INTO {MIGRATIONS_TABLE} (version) VALUES (?)", [(number,)]
        )


def layout(version: int) -> dict[str, list[str]]:
    """Each table's columns at that version, with every table after those that it refers to."""
    with closing(sqlite3.connect(":memory:")) as model:

        def names(sql: str, *values: str) -> list[str]:
            return [name for (name,) in model.execute(sql, values)]

        for statements in migrations()[:version]:
            for statement in statements:
                model.execute(statement)
        parents = {
            table: names('SELECT "table" FROM pragma_foreign_key_list(?)', table)
            for table in names("SELECT name FROM sqlite_master WHERE type = 'table'")
        }
        return {
            table: names("SELECT name FROM pragma_table_info(?)", table)
            for table in TopologicalSorter(parents).static_order()
        }
