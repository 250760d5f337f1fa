"""/forgetme and purges: what is erased is gone from the database's files."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from simcord.backend import serializers

from bot.local.table import open_table
from bot.store import purges
from tests.watching import (
    POST,
    asked,
    boards,
    downtime,
    fail,
    lose_reply,
    mend,
    pings,
    stop,
    stored,
    text_of,
)

GET_CHANNEL = ("GET", "/channels/*")


@pytest.fixture
async def table(tmp_path):
    """With a throwaway database, in which the local table keeps no list of its own people."""
    async with open_table(out=tmp_path) as opened:
        yield opened


def on_disk(table, what):
    """Whether the database's files hold some text or an id, in use or not."""
    path = Path(table.bot.settings.database_url.removeprefix("sqlite:///"))
    data = b"".join(file.read_bytes() for file in path.parent.iterdir())
    forms = [str(what).encode(), *([what.to_bytes(8, "big")] if isinstance(what, int) else [])]
    return any(form in data for form in forms)


async def test_forgetme_erases_a_players_id_and_words_everywhere(duel, table):
    ana = table.member("ana").id
    await duel.play("""
        ana: /move to:1 north say:Zarquon "moves" é
        ana: /undo
        ana: /act what:Wave ap:1 say:Zarquon acts
        host: /undo
        host: /host rule reason:Gavel
    """)
    await duel.run("ana: /move to:50 north say:Zarquon asks")
    await duel.run("ana: click Ask the Host")
    await duel.run("ana: /move to:60 north say:Zarquon wonders")
    fail(table, POST, 403, 50001)
    await lose_reply(table, "ana: /turn end ready:yes note:Zarquon waits")
    assert await stored(table, "outbox") == 1
    await table.go_to_server("Elsewhere")
    await duel.play("""
        host: /encounter start game:reclaimers
        ana: /join name:Vex
        host: /turn begin
        ana: /move to:close say:Zarquon runs
        ana: /turn end note:Zarquon rests
        host: /encounter end
    """)
    assert on_disk(table, ana)
    assert on_disk(table, "Zarquon")

    assert (await duel.run("ana: /forgetme")).reply.private
    assert not on_disk(table, ana)
    assert not on_disk(table, "Zarquon")
    assert on_disk(table, "Gavel")

    await table.go_to_server()
    mend(table)
    assert "Zarquon" not in (await duel.run("host: /log")).text
    await duel.play("host: /undo\nhost: /move to:1 north\nhost: /turn end")
    assert (await duel.character("Kandor")).at == (0, 1, 0)
    assert not on_disk(table, ana)


async def test_forgetme_from_another_channel_clears_the_board(duel, table):
    await duel.play("ana: /turn end ready:yes note:Zarquon")
    assert "Zarquon" in text_of(boards(table)[0])
    for line in ("channel other", "ana: /forgetme", "channel general"):
        await duel.run(line)
    assert "Zarquon" not in text_of(boards(table)[0])


async def test_the_host_runs_a_forgotten_players_character_until_it_is_claimed(duel):
    await duel.play("host: /encounter set remind:1h skip:2h\nana: /forgetme")
    assert pings(await duel.run("wait 9d")) == ["host"]
    await duel.ask("ana: /move to:1 north character:Kandor")
    await duel.play("ben: /join name:Kandor\nben: /move to:1 north")
    assert (await duel.character("Kandor")).at == (0, 1, 0)


async def test_a_forgotten_host_can_be_replaced(duel, table):
    host = table.member("host").id
    await duel.play("host: /host rule reason:Zarquon\nhost: /forgetme")
    assert not on_disk(table, host)
    assert not on_disk(table, "Zarquon")
    await duel.play("ana: /move to:1 north\nana: /turn end")
    await duel.ask("host: /turn end")
    await duel.play("admin: /host cohost member:ben\nben: /turn end")


async def test_deleting_an_encounter_erases_it(duel, table):
    await duel.run("host: /encounter delete")
    await duel.play("host: click Delete")
    assert not on_disk(table, "Echthra")


