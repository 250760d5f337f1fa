"""A SQLite database that Cubit can read and not write."""

import asyncio
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from bot import cli
from bot.store.database import UnavailableError
from bot.store.engines.claim import claim_database
from tests.store.rows import crash_after, files, opened

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs Unix permissions")

NOBODY = 65_534


@contextmanager
def unprivileged(folder):
    """Root may write anything, so root's run becomes the files' ordinary owner."""
    if os.getuid() != 0:
        yield
        return
    for path in (folder, *folder.rglob("*")):
        os.chown(path, NOBODY, -1)
    os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


@pytest.fixture
def home(folder, monkeypatch):
    """A working directory with a database. Unlike pytest's own, another user can reach it."""

    async def make():
        async with opened("sqlite:///data/cubit.db"):
            pass

    with tempfile.TemporaryDirectory() as name:
        monkeypatch.chdir(name)
        asyncio.run(make())
        assert cli.main(["check"]) == 0  # loads the modules, which that user may not reach
        yield Path(name).resolve()
        monkeypatch.chdir(folder)


@pytest.mark.parametrize("name", ["data", "data/cubit.db", "data/cubit.db-wal"])
def test_check_fails_and_changes_nothing(home, capsys, name):
    if name.endswith("-wal"):
        crash_after(home / "data/cubit.db", "INSERT INTO marks VALUES ('a', 'b')")
    before = files(home / "data")
    with unprivileged(home):
        assert cli.main(["check"]) == 0
        (home / name).chmod(0o555)
        assert cli.main(["check"]) == 1
    assert f"{home / name} is read-only" in capsys.readouterr().err
    assert files(home / "data") == before


def test_check_fails_where_the_database_could_not_be_made(home, capsys, monkeypatch):
    monkeypatch.setenv("CUBIT_DATABASE_URL", "sqlite:///data/new/cubit.db")
    (home / "data").chmod(0o555)
    with unprivileged(home):
        assert cli.main(["check"]) == 1
    assert f"{home / 'data'} is read-only" in capsys.readouterr().err


def test_a_read_only_file_can_still_be_backed_up(home):
    (home / "data/cubit.db").chmod(0o444)
    with unprivileged(home):
        assert cli.main(["backup", "saved.db"]) == 0
    assert (home / "saved.db").exists()


def test_a_read_only_file_is_not_played_on(home):
    (home / "data/cubit.db").chmod(0o444)
    before = files(home / "data")
    with unprivileged(home), pytest.raises(UnavailableError, match="read-only"):
        asyncio.run(claim_database("sqlite:///data/cubit.db", "cubit run"))
    assert files(home / "data") == before
