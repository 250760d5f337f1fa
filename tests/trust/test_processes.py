"""Two real processes, a shard each, on one PostgreSQL."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from bot.store.engines.migrate import MIGRATIONS_TABLE, migrations
from tests import postgres
from tests.standin import BotProcess
from tests.store.rows import opened, run_directly
from tests.trust.fights import (
    GAMES,
    Fight,
    all_answered,
    cubit_command,
    patient_discord,
    said,
    succeeded,
)

pytestmark = pytest.mark.skipif(not postgres.ENABLED, reason=postgres.SKIP_REASON)
_WAITING_FOR_LOCK = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"


@pytest.fixture(scope="module")
def server():
    with postgres.PostgresServer() as started:
        yield started


@pytest.fixture
def url(server):
    return server.new_database()


@pytest.fixture
async def discord():
    async with patient_discord(shards=2) as standin:
        yield standin


@asynccontextmanager
async def processes(discord, folder, url, **variables):
    """Both processes, not yet started."""
    common = {"CUBIT_DATABASE_URL": url, "CUBIT_SHARD_COUNT": 2, **variables}
    pair = [BotProcess(discord, folder, CUBIT_SHARD_IDS=str(n), **common) for n in (0, 1)]
    async with AsyncExitStack() as stack:
        for process in pair:
            stack.push_async_callback(process.kill)
        yield pair
    for process in pair:
        assert "Traceback" not in process.output, process.output


@pytest.fixture
async def pair(discord, tmp_path, url):
    async with processes(discord, tmp_path, url) as both:
        await asyncio.gather(*(process.start() for process in both))
        yield both


@pytest.fixture
async def fights(discord, url, pair):
    """One for each process."""
    return await asyncio.gather(*(Fight(discord, url, shard=n).begin() for n in (0, 1)))


def posted(discord):
    """Each request to post, by its nonce. Counting messages would let Discord hide a repeat."""
    return Counter(call.body["nonce"] for call in discord.requests if call.route == "post")


def reminders(fight):
    return [message for message in fight.channel.posts if "Reminder" in message.text]


async def test_two_processes_migrate_at_the_same_moment(discord, tmp_path, url):
    from bot.store.engines.postgres import PostgresEngine

    async with processes(discord, tmp_path, url) as both:
        # Holding the lock lines both up behind it, each having found the database blank.
        async with PostgresEngine(url).exclusive() as held, asyncio.timeout(discord.patience):
            starting = asyncio.gather(*(process.start() for process in both))
            while len(await held.run(_WAITING_FOR_LOCK)) < 2:  # noqa: ASYNC110 - other processes
                await asyncio.sleep(0.05)
        await starting
        for shard, game in enumerate(GAMES):
            fight = await Fight(discord, url, game, shard=shard).begin()
            assert await fight.check_summaries() == 1
        assert len(await fight.read(f"SELECT * FROM {MIGRATIONS_TABLE}")) == len(migrations())
        assert discord.counts["sync"] == 1


async def test_each_sends_only_for_its_own_servers_and_only_once(discord, url, pair, fights):
    for fight in fights:
        await fight.lose_reply(fight.ana, "turn end")
        await fight.play(fight.host, "encounter set", remind="12h")
        assert await fight.check_summaries() == 2
    assert [await process.stop() for process in pair] == [0, 0]
    await run_directly(url, "UPDATE outbox SET due = 1")

    await pair[0].start()
    await discord.until(lambda: reminders(fights[0]))
    await fights[0].play(fights[0].host, "turn end")
    await fights[0].settle()
    waiting = "SELECT kind FROM outbox WHERE channel_id = ? AND due = 1"
    assert await fights[1].read(waiting, fights[1].channel.id) == [("remind",)]
    await pair[1].start()
    await discord.until(lambda: reminders(fights[1]))
    await fights[1].play(fights[1].host, "turn end")
    assert [await fight.check_summaries() for fight in fights] == [3, 3]

    # Now both wake to find both reminders due.
    assert [await process.stop() for process in pair] == [0, 0]
    await run_directly(url, "UPDATE outbox SET due = 1")
    await asyncio.gather(*(process.start() for process in pair))
    await discord.until(lambda: all(len(reminders(fight)) >= 2 for fight in fights))
    for fight in fights:
        await fight.play(fight.host, "turn end")
        assert await fight.check_summaries() == 4
        assert len(reminders(fight)) == 2
    # A board's first post may be cut off by a stop, and is then rightly asked for again.
    assert {count for nonce, count in posted(discord).items() if nonce[-2:] != ".b"} == {1}


async def test_neither_takes_the_others_servers_for_gone(discord, url, pair, fights):
    async with opened(url) as database, asyncio.timeout(discord.patience):
        while len(await database.read("SELECT 1 FROM memberships")) < 2:  # noqa: ASYNC110 - other processes
            await asyncio.sleep(0.05)
    for process in pair:
        await process.kill()
    discord.remove_guild(fights[0].channel.guild)
    await pair[0].start()
    async with opened(url) as database, asyncio.timeout(discord.patience):
        while not await database.read("SELECT 1 FROM purges"):  # noqa: ASYNC110 - another process
            await asyncio.sleep(0.05)
    assert await pair[0].stop() == 0
    assert await fights[0].read("SELECT guild_id FROM purges") == [(fights[0].channel.guild.id,)]


@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_play_goes_on_after_postgresql_restarts(discord, server, fights, mode):
    for fight in fights:
        await fight.settle()
    held = discord.fail("post", status=503, times=None)
    for fight in fights:
        await fight.lose_reply(fight.ana, "turn end")
    await asyncio.to_thread(server.stop, mode)
    held.clear()
    refused = [fight.send(fight.host, "turn end") for fight in fights]
    assert await all_answered(refused) == []
    assert all("database" in said(each) for each in refused)

    await asyncio.to_thread(server.start)
    for fight in fights:
        assert await fight.check_summaries() == 2  # with no command to prompt it
        await fight.play(fight.host, "turn end")
        assert await fight.check_summaries() == 3
        await fight.check_replies()


async def test_forgetme_in_one_process_holds_in_the_other(discord, fights):
    here, there = fights
    person = there.ana
    await there.play(there.host, "host cohost", member=person)
    await there.play(person, "move", to="1 north", say="a private aside")
    await there.settle()
    assert "1 encounter" in await here.ask(person, "forgetme")

    assert "Only a Host" in await there.ask(person, "encounter export")
    assert "private aside" not in await there.ask(there.host, "log")
    await there.play(there.host, "turn end")
    card = await there.play(there.host, "undo")
    await there.settle()
    assert [c.name for c in (await there.record()).state.up] == ["Kandor"]
    assert str(person.id) not in card.text
    for table in ("seats", "sheets"):
        assert not await there.read(f"SELECT 1 FROM {table} WHERE user_id = ?", person.id)
    for table, column in (("encounters", "state"), ("steps", "body")):
        assert not await there.read(f"SELECT 1 FROM {table} WHERE {column} LIKE '%private aside%'")


async def test_the_first_step_after_forgetme_elsewhere_is_decided_on_the_erased_scene(fights):
    here, there = fights
    await there.play(there.host, "host cohost", member=there.ana)
    await there.play(there.ana, "move", to="1 north", say="a private aside")
    await there.settle()
    await here.ask(there.ana, "forgetme")
    assert "Only a Host" in await there.ask(there.ana, "turn pause")
    assert (await there.record()).state.pressured

    await there.play(there.host, "host cohost", member=there.ana)
    await there.settle()
    await here.ask(there.ana, "forgetme")
    # The old copy would ask about a move that she can't pay for, as if Kandor were still hers.
    assert "AP" not in await there.ask(there.ana, "move", character="Kandor", to="90 north")
    assert not await there.read("SELECT 1 FROM offers WHERE user_id = ?", there.ana.id)
    assert not await there.read("SELECT 1 FROM encounters WHERE state LIKE '%private aside%'")


async def test_a_copied_sqlite_database_plays_on(tmp_path, url):
    source = f"sqlite:///{tmp_path}/data/cubit.db"
    async with patient_discord() as discord:
        async with BotProcess(discord, tmp_path) as alone:
            fights = [Fight(discord, source, game) for game in GAMES]
            moves = []
            for fight, to in zip(fights, ("1 north", "Yard"), strict=True):
                await fight.begin()
                moves.append(await fight.play(fight.ana, "move", to=to))
            assert await alone.stop() == 0
        before = [await fight.record() for fight in fights]
        copied = await cubit_command(tmp_path, "copy", source, url)
        assert copied.returncode == 0, copied.stderr

        async with processes(discord, tmp_path, url) as both:
            await asyncio.gather(*(process.start() for process in both))
            for fight, record, moved in zip(fights, before, moves, strict=True):
                fight.url = url
                assert await fight.record() == record
                undo = discord.click(fight.ana, moved, "Undo")
                await undo
                assert succeeded(undo), said(undo)
                await fight.play(fight.ana, "turn end")
                assert await fight.check_summaries() == 2
