"""Reclaimers: a scene is spots joined by links. Distance and travel follow the shortest chain."""

import heapq
import math
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, takewhile


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Something in the way, so many metres from its link's first end."""

    name: str
    at: float


@dataclass(frozen=True, slots=True)
class Link:
    """A known distance. Pieces that share a `whole` lie on one straight line."""

    a: int
    b: int
    metres: float
    whole: int
    estimate: bool = False
    obstacles: tuple[Obstacle, ...] = ()
    secret: bool = False
    retreats: tuple[str, str] = ("", "")  # the side that made it by retreating from a, and from b
    road: bool = True  # else it only says that a chain is no shorter than this, and nobody walks it

    def leaving(self, spot: int) -> "Link":
        """The same link, as walked from one of its ends."""
        if spot == self.a:
            return self
        turned = tuple(Obstacle(o.name, _tidy(self.metres - o.at)) for o in self.obstacles[::-1])
        return replace(self, a=self.b, b=self.a, obstacles=turned, retreats=self.retreats[::-1])


Links = Mapping[int, Link]


@dataclass(frozen=True, slots=True)
class Chain:
    """A way from one spot to another: links by id, each turned the way it is walked."""

    hops: tuple[tuple[int, Link], ...]
    metres: float

    @property
    def estimate(self) -> bool:
        """A chain of several declared links is only an estimate."""
        links = [link for _, link in self.hops]
        return any(link.estimate or link.whole != links[0].whole for link in links)

    @property
    def obstacles(self) -> list[Obstacle]:
        """What lies on the way, in order, measured from the start."""
        found, behind = [], 0.0
        for _, link in self.hops:
            found += [Obstacle(o.name, _tidy(behind + o.at)) for o in link.obstacles]
            behind += link.metres
        return found

    def spots_before(self, metres: float) -> list[int]:
        """The spots that a walk of so many metres along it leaves behind."""
        behind = accumulate((link.metres for _, link in self.hops), initial=0.0)
        starts = zip((link.a for _, link in self.hops), behind, strict=False)
        return [spot for spot, at in starts if not at or _tidy(at) < metres]


def _tidy(metres: float) -> float:
    return round(metres, 6) + 0.0


Ends = Mapping[int, Sequence[int]]


def usable(links: Links, *, secrets: bool) -> Links:
    """The visible don't use what only the hidden have found."""
    return links if secrets else {key: link for key, link in links.items() if not link.secret}


def link_ends(links: Links) -> defaultdict[int, list[int]]:
    """The roads that meet at each spot."""
    ends = defaultdict(list)
    for key, link in links.items():
        if link.road:
            ends[link.a].append(key)
            ends[link.b].append(key)
    return ends


class Survey:
    """The shortest chain from one spot to every spot that it is joined to.

    It searches only as far as it is asked. Surveys of the same links may share their `ends`.
    """

    def __init__(self, links: Links, start: int, ends: Ends | None = None) -> None:
        self._links, self._ends = links, link_ends(links) if ends is None else ends
        self._others: dict[int, Survey] = {}
        self._via: dict[int, int | None] = {}
        self._metres: dict[int, float] = {}
        self._hops: dict[int, tuple[int, Link]] = {}  # into each spot; chains share their starts
        self._rest = _search(links, self._ends, start, self._metres, self._via)

    @cached_property
    def settled(self) -> list[Link]:
        """The links that are no roads, each both ways round."""
        found = [link for link in self._links.values() if not link.road]
        return [link.leaving(end) for link in found for end in (link.a, link.b)]

    def from_spot(self, start: int) -> "Survey":
        """The same links, surveyed from elsewhere."""
        if start not in self._others:
            self._others[start] = Survey(self._links, start, self._ends)
        return self._others[start]

    @property
    def metres(self) -> dict[int, float]:
        """How far every spot is, nearest first."""
        deque(self._rest, maxlen=0)
        return self._metres

    def _extend(self, end: int | None, most: float) -> None:
        """Search on until a spot is found, or every spot that is at most so far."""
        if end not in self._metres and next(reversed(self._metres.values()), most) <= most:
            for spot in self._rest:
                if spot == end or self._metres[spot] > most:
                    break

    def metres_to(self, end: int, most: float = math.inf) -> float | None:
        """How far one spot is, or None when no chain of at most so many metres joins the two."""
        self._extend(end, most)
        metres = self._metres.get(end)
        return None if metres is None or metres > most else metres

    def within(self, most: float) -> list[int]:
        """The spots that are at most so far."""
        self._extend(None, most)
        return list(takewhile(lambda spot: self._metres[spot] <= most, self._metres))

    def last_link(self, end: int) -> Link | None:
        """The link by which the way to a spot arrives, either way round."""
        key = None if self.metres_to(end) is None else self._via[end]
        return None if key is None else self._links[key]

    def chain(self, end: int) -> Chain | None:
        """The way to a spot, or None when nothing joins the two."""
        if (metres := self.metres_to(end)) is None:
            return None
        hops, spot = [], end
        while (key := self._via[spot]) is not None:
            if (hop := self._hops.get(spot)) is None:
                link = self._links[key]
                hop = self._hops[spot] = (key, link.leaving(link.a if link.b == spot else link.b))
            hops.append(hop)
            spot = hop[1].a
        return Chain(tuple(reversed(hops)), metres)


