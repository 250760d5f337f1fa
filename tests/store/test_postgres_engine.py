"""What only PostgreSQL has: a password, a pool, and a server that can go away."""

import asyncio
import traceback

import asyncpg
import pytest

from bot.store.database import ConflictError, StoreError, UnavailableError
from bot.store.engines.opening import engine_for, open_database
from bot.store.engines.postgres import POOL_SIZE
from tests.postgres import PASSWORD
from tests.store.rows import mark, marks, run_directly


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


async def fill_pool(database):
    await asyncio.gather(*(marks(database) for _ in range(POOL_SIZE * 4)))


@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_a_restart_while_idle_goes_unnoticed(database, postgres_server, mode):
    await database.write([mark("a")])
    await fill_pool(database)
    postgres_server.restart(mode)  # blocks the loop, so the pool cannot see its connections die
    await asyncio.gather(database.write([mark("b")]), marks(database), database.write([mark("c")]))
    assert await marks(database) == ["a", "b", "c"]


async def test_an_outage_is_refused_and_then_forgotten(database, postgres_server):
    await fill_pool(database)
    await asyncio.to_thread(postgres_server.stop)
    for _ in range(POOL_SIZE + 1):
        with pytest.raises(UnavailableError):
            await database.write([mark("a")])
        with pytest.raises(UnavailableError):
            await marks(database)
    await asyncio.to_thread(postgres_server.start)
    await database.write([mark("b")])
    assert await marks(database) == ["b"]


async def test_a_commit_whose_answer_is_lost_is_not_repeated(database, monkeypatch):
    await database.write([mark("a", "")])
    execute = asyncpg.Connection.execute

    async def lose_the_answer(connection, sql):
        await execute(connection, sql)
        if sql == "COMMIT":
            raise ConnectionResetError

    monkeypatch.setattr(asyncpg.Connection, "execute", lose_the_answer)
    with pytest.raises(UnavailableError):
        await database.write([("UPDATE marks SET value = value || 'x'", ())])
    assert await database.read("SELECT value FROM marks") == [("x",)]


async def test_the_pool_is_small_and_durable_whatever_the_default(database, database_url):
    await run_directly(database_url, "ALTER ROLE CURRENT_USER SET synchronous_commit = off")
    try:
        sql = "SELECT pg_backend_pid(), current_setting('synchronous_commit')"
        answers = await asyncio.gather(*(database.read(sql) for _ in range(50)))
    finally:
        await run_directly(database_url, "ALTER ROLE CURRENT_USER RESET synchronous_commit")
    assert len({pid for [(pid, _)] in answers}) <= POOL_SIZE
    assert {setting for [(_, setting)] in answers} == {"on"}


async def test_no_message_shows_the_password(postgres_server, postgres_url):
    wrong = postgres_url.replace(PASSWORD, "not-" + PASSWORD)
    for url in (wrong, postgres_server.url("missing"), postgres_url + "?" + PASSWORD):
        with pytest.raises(StoreError) as caught:
            await open_database(url)
        assert caught.type is StoreError
        assert PASSWORD not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("password", ["hush/hush", "hush@hush", "hush#hush", "hush?hush", "[hush"])
def test_a_password_that_needs_encoding_is_not_shown(password):
    with pytest.raises(StoreError, match="percent-encoded") as caught:
        engine_for(f"postgresql://cubit:{password}@127.0.0.1/cubit")
    assert "hush" not in "".join(traceback.format_exception(caught.value))


async def test_a_refused_write_keeps_its_connection_and_its_settings(database):
    sql = "SELECT pg_backend_pid(), current_setting('lock_timeout')"
    [(pid, _)] = await database.read(sql)
    with pytest.raises(ConflictError):
        await database.write([mark("a"), mark("a")])
    assert await database.read(sql) == [(pid, "1500ms")]