async def test_bytes_that_a_backup_was_reading_are_erased_after_it(duel, table):
    await duel.play("ana: /move to:1 north say:Zarquon")
    path = table.bot.settings.database_url.removeprefix("sqlite:///")
    with closing(sqlite3.connect(path)) as backup:
        backup.executescript("BEGIN; SELECT * FROM steps")
        await duel.run("ana: /forgetme")
        assert on_disk(table, "Zarquon")
    await duel.run("wait 2m")
    assert not on_disk(table, "Zarquon")


async def spread(game):
    """Add an encounter in a thread, and one in another server. Returns the doomed ids."""
    table = game.table
    ids = {"server": table.guild.id, "channel": table.channel.id}
    await game.play("thread side\nhost: /encounter start game:majesty name:Threadbare")
    ids["thread"] = table.channel.id
    await table.go_to_server("Elsewhere")
    await game.play("ben: /encounter start game:majesty name:Bystander")
    return ids


def remove(table, what, ids):
    backend = table.env.backend
    if what == "server":
        backend.remove_guild(ids["server"])
        return
    if what == "channel":  # Discord drops its threads with no event for each
        del backend.channels[ids["thread"]]
        backend.get_guild(ids["server"]).thread_ids.remove(ids["thread"])
    backend.delete_channel(ids[what])


@pytest.mark.parametrize("what", ["server", "channel", "thread"])
@pytest.mark.parametrize("while_down", [False, True])
async def test_what_is_gone_is_purged_after_30_days(duel, table, caplog, what, while_down):
    ana, ids = table.member("ana").id, await spread(duel)
    if while_down:
        await stop(table)
    remove(table, what, ids)
    await table.run("restart" if while_down else "wait 1s")
    await duel.play("wait 20d\nrestart\nwait 9d23h")
    assert await stored(table, "encounters") == 3
    await duel.run("wait 2h")
    assert not on_disk(table, "Threadbare")
    assert on_disk(table, "Echthra") == (what == "thread")
    assert on_disk(table, ana) == (what != "server")  # saved characters belong to the server
    assert on_disk(table, "Bystander")
    assert any("Purging" in line and str(ids[what]) in line for line in caplog.messages)
    assert await stored(table, "purges") == 0


async def test_a_purge_that_fell_due_while_the_bot_was_down_happens_at_the_start(duel, table):
    remove(table, "server", await spread(duel))
    await table.collect()
    await downtime(table, "40d")
    assert await stored(table, "encounters") == 1


@pytest.mark.parametrize("while_down", [False, True])
async def test_nothing_is_purged_if_the_bot_comes_back(duel, table, while_down):
    before = await duel.record()
    backend = table.env.backend
    backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await duel.run("wait 29d")
    assert await stored(table, "purges") == 1
    if while_down:
        await downtime(table, "9d")
    else:
        guild = serializers.guild_create_payload(backend, backend.get_guild(table.guild.id))
        backend.emit("GUILD_CREATE", guild | {"unavailable": None})
        await table.collect()
    assert await stored(table, "purges") == 0
    await duel.run("wait 60d")
    assert await duel.record() == before


async def test_a_thread_that_is_only_unlisted_is_kept(duel, table):
    ids = await spread(duel)
    table.env.backend.get_guild(ids["server"]).thread_ids.remove(ids["thread"])  # as if archived
    await duel.play("restart")
    assert await stored(table, "purges") == 1
    fail(table, GET_CHANNEL, 503, times=1)
    await duel.play("wait 90d")
    assert asked(table, GET_CHANNEL) == 2
    assert await stored(table, "purges") == 0
    assert await stored(table, "encounters") == 3


async def test_a_server_that_plays_on_without_the_bot_keeps_everything(duel, table):
    before, database = await duel.record(), table.bot.database
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await duel.run("wait 1d")
    await duel.run("ana: /help")
    fail(table, GET_CHANNEL, 404, 10003)
    await database.write([purges.schedule(before.guild_id, before.channel_id, 0)])
    await duel.run("wait 90d")
    assert await duel.record() == before
    assert await stored(table, "purges") == await stored(table, "memberships") == 0
