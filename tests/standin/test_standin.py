"""The stand-in behaves as discord.py expects of Discord."""

import asyncio

import pytest
import pytest_asyncio

from tests.standin import BotProcess, StandIn, Upload

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    folder, toy = tmp_path_factory.mktemp("toy"), ("-m", "tests.standin.toy")
    async with (
        StandIn(shards=2, deadline=30) as discord,
        BotProcess(discord, folder, arguments=toy),
    ):
        yield discord


@pytest.fixture
def discord(running):
    yield running
    running.faults.clear()
    found, running.violations = running.violations, []
    assert not found


@pytest.fixture
def ana(discord):
    return discord.add_user("ana")


@pytest.fixture
def table(discord):
    return discord.add_channel()


async def test_a_command_its_suggestions_and_its_button(discord, ana, table):
    choices = await discord.autocomplete(ana, table, "toy echo", text="h")
    assert choices == [{"name": "h!", "value": "h"}]
    reply = await discord.slash(ana, table, "toy echo", text="ho", times=2)
    assert (reply.text, reply.private) == ("hoho", False)
    assert await discord.click(discord.add_user("ben"), reply, "Ag") is reply
    assert reply.text == "pressed by ben"


@pytest.mark.parametrize("options", [{}, {"text": 1}, {"text": "a", "colour": "red"}])
async def test_what_a_client_would_not_send_is_not_sent(discord, ana, table, options):
    with pytest.raises(ValueError, match=r"text|colour"):
        discord.slash(ana, table, "toy echo", **options)


@pytest.mark.parametrize("shard", [0, 1])
async def test_people_places_and_permissions_arrive_as_chosen(discord, ana, shard):
    thread = discord.add_thread(
        discord.add_channel(discord.add_guild(shard=shard), pin_messages=False)
    )
    admin = discord.add_user("admin", manage_guild=True)
    reply = await discord.slash(admin, thread, "toy who", member=ana)
    assert (reply.text, reply.private) == (f"ana public_thread True False {shard}", True)


async def test_a_file_is_served_and_the_first_follow_up_fills_the_defer(discord, ana, table):
    upload = Upload("foes.csv", b"Imp")
    sent = discord.slash(ana, table, "toy read", file=upload)
    await discord.until(lambda: len(sent.messages) == 2)
    assert [(m.text, m.private) for m in sent.messages] == [("Imp", True), ("more", False)]
    assert upload.downloads == 1


async def test_many_at_once(discord, ana, table):
    texts = [str(number) for number in range(200)]
    replies = await asyncio.gather(*(discord.slash(ana, table, "toy echo", text=t) for t in texts))
    assert [reply.text for reply in replies] == texts


async def test_a_second_or_late_response_is_refused(discord, ana, table):
    discord.slash(ana, table, "toy echo", text="twice").deliver()
    late = discord.slash(ana, table, "toy echo", text="late")
    late.sent -= discord.deadline
    with pytest.raises(TimeoutError):
        await late
    await discord.until(lambda: {40060, 10062} <= {call.code for call in discord.requests})
    assert [message.text for message in table.messages.values()] == ["twice"]


@pytest.mark.parametrize(
    "fault", [{"delay": 0.01}, {"retry_after": 0.01}, {"status": 502, "accept": True}]
)
async def test_a_post_outlives_a_passing_fault_once(discord, ana, table, fault):
    injected = discord.fail("post", channel=table, **fault)
    assert (await discord.slash(ana, table, "toy post", nonce="n")).text == "done"
    [post] = table.posts
    assert (post.text, post.files, post.pinned) == ("second", {"map.png": b"picture"}, True)
    assert injected.hits == 1


async def test_refusals_reach_the_bot(discord, ana, table):
    async def outcome(channel):
        return (await discord.slash(ana, channel, "toy post", nonce="n")).text

    discord.fail("edit", status=400, code=30046)
    assert await outcome(table) == "400 30046"
    discord.fail("post", hang_up=True)
    assert await outcome(table) == "cut off"
    assert await outcome(discord.add_channel(pin_messages=False)) == "403 50013"
    thread = discord.add_thread(table)
    thread.locked = True
    assert await outcome(thread) == "403 160005"
    discord.remove_guild(table.guild)
    assert await outcome(table) == "403 50001"
    discord.rejoin(table.guild)
    discord.delete_channel(table)
    assert await outcome(table) == "404 10003"


async def test_a_broken_limit_is_noted(discord, ana, table):
    await discord.slash(ana, table, "toy echo", text="a", times=2001)
    assert "2,001" in discord.violations.pop()


async def test_events_missed_in_a_drop_are_replayed(discord, ana, table):
    identifies = discord.gateway.identifies
    discord.gateway.drop()
    assert (await discord.slash(ana, table, "toy echo", text="missed")).text == "missed"
    await discord.until(lambda: discord.gateway.connected == {0, 1})
    assert discord.gateway.identifies == identifies


async def test_a_lost_session_logs_in_again(discord, ana, table):
    discord.gateway.drop(resumable=False)
    await discord.until(lambda: discord.gateway.connected == {0, 1})
    assert (await discord.slash(ana, table, "toy echo", text="back")).text == "back"
