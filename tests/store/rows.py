"""Rows and states for the engines' tests, made to fit whatever columns the schema has."""

import sqlite3
import subprocess
import sys
from contextlib import aclosing, asynccontextmanager, closing

from bot.store.engines.migrate import layout, migrations
from bot.store.engines.opening import engine_for, open_database

MARK = "INSERT INTO marks (name, value) VALUES (?, ?)"


def mark(name, value="x"):
    return (MARK, (name, value))


async def marks(database):
    return sorted(name for (name,) in await database.read("SELECT name FROM marks"))


@asynccontextmanager
async def opened(url):
    database = await open_database(url)
    try:
        yield database
    finally:
        await database.close()


def row_in_every_table(number):
    """Every whole number in the rows is `number`, which satisfies each foreign key."""
    samples = {"BIGINT": number, "TEXT": f"Žofia’s 🐎 '?' {number}", "DOUBLE PRECISION": 1e9 + 0.1}
    samples["BYTEA"] = bytes(range(256))
    statements = []
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("\n".join(sql for migration in migrations() for sql in migration))
        for table, columns in layout(len(migrations())).items():
            types = model.execute("SELECT type FROM pragma_table_info(?)", (table,))
            slots = ", ".join("?" * len(columns))
            values = [samples[kind] for (kind,) in types]
            statements.append((f"INSERT INTO {table} VALUES ({slots})", values))
    return statements


async def contents(url):
    found = {}
    async with engine_for(url).snapshot() as transaction:
        for table in await transaction.tables():
            async with aclosing(transaction.batches(f"SELECT * FROM {table}")) as batches:
                found[table] = {row async for rows in batches for row in rows}
    return found


async def run_directly(url, *statements):
    async with engine_for(url).exclusive() as transaction:
        for sql in statements:
            await transaction.run(sql)


def crash_after(path, sql):
    """Leave the statement's commit in the write-ahead log, as a killed process does."""
    script = "import os, sqlite3, sys; c = sqlite3.connect(sys.argv[1]); "
    script += "c.executescript(sys.argv[2]); os._exit(0)"
    subprocess.run([sys.executable, "-c", script, path, sql], check=True)


def files(folder):
    """The bytes of each file, but for SQLite's shared-memory index, which any reader rewrites."""
    found = [file for file in folder.iterdir() if not file.name.endswith("-shm")]
    return {file.name: file.read_bytes() for file in found}
