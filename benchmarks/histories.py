"""Long fights with a pack, played once in a run for the rows that need them."""

import asyncio
import random
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from benchmarks.fights import GAMES, HERO, PLACES, Fight, point
from benchmarks.rig import CUBIT, require, running
from tests.standin import Message, Upload

_PACK, _MEMBERS = "Imp", 8
_HEROES = (HERO, "Selah", "Tobit", "Uriel")


class Export(NamedTuple):
    """The file, the steps that were played and that it holds, and the bot's peak memory."""

    file: Upload
    steps: int
    kept: int
    peak_before: int
    peak: int


_played: dict[tuple[int, ...], dict[str, list[Export]]] = {}


def read_export(reply: Message) -> tuple[Upload, int]:
    """The file of an export's reply, and how many steps the reply says that it holds."""
    said = re.search(r"([\d,]+) steps? of history", reply.text)
    require(said and reply.files, f"That is no export: {reply.text}")
    assert said is not None
    [(name, data)] = reply.files.items()
    return Upload(name, bytes(data)), int(said[1].replace(",", ""))


def _ways(game: str, seed: str) -> Iterator[str]:
    """Destinations in no pattern, since one would compress better than a real fight does."""
    dice, place = random.Random(seed), 0
    while True:
        place = (place + dice.randrange(1, len(PLACES))) % len(PLACES)
        yield (
            point(dice.randrange(10**6), dice.uniform(3, 25))
            if game == "majesty"
            else PLACES[place]
        )


async def _stage(fight: Fight) -> None:
    await fight.lay_out()
    for name in _HEROES:
        await fight.as_player("join", name=name, at=PLACES[0])
    await fight.as_host("host add", name=_PACK, count=_MEMBERS, at=PLACES[0])


async def _export(fight: Fight) -> Export:
    """From a new process, so that neither the play nor an earlier export sets the peak."""
    rig = fight.rig
    await rig.boards_shown()
    await rig.process.stop()
    await rig.process.start()
    await rig.idle()
    before = rig.peak_bytes()
    file, kept = read_export(await rig.fetch(fight.host, fight.channel, "encounter export"))
    return Export(file, fight.steps(), kept, before, rig.peak_bytes())


async def _play(game: str, lengths: tuple[int, ...]) -> list[Export]:
    """Four heroes and eight imps move in calm. Every second step is the whole pack's."""
    async with running(CUBIT) as cubit:
        fight, exports = Fight(cubit, game), []
        await _stage(fight)
        ways = {name: _ways(game, name) for name in (_PACK, *_HEROES)}

        async def pack(moves: int) -> None:
            for to in islice(ways[_PACK], moves):
                await fight.as_host("move", character=_PACK, to=to)

        async def heroes(moves: int) -> None:
            for n in range(moves):
                name = _HEROES[n % len(_HEROES)]
                await fight.as_player("move", character=name, to=next(ways[name]))

        for steps in lengths:
            left = steps - fight.steps()
            await asyncio.gather(pack(left - left // 2), heroes(left // 2))
            require(fight.steps() == steps, f"{fight.steps()} steps were stored, not {steps}.")
            exports.append(await _export(fight))
    return exports


async def played(lengths: tuple[int, ...]) -> dict[str, list[Export]]:
    """For each game, one fight's export at each of these numbers of steps."""
    if lengths not in _played:
        async with asyncio.TaskGroup() as group:
            tasks = {game: group.create_task(_play(game, lengths)) for game in GAMES}
        _played[lengths] = {game: task.result() for game, task in tasks.items()}
    return _played[lengths]
