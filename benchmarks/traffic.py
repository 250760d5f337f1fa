"""requests: what one ordinary turn asks of Discord, by kind."""

import asyncio
from collections import Counter

from benchmarks.fights import GAMES, Fight, new_fight
from benchmarks.report import Report
from benchmarks.rig import CUBIT, running
from benchmarks.sizes import Sizes

_KINDS = {"callback": "interaction replies", "post": "posts", "edit": "board edits"}


async def _turn(fight: Fight, gap: float, quiet: float) -> str:
    """Move, act and end the turn, with `gap` seconds between commands."""
    await asyncio.sleep(quiet)
    calls = fight.rig.discord.requests
    before = len(calls)
    await fight.move()
    await asyncio.sleep(gap)
    if fight.game == "majesty":
        await fight.as_player("act", what="Strike")
        await asyncio.sleep(gap)
        await fight.as_player("turn end")
    else:
        await fight.as_player("act", what="Attack")  # which ends the turn
    await asyncio.sleep(quiet)
    mine = [call for call in calls[before:] if call.channel is fight.channel]
    kinds = Counter(_KINDS.get(call.route, call.route) for call in mine)
    limited = sum("token" not in call.path for call in mine)
    return (
        f"requests, a {fight.game} turn with {gap:g} s between commands: "
        f"{', '.join(f'{kind} {n}' for kind, n in sorted(kinds.items()))}; "
        f"{limited} count toward the 50 a second."
    )


async def requests(sizes: Sizes, report: Report) -> None:
    """Count a turn's requests at a person's pace, and when its commands come all together."""
    async with running(CUBIT, keep_requests=True) as cubit:
        fights = [(await new_fight(cubit, g), gap) for g in GAMES for gap in (sizes.pause, 0)]
        report.notes += await asyncio.gather(*(_turn(f, gap, 2 * sizes.pause) for f, gap in fights))
