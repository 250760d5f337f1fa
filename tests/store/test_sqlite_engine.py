"""What only SQLite has: files, a write-ahead log and shared commits."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store.database import ConflictError, StoreError, TooNewError, UnavailableError
from bot.store.engines.migrate import MIGRATIONS_TABLE
from bot.store.engines.opening import open_database
from tests.store.rows import crash_after, files, mark, marks, opened


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def trace(database):
    seen = []
    database._writer.connection.set_trace_callback(lambda sql: seen.append(sql.split()[0]))
    return seen


async def write_together(database, path, writes):
    """Hold the lock until every write is waiting, so that they form one group."""
    with closing(sqlite3.connect(path, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        results = asyncio.gather(*map(database.write, writes), return_exceptions=True)
        await asyncio.sleep(0)
    return [type(result) if result else None for result in await results]


async def test_a_relative_path_gets_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with opened("sqlite:///my fights #1/100%? é.db"):
        assert (tmp_path / "my fights #1" / "100%? é.db").exists()


async def test_the_writer_is_durable(database):
    for pragma, expected in [("journal_mode", "wal"), ("synchronous", 2)]:
        assert await database._writer.run(f"PRAGMA {pragma}") == [(expected,)]


async def test_a_lone_write_pays_for_no_savepoint(database):
    seen = trace(database)
    await database.write([mark("a")])
    assert seen == ["BEGIN", "INSERT", "COMMIT"]


async def test_waiting_writes_share_a_commit_but_not_a_fault(database, sqlite_path):
    seen = trace(database)
    writes = [[mark("a")], [mark("b"), mark("a")], [mark("c"), mark("d", None)], [mark("e")]]
    results = await write_together(database, sqlite_path, writes)
    assert results == [None, ConflictError, StoreError, None]
    assert seen.count("COMMIT") == 1
    assert await marks(database) == ["a", "e"]


async def test_a_full_database_gives_no_false_success_and_recovers(database, sqlite_path):
    [(pages,)] = await database.read("PRAGMA page_count")
    await database._writer.run(f"PRAGMA max_page_count = {pages}")
    writes = [[mark("a")], [mark("big", "x" * 100_000)], [mark("c")]]
    results = await write_together(database, sqlite_path, writes)
    assert results[1] is UnavailableError
    kept = [write[0][1][0] for write, error in zip(writes, results, strict=True) if not error]
    assert await marks(database) == kept
    await database._writer.run("PRAGMA max_page_count = 1000000")
    await database.write(writes[1])


async def test_a_commit_that_cannot_be_written_fails_its_whole_group(database, sqlite_path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    writes = [[mark("a")], [mark("a")], [mark("big", "x" * 1_000_000)]]
    resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, limits[1]))
    try:
        results = await write_together(database, sqlite_path, writes)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert results == [UnavailableError] * 3
    await database.write([mark("b")])
    assert await marks(database) == ["b"]


async def test_scrubbing_leaves_no_trace_of_what_was_erased(database, sqlite_path):
    await database.write([mark("short", "Kandor"), mark("long", "Kandor " * 10_000)])
    await database.scrub()
    await database.write([("UPDATE marks SET value = value || '!'", ())])
    await database.write([("DELETE FROM marks", ())])
    await database.scrub()
    assert not any(b"Kandor" in data for data in files(sqlite_path.parent).values())


@pytest.mark.parametrize("ending", ["; PRAGMA journal_mode = DELETE", "; -- a crash", None])
async def test_a_newer_database_is_left_byte_for_byte(database, sqlite_url, sqlite_path, ending):
    newer = f"INSERT INTO {MIGRATIONS_TABLE} VALUES (999)"
    if ending is None:
        await database.write([(newer, ())])
    await database.close()
    if ending is not None:
        crash_after(sqlite_path, newer + ending)
    before = files(sqlite_path.parent)
    with pytest.raises(TooNewError):
        await open_database(sqlite_url)
    assert files(sqlite_path.parent) == before


async def test_a_commit_survives_a_crash(database, sqlite_url, sqlite_path):
    await database.close()
    crash_after(sqlite_path, "INSERT INTO marks (name, value) VALUES ('a', 'x')")
    async with opened(sqlite_url) as again:
        assert await marks(again) == ["a"]


@pytest.mark.parametrize("text", [b"x", b"name,speed\nImp,9\n" * 100])
async def test_a_file_that_is_no_database_is_left_alone(tmp_path, text):
    (tmp_path / "foes.csv").write_bytes(text)
    with pytest.raises(StoreError, match="not a database"):
        await open_database(f"sqlite:///{tmp_path}/foes.csv")
    assert files(tmp_path) == {"foes.csv": text}


@pytest.mark.parametrize("place", ["", "file/cubit.db"])
async def test_a_path_that_cannot_be_a_file_is_named(tmp_path, place):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match=tmp_path.name):
        await open_database(f"sqlite:///{tmp_path}/{place}")


async def test_a_cancelled_write_is_kept_and_holds_up_no_other(database, sqlite_path):
    with closing(sqlite3.connect(sqlite_path, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        first, second = (asyncio.create_task(database.write([mark(name)])) for name in "ab")
        await asyncio.sleep(0)
        first.cancel()
    await second
    assert await marks(database) == ["a", "b"]
