"""Tokens on their way from box to box of a graph, in a replay."""

import heapq
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from bot.encounter.scene import Scene
from bot.present.maps import theme
from bot.present.maps.changes import Change, along
from bot.present.maps.graph.whole import Plan, plan_graph
from bot.present.maps.graph.window import window
from bot.present.maps.layout import Box, Caption, Layout, Lines, Mark, Run, Spot, measure

_RADIUS = 20
_APART = 34  # pixels between those who go together
_MOST_SHOWN = 5  # of those


class GraphTravel:
    """Plans each map once for all of its frames."""

    def __init__(self) -> None:
        self._plan = lru_cache(maxsize=4)(plan_graph)

    def lay_out(self, change: Change[int], share: float) -> Layout:
        """The map with the movers so far along. Of a tall one, the part around the first."""
        if share == 1:
            plan = self._plan(change.after)
            heights = (plan.icons[key].y for key in change.cast if key in plan.icons)
            return window(plan.layout, plan.panel, next(heights, 0))
        moves, scene = change.moves, change.before
        icons, parties = self._plan(scene, tuple(moves)).icons, dict[tuple[int, ...], list[Mark]]()
        for key, move in moves.items():
            if key in icons:
                parties.setdefault((move.start, *move.path[1:-1], move.end), []).append(icons[key])
        # A move to a spot that it makes is shown on the map that has that spot.
        if any(move.end not in scene.spots for move in moves.values()):
            scene = change.after
        plan = self._plan(scene, tuple(moves))
        trails = [
            tuple(along(_line(scene, plan, spots, party[0]), share))
            for spots, party in parties.items()
        ]
        layout = _with_trails(plan.layout, trails, list(parties.values()))
        return window(layout, plan.panel, trails[0][-1][1] if trails else 0)


def _with_trails(still: Layout, trails: Sequence[Run], parties: Sequence[list[Mark]]) -> Layout:
    """A map with each trail in gold, and its party at the end of it."""
    layout = replace(still, ground=[*still.ground], captions=[*still.captions])
    # Over the links, and under the boxes.
    links = next(n for n, shape in enumerate(layout.ground) if isinstance(shape, Lines))
    for trail, party in zip(trails, parties, strict=True):
        layout.ground.insert(links + 1, Lines((trail,), theme.GOLD, 4))
        (x, y), shown = map(round, trail[-1]), party[:_MOST_SHOWN]
        for index, icon in enumerate(shown):
            # As captions, they pass over the boxes' own.
            parts = (icon.glyph._replace(radius=_RADIUS, up=True),)
            left = x - measure(parts) // 2 + round(_APART * (index - (len(shown) - 1) / 2))
            box = Box(left, y - parts[0].extent, left + measure(parts), y + parts[0].extent)
            layout.captions.append(Caption(box, parts))
    return layout


def _line(scene: Scene, plan: Plan, spots: Sequence[int], icon: Mark) -> list[Spot]:
    """Through those of the spots that are on the map. If the first is not, from the icon."""
    stops = [scene.spots.index(spot) for spot in spots if spot in scene.spots]
    points: list[Spot] = [] if spots[0] in scene.spots else [icon[:2]]
    points += [plan.boxes[stop].middle for stop in stops[:1]]
    for start, end in pairwise(stops):
        points += [*_shortest(scene, plan, start, end), plan.boxes[end].middle]
    return points


def _shortest(scene: Scene, plan: Plan, start: int, end: int) -> Run:
    """The map's own lines from one site to another: of equal ways, that of the fewest links."""
    queue: list[tuple[float, int, int, int, Run]] = [(0.0, 0, -1, start, ())]
    reached = set()
    while queue:
        metres, count, _, site, points = heapq.heappop(queue)
        if site == end:
            return points
        if site in reached:
            continue
        reached.add(site)
        for n, way in enumerate(scene.ways):
            onward, run = (way.b, plan.runs[n]) if site == way.a else (way.a, plan.runs[n][::-1])
            if site in (way.a, way.b):
                further = round(metres + way.metres, 6)
                heapq.heappush(queue, (further, count + 1, n, onward, points + run))
    return ()
