"""The small parts of hosting, each alone."""

import logging
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest
from discord import app_commands

from bot.hosting.connection import api_base
from bot.hosting.logs import RedactingFormatter
from bot.hosting.monitor import find_problem
from bot.hosting.sync import sync_commands
from bot.store.engines.opening import open_database


@pytest.fixture
async def database(tmp_path):
    opened = await open_database(f"sqlite:///{tmp_path}/cubit.db")
    yield opened
    await opened.close()


def tree(description="Moves.", application_id=1, error=None):
    async def move(interaction: discord.Interaction):
        raise AssertionError

    client = discord.Client(intents=discord.Intents(guilds=True), application_id=application_id)
    made = app_commands.CommandTree(client)
    made.command(description=description)(move)
    made.sync = AsyncMock(return_value=[], side_effect=error)
    return made


async def test_a_sync_follows_a_change_of_tree_or_application(database):
    assert await sync_commands(tree(), database, always=False)
    assert not await sync_commands(tree(), database, always=False)
    assert await sync_commands(tree(), database, always=True)
    assert await sync_commands(tree("Walks."), database, always=False)
    assert await sync_commands(tree("Walks.", application_id=2), database, always=False)


async def test_a_failed_sync_is_tried_again(database):
    with pytest.raises(ConnectionError):
        await sync_commands(tree(error=ConnectionError), database, always=False)
    assert await sync_commands(tree(), database, always=False)


async def test_health_needs_every_shard_and_the_database(database):
    shards = {0: SimpleNamespace(is_closed=lambda: False)}
    bot = SimpleNamespace(is_ready=lambda: True, shards=shards)
    assert await find_problem(bot, database) is None
    await database.close()
    assert "database" in await find_problem(bot, database)
    shards[1] = SimpleNamespace(is_closed=lambda: True)
    assert "Discord" in await find_problem(bot, database)


@pytest.mark.parametrize(
    ("path", "base"),
    [("", "/api/v10"), ("/", "/api/v10"), ("/api/v10/", "/api/v10"), ("/proxy", "/proxy")],
)
def test_the_api_base(path, base):
    assert api_base(f"http://localhost:1{path}") == f"http://localhost:1{base}"


@pytest.mark.parametrize(
    "text",
    [
        "Bot the.secret.token",
        "POST http://localhost/api/v10/interactions/1/secret/callback",
        "url='http://localhost/api/v10/webhooks/1/secret'",
        "{'token': 'aW50ZXJhY3Rpb246secret'}",
        "postgresql://me:se@secret@localhost/db",
    ],
)
def test_no_secret_is_logged_even_in_a_traceback(text):
    error = (OSError, OSError(text), None)
    record = logging.LogRecord("bot", logging.ERROR, "", 0, "%s", (text,), error)
    line = RedactingFormatter("the.secret.token").format(record)
    assert "secret" not in line
    assert line.count("[hidden]") == 2
