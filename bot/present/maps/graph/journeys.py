"""Tokens on their way from box to box of the scene map."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, cast

from bot.present.maps import theme
from bot.present.maps.animation import along
from bot.present.maps.graph.lines import middle
from bot.present.maps.graph.sketch import SceneSketch
from bot.present.maps.graph.whole import ScenePlan
from bot.present.maps.graph.window import window
from bot.present.maps.layout import Box, Caption, Layout, Lines, Mark, Run, Spot, measure
from bot.rules.scene import Link, Survey

_RADIUS = 20
_APART = 34  # pixels between those who go together
_MOST_SHOWN = 5  # of those


class Journey(NamedTuple):
    """One character's move."""

    character: int
    start: Mark | None  # its icon on the map before the move
    spots: tuple[int, ...]  # its start and end included


def with_journeys(
    sketch: SceneSketch, plan: ScenePlan, journeys: Sequence[Journey], share: float
) -> Layout:
    """The map with the movers so far along, and the way that they have come in gold.

    Of a tall map, it is the part around the first of them.
    """
    layout = replace(plan.layout, ground=[*plan.layout.ground], captions=[*plan.layout.captions])
    parties: dict[tuple[int, ...], list[Journey]] = {}
    for journey in journeys:
        if journey.start:
            parties.setdefault(journey.spots, []).append(journey)
    trails = []
    for party in parties.values():
        trails.append(cast("Run", tuple(along(_way(sketch, plan, party[0]), share))))
        x, y = map(round, trails[-1][-1])
        icons = [each.start.glyph for each in party[:_MOST_SHOWN] if each.start]
        for index, icon in enumerate(icons):
            # As captions, they pass over the boxes' own.
            parts = (icon._replace(radius=_RADIUS, up=True),)
            left = x - measure(parts) // 2 + round(_APART * (index - (len(icons) - 1) / 2))
            box = Box(left, y - parts[0].extent, left + measure(parts), y + parts[0].extent)
            layout.captions.append(Caption(box, parts))
    # Over the links, and under the boxes.
    links = next(n for n, shape in enumerate(layout.ground) if isinstance(shape, Lines))
    for trail in trails:
        xs, ys = [round(x) for x, _ in trail], [round(y) for _, y in trail]
        around = Box(min(xs) - 4, min(ys) - 4, max(xs) + 4, max(ys) + 4)
        layout.ground.insert(links + 1, Lines(around, (trail,), theme.GOLD, 4))
    return window(layout, plan.panel, trails[0][-1][1] if trails else 0)


def _way(sketch: SceneSketch, plan: ScenePlan, journey: Journey) -> list[Spot]:
    """By the map's own lines, through those of the journey's spots that are on it."""
    assert journey.start is not None
    indices = {site.spot: index for index, site in enumerate(sketch.sites)}
    stops = [indices[spot] for spot in journey.spots if spot in indices]
    links = {n: Link(way.a, way.b, way.metres, n) for n, way in enumerate(sketch.ways)}
    points: list[Spot] = [] if journey.spots[0] in indices else [journey.start[:2]]
    points += [middle(plan.boxes[stop]) for stop in stops[:1]]
    for start, end in pairwise(stops):
        chain = Survey(links, start).chain(end)
        for key, link in chain.hops if chain else ():
            points += plan.runs[key][:: 1 if link.a == sketch.ways[key].a else -1]
        points.append(middle(plan.boxes[end]))
    return points
