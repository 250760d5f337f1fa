"""The links of the scene map: lines that go round the boxes, and the bands written on them."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.language.text import listed
from bot.present.maps import lettering, theme
from bot.present.maps.layout import Box, Caption, Glyph, Parts, Run, Spot, Text, caption_at, measure
from bot.present.maps.outlines import cut

from .sketch import Way

OBSTACLE = Glyph("obstacle", theme.GOLD)
_CLEAR = 8  # pixels between a line and a box that it passes
_MOST_TRIED = 60  # places for a caption
_DIP = 30  # how far a line between neighbours in a row goes below them


def middle(box: Box) -> Spot:
    """Where a box's lines start."""
    return (box.left + box.right) / 2, (box.top + box.bottom) / 2


def _grown(box: Box, by: int) -> Box:
    return Box(box.left - by, box.top - by, box.right + by, box.bottom + by)


def _is_clear(start: Spot, end: Spot, boxes: Sequence[Box]) -> bool:
    left, right = sorted((start[0], end[0]))
    top, bottom = sorted((start[1], end[1]))
    near = (
        b for b in boxes if b.left < right and left < b.right and b.top < bottom and top < b.bottom
    )
    return not any(cut((start, end), box) for box in near)


def route(way: Way, boxes: Sequence[Box], rows: Sequence[Sequence[Box]], *, bent: bool) -> Run:
    """The line for a link. It passes each row between its ends by the nearest gap.

    `bent` is for the second link between two boxes, which must not hide the first.
    """
    one, other = boxes[way.a], boxes[way.b]
    if one.top + one.bottom > other.top + other.bottom:
        return _downward(other, one, rows, _label_width(way), bent=bent)[::-1]
    return _downward(one, other, rows, _label_width(way), bent=bent)


def _label_width(way: Way) -> int:
    return measure(next(each for each in labels(way) if len(each) < 3)) + 12


def _downward(
    one: Box, other: Box, rows: Sequence[Sequence[Box]], label: int, *, bent: bool
) -> Run:
    start, end = middle(one), middle(other)
    others = [_grown(box, _CLEAR) for row in rows for box in row if box not in (one, other)]
    first, last = (next(n for n, row in enumerate(rows) if box in row) for box in (one, other))
    if first == last:
        gap = max(one.left - other.right, other.left - one.right)
        if gap >= label and not bent and _is_clear(start, end, others):
            return start, end
        low = max(box.bottom for box in rows[first]) + _DIP
        inward = math.copysign(1, end[0] - start[0])
        feet = (
            start[0] + inward * (one.right - one.left) / 4,
            end[0] - inward * (other.right - other.left) / 4,
        )
        return start, (feet[0], start[1]), (feet[0], low), (feet[1], low), (feet[1], end[1]), end
    points = [start, (_side(one, end[0]), _extent(rows[first])[1])]
    for row in rows[first + 1 : last]:
        top, bottom = _extent(row)
        share = ((top + bottom) / 2 - start[1]) / (end[1] - start[1])
        x = _gap(row, start[0] + (end[0] - start[0]) * share)
        points += [(x, top), (x, bottom)]
    points += [(_side(other, start[0]), _extent(rows[last])[0]), end]
    if bent:
        (x, y), (next_x, next_y) = points[1:3]
        aside = math.copysign(label, theme.WIDTH / 2 - x)
        return *points[:1], ((x + next_x) / 2 + aside, (y + next_y) / 2), *points[3:]
    return _pulled(points, others)


def _side(box: Box, toward: float) -> float:
    """Lines that bend leave a box nearer to where they are going, and so apart from each other."""
    x, most = middle(box)[0], (box.right - box.left) / 2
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


def _pulled(points: list[Spot], boxes: Sequence[Box]) -> Run:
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
    """What to write on a link, the fullest first."""
    band = lettering.shorten(lettering.legible(way.band), "small", 230)
    words = Text(band, theme.INK, "small")
    if not way.obstacles:
        return [(words,)]
    name = listed(way.obstacles, most=2)
    named = (words, OBSTACLE, Text(lettering.shorten(name, "small", 220), theme.GOLD, "small"))
    return [named, (words, OBSTACLE)] if lettering.drawable(name) else [(words, OBSTACLE)]


def write_on(
    run: Run, parts: Parts, taken: Sequence[Box], others: Sequence[Spot]
) -> Caption | None:
    """A caption on a line, clear of what is taken: near its middle, and off the other lines."""
    width = measure(parts)
    xs, ys = [x for x, _ in run], [y for _, y in run]
    around = _grown(Box(round(min(xs)), round(min(ys)), round(max(xs)), round(max(ys))), width)
    taken = [_grown(box, 2) for box in taken if box.overlaps(around)]
    free = []
    for x, y in stations(run, 6 + (around.bottom - around.top) // 100):
        for slide in (0, 12 - width // 2, width // 2 - 12):
            left = min(max(round(x) - width // 2 + slide, 2), theme.WIDTH - 2 - width)
            top = round(y) - theme.CAPTION // 2
            if not any(map(Box(left, top, left + width, top + theme.CAPTION).overlaps, taken)):
                free.append((left, top, bool(slide)))
    if not free:
        return None
    others = [
        (x, y)
        for x, y in others
        if around.top < y < around.bottom and around.left < x < around.right
    ]

    ranked = sorted(range(len(free)), key=lambda n: (free[n][2], abs(n - len(free) / 2)))
    corners = [free[index][:2] for index in ranked[:_MOST_TRIED]]
    clear = (
        (left, top)
        for left, top in corners
        if not any(left < x < left + width and top < y < top + theme.CAPTION for x, y in others)
    )
    return caption_at(*next(clear, corners[0]), parts, theme.PAGE)
