"""The links of the scene map: lines that go round the boxes, and the bands written on them."""

import math
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise, starmap

from bot.encounter.scene import Way
from bot.language.text import listed
from bot.present.maps import lettering, theme
from bot.present.maps.layout import Box, Caption, Glyph, Parts, Run, Spot, Text, measure

Edges = tuple[float, float, float, float]  # a box, without the cost of making one
Stroke = tuple[Edges, Spot, Spot, Run]  # the box around it, its ends, and the line that it is of

OBSTACLE = Glyph("obstacle", theme.GOLD)
_CLEAR = 8  # pixels between a line and a box that it passes
_OFF_LINE = 4  # pixels between a caption and the middle of another link's line
_DIP = 26  # how far a line between two boxes of a row goes under or over them
_FOOT = 6  # and how far from their corners it leaves them


def _is_clear(start: Spot, end: Spot, boxes: Sequence[Edges]) -> bool:
    """Whether each box lies wholly beyond a stroke's ends, or to one side of it."""
    (x, y), (end_x, end_y) = start, end
    across, down = end_x - x, end_y - y
    for left, top, right, bottom in boxes:
        if (x > left or end_x > left) and (x < right or end_x < right):
            if (y <= top and end_y <= top) or (y >= bottom and end_y >= bottom):
                continue
            aside = across * (top + bottom - 2 * y) - down * (left + right - 2 * x)
            if abs(aside) <= abs(across) * (bottom - top) + abs(down) * (right - left):
                return False
    return True


def routes(
    ways: Sequence[Way],
    wordings: Sequence[list[Parts]],
    boxes: Sequence[Box],
    rows: Sequence[Sequence[Box]],
) -> list[Run]:
    """The line for each link. Those within a row come last, and keep clear of the rest."""
    row_of = {box: n for n, row in enumerate(rows) for box in row}
    ends = [(boxes[way.a], boxes[way.b]) for way in ways]
    runs: dict[int, Run] = {}
    for n in sorted(range(len(ways)), key=lambda n: row_of[ends[n][0]] == row_of[ends[n][1]]):
        (one, other), label = ends[n], sum(map(measure, wordings[n][-1:])) + 8
        first, last = row_of[one], row_of[other]
        bent = ends.index(ends[n]) < n  # a second link between two boxes must not hide the first
        if first == last:
            choices = _sideways(one, other, rows[first], label, top_row=first == 0)
            free = [run for run in choices if run not in runs.values()] or choices
            straight = len(free[0]) == 2
            runs[n] = free[0] if straight else min(free, key=partial(_in_the_way, runs.values()))
        elif first < last:
            runs[n] = _downward(one, other, rows[first : last + 1], label, bent=bent)
        else:
            runs[n] = _downward(other, one, rows[last : first + 1], label, bent=bent)[::-1]
    return [runs[n] for n in range(len(ways))]


def _sideways(one: Box, other: Box, row: Sequence[Box], label: int, *, top_row: bool) -> list[Run]:
    """The ways between two boxes of a row: straight if its band fits there, under, and over."""
    start, end = one.middle, other.middle
    gap = max(one.left - other.right, other.left - one.right)
    between = [box for box in row if min(one, other) < box < max(one, other)]
    inward = math.copysign(1, end[0] - start[0])
    x = start[0] + inward * max(0, (one.right - one.left) / 2 - _FOOT)
    end_x = end[0] - inward * max(0, (other.right - other.left) / 2 - _FOOT)
    passed = (one, other, *between)
    under, over = max(b.bottom for b in passed) + _DIP, min(b.top for b in passed) - _DIP
    around: list[Run] = [
        (start, (x, start[1]), (x, y), (end_x, y), (end_x, end[1]), end)
        for y in ((under,) if top_row else (under, over))
    ]
    return around if between or gap < label else [(start, end), *around]


