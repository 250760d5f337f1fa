"""pack: what the Host is offered while typing a pack's move."""

import asyncio
from itertools import cycle, product

from benchmarks.fights import GAMES, PLACES, Fight, require_prices, scenes
from benchmarks.latency import REST, Probes, interleave
from benchmarks.report import Report
from benchmarks.rig import CUBIT, Rig, running
from benchmarks.sizes import Sizes

_PACK, _ONE = "Imp", "Ogre"
_MOODS = {"": True, ", calm": False}
_WAYS = {"majesty": ("1 north", "1 east", "1.1 south", "0.9 west"), "reclaimers": PLACES[1:3]}


class _HostsFight(Fight):
    """The usual fight with a pack and a lone foe added, of which the Host plays one."""

    def __init__(self, rig: Rig, game: str, mover: str, *, pressured: bool) -> None:
        super().__init__(rig, game)
        self._mover, self._pressured, self._ways = mover, pressured, cycle(_WAYS[game])

    async def prepare(self, export: bytes, members: int) -> None:
        await self.copy(export)
        for name, count, at in ((_ONE, None, "(0, -6)"), (_PACK, members, "(0, -14)")):
            figures = {"at": at, "speed": 21} if self.game == "majesty" else {"at": PLACES[0]}
            await self.as_host(
                "host add", name=name, **figures, **{"count": count} if count else {}
            )
        await self.begin()
        await (self._give() if self._pressured else self.as_host("turn pause"))

    async def _give(self) -> None:
        await self.rig.card(self.host, self.channel, "turn give", character=self._mover)

    async def next_turn(self) -> None:
        if self._pressured:
            await self.rig.card(self.host, self.channel, "turn end")
            await self._give()

    async def from_a_new_spot(self) -> float:
        await self.as_host("move", character=self._mover, to=next(self._ways))
        await asyncio.sleep(REST)
        labels, seconds = await self.rig.suggest(self.host, self.channel, "", character=self._mover)
        require_prices(labels)
        return seconds


async def pack(sizes: Sizes, report: Report) -> None:
    """Suggestions for a pack of 50, to one character's, under pressure and in calm."""
    who = {_PACK: str(sizes.pack), _ONE: "1"}
    async with running(CUBIT) as cubit:
        exports = await scenes(cubit)
        fights: list[Fight] = []
        probes: Probes = {}
        for game, mood, mover in product(GAMES, _MOODS, who):
            fight = _HostsFight(cubit, game, mover, pressured=_MOODS[mood])
            await fight.prepare(exports[game], sizes.pack)
            fights.append(fight)
            probes[f"pack: {game}{mood}, {who[mover]}"] = fight.from_a_new_spot
        await interleave(probes, fights, sizes.pack_turns, report)
    report.ratios["pack"] = max(
        report.ratio(f"pack: {game}{mood}, {sizes.pack}", f"pack: {game}{mood}, 1")
        for game, mood in product(GAMES, _MOODS)
    )
