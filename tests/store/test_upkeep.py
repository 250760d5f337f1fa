import asyncio
import os
import shutil

import pytest

from bot.store import upkeep
from bot.store.database import StoreError, TooNewError, UnavailableError
from bot.store.engines import migrate
from bot.store.engines.sqlite import SqliteEngine
from bot.store.upkeep import backup, check_database, copy_database
from tests.postgres import PASSWORD, USER
from tests.store.rows import (
    contents,
    crash_after,
    files,
    mark,
    marks,
    opened,
    row_in_every_table,
    run_directly,
)


async def fill(url):
    async with opened(url) as database:
        await database.write(row_in_every_table(1) + row_in_every_table(2**62))
        await database.write([mark(str(n)) for n in range(2500)])


async def test_check_reports_on_a_database_in_use(database, database_url):
    await database.write(row_in_every_table(1))
    engine, schema, integrity, encounters = await check_database(database_url)
    assert engine.startswith(("Database: SQLite", "Database: PostgreSQL"))
    assert schema == f"Schema: version {len(migrate.migrations())} (current)"
    assert integrity in {"Integrity: ok", "Integrity: left to the server"}
    assert encounters == "Encounters: 1"


async def test_nothing_is_made_when_there_is_no_database(database_url, tmp_path):
    assert "no database yet" in (await check_database(database_url))[-1]
    with pytest.raises(StoreError, match="no database yet"):
        await backup(database_url, tmp_path / "backup.db")
    assert files(tmp_path) == {}


async def test_check_changes_no_file(sqlite_url, sqlite_path):
    await fill(sqlite_url)
    for _ in ("closed cleanly", "after a crash"):
        before = files(sqlite_path.parent)
        await check_database(sqlite_url)
        assert files(sqlite_path.parent) == before
        crash_after(sqlite_path, "DELETE FROM marks")