def _search(
    links: Links, ends: Ends, start: int, found: dict[int, float], via: dict[int, int | None]
) -> Iterator[int]:
    """Fill in each spot's metres and last link, nearest first."""
    # Among equal chains, fewer declared links win, then the older link: splitting a link
    # changes neither, so where somebody stands never changes the way that others take.
    queue: list[tuple[float, int, int, int, int | None]] = [(0.0, 0, -1, start, None)]
    while queue:
        metres, declared, whole, spot, last = heapq.heappop(queue)
        if spot in found:
            continue
        found[spot], via[spot] = metres, last
        yield spot
        for key in ends.get(spot, ()):
            link = links[key]
            other = link.b if link.a == spot else link.a
            if other not in found:
                count = declared + (link.whole != whole)
                heapq.heappush(
                    queue, (round(metres + link.metres, 6), count, link.whole, other, key)
                )


def declared(a: int, b: int, metres: float, key: int, obstacle: str = "") -> Link:
    """A new link. An obstacle sits at its middle."""
    middle = (Obstacle(obstacle, _tidy(metres / 2)),) if obstacle else ()
    return Link(a, b, _tidy(metres), key, obstacles=middle)


def alongside(chain: Chain, metres: float, key: int) -> Link:
    """A new link between a chain's ends, past the same obstacles."""
    stretch = metres / chain.metres if chain.metres else 0.0
    obstacles = tuple(Obstacle(o.name, _tidy(o.at * stretch)) for o in chain.obstacles)
    return Link(chain.hops[0][1].a, chain.hops[-1][1].b, _tidy(metres), key, obstacles=obstacles)


def stop_along(links: Links, chain: Chain, metres: float, fresh: int) -> tuple[Links, int]:
    """Walk part of a chain and split the link there, on the near side of any obstacle.

    `fresh` is an unused id, which names the new spot and the new piece. Returns the spot too.
    """
    for key, link in chain.hops:
        ahead = [o for o in link.obstacles if o.at >= metres]
        if metres > link.metres or (metres == link.metres and not ahead):
            metres = _tidy(metres - link.metres)
            continue
        if metres <= 0:
            return links, link.a
        behind = tuple(o for o in link.obstacles if o.at < metres)
        beyond = tuple(Obstacle(o.name, _tidy(o.at - metres)) for o in ahead)
        near = replace(link, b=fresh, metres=metres, obstacles=behind)
        far = replace(link, a=fresh, metres=_tidy(link.metres - metres), obstacles=beyond)
        return {**links, key: near, fresh: far}, fresh
    return links, chain.hops[-1][1].b


def _joined(first: Link, second: Link) -> Link:
    """Two links that meet, end to start, as one."""
    later = (Obstacle(o.name, _tidy(first.metres + o.at)) for o in second.obstacles)
    several = first.whole != second.whole
    return Link(
        first.a,
        second.b,
        _tidy(first.metres + second.metres),
        max(first.whole, second.whole),
        several or first.estimate or second.estimate,
        (*first.obstacles, *later),
        first.secret or second.secret,
        (first.retreats[0] or second.retreats[0], first.retreats[1] or second.retreats[1]),
    )


