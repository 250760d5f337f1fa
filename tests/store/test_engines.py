"""What both engines promise."""

import asyncio
import random
import sys

import pytest

from bot.store.database import ConflictError, StoreError, TooNewError, UnavailableError
from bot.store.engines import migrate, opening
from bot.store.engines.opening import open_database
from tests.store.rows import contents, mark, marks, opened, row_in_every_table, run_directly


def add_migration(monkeypatch, *statements):
    later = (*migrate.migrations(), statements)
    for module in (migrate, opening):
        monkeypatch.setattr(module, "migrations", lambda: later)


async def test_values_come_back_as_they_went_in_after_reopening(database, database_url):
    statements = row_in_every_table(2**63 - 1)
    await database.write(statements)
    await database.close()
    async with opened(database_url) as again:
        for sql, values in statements:
            assert await again.read(f"SELECT * FROM {sql.split()[2]}") == [tuple(values)]


async def test_a_question_mark_in_a_string_or_comment_is_no_value(database):
    await database.write([mark("a")])
    sql = "SELECT 'it''s?', name -- why?\nFROM marks WHERE name = ? AND value = ?"
    assert await database.read(sql, ("a", "x")) == [("it's?", "a")]


async def test_a_duplicate_key_keeps_none_of_the_write(database):
    await database.write([mark("a")])
    with pytest.raises(ConflictError):
        await database.write([mark("b"), mark("a")])
    await database.write([mark("c")])
    assert await marks(database) == ["a", "c"]


async def test_foreign_keys_are_enforced_and_cascade(database):
    statements = row_in_every_table(1)
    with pytest.raises(ConflictError):
        await database.write([each for each in statements if "INTO steps" in each[0]])
    await database.write(statements)
    await database.write([("DELETE FROM encounters", ())])
    assert await database.read("SELECT * FROM steps") == []


@pytest.mark.parametrize(
    "bad",
    [
        mark("b", None),
        mark("b", "\ud800"),
        ("DELETE FROM nowhere", ()),
        ("DELETE FROM encounters WHERE id = ?", (2**64,)),
    ],
)
async def test_a_faulty_statement_is_neither_a_conflict_nor_an_outage(database, bad):
    with pytest.raises(StoreError) as caught:
        await database.write([mark("a"), bad])
    assert caught.type is StoreError
    assert await marks(database) == []


