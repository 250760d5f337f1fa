"""The layout of a whole graph: boxes in rows, joined by lines."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise, starmap
from typing import NamedTuple

from bot.encounter.scene import Scene, Way
from bot.language.text import listed
from bot.present.maps import lettering, theme
from bot.present.maps.graph import boxes, grid, lines
from bot.present.maps.graph.grid import Cell
from bot.present.maps.key import Key, flow, legend
from bot.present.maps.layout import (
    Box,
    Caption,
    Fill,
    Glyph,
    Layout,
    Lines,
    Mark,
    Parts,
    Run,
    Text,
    heading,
    remark,
)

_ROOM = theme.WIDTH - 2 * theme.MARGIN
_PANEL = 690  # its height, until the boxes need more
_WIDEST = 300
_BESIDE, _BETWEEN, _INSET = 22, 72, 14  # gaps: between boxes in a row, between rows, at the edge
_MOST_NOTES = 6


class Plan(NamedTuple):
    """A layout, and where things are in it."""

    layout: Layout
    panel: Box
    boxes: list[Box]  # of each site
    runs: list[Run]  # of each way
    icons: dict[int, Mark]  # of each character, by id


def cells_of(scene: Scene) -> list[Cell]:
    """The cell of each site."""
    count = len(scene.places)
    places = grid.arranged(scene.cells[:count], scene.neighbours)
    pairs = [(way.a, way.b, way.metres) for way in scene.ways]
    return grid.with_spots(places, scene.cells[count:], pairs)


def plan_graph(scene: Scene, away: Collection[int] = ()) -> Plan:
    """Place everything on a map of a graph. Those who are `away` leave a gap in their box."""
    sites, count = boxes.sites_of(scene), len(scene.places)
    layout, key = Layout(has_areas=any(site.areas for site in sites)), Key()
    cells = cells_of(scene)
    columns = grid.columns_of(cells, count, len(cells))
    pitch = (_ROOM - 2 * _INSET + _BESIDE) / (len(columns) + 1)
    widest = min(_WIDEST, int(2 * pitch) - _BESIDE)
    contents = [boxes.fill(site, widest, key) for site in sites]
    levels = _levels(cells, [each.size[1] for each in contents], cells[:count] or cells)
    placed: list[Box] = []
    rows: dict[int, list[Box]] = {row: [] for row in levels}
    for (column, row), each in zip(cells, contents, strict=True):
        x = theme.WIDTH / 2 + (column - (columns[0] + columns[-1]) / 2) * pitch
        width, height = each.size
        left, top = round(x - width / 2), levels[row] - height // 2
        placed.append(Box(left, top, left + width, top + height))
        rows[row].append(placed[-1])
    wordings = [lines.labels(way) for way in scene.ways]
    runs = lines.routes(scene.ways, wordings, placed, list(rows.values()))
    lowest = [*(box.bottom for box in placed), *(round(y) + 12 for run in runs for _, y in run)]
    bottom = max(theme.HEADER + _PANEL, max(lowest, default=0) + _INSET)
    panel = Box(theme.MARGIN, theme.HEADER, theme.WIDTH - theme.MARGIN, bottom)

    layout.captions.append(heading(scene.title, _ROOM))
    layout.ground += [Fill(panel, theme.PANEL), _links(scene.ways, runs)]
    icons: dict[int, Mark] = {}
    for each, box in zip(contents, placed, strict=True):
        icons |= each.add_to(layout, box, away)
    notes = _add_bands(layout, scene.ways, wordings, sites, runs, placed)
    glyphs = [part for each in layout.captions for part in each.parts if isinstance(part, Glyph)]
    glyphs += [mark.glyph for mark in icons.values()]
    symbols = legend(glyphs, "Place")
    if any(token.up for token in scene.tokens):
        symbols.append((Text("Gold", theme.GOLD, "small"), remark("is up")))
    if (focus := scene.focused) and any(site.in_reach for site in sites):
        words = lettering.fitted(f"is within {focus.name}'s move", "small", 400)
        symbols.append((Text("Green", theme.REACH, "small"), remark(words)))
    if scene.left_out:
        notes.append((remark(f"Not shown: {scene.left_out}"),))
    key.finish(layout, flow(layout, flow(layout, bottom + 8, notes), symbols))
    return Plan(layout, panel, placed, runs, icons)


def _levels(
    cells: Sequence[Cell], heights: Sequence[int], places: Sequence[Cell]
) -> dict[int, int]:
    """The middle of each row, from the top. The places' rows are even until one needs more."""
    tallest: dict[int, int] = {}
    for (_, row), height in zip(cells, heights, strict=True):
        tallest[row] = max(height, tallest.get(row, 0))
    rows = sorted(tallest)
    steady = [row for _, row in places]
    first, last = min(steady, default=0), max(steady, default=0)
    step = _PANEL / (last - first + 2)
    levels = {row: theme.HEADER + round((row - first + 1) * step) for row in rows}
    floor = theme.HEADER + _PANEL - _INSET
    for row in reversed(rows):
        levels[row] = min(levels[row], floor - tallest[row] // 2)
        floor = levels[row] - tallest[row] // 2 - _BETWEEN
    ceiling = theme.HEADER + _INSET
    for row in rows:
        levels[row] = max(levels[row], ceiling + tallest[row] // 2)
        ceiling = levels[row] + tallest[row] // 2 + _BETWEEN
    return levels


def _links(ways: Sequence[Way], runs: Sequence[Run]) -> Lines:
    """What only the hidden have found is a broken line."""
    pieces = (
        lines.dashes(run) if way.hidden else [run] for way, run in zip(ways, runs, strict=True)
    )
    return Lines(tuple(run for piece in pieces for run in piece), theme.RULE, 4)


def _add_bands(
    layout: Layout,
    ways: Sequence[Way],
    wordings: Sequence[list[Parts]],
    sites: Sequence[boxes.Site],
    runs: Sequence[Run],
    placed: Sequence[Box],
) -> list[Parts]:
    """Write on each line. Returns notes for the foot of the map, of what had no room."""
    written: dict[int, Caption] = {}
    strokes = lines.strokes_of(runs)

    def write(index: int, labels: Sequence[Parts]) -> None:
        taken = [*placed, *(caption.box for n, caption in written.items() if n != index)]
        tries = (lines.write_on(runs[index], parts, taken, strokes) for parts in labels)
        if caption := next(filter(None, tries), None):
            written[index] = caption

    # The shortest lines have the least choice, and every band comes before any fuller label.
    order = sorted(range(len(runs)), key=lambda n: sum(starmap(math.dist, pairwise(runs[n]))))
    for index in order:
        write(index, wordings[index][-1:])
    for index in order:
        if index in written and (fuller := wordings[index][:-1]):
            write(index, fuller)
    layout.captions += written.values()
    unnamed = [n for n, caption in written.items() if isinstance(caption.parts[-1], Glyph)]
    noted = [*(n for n in range(len(runs)) if wordings[n] and n not in written), *unnamed]
    notes = [_note(ways[n], sites) for n in noted]
    if len(notes) > _MOST_NOTES:
        more = f"No room to name {len(notes) - _MOST_NOTES} more links"
        notes[_MOST_NOTES:] = [(remark(more),)]
    return notes


def _note(way: Way, sites: Sequence[boxes.Site]) -> Parts:
    ends = " – ".join(sites[end].called for end in (way.a, way.b))
    words = Text(lettering.fitted(f"{ends}: {way.band}".strip(), "small", 500), theme.INK, "small")
    name = Text(lettering.fitted(listed(way.obstacles, most=2), "small", 220), theme.GOLD, "small")
    return (words, lines.OBSTACLE, name) if way.obstacles else (words,)