async def test_check_finds_damaged_pages(sqlite_url, sqlite_path):
    await fill(sqlite_url)
    sqlite_path.write_bytes(sqlite_path.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(StoreError, match="damaged"):
        await check_database(sqlite_url)


async def test_check_finds_rows_that_belong_to_nothing(sqlite_url, sqlite_path):
    await fill(sqlite_url)
    crash_after(sqlite_path, "PRAGMA foreign_keys = OFF; DELETE FROM encounters")
    with pytest.raises(StoreError, match="belong to nothing"):
        await check_database(sqlite_url)


async def test_a_newer_database_is_refused_by_every_job(database, database_url, tmp_path):
    await database.write([(f"INSERT INTO {migrate.MIGRATIONS_TABLE} VALUES (999)", ())])
    with pytest.raises(TooNewError):
        await check_database(database_url)
    with pytest.raises(TooNewError):
        await backup(database_url, tmp_path / "backup.db")
    with pytest.raises(TooNewError):
        await copy_database(database_url, f"sqlite:///{tmp_path}/copy.db")


async def test_a_backup_during_play_is_of_one_moment(database, database_url, tmp_path):
    await database.write(row_in_every_table(0))
    saving = asyncio.create_task(backup(database_url, tmp_path / "saved" / "backup.db"))
    written = 1
    while not saving.done():
        await database.write(row_in_every_table(written))
        written += 1
    await saving
    saved = await contents(f"sqlite:///{tmp_path}/saved/backup.db")
    del saved[migrate.MIGRATIONS_TABLE]
    [size] = {len(rows) for rows in saved.values()}
    assert 1 <= size <= written
    assert list(files(tmp_path / "saved")) == ["backup.db"]


async def test_restoring_sqlite_as_the_manual_says(sqlite_url, sqlite_path, tmp_path):
    await fill(sqlite_url)
    before = await contents(sqlite_url)
    await backup(sqlite_url, tmp_path / "backup.db")
    crash_after(sqlite_path, "DELETE FROM marks")
    (tmp_path / "old").mkdir()
    for file in list(sqlite_path.parent.glob("cubit.db*")):
        shutil.move(file, tmp_path / "old")
    shutil.copy(tmp_path / "backup.db", sqlite_path)
    assert "Integrity: ok" in await check_database(sqlite_url)
    assert await contents(sqlite_url) == before
    async with opened(sqlite_url) as database:
        await database.write([mark("play goes on")])


async def test_restoring_postgresql_as_the_manual_says(postgres_server, postgres_url, tmp_path):
    await fill(postgres_url)
    await backup(postgres_url, tmp_path / "backup.db")
    restored = postgres_server.new_database()
    await copy_database(f"sqlite:///{tmp_path}/backup.db", restored)
    assert await contents(restored) == await contents(postgres_url)


@pytest.mark.parametrize("name", ["cubit.db", "cubit.db-wal", "../data/cubit.db", "old.db", "was"])
async def test_a_backup_overwrites_nothing(sqlite_url, sqlite_path, name):
    await fill(sqlite_url)
    folder = sqlite_path.parent
    (folder / "old.db").write_text("an older backup")
    (folder / "was-wal").write_text("another database's log")
    before = files(folder)
    with pytest.raises(StoreError, match="another name"):
        await backup(sqlite_url, folder / name)
    assert files(folder) == before


async def test_a_failed_backup_leaves_no_file(sqlite_url, tmp_path, monkeypatch):
    async def fill_the_disk(_, draft):
        draft.path.write_text("half")
        raise UnavailableError("full")

    await fill(sqlite_url)
    monkeypatch.setattr(SqliteEngine, "copy_pages", fill_the_disk)
    with pytest.raises(UnavailableError):
        await backup(sqlite_url, tmp_path / "saved" / "backup.db")
    assert files(tmp_path / "saved") == {}


async def test_a_backup_works_where_there_are_no_hard_links(sqlite_url, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    await fill(sqlite_url)
    monkeypatch.setattr(os, "link", refuse)
    await backup(sqlite_url, tmp_path / "backup.db")
    assert await contents(f"sqlite:///{tmp_path}/backup.db") == await contents(sqlite_url)


async def test_a_copy_there_and_back_loses_nothing(database_url, tmp_path):
    first, last = f"sqlite:///{tmp_path}/first.db", f"sqlite:///{tmp_path}/last.db"
    await fill(first)
    counts = await copy_database(first, database_url)
    assert counts.pop("marks") == 2502
    assert set(counts.values()) == {2}
    await copy_database(database_url, last)
    assert await contents(last) == await contents(first)


async def test_a_copy_needs_a_target_without_data(database, database_url, tmp_path):
    source = f"sqlite:///{tmp_path}/source.db"
    await fill(source)
    await database.write([mark("mine")])
    for url in (source, database_url):
        with pytest.raises(StoreError, match="already holds data"):
            await copy_database(url, database_url)
    assert await marks(database) == ["mine"]
    await database.write([("DELETE FROM marks", ())])
    await copy_database(source, database_url)
    assert await contents(database_url) == await contents(source)


async def test_a_copy_that_fails_late_leaves_the_target_blank(database_url, tmp_path):
    source = f"sqlite:///{tmp_path}/source.db"
    await fill(source)
    await run_directly(source, "DROP TABLE steps")
    with pytest.raises(StoreError, match=r"source\.db"):
        await copy_database(source, database_url)
    assert await contents(database_url) == {}


async def test_a_copy_keeps_an_older_schema_for_later(database_url, tmp_path, monkeypatch):
    source = f"sqlite:///{tmp_path}/source.db"
    await fill(source)
    later = (*migrate.migrations(), ("ALTER TABLE marks ADD COLUMN extra BIGINT",))
    for module in (migrate, upkeep):
        monkeypatch.setattr(module, "migrations", lambda: later)
    await copy_database(source, database_url)
    assert await contents(database_url) == await contents(source)
    assert f"becomes {len(later)}" in (await check_database(database_url))[1]


@pytest.mark.parametrize("blank", [False, True])
async def test_check_fails_on_postgresql_set_to_read_only(postgres_url, blank):
    if not blank:
        await fill(postgres_url)
    name = postgres_url.rpartition("/")[2]
    await run_directly(
        postgres_url, f"ALTER DATABASE {name} SET default_transaction_read_only = on"
    )
    with pytest.raises(UnavailableError, match="read-only"):
        await check_database(postgres_url)


async def test_check_fails_for_a_postgresql_role_that_may_not_write(postgres_url):
    role = f"guest_{postgres_url.rpartition('/')[2]}"
    guest = postgres_url.replace(f"//{USER}:", f"//{role}:")
    await run_directly(
        postgres_url,
        f"CREATE ROLE {role} LOGIN PASSWORD '{PASSWORD}'",
        "REVOKE CREATE ON SCHEMA public FROM PUBLIC",
    )
    with pytest.raises(UnavailableError, match="read-only for this role"):
        await check_database(guest)
    await fill(postgres_url)
    grant = f"GRANT {{}} ON ALL TABLES IN SCHEMA public TO {role}".format
    await run_directly(postgres_url, grant("SELECT, INSERT"))
    with pytest.raises(UnavailableError, match="read-only for this role"):
        await check_database(guest)
    await run_directly(postgres_url, grant("UPDATE, DELETE"))
    assert "Encounters: 2" in await check_database(guest)
