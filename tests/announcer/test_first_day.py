"""What real servers do that the simulator doesn't: `cubit run` against the stand-in.

The tests share one process, and each has a server of its own. Discord's clock is a minute behind.
"""

import asyncio
import json
import time
from dataclasses import replace

import pytest
import pytest_asyncio

from tests.standin import BotProcess, StandIn, Upload
from tests.standin.interactions import AUTOCOMPLETE, COMMAND, DEFER, REPLY, Interaction
from tests.store.rows import run_directly
from tests.trust.fights import Fight, said

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first-day")
    async with (
        StandIn(deadline=15, patience=15, rate_limits=False, skew=-60) as discord,
        BotProcess(discord, folder) as cubit,
    ):
        yield discord, cubit, f"sqlite:///{folder}/data/cubit.db"


@pytest_asyncio.fixture(loop_scope="module")
async def fight(running):
    """A fight that is not yet begun, so that a test can first choose its channel."""
    discord, cubit, url = running
    mark = len(cubit.output)
    yield Fight(discord, url)
    discord.lag = 0
    assert not discord.violations
    assert "Traceback" not in cubit.output[mark:], cubit.output[mark:]


def saying(fight, words):
    return [message for message in fight.channel.messages.values() if words in message.text]


def fail(fight, route, **how):
    return fight.discord.fail(route, channel=fight.channel, **how)


def refused_posts(fight):
    calls = fight.discord.requests
    return [c for c in calls if c.channel is fight.channel and c.route == "post" and c.code]


async def wait_for_rows(fight, sql, *values, present=True):
    async with asyncio.timeout(fight.discord.patience):
        while bool(await fight.read(sql, *values)) != present:  # noqa: ASYNC110 - another process
            await asyncio.sleep(0.02)


async def parked(fight):
    sql = "SELECT 1 FROM outbox WHERE channel_id = ? AND due IS NULL"
    await wait_for_rows(fight, sql, fight.channel.id)


def slow_import(fight):
    """A roster that downloads only once the event is set."""
    arrived, roster = asyncio.Event(), b"name\nLatecomer\n"

    async def download():
        await arrived.wait()
        yield roster

    upload = Upload("cast.csv", download(), len(roster))
    return fight.send(fight.host, "encounter import", file=upload), arrived


async def test_with_only_the_commands_installed_the_advice_is_to_add_the_bot(fight):
    discord = fight.discord
    fight.channel = discord.add_channel(discord.install_commands())
    await fight.begin()
    await fight.lose_reply(fight.ana, "turn end")
    await parked(fight)
    await fight.play(fight.host, "host add", name="Imp")
    [advice] = await discord.until(lambda: saying(fight, "Host: I"))
    assert advice.private
    assert "add the bot" in advice.text
    assert "Send Messages" not in advice.text

    discord.rejoin(fight.channel.guild)
    await fight.play(fight.host, "host add", name="Ogre")
    await discord.until(lambda: fight.posted)
    assert saying(fight, "Host: I") == [advice]


@pytest.mark.parametrize(
    ("why", "cure"), [("not added", "@mention"), ("taken out", "@mention"), ("locked", "unlock")]
)
async def test_in_a_thread_that_takes_no_posts_the_advice_names_the_cause(fight, why, cure):
    discord = fight.discord
    thread = fight.channel = discord.add_thread(fight.channel, private=why != "locked")
    if why == "taken out":
        discord.mention_bot(thread)
        thread.has_bot = False
    elif why == "locked":
        discord.set_thread(thread, archived=False, locked=True)
    await fight.begin()
    await fight.lose_reply(fight.ana, "turn end")
    await parked(fight)
    await fight.play(fight.host, "host add", name="Imp")
    [advice] = await discord.until(lambda: saying(fight, "Host: I"))
    assert cure in said(advice.interaction)
    assert "Send Messages" not in advice.text

    discord.mention_bot(thread)
    discord.set_thread(thread, archived=False, locked=False)
    await fight.play(fight.host, "host add", name="Ogre")
    await discord.until(lambda: fight.posted)
    assert saying(fight, "Host: I") == [advice]


async def test_nothing_is_stored_from_a_locked_and_archived_thread(fight):
    discord = fight.discord
    thread = fight.channel = discord.add_thread(fight.channel)
    await fight.begin()
    moved = await fight.play(fight.ana, "move", to="1 north")
    before = await fight.record()
    discord.set_thread(thread, archived=True, locked=True)
    tokens = {
        fight.send(fight.ana, "move", to="1 north").token,
        discord.click(fight.ana, moved, "End").token,
    }
    await discord.until(lambda: tokens <= {c.path.get("token") for c in discord.requests if c.code})
    assert await fight.record() == before

    discord.set_thread(thread, archived=False, locked=False)
    assert "5 AP left" in (await fight.play(fight.ana, "move", to="1 north")).text


async def test_a_step_whose_thread_is_locked_before_its_reply_is_told_at_the_next_command(fight):
    discord = fight.discord
    thread = fight.channel = discord.add_thread(fight.channel)
    await fight.begin()
    await discord.until(lambda: thread.pins)
    fight.send(fight.ana, "move", to="3 north")
    thread.archived = thread.locked = True
    await parked(fight)
    discord.set_thread(thread, archived=False, locked=False)
    await fight.ask(fight.host, "help")
    [told] = await discord.until(lambda: saying(fight, "for 3 AP"))
    assert not told.private
    assert not saying(fight, "Host: I")


