"""undo: taking back the end of a turn in a crowd."""

import asyncio
import random
from functools import partial

from benchmarks.fights import GAMES, HERO, Bare, Fight, new_fight
from benchmarks.latency import REST, WARM_TURNS, Probes
from benchmarks.report import Report
from benchmarks.rig import CUBIT, FLOOR, require, running
from benchmarks.sizes import Sizes


async def _across_a_turn(fight: Fight) -> float:
    """Kandor moves and ends his turn, and the Host takes that end back."""
    rig, channel = fight.rig, fight.channel
    await fight.move()
    await rig.card(fight.player, channel, "turn end")
    await asyncio.sleep(REST)
    text, seconds = await rig.card(fight.host, channel, "undo")
    require("Undone" in text and HERO in text, f"The turn didn't come back: {text}")
    await fight.next_turn()
    return seconds


async def undo(sizes: Sizes, report: Report) -> None:
    """/undo across a turn among 200 characters, to the floor's move."""
    async with running(CUBIT) as cubit, running(FLOOR) as floor:
        probes: Probes = {"undo: floor's move": Bare(floor).move}
        for game in GAMES:
            fight = await new_fight(cubit, game, sizes.crowd)
            probes[f"undo: {game}"] = partial(_across_a_turn, fight)
        for turn in range(-WARM_TURNS, sizes.turns):
            timings = (report if turn >= 0 else Report()).timings
            for name in random.sample(list(probes), len(probes)):
                if name.endswith("move"):
                    await probes[name]()  # untimed: Cubit too has just answered a command
                    await asyncio.sleep(REST)
                timings[name].append(await probes[name]())
    report.ratios["undo"] = max(report.ratio(f"undo: {g}", "undo: floor's move") for g in GAMES)
