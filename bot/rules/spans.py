"""Reclaimers: what a chain of links says of a distance. It gives only the most and the least."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.rules.band_ruleset import BANDS, Band, ClosedBand, GraphRules
from bot.rules.bands import band_of, length_of
from bot.rules.scene import Link, Links, Survey, usable


class Span(NamedTuple):
    """The least and the most that a distance can be, in metres."""

    least: float
    most: float


class _Way(NamedTuple):
    whole: int | None = None  # the straight line that it ends on
    straight: float = 0.0  # how long it has been on that line
    longest: float = 0.0
    blocked: bool = False


class Spans:
    """For each spot, the sum of its chain's links, and the longest of them less the rest.

    A settled distance raises the least, between its own ends and near them. Spans over the same
    links may have a survey that is `shared`, so that each of those ends is surveyed once.
    """

    def __init__(self, rules: GraphRules, survey: Survey, shared: Survey | None = None) -> None:
        self._rules, self._floor, self.survey = rules, across_obstacle(rules), survey
        self._shared = shared or survey
        self._ways: dict[int, _Way] = {}

    def get(self, spot: int) -> Span | None:
        """How far a spot is, or None when nothing joins it."""
        if (most := self.survey.metres_to(spot)) is None:
            return None
        span = _span(self._ways.get(spot) or self._way(spot), most, self._floor)
        if span.least < span.most and self._shared.settled:
            return Span(self._least(spot, span), span.most)
        return span

    def is_within(self, spot: int, band: Band) -> bool:
        """Whether a spot is known to be within a band. The least that it can be is no matter."""
        if (metres := self.survey.metres_to(spot, self._beyond(band))) is None:
            return False
        return band_of(self._rules, _span(self._way(spot), metres, self._floor).most) <= band

    def within(self, band: Band) -> set[int]:
        """The spots that are known to be within a band."""
        near = self.survey.within(self._beyond(band))
        return {spot for spot in near if self.is_within(spot, band)}

    def _beyond(self, band: Band) -> float:
        row = self._rules.bands.rows[band]
        return row.limit + 1 if isinstance(row, ClosedBand) else math.inf

    def is_blocked(self, spot: int) -> bool:
        """Whether an obstacle lies on the way to a spot."""
        return (self._ways.get(spot) or self._way(spot)).blocked

    def _least(self, spot: int, span: Span) -> float:
        """A settled distance, less the ways from here to one end and from the other to a spot."""
        survey, least = self.survey, span.least
        for link in self._shared.settled:
            near, far = survey.metres_to(link.a), survey.metres_to(link.b)
            # The second way is at least `far - most`, which spares most links a survey.
            if near is None or far is None or link.metres - near - abs(far - span.most) <= least:
                continue
            beyond = self._shared.from_spot(link.b)
            if (beyond.metres_to(link.a) or 0.0) >= link.metres:  # no chain undercuts it
                least = max(least, round(link.metres - near - (beyond.metres_to(spot) or 0.0), 6))
        return min(least, span.most)

    def __getitem__(self, spot: int) -> Span:
        if (span := self.get(spot)) is None:
            raise KeyError(spot)
        return span

    def _way(self, spot: int) -> _Way:
        behind = []
        while spot not in self._ways and (link := self.survey.last_link(spot)):
            behind.append((spot, link))
            spot = link.a if link.b == spot else link.b
        way = self._ways.setdefault(spot, _Way())
        for end, link in reversed(behind):
            way = self._ways[end] = _onward(way, link)
        return way


def of_link(rules: GraphRules, link: Link) -> Span:
    """How far apart one link's ends are, by that link alone."""
    return _span(_onward(_Way(), link), link.metres, across_obstacle(rules))


def _span(way: _Way, most: float, across: float) -> Span:
    least, floor = round(2 * way.longest - most, 6), across if way.blocked else 0.0
    return Span(max(floor, min(least, most)), max(floor, most))


def _onward(way: _Way, link: Link) -> _Way:
    blocked = way.blocked or bool(link.obstacles)
    if link.estimate:  # it has bends, which nobody has kept
        return _Way(None, 0.0, way.longest, blocked)
    straight = link.metres + (way.straight if link.whole == way.whole else 0.0)
    return _Way(link.whole, straight, max(way.longest, straight), blocked)


def across_obstacle(rules: GraphRules) -> float:
    """The two sides of an obstacle are at least Close apart."""
    return rules.bands.reach.limit


def possible_bands(rules: GraphRules, span: Span) -> tuple[Band, ...]:
    """Every band that the distance could be, nearest first."""
    return BANDS[band_of(rules, span.least) : band_of(rules, span.most) + 1]


def is_doubtful(rules: GraphRules, span: Span) -> bool:
    """Whether the least and the most lie in different bands."""
    return span.least != span.most and len(possible_bands(rules, span)) > 1


def settled_length(rules: GraphRules, span: Span, band: Band) -> float:
    """A band's length, or the nearest to it in that band which the chain allows."""
    nearest = min(max(length_of(rules, band), span.least), span.most)
    return nearest if band_of(rules, nearest) is band else length_of(rules, band)


def with_roads(rules: GraphRules, links: Links) -> Links:
    """A settled distance becomes a road once no chain is as short as its band."""
    for key, link in [(key, link) for key, link in links.items() if not link.road]:
        around = Survey(usable(links, secrets=link.secret), link.a).metres_to(link.b)
        if around is None or band_of(rules, around) > band_of(rules, link.metres):
            links = {**links, key: replace(link, road=True)}
    return links


def declared_pairs(links: Links, places: Collection[int]) -> Iterator[tuple[int, int, float]]:
    """The ends and the length of each declared link, however walkers have split it."""
    ends: defaultdict[tuple[int, int], list[Link]] = defaultdict(list)
    for link in links.values():
        if not link.estimate:
            ends[link.whole, link.a].append(link)
            ends[link.whole, link.b].append(link)
    for (whole, start), leaving in ends.items():
        for first in leaving if start in places or len(leaving) != 2 else ():
            link, spot, metres = first, start, 0.0
            while True:
                spot, metres = link.a if link.b == spot else link.b, metres + link.metres
                if spot in places or len(ends[whole, spot]) != 2:
                    break
                link = next(each for each in ends[whole, spot] if each is not link)
            if start < spot:
                yield start, spot, round(metres, 6)


def undercut(links: Links, places: Collection[int], by: int) -> list[tuple[int, int, float]]:
    """The declared links that are longer than a chain through one spot."""
    metres = Survey(links, by).metres
    return [
        (a, b, length)
        for a, b, length in declared_pairs(links, places)
        if a in metres and b in metres and round(metres[a] + metres[b], 6) < length
    ]
