"""move, autocomplete, cast and history: one interaction at a time, the sides taking turns."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from functools import partial

from benchmarks.fights import GAMES, MOVES_A_TURN, Bare, Fight, new_fight
from benchmarks.report import Report
from benchmarks.rig import CUBIT, FLOOR, require, running
from benchmarks.sizes import Sizes

Probes = dict[str, Callable[[], Awaitable[float]]]

WARM_TURNS = 3
# Lets a bot finish reading Discord's response before the next interaction is timed.
REST = 0.004
_TURNS_A_YOUNG_FIGHT = 10
_WAYPOINT = {"majesty": "1 north then ", "reclaimers": "2 m then "}


async def _turn(probes: Probes, fights: list[Fight], report: Report) -> None:
    """Each probe three times, in shuffled order; then the fights go on to a new turn, untimed."""
    for _ in range(MOVES_A_TURN):
        found = {}
        for name in random.sample(list(probes), len(probes)):
            await asyncio.sleep(REST)
            found[name] = await probes[name]()
        for name in probes:
            report.timings[name].append(found[name])
    for fight in fights:
        await fight.next_turn()


async def interleave(probes: Probes, fights: list[Fight], turns: int, report: Report) -> None:
    """Time the probes for so many turns, after a few that warm the bots up."""
    for turn in range(-WARM_TURNS, turns):
        await _turn(probes, fights, report if turn >= 0 else Report())


async def move(sizes: Sizes, report: Report) -> None:
    """/move among 20 characters, to the floor."""
    async with running(CUBIT) as cubit, running(FLOOR) as floor:
        fights = [await new_fight(cubit, game) for game in GAMES]
        probes: Probes = {"move: floor": Bare(floor).move}
        probes |= {f"move: {fight.game}": fight.move for fight in fights}
        await interleave(probes, fights, sizes.turns, report)
    report.ratios["move"] = max(report.ratio(f"move: {game}", "move: floor") for game in GAMES)


async def autocomplete(sizes: Sizes, report: Report) -> None:
    """25 priced suggestions among 20 characters, to 25 fixed choices."""

    async def from_a_new_spot(fight: Fight, typed: str) -> float:
        await fight.move()
        await asyncio.sleep(REST)
        return await fight.suggest(typed)

    async with running(CUBIT) as cubit, running(FLOOR) as floor:
        fights: list[Fight] = []
        probes: Probes = {"autocomplete: floor": Bare(floor).suggest}
        for game in GAMES:
            for note, typed in (("", ""), (", after a waypoint", _WAYPOINT[game])):
                fights.append(await new_fight(cubit, game))
                probes[f"autocomplete: {game}{note}"] = partial(from_a_new_spot, fights[-1], typed)
        await interleave(probes, fights, sizes.turns, report)
    report.ratios["autocomplete"] = max(
        report.ratio(f"autocomplete: {game}", "autocomplete: floor") for game in GAMES
    )


async def cast(sizes: Sizes, report: Report) -> None:
    """/move among 200 characters, to 20. Apart, so that the crowd's board can't slow the few."""
    async with running(CUBIT) as few, running(CUBIT) as many:
        fights = {
            f"cast: {game}, {size}": await new_fight(rig, game, size)
            for game in GAMES
            for rig, size in ((few, 20), (many, sizes.crowd))
        }
        probes: Probes = {name: fight.move for name, fight in fights.items()}
        await interleave(probes, list(fights.values()), sizes.turns, report)
    report.ratios["cast"] = max(
        report.ratio(f"cast: {game}, {sizes.crowd}", f"cast: {game}, 20") for game in GAMES
    )


async def _play_to(fight: Fight, steps: int) -> Fight:
    """Move until the database holds that many steps."""
    await fight.wander(steps - fight.steps())
    require(fight.steps() >= steps, f"Only {fight.steps()} steps were stored, not {steps}.")
    return fight


async def history(sizes: Sizes, report: Report) -> None:
    """/move after 10,000 steps, to after 100, each in a database of its own."""
    short, long = sizes.steps
    async with running(CUBIT) as young, running(CUBIT) as old:
        aged = await asyncio.gather(*[_play_to(await new_fight(old, g), long) for g in GAMES])
        # Timing adds steps, so the short side starts afresh before its history has grown by half.
        for done in range(0, sizes.turns, _TURNS_A_YOUNG_FIGHT):
            fresh = [await _play_to(await new_fight(young, game), short) for game in GAMES]
            probes: Probes = {
                f"history: {fight.game}, {steps:,} steps": fight.move
                for pair in zip(fresh, aged, strict=True)
                for fight, steps in zip(pair, sizes.steps, strict=True)
            }
            for _ in range(min(_TURNS_A_YOUNG_FIGHT, sizes.turns - done)):
                await _turn(probes, [*fresh, *aged], report)
    report.ratios["history"] = max(
        report.ratio(f"history: {game}, {long:,} steps", f"history: {game}, {short:,} steps")
        for game in GAMES
    )
