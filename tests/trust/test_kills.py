"""SIGKILL at random moments under load."""

import asyncio
import random
import sqlite3
from collections import Counter
from contextlib import closing, suppress

import aiohttp
import pytest

from tests.playing import SOAK
from tests.trust.fights import GAMES, Fight, redeliver, running, said, succeeded

# The long form gives each of two cores a bot.
BOTS, KILLS = (2, 500) if SOAK else (1, 3)
# Imports are most of a start, so the others are forks. A fresh process has another hash seed.
FRESH_EVERY = 20


async def keep_playing(fight, user, dice):
    while True:
        await fight.at_random(dice, user)


async def keep_moving_on_the_map(fight, user, dice):
    while True:
        with suppress(aiohttp.ClientError):
            await fight.move_on_the_map(dice, user)
        await asyncio.sleep(0.02)


async def confirm_again(moves, stored):
    """What a page does when it got no answer, or has lost the one that it got."""
    for move in moves:
        assert move.id in stored or move.status != 200
        if move.status in (None, 200):
            answer = await move.send()
            assert ("already done" in answer.get("text", "")) == (move.id in stored), answer


async def seen_on_cards(fights):
    return sum(await asyncio.gather(*(fight.check_move_is_shown() for fight in fights)))


async def kill_under_load(cubit, fights, dice):
    players = [
        asyncio.create_task(play(fight, user, random.Random(dice.random())))
        for fight in fights
        for play, user in (
            (keep_playing, fight.host),
            (keep_playing, fight.ana),
            (keep_moving_on_the_map, fight.host),
        )
    ]
    await asyncio.sleep(dice.uniform(0.05, 0.5))
    assert cubit.running, cubit.output
    await cubit.kill()
    for player in players:
        assert player.cancel(), player.exception()
    await asyncio.wait(players)


def inspect(path):
    """Check the file as the crash left it: read-only, so that recovery is left to the bot."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
        stored = {key for (key,) in database.execute("SELECT interaction_id FROM steps")}
        unsent = {key for (key,) in database.execute("SELECT id FROM outbox WHERE kind = 'post'")}
    return stored, unsent


async def kill_again_and_again(folder, seed):
    dice, figures, left_behind = random.Random(seed), Counter(), set()
    folder.mkdir()
    async with (
        running(folder, live_map=True) as (discord, cubit, url),
        aiohttp.ClientSession() as http,
    ):
        fights = await asyncio.gather(*(Fight(discord, url, game).begin() for game in GAMES * 2))
        for fight in fights:
            await fight.open_map(fight.host, http)
        for kill in range(1, KILLS + 1):
            mark, earlier = len(discord.interactions), {k for f in fights for k in f.map_moves}
            for fight in fights:
                await fight.move_on_the_map(dice, fight.host)
            figures["moves on the map, seen on a card"] += await seen_on_cards(fights)
            await kill_under_load(cubit, fights, dice)
            stored, unsent = inspect(folder / "data" / "cubit.db")
            cubit.forks = bool(kill % FRESH_EVERY)
            await cubit.start()
            figures["moves on the map, seen after a kill"] += await seen_on_cards(fights)
            sent = list(discord.interactions.values())[mark:]
            done = [each for each in sent if succeeded(each)]
            cut_off = [each for each in sent if each.response is None]
            assert {each.id for each in done} <= stored
            await redeliver(discord, [*done[-4:], *cut_off])
            await asyncio.gather(*cut_off)
            for each in cut_off:
                assert ("already done" in said(each)) == (each.id in stored), said(each)
            moves = [m for f in fights for m in f.map_moves.values() if m.id not in earlier]
            figures["moves on the map"] += len(moves)
            figures["moves on the map, answered"] += sum(move.status == 200 for move in moves)
            figures["moves on the map, cut off"] += sum(move.status is None for move in moves)
            await confirm_again(moves, stored)
            figures["kills"] += 1
            figures["commands cut off"] += len(cut_off)
            figures["of those, already stored"] += sum(each.id in stored for each in cut_off)
            figures["delivered again"] += len(done[-4:]) + len(cut_off)
            figures["cards waiting at a kill"] += len(unsent)
            left_behind |= unsent
            discord.requests.clear()

        for fight in fights:
            figures["commands"] += len(fight.sent)
            figures["answered steps"] += await fight.check_replies()
            figures["of the commands, taps"] += sum(bool(i.source) for i in fight.interactions)
            figures["cards"] += await fight.check_summaries(may_repeat=left_behind)
            figures["of those, from the outbox"] += len(fight.posted)
        await asyncio.gather(*(fight.check_one_at_a_time() for fight in fights))
    return figures


@pytest.mark.soak
async def test_a_killed_bot_loses_no_step_and_repeats_none(tmp_path):
    runs = (kill_again_and_again(tmp_path / str(n), 5 + n) for n in range(BOTS))
    figures = sum(await asyncio.gather(*runs), Counter())
    assert figures["commands cut off"] >= BOTS * KILLS
    assert figures["of the commands, taps"]
    assert figures["moves on the map, seen on a card"]
    print("\n" + "\n".join(f"{count:>8,}  {name}" for name, count in figures.items()))  # noqa: T201