async def test_writes_at_once_succeed_or_fail_apart(database):
    writes = [database.write([mark(f"own {n}"), mark(f"shared {n // 2}")]) for n in range(60)]
    results = await asyncio.gather(*writes, return_exceptions=True)
    winners = [n for n, result in enumerate(results) if result is None]
    assert [n // 2 for n in winners] == list(range(30))
    assert sum(isinstance(result, ConflictError) for result in results) == 30
    assert {name for name in await marks(database) if "own" in name} == {
        f"own {n}" for n in winners
    }


async def test_a_read_never_sees_part_of_a_large_write(database):
    writing = asyncio.create_task(database.write([mark(str(n)) for n in range(20_000)]))
    while not writing.done():
        assert await database.read("SELECT COUNT(*) FROM marks") in ([(0,)], [(20_000,)])
    await writing
    assert await database.read("SELECT COUNT(*) FROM marks") == [(20_000,)]


async def test_a_cancelled_write_is_whole_or_absent(database):
    chance = random.Random(1)
    for n in range(40):
        update = ("UPDATE marks SET value = ? WHERE name = ?", (str(n), f"{n} a"))
        task = asyncio.create_task(database.write([mark(f"{n} a"), update, mark(f"{n} b", str(n))]))
        for _ in range(chance.randrange(200)):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        await database.write([mark(f"{n} after", "after")])
    counts = dict(await database.read("SELECT value, COUNT(*) FROM marks GROUP BY value"))
    assert counts.pop("after") == 40
    assert set(counts.values()) <= {2}


async def test_a_locked_database_refuses_and_then_works(database, database_url):
    async with opening.engine_for(database_url).exclusive() as holder:
        await holder.run("INSERT INTO marks (name, value) VALUES ('a', 'x')")
        with pytest.raises(UnavailableError):
            await database.write([mark("a")])
        assert await marks(database) == []
    await database.write([mark("b")])
    assert await marks(database) == ["a", "b"]


async def test_nothing_runs_while_idle(database):
    await asyncio.gather(*(database.write([mark(str(n))]) for n in range(10)))
    await database.write([])
    await database.scrub()
    assert asyncio.all_tasks() == {asyncio.current_task()}


async def test_closing_finishes_a_write_and_refuses_the_next(database, database_url):
    writing = asyncio.create_task(database.write([mark("a")]))
    await asyncio.sleep(0)
    await database.close()
    await database.close()
    await writing
    with pytest.raises(UnavailableError):
        await database.write([mark("b")])
    async with opened(database_url) as again:
        assert await marks(again) == ["a"]


STARTER = """
import asyncio, sys
from bot.store.engines.opening import engine_for, open_database

async def main(url, name):
    engine_for(url)
    print(flush=True)
    sys.stdin.read()
    database = await open_database(url)
    await database.write([("INSERT INTO marks (name, value) VALUES (?, '')", (name,))])
    await database.close()

asyncio.run(main(*sys.argv[1:]))
"""


async def test_processes_can_start_at_the_same_moment(database_url):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    processes = [
        await asyncio.create_subprocess_exec(
            sys.executable, "-c", STARTER, database_url, n, **pipes
        )
        for n in "abc"
    ]
    for process in processes:
        await process.stdout.readline()
    for process in processes:
        process.stdin.close()
    assert [await process.wait() for process in processes] == [0, 0, 0]
    async with opened(database_url) as database:
        assert await marks(database) == ["a", "b", "c"]


async def test_a_later_migration_keeps_the_data(database, database_url, monkeypatch):
    await database.write([mark("a")])
    add_migration(monkeypatch, "ALTER TABLE marks ADD COLUMN extra BIGINT")
    for _ in range(2):
        async with opened(database_url) as again:
            assert await again.read("SELECT name, extra FROM marks") == [("a", None)]


async def test_a_failed_migration_leaves_nothing(database, database_url, monkeypatch):
    before = await contents(database_url)
    add_migration(monkeypatch, "CREATE TABLE half (id BIGINT)", "DELETE FROM nowhere")
    with pytest.raises(StoreError):
        await open_database(database_url)
    assert await contents(database_url) == before


async def test_a_newer_cubits_database_is_refused(database, database_url):
    await database.write([(f"INSERT INTO {migrate.MIGRATIONS_TABLE} VALUES (999)", ())])
    with pytest.raises(TooNewError, match="newer Cubit"):
        await open_database(database_url)


async def test_someone_elses_database_is_refused(database_url):
    await run_directly(database_url, "CREATE TABLE recipes (name TEXT)")
    with pytest.raises(StoreError, match="not Cubit's"):
        await open_database(database_url)
    assert await contents(database_url) == {"recipes": set()}


@pytest.mark.parametrize(
    "url", ["", "cubit.db", "sqlite://cubit.db", "sqlite:///", "sqlite:///:memory:", "x://u:hush@h"]
)
async def test_an_unusable_url_gets_an_example(url):
    with pytest.raises(StoreError, match=r"sqlite:///data/cubit\.db") as caught:
        await open_database(url)
    assert "hush" not in str(caught.value)


async def test_a_driver_in_the_scheme_is_passed_over(database, database_url):
    await database.write([mark("a")])
    scheme, rest = database_url.split("://")
    async with opened(f"{scheme.upper()}+driver://{rest}") as again:
        assert await marks(again) == ["a"]


def test_postgresql_without_its_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    monkeypatch.delitem(sys.modules, "bot.store.engines.postgres", raising=False)
    with pytest.raises(StoreError, match=r"\[postgres\]"):
        opening.engine_for("postgresql://127.0.0.1/cubit")
