"""What Discord's own clients need of menus, forms and cards, on the local table."""

from unittest.mock import patch

import discord
import pytest
from simcord.http import router

from bot.local.protocol import payloads
from tests.playing import as_read
from tests.watching import POST, boards, fail, lose_reply, mend, pings, posts, public_messages


async def run(game, *lines):
    """Run lines that need not change anything. Returns the last exchange."""
    for line in lines:
        await game.run(line)
    return game.last


def newest_card(table):
    return [message for message in public_messages(table) if message not in boards(table)][-1]


@pytest.mark.parametrize("meanwhile", ["# nothing", "restart"])
async def test_an_entry_can_be_picked_again_whatever_came_of_it(duel, meanwhile):
    """The table fails a pick of the entry that a menu still shows."""
    await run(duel, "host: /library save what:Echthra", "host: click Host…", meanwhile)
    for _ in range(2):
        assert (await duel.run("ana: pick Somewhere else…")).form
        assert (await duel.run("host: pick Add a place")).form
        assert await duel.ask("ben: pick Echthra")  # refused, on the card
    for _ in range(2):
        assert (await duel.run("host: pick From library")).reply.options
    for number in (2, 3):
        assert f"Echthra {number}" in await duel.play("host: pick Echthra")


@pytest.mark.parametrize("meanwhile", ["# nothing", "restart"])
async def test_an_extended_card_keeps_its_mention(duel, table, meanwhile):
    card, ana = newest_card(table), table.member("ana").id
    await run(duel, "ana: click Move…", "ana: click North", meanwhile)
    for line in ("ana: click Confirm", "ana: pick Echthra"):
        await duel.play(line)
        assert (card.ping_user_ids, pings(duel.last)) == ([ana], [])


@pytest.mark.parametrize(
    ("opening", "finish", "told"),
    [
        (("host: click Host…", "host: click Defeated…"), "host: pick All of Imp", "Defeated"),
        (("ana: click Move…", "ana: click North"), "ana: click Confirm", 'moves 1"'),
        (("ana: pick Somewhere else…",), "ana: fill To:2 north", 'moves 2"'),
    ],
    ids=["panel", "pad", "form"],
)
async def test_what_was_left_open_over_two_turns_changes_the_current_card(
    duel, table, opening, finish, told
):
    old, words = newest_card(table), newest_card(table).content
    await run(duel, "host: /host add name:Imp count:2", *opening)
    await duel.play("ana: /turn end")
    await lose_reply(table, "host: /turn give character:Kandor")  # so the outbox posts this card
    card = newest_card(table)
    await duel.run("restart")
    assert not posts(await duel.run(finish))
    assert told in as_read(card.content)
    assert card.components
    assert old.content == words


async def test_so_does_a_pick_on_an_old_card(duel, table):
    old, words = newest_card(table), newest_card(table).content
    await duel.play("ana: /turn end\nhost: /turn give character:Kandor")
    [(menu, entry)] = (
        (menu["custom_id"], entry["value"])
        for menu in payloads.menus_of(old.components)
        for entry in menu["options"]
        if entry["label"] == "Somewhere else…"
    )
    await table.report("", table.client("ana").use(old.id, menu, [entry]))
    assert not posts(await duel.run("ana: fill To:2 north"))
    assert 'moves 2"' in newest_card(table).content
    assert old.content == words


async def test_a_revealed_newcomers_controls_leave_the_card_its_own(duel, table):
    card = newest_card(table)
    await run(duel, "host: click Host…", "host: pick Add hidden foes", "host: fill Name:Lurker")
    await run(duel, "host: /host reveal character:Lurker", "host: click Make them allies")
    assert "Pass" in [button["label"] for button in payloads.buttons_of(card.components)]


async def test_a_panel_from_before_the_fight_changes_the_current_card(game, table):
    await game.play("""
        host: /encounter start game:majesty
        ana: /join name:Kandor
        host: /host add name:Imp count:2
    """)
    await game.run("host: click Host…")
    await game.play("host: /turn begin")
    card = newest_card(table)
    assert not posts(await run(game, "host: click Defeated…", "host: pick Imp 2"))
    assert "Defeated" in card.content


@pytest.mark.parametrize(
    ("opening", "wrong", "mended", "told"),
    [
        (["ben: click Join"], "Name:Uriah Speed:fast", "Speed:9", "Uriah"),
        (["host: click Add foes"], "Name:Imp Count:99", "Count:2", "Imp 2"),
        (["ana: pick Somewhere else…"], "To:3 nroth Say:Onward", "To:3 north", "Onward"),
        (
            ["host: click Host…", "host: click Push…", "host: pick Echthra"],
            "Distance:far From:(7, 5)",
            "Distance:2",
            "(7, -2)",
        ),
        (
            ["host: click From library", "host: click Name, count"],
            "Name:Ogre Count:2",
            "Name:Echthra",
            "join the foes",
        ),
    ],
    ids=["join", "add", "move", "push", "library"],
)
async def test_a_refused_form_opens_again_as_it_was_filled(duel, opening, wrong, mended, told):
    who = opening[0].partition(":")[0]
    await run(duel, "host: /library save what:Echthra", *opening)
    refusal = await duel.ask(f"{who}: fill {wrong}")
    await duel.run(f"{who}: click Try again")
    assert await duel.ask(f"{who}: fill") == refusal
    await run(duel, f"{who}: click Try again", f"{who}: fill {mended}")
    state = await duel.state()
    cast = [f"{each.name} ({each.at[0]:g}, {each.at[1]:g})" for each in state.characters.values()]
    assert told in as_read(duel.last.text) + " ".join(cast)


async def test_try_again_outlasts_a_restart_and_is_not_offered_in_vain(duel):
    await run(duel, "ana: pick Somewhere else…", "ana: fill To:3 nroth", "restart")
    assert (await duel.run("ana: click Try again")).form
    await duel.play("host: /turn end")
    assert "turn is over" in await duel.ask("ana: fill To:3 north")
    assert not duel.last.reply.buttons


async def test_replies_that_discord_makes_private_are_posted_for_the_table(raid):
    dispatch = router.dispatch

    def privately(backend, method, path, **request):
        body = request.get("json") or {}
        if body.get("type") == discord.InteractionResponseType.channel_message.value:
            body["data"]["flags"] = discord.MessageFlags.ephemeral.flag
        elif method == "POST" and path.startswith("/webhooks/"):
            body["flags"] = discord.MessageFlags.ephemeral.flag
        return dispatch(backend, method, path, **request)

    await raid.run("ana: click Go to…")
    with patch.object(router, "dispatch", privately):
        [move] = posts(await raid.run("ana: /move to:Yard"))
        [card] = posts(await raid.run("ana: pick Attack"))
    assert "Yard" in move.text
    assert card.pings == ["host"]
    assert card.files


async def test_replies_that_were_neither_given_nor_posted_come_in_order(duel, table):
    fail(table, POST, 403, 160005)
    for line in ("ana: /move to:3 north", "ana: /turn end", "host: /host cohost member:ben"):
        await lose_reply(table, line)
    await duel.run("restart")
    mend(table)
    move, card, cohost = posts(await duel.run("ana: /board"))
    assert "for 3 AP" in move.text
    assert (card.pings, len(card.files)) == (["host"], 1)
    assert "co-host" in cohost.text
