"""The turn's card: it comes once, by its reply or else from the outbox, and taps change it."""

import pytest

from bot.announcer import messages
from bot.announcer.service import Announcer
from tests.playing import as_read
from tests.watching import (
    EDIT,
    POST,
    asked,
    boards,
    downtime,
    fail,
    lose_reply,
    mend,
    pings,
    posts,
    public_messages,
    stored,
    text_of,
    withhold,
)

ON_THE_PAD = "ana: click Move…", "ana: click North"
BY_TAPS = {
    "duel": (*ON_THE_PAD, "ana: click Confirm", "ana: pick Strike", "ana: click End turn"),
    "raid": ("ana: click Go to…", "ana: pick Yard", "ana: pick Attack"),
}


async def run(game, *lines):
    """Run lines that need not change anything. Returns the last exchange."""
    for line in lines:
        await game.run(line)
    return game.last


def newest_card(table):
    return [message for message in public_messages(table) if message not in boards(table)][-1]


def limited(table):
    """How many requests have counted toward Discord's 50 a second."""
    free = ("/interactions/", "/webhooks/")
    return sum(not request.path.startswith(free) for request in table.env.http_requests)


async def test_a_lost_replys_card_comes_once_from_the_outbox_with_its_ping(duel, table):
    [card] = posts(await lose_reply(table, "ana: /turn end"))
    assert "Echthra is up" in as_read(card.text)
    assert card.pings == ["host"]
    assert card.files
    assert card.options
    assert not (await duel.run("restart")).messages
    assert await stored(table, "outbox") == 0


async def test_a_delivered_card_is_not_sent_again(duel, table):
    tries = asked(table, POST)
    [card] = posts(await duel.run("ana: /turn end"))
    assert card.pings == ["host"]
    assert await stored(table, "outbox") == 0
    for line in ("wait 1h", "restart", "wait 1h"):
        assert not (await duel.run(line)).messages
    assert asked(table, POST) == tries


async def test_a_card_left_behind_by_a_crash_is_sent_at_the_start(duel, table, monkeypatch):
    monkeypatch.setattr(Announcer, "after_command", lambda *_: None)  # it died first
    assert not posts(await lose_reply(table, "ana: /turn end"))
    [card] = posts(await downtime(table, "1h"))
    assert "Echthra is up" in as_read(card.text)
    assert card.pings == ["host"]


async def test_an_old_card_pings_nobody_once_the_turn_has_moved_on(duel, table):
    fail(table, POST, 503)
    await lose_reply(table, "ana: /turn end")
    await duel.play("host: /turn end")
    mend(table)
    [old] = posts(await duel.run("wait 15m"))
    assert "Echthra is up" in as_read(old.text)
    assert (old.pings, old.files) == ([], [])


async def test_a_command_that_names_the_hidden_leaves_its_card_to_the_outbox(duel, table):
    await duel.play("host: /host add name:Lurker at:(9, 9) hidden:yes")
    tries = asked(table, POST)
    given = await duel.run("host: /turn give character:Lurker")
    assert given.reply.private
    [card] = posts(given)
    assert "Lurker" not in card.text
    assert asked(table, POST) == tries + 1


@pytest.mark.parametrize("scene", BY_TAPS)
class TestATurnByTaps:
    @pytest.fixture
    def fight(self, request, scene):
        return request.getfixturevalue(scene)

    async def test_it_adds_one_message_and_one_limited_request(self, fight, table, scene):
        card, messages, requests = newest_card(table), len(public_messages(table)), limited(table)
        assert pings(await run(fight, *BY_TAPS[scene])) == ["host"]
        assert "moves" in table.env.backend.get_message(table.channel.id, card.id).content
        assert len(public_messages(table)) == messages + 1
        assert limited(table) <= requests + 1

    async def test_it_needs_no_access_to_the_channel(self, fight, table, scene):
        card, before = newest_card(table), (await fight.state()).turn_number
        fail(table, ("*", "/channels/*"), 403, 50001)
        [next_card] = posts(await run(fight, *BY_TAPS[scene]))
        assert "moves" in table.env.backend.get_message(table.channel.id, card.id).content
        assert next_card.pings == ["host"]
        assert (await fight.state()).turn_number == before + 1
        assert await stored(table, "outbox") == 0


@pytest.mark.parametrize(("age", "follow_ups"), [("1m", 0), ("13m", 1)])
async def test_the_pad_takes_a_new_token_for_its_card_only_if_that_is_old(
    duel, table, age, follow_ups
):
    await duel.run(f"wait {age}")
    sent, requests = asked(table, ("POST", "/webhooks/*")), limited(table)
    await run(duel, *ON_THE_PAD, "wait 11m", "ana: click Confirm")
    assert asked(table, ("POST", "/webhooks/*")) == sent + follow_ups
    assert limited(table) == requests
    assert "is up with **6 AP**" in newest_card(table).content


