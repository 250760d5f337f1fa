import asyncio
import gc
import os
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from bot.local.table import open_table
from bot.store.engines import sqlite
from tests.playing import SOAK, Game
from tests.standin import BotProcess

settings.register_profile(
    "cubit",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=2_000 if SOAK else 100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("cubit")
BotProcess.forks = not SOAK and os.name == "posix"
gc.set_threshold(50_000)  # at Python's 700, collecting is an eighth of the run


def pytest_collection_finish():
    gc.freeze()


def pytest_collection_modifyitems(items):
    """A soak's longest test starts first, so that the other worker takes the rest meanwhile."""
    if SOAK:
        items.sort(key=lambda item: item.path.name != "test_kills.py")


def pytest_terminal_summary(terminalreporter):
    """A soak shows the figures that its tests print, which a worker can't."""
    for report in terminalreporter.stats.get("passed", ()) if SOAK else ():
        terminalreporter.write(report.capstdout)


@pytest.fixture(scope="session")
def synced_commands():
    async def sync():
        async with open_table() as table:
            return table.env.backend.commands

    return asyncio.run(sync())


@pytest.fixture(autouse=True)
def _quick_start(synced_commands):
    """A table's Discord has the commands already, and its database doesn't wait for the disk."""

    async def sync(tree, *_, **__):
        tree.client.http.backend.commands = synced_commands

    pragmas = (*sqlite._WRITER_PRAGMAS, "PRAGMA synchronous = OFF")
    with patch("bot.app.sync_commands", sync), patch.object(sqlite, "_WRITER_PRAGMAS", pragmas):
        yield


@pytest.fixture
def prompt_collection():
    """For a test that measures memory, where garbage must not pile up."""
    rare = gc.get_threshold()
    gc.set_threshold(700)
    yield
    gc.set_threshold(*rare)


@pytest.fixture
async def table(tmp_path):
    """The real bot on the local table, with a real database. Files are relative to tmp_path."""
    async with open_table(f"sqlite:///{tmp_path}/cubit.db", out=tmp_path / "out") as opened:
        opened.base = tmp_path
        yield opened


@pytest.fixture
def game(table):
    return Game(table)


@pytest.fixture
async def duel(game):
    """Majesty, in War: ana's Kandor is up with 7 AP, and the Host's Echthra is 7" east."""
    await game.play("""
        host: /encounter start game:majesty
        ana: /join name:Kandor speed:11 swiftness:5 at:(0, 0)
        host: /host add name:Echthra speed:17 at:(7, 0)
        host: /turn begin
    """)
    return game


@pytest.fixture
async def raid(game):
    """Reclaimers, under pressure: the party is up, and ana's Vex (Agility 2) is at the Gate."""
    await game.play("""
        host: /encounter start game:reclaimers
        host: /host place name:Gate
        host: /host place name:Yard at:close from Gate
        host: /host place name:Keep at:close from Yard
        host: /host place name:Tower at:impossible from Gate
        ana: /join name:Vex at:Gate
        host: /host add name:Raider at:Keep
        host: /turn begin
    """)
    return game
