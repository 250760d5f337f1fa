"""Keeping each box where it is on the scene map. Only what the table knows decides where.

The hidden split links and use up ids, so no order here goes by the id of a link or a spot.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.parts.graph.state import Network, NetworkDraft
from bot.present.maps.graph import grid
from bot.rules import scene
from bot.rules.scene import Links


def outline(state: Network) -> tuple[list[int], Links]:
    """The spots that get a box, with the places first, and the links between them."""
    places = sorted(state.places, key=lambda key: state.places[key].name)
    standing = (character.spot for character in state.characters.values())
    spots = list(dict.fromkeys([*places, *standing, *map(state.centre_of, state.areas.values())]))
    links = scene.tidied(state.links, set(spots))
    return spots + _junctions(links, spots), links


def _junctions(links: Links, spots: list[int]) -> list[int]:
    """The other ends of links, in an order that depends only on where they lead."""
    ranks = {spot: rank for rank, spot in enumerate(spots)}
    leads = defaultdict(list)
    for link in links.values():
        for end, other in ((link.a, link.b), (link.b, link.a)):
            if end not in ranks:
                leads[end].append((ranks.get(other, len(ranks)), link.metres))
    return sorted(leads, key=lambda spot: sorted(leads[spot]))


def neighbours(state: Network, places: Sequence[int]) -> tuple[grid.Pair, ...]:
    """Which of these places lead to which. An unnamed junction counts as the nearest of them."""
    links = scene.tidied(scene.usable(state.links, secrets=False), set(places)).values()
    onward = defaultdict(list)
    for link in links:
        onward[link.a].append((link.b, link.metres))
        onward[link.b].append((link.a, link.metres))
    nearest = {spot: (0.0, index) for index, spot in enumerate(places)}
    queue = sorted((m, n, to) for n, spot in enumerate(places) for to, m in onward[spot])
    while queue:
        metres, index, spot = heapq.heappop(queue)
        if spot not in nearest:
            nearest[spot] = metres, index
            for to, more in onward[spot]:
                heapq.heappush(queue, (round(metres + more, 6), index, to))
    shortest: dict[tuple[int, int], float] = {}
    for link in links:
        if link.a in nearest:
            (before, a), (after, b) = nearest[link.a], nearest[link.b]
            ends, metres = (min(a, b), max(a, b)), round(before + link.metres + after, 3)
            shortest[ends] = min(metres, shortest.get(ends, metres))
    pairs = [(a, b, metres) for (a, b), metres in sorted(shortest.items()) if a != b]
    return tuple(pairs[index] for index in grid.chief_pairs(pairs))


class _Scene(NamedTuple):
    places: list[int]
    spots: list[int]  # the unnamed ones
    pairs: list[grid.Pair]


def _scene(state: Network) -> _Scene:
    spots, links = outline(state.public())
    indices = {spot: index for index, spot in enumerate(spots)}
    ends = ((indices[link.a], indices[link.b], round(link.metres, 3)) for link in links.values())
    pairs = sorted((min(a, b), max(a, b), metres) for a, b, metres in ends)
    chief = [pairs[index] for index in grid.chief_pairs(pairs)]
    return _Scene(spots[: len(state.places)], spots[len(state.places) :], chief)


def _ground(state: Network) -> object:
    """All that `_scene` rests on, which is far quicker to compare than to lay out."""
    between = [
        c.spot for c in state.characters.values() if not (c.hidden or c.spot in state.places)
    ]
    centres = [state.centre_of(area) for area in state.areas.values() if not state.is_secret(area)]
    return state.places, state.links, between, centres


def settle(draft: NetworkDraft) -> None:
    """After any change: find a new box its cell. Only in calm may the others move."""
    before, state = draft.before, draft.state
    if not before.places and state.cells and state.cells is not before.cells:
        return  # a scene from a library keeps the layout that it was saved with
    calmed = before.pressured and not state.pressured
    if len(state.places) > grid.MOST_PLACES:
        if len(before.places) <= grid.MOST_PLACES:
            draft.state = replace(state, cells={})
        return
    if _ground(before) == _ground(state) and not calmed:
        return
    old, new = _scene(before), _scene(state)
    if old == new and not calmed:
        return
    cells = _places(before, state, old.places, new, calmed=calmed)
    if len(new.spots) <= grid.MOST_SPOTS:
        # Those who stand between places lose their cells when the places move.
        moved = any(before.cells.get(key, cell) != cell for key, cell in cells.items())
        known = [None if moved or calmed else before.cells.get(key) for key in new.spots]
        every = grid.with_spots(list(cells.values()), known, new.pairs)
        cells = dict(zip([*new.places, *new.spots], every, strict=True))
    draft.state = replace(state, cells=dict(sorted(cells.items())))


def _places(
    before: Network, state: Network, old: list[int], now: _Scene, *, calmed: bool
) -> dict[int, grid.Cell]:
    new = now.places
    was, pairs, known = neighbours(before, old), neighbours(state, new), dict(before.cells)
    if len(old) <= grid.MOST_PLACES:  # an older scene has none stored, but has been drawn
        known.update(zip(old, grid.arranged(tuple(map(known.get, old)), was), strict=True))
    # A place that gets its first link goes to what it is linked to.
    linked = {old[end] for pair in was for end in pair[:2]}
    if linked and not state.pressured:
        for key in {new[end] for pair in pairs for end in pair[:2]} - linked:
            known.pop(key, None)
    if known.keys() & {*new, *now.spots}:
        every = [known.get(key) for key in (*new, *now.spots[: grid.MOST_SPOTS])]
        known.update(zip(new, grid.fitted_in(every, len(new), now.pairs), strict=True))
    tidy = calmed or (not state.pressured and (old, was) != (new, pairs))
    return dict(zip(new, grid.arranged(tuple(map(known.get, new)), pairs, tidy=tidy), strict=True))
