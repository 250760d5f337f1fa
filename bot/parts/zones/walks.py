"""Following one leg of a route from zone to zone."""

import math
from collections.abc import Collection
from dataclasses import replace
from itertools import accumulate

from bot.encounter.scene import GroundKind
from bot.encounter.state import opposite
from bot.encounter.wording import name
from bot.language.refusal import Refusal
from bot.language.text import code, fold
from bot.parts.figures.state import flies, hinders
from bot.parts.graph.state import spot_of
from bot.parts.zones import ranges
from bot.parts.zones.state import NOWHERE, ZoneCharacter, ZoneThing, ZoneView
from bot.play.names import referents
from bot.rules.common import CastSide
from bot.rules.scene import Link, Survey

Hops = list[Link]  # each turned the way that it is walked


def _ground(view: ZoneView, mover: ZoneCharacter, kind: GroundKind) -> frozenset[int]:
    hindering = (area for area in view.state.areas.values() if hinders(view, area, kind, mover))
    return frozenset(zone for area in hindering for zone in ranges.zones_in(view, area))


def walker_for(view: ZoneView, mover: ZoneCharacter, *, forced: bool = False) -> "Walker":
    """Those who meet the same ground share their searches, through all of a menu's prices."""
    walks = not (forced or flies(view.rules, mover))
    difficult = _ground(view, mover, "difficult") if walks else frozenset()
    return view.derived(Walker, mover.side, difficult, _ground(view, mover, "solid") - {mover.spot})


class Walker:
    """The ways of anybody on one side, over some ground."""

    def __init__(
        self, view: ZoneView, side: CastSide, difficult: frozenset[int], solid: frozenset[int]
    ) -> None:
        self._view, self._difficult = view, difficult
        self._opponents = [] if side == "bystanders" else referents.standing(view, opposite(side))
        # Half at each end makes a search that goes both ways find the cheapest to enter.
        self._links = {
            key: replace(link, metres=1 + len(difficult & {link.a, link.b}) / 2)
            for key, link in view.state.links.items()
            if not solid & {link.a, link.b}
        }
        self._any = Survey(self._links, NOWHERE)
        self._clear = Survey({k: x for k, x in self._links.items() if not x.obstacles}, NOWHERE)

    def cost(self, hop: Link) -> int:
        """What one hop costs, in links."""
        return 1 + (hop.b in self._difficult)

    def within(self, hops: Hops, most: float) -> Hops:
        """As much of a way as so many links pay for."""
        totals = accumulate(map(self.cost, hops))
        return [hop for hop, total in zip(hops, totals, strict=True) if total <= most]

    def _hops(self, start: int, end: int, most: float) -> Hops | None:
        """The shortest way; or one round the obstacles, if that is no longer or within `most`."""
        shortest, clear = (each.from_spot(start).chain(end) for each in (self._any, self._clear))
        if shortest is None:
            return None
        hops, around = ([link for _, link in each.hops] for each in (shortest, clear or shortest))
        limit = max(most, sum(map(self.cost, hops)))
        return around if sum(map(self.cost, around)) <= limit else hops

    def to(self, start: int, goal: ZoneThing, most: float) -> Hops:
        """All the way. Refuses if there is none."""
        if (hops := self._hops(start, spot_of(goal), most)) is not None:
            return hops
        if ranges.survey(self._view, start).metres_to(spot_of(goal)) is not None:
            raise Refusal(f"A solid area shuts the way to {name(goal)}.")
        raise Refusal(
            f"No links lead to {name(goal)}. The Host adds one with {code('/host link')}."
        )

    def away(self, start: int, threat: int, most: float, *, clear: bool = False) -> Hops:
        """To the farthest zone from a threat that `most` pays for, past no obstacle if it can.

        Failing that, to a next zone that costs more.
        """
        apart = ranges.survey(self._view, threat).metres
        best: tuple[tuple[float, ...], Hops] = ((math.inf,), [])
        for end in self._any.from_spot(start).within(most + 1):
            hops, gain = self._hops(start, end, most) or [], apart.get(end, 0) - apart.get(start, 0)
            blocked, paid = any(hop.obstacles for hop in hops), hops == self.within(hops, most)
            if gain > 0 and (paid or len(hops) == 1) and not (blocked and clear):
                met = sum(opponent.spot == end for opponent in self._opponents)
                rank = (not paid, blocked, -gain, met, len(hops))
                best = min(best, (rank, hops), key=lambda each: each[0])
        return best[1]

    def out_of(self, start: int, zones: Collection[int], most: float) -> Hops:
        """To the nearest zone that is none of these."""
        outside = (end for end in self._any.from_spot(start).metres if end not in zones)
        ways = (self._hops(start, end, most) or [] for end in outside)
        return min(ways, key=lambda way: (len(way), any(x.obstacles for x in way)), default=[])

    def past(self, start: int, obstacle: str, most: float) -> Hops:
        """To the far side of the nearest obstacle of that name."""
        metres = self._any.from_spot(start).metres
        crossings = [
            link.leaving(end)
            for link in self._links.values()
            if any(fold(each.name) == fold(obstacle) for each in link.obstacles)
            for end in (link.a, link.b)
            if end in metres
        ]
        if not crossings:
            raise Refusal(f"No links lead to {obstacle} from here.")
        hop = min(crossings, key=lambda link: metres[link.a])
        return [*(self._hops(start, hop.a, most) or []), hop]

    def reach(self, start: int, most: float) -> tuple[int, ...]:
        """The other zones that so many links pay for, past no obstacle."""
        clear = self._clear.from_spot(start)
        chains = filter(None, map(clear.chain, clear.within(most + 1)[1:]))
        ways = ([link for _, link in chain.hops] for chain in chains)
        return tuple(way[-1].b for way in ways if way == self.within(way, most))
