"""Reclaimers: which way a retreat goes."""

from collections.abc import Collection, Iterator

from bot.rules.scene import Link, Links, Survey, tidied


def known_way(
    links: Links,
    start: int,
    threat: int,
    side: str,
    stops: Collection[int],
    hostile: Collection[int],
) -> Iterator[int]:
    """The spots that a retreat passes, for as long as there is one way on.

    That is the way that its own side has retreated, or else the only one that leads away from the
    threat. `stops` hold somebody or something, and no retreat heads for the `hostile` ones.
    """
    ways = tidied(links, {*stops, start, threat})
    from_threat = Survey(ways, threat)
    if start not in from_threat.metres:
        from_threat = Survey(ways, start)
        ways = {key: link for key, link in ways.items() if link.retreat == side}
    leaving: dict[int, list[Link]] = {}
    for link in ways.values():
        for end in (link.a, link.b):
            leaving.setdefault(end, []).append(link.leaving(end))
    # A survey lists its spots nearest first, which also orders the two sides of an obstacle.
    rank = {spot: at for at, spot in enumerate(from_threat.metres)}
    spot = start
    while True:
        away = [
            link
            for link in leaving.get(spot, ())
            if link.b not in hostile
            and rank[link.b] > rank[spot]
            and (not link.metres or from_threat.metres[link.b] > from_threat.metres[spot])
        ]
        own = [link for link in away if link.retreat == side]
        if not own and len({link.b for link in away}) != 1:
            return
        spot = (own or away)[0].b
        yield spot


def straight_on(links: Links, from_threat: Survey, spot: int) -> Link | None:
    """The link that a retreat prolongs, where the threat lies straight back along it."""
    chain = from_threat.chain(spot)
    if chain is None or not chain.metres or chain.estimate:
        return None
    last = chain.hops[-1][1]
    pieces = sum(link.whole == last.whole and spot in (link.a, link.b) for link in links.values())
    return last if pieces == 1 else None