@pytest.mark.parametrize("withheld", [(), ("read_message_history",)])
async def test_the_pads_confirm_changes_the_card_after_a_restart(duel, table, withheld):
    withhold(table, *withheld)
    card, words = newest_card(table), newest_card(table).content
    confirmed = await run(duel, *ON_THE_PAD, "restart", "ana: click Confirm")
    assert not posts(confirmed)
    assert newest_card(table).id == card.id
    assert newest_card(table).content.startswith(words.partition("\n\n")[0])
    assert "is up with **6 AP**" in newest_card(table).content
    assert len(newest_card(table).attachments) == 1
    assert not asked(table, ("GET", "/channels/*/messages/*"))


@pytest.mark.parametrize("why", ["deleted", "out of reach"])
async def test_a_card_that_cannot_be_edited_gives_a_follow_up(duel, table, why):
    card, tries = newest_card(table), asked(table, POST)
    await run(duel, *ON_THE_PAD)
    if why == "deleted":
        table.env.backend.delete_message(table.channel.id, card.id)
    else:
        await duel.run("restart")
        fail(table, EDIT, 403, 50001)
    [move] = posts(await duel.run("ana: click Confirm"))
    assert "is up with **6 AP**" in move.text
    assert "End turn" in move.buttons
    assert asked(table, POST) == tries


async def test_a_full_card_still_takes_a_tap(duel, table):
    card = newest_card(table)
    card.content = "\n".join([*["Old news."] * 196, "", "Kandor is up."])
    await duel.run("restart")
    await duel.play("ana: pick Echthra")  # the table fails a line that breaks one of the limits
    assert newest_card(table).id == card.id
    assert 1_900 < len(newest_card(table).content) <= 2_000
    assert "for 4 AP" in newest_card(table).content


async def test_a_hidden_characters_play_in_mid_turn_edits_no_board(duel, table):
    await duel.play("host: /host add name:Lurker at:(9, 9) hidden:yes\nana: /move to:3 north")
    requests, board = limited(table), text_of(boards(table)[0])
    assert "4 AP left" not in board  # it is behind, so any edit would show
    for line in ("host: /host put character:Lurker at:(20, 9)", "host: /undo"):
        await duel.play(line)
        assert all(message.private for message in duel.last.messages)
    assert (limited(table), text_of(boards(table)[0])) == (requests, board)


async def test_nor_does_a_hidden_foes_move_in_its_sides_turn(raid, table):
    await raid.play("host: /host add name:Lurker at:Keep hidden:yes\nana: /turn end")
    requests = limited(table)
    await raid.play("host: /move to:Yard character:Lurker")
    assert [message.private for message in raid.last.messages] == [True]
    assert limited(table) == requests


class TestANoteForTheHost:
    """ben's new character takes a hidden foe's name."""

    NOTE = "is now Lurker 2"

    async def take_the_name(self, duel, *, refused):
        await duel.play("host: /host add name:Lurker at:(9, 9) hidden:yes")
        if refused:
            fail(duel.table, POST, 403, 50007, times=1)
        return self.notes(await duel.run("ben: /join name:Lurker"))

    def notes(self, exchange):
        return [message for message in exchange.messages if self.NOTE in message.text]

    async def test_it_goes_by_direct_message_and_only_so(self, duel):
        [note] = await self.take_the_name(duel, refused=False)
        assert (note.to, note.private, note.buttons) == ("host", True, [])
        assert self.NOTE not in await duel.ask("host: /board")

    async def test_else_it_heads_the_hosts_next_private_reply_once(self, duel):
        assert not await self.take_the_name(duel, refused=True)
        for line in ("restart", "ben: /board", "ana: /log", "host: /host add name:Imp"):
            assert not self.notes(await duel.run(line))
        assert self.NOTE in (await duel.ask("host: /board")).splitlines()[0]
        assert self.NOTE not in await duel.ask("host: /board")

    async def test_it_outlasts_a_lost_reply(self, duel, table):
        await self.take_the_name(duel, refused=True)
        await lose_reply(table, "host: /board")
        assert self.NOTE in await duel.ask("host: /board")

    async def test_it_is_not_shown_to_the_table_with_an_answer(self, duel):
        await self.take_the_name(duel, refused=True)
        answer = await duel.run("host: /distance from:Kandor to:Echthra")
        [shown] = posts(await duel.run(f"host: click {answer.reply.buttons[0]}"))
        assert '7"' in shown.text
        assert self.NOTE not in shown.text
        assert self.NOTE in await duel.ask("host: /board")


def uploads(table):
    """How many requests have carried a map."""
    return sum("map.png" in repr(request.json) for request in table.env.http_requests)


async def test_a_tap_that_leaves_a_map_as_it_is_sends_it_no_more(duel, table):
    await run(duel, *ON_THE_PAD)
    before = uploads(table)
    pad = (await run(duel, 'ana: pick 2" a tap')).reply
    assert uploads(table) == before
    assert pad.files
    await run(duel, "ana: click North")
    assert uploads(table) == before + 1


async def test_a_turn_by_taps_draws_each_of_its_maps_once(duel, monkeypatch):
    drawn, draw = [], messages.draw
    monkeypatch.setattr(messages, "draw", lambda *given: drawn.append(given[0]) or draw(*given))
    await duel.play("host: /host place name:Only here at:(3, 3)")
    await run(duel, *BY_TAPS["duel"][:3], "ana: pick Spiritual Effect", "ana: click End turn")
    assert len(drawn) == len(set(drawn)) == 4  # the board, the pad, the action, the next card