def tidied(links: Links, keep: Collection[int], corners: Collection[int] = ()) -> Links:
    """The roads, without each empty unnamed spot that has one link, or two, which merge.

    Merging two different links forgets how short the way could be, so `corners` are spared that.
    """
    ends = link_ends(links)
    pending = [spot for spot, keys in ends.items() if spot not in keep and len(keys) <= 2]
    kept = {key: link for key, link in links.items() if link.road}
    if not pending and len(kept) == len(links):
        return links
    while pending:
        spot = pending.pop()
        if spot in keep or not 0 < len(ends[spot]) <= 2:
            continue
        if spot in corners and len({kept[key].whole for key in ends[spot]}) == 2:
            continue
        keys = sorted(ends.pop(spot))
        away = [kept.pop(key).leaving(spot) for key in keys]
        for key, link in zip(keys, away, strict=True):
            ends[link.b].remove(key)
            pending.append(link.b)
        if len(away) == 2 and away[0].b != away[1].b:
            kept[keys[0]] = _joined(away[0].leaving(away[0].b), away[1])
            for link in away:
                ends[link.b].append(keys[0])
    return dict(sorted(kept.items()))


def direct_chain(links: Links, a: int, b: int) -> Chain | None:
    """The one declared link between two spots, however many pieces it is in."""
    wholes = {link.whole for link in links.values() if a in (link.a, link.b)}
    for whole in sorted(wholes):
        pieces = {key: link for key, link in links.items() if link.whole == whole}
        if chain := Survey(pieces, a).chain(b):
            return chain
    return None


def unsettled(links: Links, a: int, b: int, *, secret: bool) -> Links:
    """Without what was settled between two spots, in secret or else at all."""
    return {
        key: link
        for key, link in links.items()
        if link.road or {link.a, link.b} != {a, b} or (secret and not link.secret)
    }


def corrected(links: Links, chain: Chain, metres: float, obstacle: str | None) -> Links:
    """Give a link a new length; walkers on it keep their share of the way.

    An `obstacle` replaces any that is there, an empty one clears it, and None leaves it.
    """
    stretch = metres / chain.metres if chain.metres else 0.0
    middle = _middle_piece(chain)
    changed, behind = dict(links), 0.0
    for key, link in chain.hops:
        length = metres - behind if key == chain.hops[-1][0] else link.metres * stretch
        obstacles = tuple(Obstacle(o.name, _tidy(o.at * stretch)) for o in link.obstacles)
        if obstacle is not None:
            placed = obstacle and key == middle
            obstacles = (Obstacle(obstacle, _tidy(metres / 2 - behind)),) if placed else ()
        length = max(0.0, _tidy(length))
        changed[key] = replace(link, metres=length, obstacles=obstacles, estimate=False)
        behind += length
    return changed


def severed(links: Links, chain: Chain) -> Links:
    """Remove a link. Walkers on it stay joined to the end that they are nearer to."""
    middle = _middle_piece(chain)
    return {key: link for key, link in links.items() if key != middle}


def _middle_piece(chain: Chain) -> int:
    behind = 0.0
    for key, link in chain.hops:
        behind += link.metres
        if _tidy(behind) > _tidy(chain.metres / 2):
            return key
    return chain.hops[-1][0]


def unveiled(links: Links, spots: Iterable[int]) -> Links:
    """Make public the secret links that lead from these spots to the rest of the scene."""
    secret = {key: link for key, link in links.items() if link.secret}
    found = {spot for start in spots for spot in Survey(secret, start).metres}
    shown = {
        key: replace(link, secret=False)
        for key, link in secret.items()
        if link.a in found or link.b in found
    }
    if not shown:
        return links
    # A settled distance is no road, so it stays secret while the roads that give it do.
    public = usable({**links, **shown}, secrets=False)
    return {**links} | {
        key: link
        for key, link in shown.items()
        if link.road or Survey(public, link.a).metres_to(link.b) is not None
    }
