"""Keeping each place where it is on the scene map. Only what the table knows decides where."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bot.games.reclaimers.map import grid
from bot.games.reclaimers.state import ReclaimersDraft, ReclaimersEncounter
from bot.rules import scene


def places_in_order(state: ReclaimersEncounter) -> list[int]:
    """By name, since a place takes its spot's id, and a hidden walker may have made the spot."""
    return sorted(state.places, key=lambda key: state.places[key].name)


def neighbours(state: ReclaimersEncounter, places: Sequence[int]) -> tuple[grid.Pair, ...]:
    """Which of these places lead to which. An unnamed junction counts as the nearest of them."""
    public = {key: link for key, link in state.links.items() if not link.secret}
    links = scene.tidied(public, set(places)).values()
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


def settle(draft: ReclaimersDraft) -> None:
    """After any change: find a new place its cell. Only in calm may the others move."""
    before, state = draft.before, draft.state
    calmed = before.pressured and not state.pressured
    if not calmed and state.places is before.places and state.links is before.links:
        return
    if len(state.places) > grid.MOST_PLACES:
        draft.state = replace(state, cells={}) if state.cells else state
        return
    old, new = places_in_order(before), places_in_order(state)
    was, pairs = neighbours(before, old), neighbours(state, new)
    if not calmed and (old, was) == (new, pairs):
        return
    known = {}
    if len(old) <= grid.MOST_PLACES:
        drawn = grid.arranged(tuple(map(before.cells.get, old)), was)
        known = dict(zip(old, drawn, strict=True))
    # A place that gets its first link goes to what it is linked to.
    linked = {old[end] for pair in was for end in pair[:2]}
    if linked and not state.pressured:
        for key in {new[end] for pair in pairs for end in pair[:2]} - linked:
            known.pop(key, None)
    cells = grid.arranged(tuple(map(known.get, new)), pairs, tidy=not state.pressured)
    draft.state = replace(state, cells=dict(sorted(zip(new, cells, strict=True))))
