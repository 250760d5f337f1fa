"""One real process starts on a database with every kind of damage, each in a channel of its own."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
import pytest_asyncio

from bot.formats.stored.upgrades import FORMAT
from tests.trust.fights import Fight, cubit_command, running, said, succeeded

pytestmark = pytest.mark.asyncio(loop_scope="module")

NOT_UTF8 = "CAST(X'FFFE' AS TEXT)"
ENCOUNTERS = {
    "bad JSON": "state = substr(state, 1, 90)",
    "invalid UTF-8": f"state = {NOT_UTF8} || state",
    "wrong types": "state = json_set(state, '$.characters', 7)",
    "impossible scene": "state = json_remove(state, '$.turn')",
    "bad rules": "rules = X'00FF'",
    "text for a version": "version = 'x'",
    "text for a serial": "serial = 'x'",
    "behind its history": "version = 1",
    "newer format": f"format = {FORMAT + 1}",
}
STEPS = {"bad step": "body = '{'", "step not UTF-8": f"body = {NOT_UTF8}"}
OUTBOX = {
    "post not JSON": "body = '{'",
    "post not UTF-8": f"body = {NOT_UTF8}",
    "post of wrong types": "body = json_set(body, '$.lines', 7)",
    "text for a time": "due = 'soon'",
    "unknown kind": "kind = 'poke'",
    "bad timer": "kind = 'skip'",
}
OFFERS = {
    "offer not JSON": "body = '{'",
    "offer not UTF-8": f"body = {NOT_UTF8}",
    "offer of wrong types": "body = json_set(body, '$.user', 'ana', '$.movers', 7)",
}
POST = '{"lines": ["Unsent."], "buttons": [], "pings": [], "map": false}'


async def prepare(discord, url, case):
    fight = await Fight(discord, url).begin()
    await fight.play(fight.ana, "move", to="1 north", say=f"private words of {fight.ana.id}")
    if case in OFFERS:
        fight.too_far = await fight.send(fight.ana, "move", to="9 north")
    await fight.settle()
    record = await fight.record()
    fight.id, fight.version = record.id, record.version
    return fight


def damage(database, fight, case):
    """Spoil one row, and return a query for it."""
    if case in ENCOUNTERS:
        table, where = "encounters", f"id = {fight.id}"
    elif case in STEPS:
        table, where = "steps", f"encounter_id = {fight.id} AND version = {fight.version}"
    elif case in OFFERS:
        table, where = "offers", f"encounter_id = {fight.id}"
    else:
        table, where = "outbox", f"id = 'unsent{fight.id}'"
        row = (f"unsent{fight.id}", fight.id, fight.channel.guild.id, fight.channel.id, POST)
        database.execute("INSERT INTO outbox VALUES (?, ?, ?, ?, 0, 'post', 1, 0, ?)", row)
    change = (ENCOUNTERS | STEPS | OUTBOX | OFFERS)[case]
    assert database.execute(f"UPDATE {table} SET {change} WHERE {where}").rowcount == 1
    columns = "format, version, hex(rules), hex(state)" if case in ENCOUNTERS else "hex(body)"
    return f"SELECT {columns} FROM {table} WHERE {where}"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def fights(tmp_path_factory):
    folder = tmp_path_factory.mktemp("damage")
    cases = [*ENCOUNTERS, *STEPS, *OUTBOX, *OFFERS]
    async with running(folder) as (discord, cubit, url):
        made = await asyncio.gather(*(prepare(discord, url, case) for case in [*cases, "sound"]))
        fights = dict(zip([*cases, "sound"], made, strict=True))
        await cubit.kill()
        with closing(sqlite3.connect(folder / "data" / "cubit.db")) as database, database:
            for case in cases:
                fight = fights[case]
                fight.query = damage(database, fight, case)
                fight.damaged = database.execute(fight.query).fetchall()
        _, fights["check"] = await asyncio.gather(cubit.start(), cubit_command(folder, "check"))
        yield fights


async def is_kept(fight):
    return await fight.read(fight.query) == fight.damaged


async def test_a_sound_channel_plays_on(fights):
    fight = fights["sound"]
    await fight.play(fight.ana, "turn end")
    assert await fight.check_summaries() == 2


async def test_check_names_each_damaged_encounter(fights):
    report = fights["check"].stdout + fights["check"].stderr
    assert [case for case in ENCOUNTERS if str(fights[case].id) not in report] == []
    assert str(fights["sound"].id) not in report


@pytest.mark.parametrize("case", ENCOUNTERS)
async def test_a_damaged_encounter_is_refused_kept_and_can_be_set_aside(fights, case):
    fight = fights[case]
    cause = "newer" if case == "newer format" else "damaged"
    assert cause in await fight.ask(fight.ana, "move", to="1 north")
    assert cause in await fight.ask(fight.host, "encounter start", game="majesty")
    assert await fight.discord.autocomplete(fight.ana, fight.channel, "move", to="Ech") == []
    assert "Host" in await fight.ask(fight.ana, "encounter end")
    await fight.play(fight.host, "encounter end")
    await fight.play(fight.host, "encounter start", game="reclaimers")
    assert (await fight.record()).state.game == "reclaimers"
    assert await is_kept(fight)

    await fight.ask(fight.ana, "forgetme")
    words = f"%private words of {fight.ana.id}%"
    assert not await fight.read("SELECT 1 FROM seats WHERE user_id = ?", fight.ana.id)
    for table, column in (("encounters", "state"), ("steps", "body")):
        assert not await fight.read(
            f"SELECT 1 FROM {table} WHERE CAST({column} AS TEXT) LIKE ?", words
        )


@pytest.mark.parametrize("case", STEPS)
async def test_a_damaged_step_stops_only_what_needs_it(fights, case):
    fight = fights[case]
    assert "damaged" in await fight.ask(fight.host, "undo")
    assert "Echthra" in await fight.ask(fight.ana, "log")
    await fight.play(fight.ana, "move", to="1 east")
    await fight.play(fight.ana, "undo")
    assert await is_kept(fight)


@pytest.mark.parametrize("case", OUTBOX)
async def test_a_damaged_outbox_row_holds_up_no_summary(fights, case):
    fight = fights[case]
    await fight.play(fight.ana, "turn end")
    assert await fight.check_summaries() == 2
    assert await is_kept(fight)


@pytest.mark.parametrize("case", OFFERS)
async def test_a_damaged_offer_is_stale_and_can_be_asked_for_again(fights, case):
    fight = fights[case]
    press = fight.discord.click(fight.ana, fight.too_far, "Go as far")
    await press
    assert "stale" in said(press)
    assert await is_kept(fight)
    again = await fight.send(fight.ana, "move", to="9 north")
    press = fight.discord.click(fight.ana, again, "Go as far")
    await press
    assert succeeded(press)
