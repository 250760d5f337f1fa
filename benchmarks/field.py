"""field: Majesty's moves and suggestions among areas and walls."""

import asyncio
from functools import partial

from benchmarks.fights import Fight, new_fight, point, word
from benchmarks.latency import REST, Probes, interleave
from benchmarks.report import Report
from benchmarks.rig import CUBIT, require, running
from benchmarks.sizes import Sizes
from benchmarks.uploads import dungeon

_SIZES = ("2.5", "4 x 6", "3", "5 x 3 x 4")
_RATES = ("x0.5", "x2", "x0.75")


def area(number: int) -> dict[str, str]:
    """The options of /area add. Kandor walks in and out of the first; the rest lie around him."""
    name = f"Bog{word(number, 2)}"
    if number == 0:
        return {"name": name, "size": "2.5", "at": "(2, 0)", "amount": "x0.75"}
    return {
        "name": name,
        "size": _SIZES[number % len(_SIZES)],
        "at": point(number, 6 + number**0.5 * 2.5),
        "amount": _RATES[number % len(_RATES)],
    }


async def _furnish(fight: Fight, sizes: Sizes) -> None:
    text, _ = await fight.as_host("host picture", file=dungeon(sizes.walls))
    require(f"{sizes.walls:,} wall segments" in text, f"The walls are missing: {text}")
    for number in range(sizes.areas):
        await fight.as_host("area add", **area(number))


async def _labels(fight: Fight) -> set[str]:
    return set((await fight.rig.suggest(fight.player, fight.channel, ""))[0])


async def _from_a_new_spot(fight: Fight) -> float:
    await fight.move()
    await asyncio.sleep(REST)
    return await fight.suggest()


async def field(sizes: Sizes, report: Report) -> None:
    """20 areas and 2,000 walls, to none. Apart, so that one's maps can't slow the other."""
    async with running(CUBIT) as empty, running(CUBIT) as full:
        sides = {"none": empty, "areas and walls": full}
        fights = {
            (what, side): await new_fight(rig, "majesty")
            for what in ("move", "suggestions")
            for side, rig in sides.items()
        }
        probes: Probes = {}
        for (what, side), fight in fights.items():
            if side != "none":
                await _furnish(fight, sizes)
                changed = await _labels(fight) - await _labels(fights[what, "none"])
                require(changed, "The areas change no price.")
            probe = fight.move if what == "move" else partial(_from_a_new_spot, fight)
            probes[f"field: {what}, {side}"] = probe
        await interleave(probes, list(fights.values()), sizes.turns, report)
    report.ratios["field"] = max(
        report.ratio(f"field: {what}, areas and walls", f"field: {what}, none")
        for what in ("move", "suggestions")
    )