async def test_where_uploads_are_limited_everything_goes_out_without_its_file(fight):
    discord = fight.discord
    fight.channel.guild.uploads_limited = True
    await fight.begin()
    await discord.until(lambda: fight.channel.pins)
    [advice] = await discord.until(lambda: saying(fight, "Host: I"))
    assert "limited file uploads" in advice.text
    refusals = len(refused_posts(fight))
    await fight.play(fight.ana, "turn end")
    await fight.lose_reply(fight.host, "turn end")
    assert await fight.check_summaries() == 3
    assert len(refused_posts(fight)) == refusals

    for command in ("map", "encounter export"):
        reply = await fight.send(fight.host, command)
        await discord.until(lambda reply=reply: "limited file uploads" in reply.text)
    assert not any(message.files for message in fight.channel.messages.values())


@pytest.mark.parametrize("command", ["map", "encounter export"])
async def test_the_words_wait_for_no_upload_and_a_lost_upload_is_tried_again(fight, command):
    await fight.begin()
    await fight.discord.until(lambda: fight.interactions[-1].original.files)  # the card's own map
    slow = fail(fight, "callback", uploads=True, delay=60)
    lost = fail(fight, "edit_reply", uploads=True, hang_up=True)
    asked = fight.send(fight.host, command)
    reply = await asked
    [data] = (await fight.discord.until(lambda: reply.files)).values()
    assert data.startswith(b"\x89PNG") or json.loads(data)
    assert (slow.hits, lost.hits) == (0, 1)
    assert asked.messages == [reply]
    assert reply.private


async def test_a_private_reply_that_is_lost_after_the_commit_is_tried_again(fight):
    await fight.begin()
    fail(fight, "callback", hang_up=True, times=2)
    assert "Lurker" in await fight.ask(fight.host, "host add", name="Lurker", hidden=True)

    # The change is public, and that the hidden one is now up is a follow-up for the Host alone.
    await fight.play(fight.ana, "turn end")
    lost = fail(fight, "followup", hang_up=True)
    ended = fight.send(fight.host, "turn end")
    [secret] = await fight.discord.until(lambda: ended.messages[1:])
    assert secret.private
    assert "Lurker" in secret.text
    assert lost.hits == 1


async def test_a_late_interaction_is_deferred_in_time_and_filled_by_an_edit(fight):
    discord = fight.discord
    await fight.begin()
    # No answer to the deferral gets back, so the bot can't know that it arrived.
    fail(fight, "callback", accept=True, hang_up=True, times=3)
    discord.lag = discord.deadline - 1.95
    slow, arrived = slow_import(fight)
    await discord.until(lambda: slow.response)
    asked = fight.send(fight.host, "map")  # it waits behind the import
    discord.lag = 0
    await discord.until(lambda: asked.response)
    fail(fight, "edit_reply", hang_up=True)
    arrived.set()

    assert "Latecomer" in (await fight.reply_to(slow)).text
    await discord.until(lambda: asked.original.files)
    assert [message.private for message in slow.messages + asked.messages] == [True, False, True]
    assert slow.response == asked.response == DEFER
    assert not slow.filled_by_follow_up
    assert not asked.filled_by_follow_up


async def test_a_clock_that_is_ahead_of_discords_defers_nothing_early(fight):
    await fight.begin()
    slow, arrived = slow_import(fight)
    await asyncio.sleep(0.3)
    arrived.set()
    assert "Latecomer" in (await slow).text
    assert slow.response == REPLY


@pytest.mark.parametrize(
    ("command", "option", "others"),
    [("host cohost", "member", {}), ("host edit", "owner", {"character": "Echthra"})],
)
async def test_somebody_who_is_not_in_the_server_is_refused(fight, command, option, others):
    await fight.begin()
    before, outsider = await fight.record(), replace(fight.discord.add_user("zed"), outsider=True)
    answer = await fight.ask(fight.host, command, **{option: outsider}, **others)
    assert "isn't in this server" in answer
    assert await fight.record() == before


@pytest.mark.parametrize("name", ["teleport", "move"])
async def test_a_command_of_another_version_is_refused(fight, name):
    discord, data = fight.discord, {"id": "1", "name": name, "type": 1}

    def send(kind):
        interaction = Interaction(discord, kind, fight.ana, fight.channel, data)
        discord.interactions[interaction.token] = interaction
        return interaction.deliver()

    refusal = await send(COMMAND)
    assert refusal.private
    assert "Reload Discord" in refusal.text
    assert await send(AUTOCOMPLETE) == []


async def test_only_a_server_that_the_bot_has_left_is_purged(running, fight):
    discord, cubit, url = running
    left, never = Fight(discord, url), Fight(discord, url)
    never.channel = discord.add_channel(discord.install_commands())
    for each in (left, never):
        await each.begin()
    member = "SELECT 1 FROM memberships WHERE guild_id = ?"
    await wait_for_rows(fight, member, left.channel.guild.id)
    await cubit.kill()
    discord.remove_guild(left.channel.guild)
    await cubit.start()
    await wait_for_rows(fight, "SELECT 1 FROM purges WHERE guild_id = ?", left.channel.guild.id)

    await cubit.kill()
    await run_directly(url, f"UPDATE purges SET due = {time.time()}")
    await cubit.start()
    await wait_for_rows(fight, "SELECT 1 FROM purges WHERE channel_id = 0", present=False)
    await discord.until(lambda: f"Purging server {left.channel.guild.id}" in cubit.output)
    assert await left.record() is None
    assert await never.record()
