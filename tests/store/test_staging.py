"""Imports and erasures take many short writes, and still happen whole or not at all."""

import itertools
import time

import pytest

from bot.encounter.commands import Add, Move
from bot.local.table import open_table
from bot.referee import lifecycle, play
from bot.referee.callers import Caller
from bot.referee.files import imports
from bot.store import people, staging
from bot.store.audit import find_damage
from bot.store.database import UnavailableError
from tests.pictures.files import quarters, saved
from tests.playing import Game

IMPORT = "host: /encounter import file:fight.json"
TABLES = ("encounters", "seats", "steps", "boards", "outbox", "pictures", "encounter_pictures")


@pytest.fixture
async def game(database_url, tmp_path, monkeypatch):
    """A fight and its export, which has a picture that this server lacks."""
    monkeypatch.setattr(imports, "_WRITE_BYTES", 1_000)
    monkeypatch.setattr(staging, "_STEPS_AT_ONCE", 3)
    (tmp_path / "face.png").write_bytes(saved(quarters()))
    async with open_table(database_url, out=tmp_path / "out") as table:
        table.base, game = tmp_path, Game(table)
        await game.play("""
            host: /encounter start game:majesty
            host: /host add name:Imp count:8
            host: /portrait character:Imp file:face.png
        """)
        await game.play("host: /move character:Imp to:1 north\n" * 4)
        game.first = await game.record()
        export = (await game.run("host: /encounter export")).reply.files[0]
        (tmp_path / "fight.json").write_bytes(export.read_bytes())
        await table.go_to_server("other")
        yield game


async def counts(game):
    read = game.table.bot.database.read
    return {name: (await read(f"SELECT COUNT(*) FROM {name}"))[0][0] for name in TABLES}


async def bodies(game, record):
    sql = "SELECT body FROM steps WHERE encounter_id = ? ORDER BY version"
    return [body for (body,) in await game.table.bot.database.read(sql, (record.id,))]


def before_writes(game, patch, hook):
    """Await `hook(number, statements)` before each of the bot's writes."""
    database, numbers = game.table.bot.database, itertools.count()
    write = database.write

    async def hooked(statements):
        await hook(next(numbers), statements)
        await write(statements)

    patch.setattr(database, "write", hooked)


def failing(first, last):
    async def hook(number, _statements):
        if first <= number <= last:
            raise UnavailableError("The disk is full.")

    return hook


def host_in(game, guild, channel, interaction):
    user = next(iter(game.first.seating.users.values()))
    return Caller(interaction=interaction, user=user, guild=guild, channel=channel, now=time.time())


@pytest.mark.parametrize("killed", [False, True])
async def test_an_import_that_stops_at_any_write_changes_nothing(game, database_url, killed):
    before = await counts(game)
    for stop in itertools.count():
        with pytest.MonkeyPatch.context() as patch:
            before_writes(game, patch, failing(stop, 999 if killed else stop))
            reply = await game.table.run(IMPORT, allow_errors=True)
        if await game.record():
            break
        assert "Imported" not in reply.text
        if killed:  # it could not tidy up
            assert await find_damage(database_url, print) == 0
            await game.run("restart")
        assert await counts(game) == before
    assert stop > 5
    assert await bodies(game, await game.record()) == await bodies(game, game.first)
    assert (await counts(game))["pictures"] == 2


async def test_another_table_plays_between_the_writes_of_an_import(game, monkeypatch):
    store, first, steps_a_write = game.table.bot.runner.store, game.first, []

    async def move_elsewhere(number, statements):
        if all(sql.startswith("INSERT INTO steps") for sql, _ in statements):
            steps_a_write.append(len(statements))
            assert await game.record() is None
            caller = host_in(game, first.guild_id, first.channel_id, 1 + number)
            await play.play(store, caller, Move(character="Imp 1", to="1 west"))

    before_writes(game, monkeypatch, move_elsewhere)
    await game.play(IMPORT)
    assert sum(steps_a_write) == first.version + 1 > 2 * max(steps_a_write)
    assert len(await bodies(game, first)) == first.version + 1 + len(steps_a_write)


async def test_an_import_gives_way_to_a_fight_that_starts_meanwhile(game, monkeypatch):
    store, table = game.table.bot.runner.store, game.table

    async def start_here(number, _statements):
        if number == 3:
            caller = host_in(game, table.guild.id, table.channel.id, 1)
            await lifecycle.start(store, caller, "reclaimers", None, None)
            caller = host_in(game, table.guild.id, table.channel.id, 2)
            await play.play(store, caller, Add(name="Raider"))

    before_writes(game, monkeypatch, start_here)
    assert "already running" in (await game.run(IMPORT)).text
    assert (await game.state()).game == "reclaimers"
    left = await counts(game)
    assert (left["encounters"], left["steps"], left["pictures"]) == (2, game.first.version + 3, 1)


async def test_an_erasure_that_is_cut_off_is_finished_at_the_next_start(game):
    before = await counts(game)
    await game.play(IMPORT)
    await game.run("host: /encounter delete")
    with pytest.MonkeyPatch.context() as patch:
        before_writes(game, patch, failing(3, 999))
        await game.table.run("host: click Delete", allow_errors=True)
    assert await game.record() is None
    assert 0 < (await counts(game))["steps"] - before["steps"] <= game.first.version
    await game.run("restart")
    assert await counts(game) == before


async def test_an_imports_leftovers_are_cleared_once_the_database_allows(game):
    before = await counts(game)
    with pytest.MonkeyPatch.context() as patch:
        before_writes(game, patch, failing(3, 999))
        await game.table.run(IMPORT, allow_errors=True)
    with pytest.MonkeyPatch.context() as patch:

        async def full(_database, _statements):
            raise UnavailableError("The disk is full.")

        patch.setattr(type(game.table.bot.database), "write", full)
        patch.setattr(game.table.store, "_database", None)  # the local table's own notes
        await game.run("restart")
        await game.run("wait 5m")
        assert "no encounter here" in await game.ask("host: /board")
        assert await counts(game) != before
    await game.run("wait 16m")
    assert await counts(game) == before


@pytest.mark.parametrize("then", ["restart", "wait 2m"])
async def test_forgetme_that_is_cut_off_is_finished(game, then):
    await game.play("host: /encounter start game:majesty\nhost: /join name:Vex")
    await game.play("host: /move to:1 north say:Zarquon")
    with pytest.MonkeyPatch.context() as patch:
        before_writes(game, patch, failing(1, 999))
        await game.table.run("host: /forgetme", allow_errors=True)
    assert (await counts(game))["seats"] == 2
    await game.run(then)
    assert (await counts(game))["seats"] == 0
    assert "Zarquon" not in str(await bodies(game, await game.record()))
    assert await people.being_forgotten(game.table.bot.database) == []


async def test_a_purge_that_is_cut_off_is_finished_even_if_the_bot_comes_back(game):
    guild = game.first.guild_id
    game.table.env.backend.emit("GUILD_DELETE", {"id": str(guild)})
    await game.run("wait 29d")
    await game.run("wait 86390s")
    with pytest.MonkeyPatch.context() as patch:
        before_writes(game, patch, failing(2, 999))
        await game.run("wait 20s")
    assert (await counts(game))["steps"]
    await game.run("restart")
    assert set((await counts(game)).values()) == {0}