def _in_the_way(others: Iterable[Run], run: Run) -> int:
    """How many lines a way round a row crosses. One that runs along it counts for more."""
    (x, y), (end_x, _) = run[2:4]
    left, right = sorted((round(x), round(end_x)))
    strip = Box(left, round(y) - theme.CAPTION // 2, right, round(y) + theme.CAPTION // 2)
    legs = (leg for other in others for leg in pairwise(other))
    return sum(3 if a[1] == b[1] else 1 for a, b in legs if not _is_clear(a, b, [strip]))


def _downward(
    one: Box, other: Box, rows: Sequence[Sequence[Box]], label: int, *, bent: bool
) -> Run:
    """From the first of these rows to the last, passing each between by the nearest gap."""
    start, end = one.middle, other.middle
    others = [
        (box[0] - _CLEAR, box[1] - _CLEAR, box[2] + _CLEAR, box[3] + _CLEAR)
        for row in rows
        for box in row
        if box is not one and box is not other
    ]
    if not bent and _is_clear(start, end, others):
        return start, end
    points = [start, (_side(one, end[0]), _extent(rows[0])[1])]
    for row in rows[1:-1]:
        top, bottom = _extent(row)
        share = ((top + bottom) / 2 - start[1]) / (end[1] - start[1])
        x = _gap(row, start[0] + (end[0] - start[0]) * share)
        points += [(x, top), (x, bottom)]
    points += [(_side(other, start[0]), _extent(rows[-1])[0]), end]
    if bent:
        (x, y), (next_x, next_y) = points[1:3]
        aside = math.copysign(label, theme.WIDTH / 2 - x)
        return *points[:1], ((x + next_x) / 2 + aside, (y + next_y) / 2), *points[3:]
    return _pulled(points, others)


def _side(box: Box, toward: float) -> float:
    """Lines that bend leave a box nearer to where they are going, and so apart from each other."""
    x, most = box.middle[0], (box.right - box.left) / 2
    return x + min(max((toward - x) / 5, -most), most)


def _extent(row: Sequence[Box]) -> tuple[int, int]:
    return min(box.top for box in row) - _CLEAR - 1, max(box.bottom for box in row) + _CLEAR + 1


def _gap(row: Sequence[Box], x: float) -> float:
    """The nearest to `x` that a line can pass through a row. Lines that must bend keep apart."""
    edges = [0, *(edge for box in sorted(row) for edge in (box.left, box.right)), theme.WIDTH]
    spots = []
    for left, right in zip(edges[::2], edges[1::2], strict=True):
        if right - left > 2 * _CLEAR:
            margin = min((right - left) / 2, _CLEAR + 2 + abs(x - (left + right) / 2) % 17)
            spots.append(min(max(x, left + margin), right - margin))
    return min(spots, key=lambda spot: abs(spot - x), default=x)


def _pulled(points: list[Spot], boxes: Sequence[Edges]) -> Run:
    """Without the bends that it can do without."""
    kept, at = [points[0]], 0
    while at < len(points) - 1:
        onward = range(len(points) - 1, at, -1)
        at = next((n for n in onward if _is_clear(points[at], points[n], boxes)), at + 1)
        kept.append(points[at])
    return tuple(kept)


def stations(run: Run, step: int) -> Iterator[Spot]:
    """Points along a line, about so many pixels apart."""
    for (x, y), end in pairwise(run):
        count = max(1, round(math.dist((x, y), end) / step))
        yield from (
            (x + (end[0] - x) * n / count, y + (end[1] - y) * n / count) for n in range(count)
        )
    yield run[-1]


def dashes(run: Run) -> list[Run]:
    """A broken line."""
    points = list(stations(run, 8))
    return list(zip(points[::2], points[1::2], strict=False))


def labels(way: Way) -> list[Parts]:
    """What to write on a link, the fullest first. The last has no metres and no obstacle's name."""
    fitted = (lettering.fitted(text, "small", 230) for text in (way.band, way.brief) if text)
    bands: list[Parts] = [(Text(text, theme.INK, "small"),) for text in dict.fromkeys(fitted)]
    if not way.obstacles:
        return bands
    name = listed(way.obstacles, most=2)
    named = Text(lettering.shorten(name, "small", 220), theme.GOLD, "small")
    endings = [(OBSTACLE, named), (OBSTACLE,)] if lettering.drawable(name) else [(OBSTACLE,)]
    return [(*band, *ending) for ending in endings for band in bands or [()]]


def write_on(
    run: Run, parts: Parts, taken: Iterable[Edges], strokes: Iterable[Stroke]
) -> Caption | None:
    """A caption near a line's middle, if there is room that touches no other line's strokes."""
    width, half = measure(parts), theme.CAPTION // 2
    west, north, east, south = _around(run, width + _OFF_LINE, theme.CAPTION)
    boxes = [e for e in taken if e[1] < south and north < e[3] and e[0] < east and west < e[2]]
    near = [
        (start, end)
        for (a, b, c, d), start, end, line in strokes
        if b < south and north < d and a < east and west < c and line is not run
    ]
    for slide in (0, -width // 4, width // 4, 12 - width // 2, width // 2 - 12):
        for x, y in _from_the_middle(run, 4 + round(south - north) // 100):
            left = min(max(round(x) - width // 2 + slide, 2), theme.WIDTH - 2 - width)
            top = round(y) - half
            right, bottom = left + width, top + theme.CAPTION
            for a, b, c, d in boxes:
                if a < right + 2 and left - 2 < c and b < bottom + 2 and top - 2 < d:
                    break
            else:
                margin = (left - _OFF_LINE, top - _OFF_LINE, right + _OFF_LINE, bottom + _OFF_LINE)
                if all(_is_clear(start, end, [margin]) for start, end in near):
                    return Caption(Box(left, top, right, bottom), parts, theme.PAGE)
    return None


def strokes_of(runs: Iterable[Run]) -> list[Stroke]:
    """The straight parts of some lines."""
    return [(_around(ends), *ends, run) for run in runs for ends in pairwise(run)]


def _around(run: Run, across: int = 0, down: int = 0) -> Edges:
    xs, ys = zip(*run, strict=True)
    return min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down


def _from_the_middle(run: Run, step: int) -> Iterator[Spot]:
    """Points along a line, so many pixels apart, by turns to either side of its middle."""
    marks = list(accumulate(starmap(math.dist, pairwise(run)), initial=0.0))
    for n in range(int(marks[-1] / step) + 1):
        along = min(max(marks[-1] / 2 + step * ((n + 1) // 2) * (-1) ** n, 0.0), marks[-1])
        leg = min(bisect(marks, along), len(marks) - 1)
        (x, y), (end_x, end_y) = run[leg - 1 : leg + 1]
        share = (along - marks[leg - 1]) / (marks[leg] - marks[leg - 1] or 1)
        yield x + (end_x - x) * share, y + (end_y - y) * share
