"""Discord's refusals and passing faults, on the local table."""

import pytest

from bot.announcer import messages
from bot.store.database import UnavailableError
from tests.watching import (
    CALLBACK,
    EDIT,
    POST,
    asked,
    boards,
    fail,
    lose_reply,
    mend,
    pings,
    posts,
    stored,
)

BARRED = [(403, 50013), (403, 50001), (403, 160005), (404, 10003), (401, 0)]


async def end_turns(game, count):
    """Each reply is lost, so its card is posted. Returns who came up after each."""
    came_up = []
    for _ in range(count):
        await lose_reply(game.table, "host: /turn end")
        came_up += await game.up()
    return came_up


def who_is_up(post):
    return post.text.splitlines()[-1].replace("*", "").split(" is up")[0]


@pytest.mark.parametrize("status", [429, 503])
async def test_passing_faults_back_off_and_posts_keep_their_order(duel, table, status):
    before = asked(table, POST)
    fail(table, POST, status)
    came_up = await end_turns(duel, 4)
    await duel.play("wait 1h\nrestart")
    assert asked(table, POST) - before <= 14
    mend(table)
    assert [who_is_up(post) for post in posts(await duel.run("wait 15m"))] == came_up
    assert await stored(table, "outbox") == 0


@pytest.mark.parametrize(("status", "code"), BARRED)
async def test_a_refusal_is_not_retried_before_the_next_command(duel, table, status, code):
    fail(table, POST, status, code)
    came_up = await end_turns(duel, 2)
    tries = asked(table, POST)
    await duel.play("wait 9d\nrestart\nwait 9d")
    assert asked(table, POST) == tries
    mend(table)
    assert [who_is_up(post) for post in posts(await duel.run("ana: /board"))] == came_up


async def test_a_board_out_of_reach_costs_one_request(duel, table):
    await duel.play("host: /turn pause")
    before = len(table.env.http_requests)
    fail(table, ("*", "/channels/*"), 403, 50001)
    await duel.play("ana: /move to:1 north\nwait 9d")
    assert [r.method for r in table.env.http_requests[before:]] == ["POST", "PATCH"]  # reply, edit


async def test_a_long_backlog_is_no_flood_and_pings_only_who_is_up(duel, table):
    fail(table, POST, 403, 50001)
    came_up = await end_turns(duel, 12)
    while came_up[-1] != "Kandor":
        came_up += await end_turns(duel, 1)
    mend(table)
    caught_up = await duel.run("ben: /board")
    assert [who_is_up(post) for post in posts(caught_up)] == came_up[-5:]
    assert pings(caught_up) == ["ana"]


@pytest.mark.parametrize("status", [503, 403])
async def test_undo_cancels_a_summary_that_is_still_unsent(duel, table, status):
    fail(table, POST, status)
    await lose_reply(table, "ana: /turn end")
    sent = posts(await duel.run("host: /undo"))
    mend(table)
    sent += posts(await duel.run("ana: /board")) + posts(await duel.run("wait 1h"))
    assert [who_is_up(post) for post in sent] == ["Kandor"]


async def test_a_post_that_discord_rejects_blocks_nothing(duel, table):
    fail(table, POST, 503, times=1)
    came_up = await end_turns(duel, 2)
    fail(table, POST, 400, 50035, times=1)
    assert [who_is_up(post) for post in posts(await duel.run("wait 1m"))] == came_up[1:]


async def test_a_map_that_cannot_be_drawn_blocks_nothing(duel, table, monkeypatch):
    monkeypatch.setattr(messages, "draw", lambda *_: 1 / 0)
    await table.run("ana: /move to:1 north", allow_errors=True)
    await table.run("ana: /turn end", allow_errors=True)
    summary = posts(await table.run("host: /turn give character:Kandor", allow_errors=True))[-1]
    assert (who_is_up(summary), summary.files) == ("Kandor", [])
    await table.run("host: /encounter set skip:1h", allow_errors=True)
    [skipped] = posts(await table.run("wait 90m", allow_errors=True))
    assert (who_is_up(skipped), skipped.files) == ("Echthra", [])
    await table.run("host: /encounter set skip:off", allow_errors=True)
    assert await stored(table, "outbox") == 0


async def test_a_picture_that_is_too_large_goes_once_and_blames_no_permission(duel, table):
    await duel.play("host: /turn pause")
    fail(table, EDIT, 413, 40005, times=1)
    await duel.play("ana: /move to:1 north")
    assert [(m.edit, m.files) for m in duel.last.messages[1:]] == [(True, [])]
    await duel.play("ana: /move to:1 north")
    assert duel.last.messages[-1].files


@pytest.mark.parametrize("what", ["summary", "board"])
async def test_a_full_disk_does_not_repeat_a_post(duel, table, monkeypatch, what):
    async def full(_statements):
        raise UnavailableError("The disk is full.")

    fail(table, POST, 503, times=1)
    if what == "board":
        table.env.backend.delete_message(table.channel.id, boards(table)[0].id)
        await duel.play("host: /host put character:Echthra at:(9, 0)")
    else:
        await lose_reply(table, "ana: /turn end")
    with monkeypatch.context() as patched:
        patched.setattr(table.bot.database, "write", full)
        assert len(posts(await duel.run("wait 1m"))) == 1
    assert not posts(await duel.run("wait 5m"))
    assert await stored(table, "outbox") == 0


async def test_a_reply_that_meets_one_5xx_is_sent_again(duel, table):
    fail(table, CALLBACK, 502, times=1)
    assert (await duel.run("ana: /map")).reply.files
    assert duel.last.reply.private
