"""Which cell of a staggered grid each box of the scene map takes.

A cell is (column, row). A box is two columns wide. Places take the even rows, each shifted a
column from the last, which leaves the odd rows for those who stand between them.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from bot.present.maps.graph.relaxation import relaxed

Cell = tuple[int, int]
Pair = tuple[int, int, float]  # two boxes by their index, and the metres between them

COLUMNS = range(7)
MOST_PLACES = 40
MOST_SPOTS = 20  # unnamed ones
MOST_PAIRS = 80
_MOST_ROWS = 400
_ROW = 0.36  # a row's height, where a box is 1 wide
_LONG = 2.1
# A command waits for the search, so it is bounded: in cells tried, and in tests of lines.
_MOST_TRIED, _MOST_TESTS = 16, 60_000
_CLEARANCE = 0.3  # a line that comes nearer to a cell's middle runs into its box
# Faults, each as the squared length of line that is worth adding to avoid it.
_CROSSING, _BLOCKED, _SAME_ROW, _ODD_ROW, _NEW_ROW = 3.0, 2.5, 0.4, 0.6, 1.0


def _point(cell: Cell) -> complex:
    return complex(cell[0] / 2, cell[1] * _ROW)


def _length(metres: float) -> float:
    """Far is drawn only a little longer than Close, or the scene would not fit."""
    return min(2.0, max(0.8, (metres / 10) ** 0.3))


def _crosses(a: complex, b: complex, c: complex, d: complex) -> bool:
    return _parts(a, b, c, d) and _parts(c, d, a, b)


def _parts(start: complex, end: complex, one: complex, other: complex) -> bool:
    """Whether two points lie on opposite sides of a line."""
    turned = (end - start).conjugate()
    return (turned * (one - start)).imag * (turned * (other - start)).imag < -1e-9


def _blocks(box: complex, a: complex, b: complex) -> bool:
    along = (box - a) / (b - a)
    return 0.01 < along.real < 0.99 and abs(along.imag * (b - a)) < _CLEARANCE


class _Grid:
    """Boxes in cells, and what each costs where it is."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        self.pairs = [(a, b, _length(metres)) for a, b, metres in pairs]
        self.near: dict[int, dict[int, float]] = {}
        for a, b, length in self.pairs:
            self.near.setdefault(a, {})[b] = self.near.setdefault(b, {})[a] = length
        self.cells: dict[int, Cell] = {}
        self.points: dict[int, complex] = {}
        self.tests = 0

    def put(self, box: int, cell: Cell) -> None:
        self.cells[box], self.points[box] = cell, _point(cell)

    def anchors(self, box: int) -> dict[int, float]:
        """The boxes with cells that a box is joined to, directly or by way of those with none."""
        found, seen, pending = {}, {box}, [(box, 0.0)]
        for current, behind in pending:
            for other, length in self.near.get(current, {}).items():
                if other in seen:
                    continue
                seen.add(other)
                if other in self.cells:
                    found[other] = behind + length
                else:
                    pending.append((other, behind + length))
        return found

    def stretch(self, at: complex, anchors: Mapping[int, float]) -> float:
        """What the lengths of a box's lines cost. Side by side, there is no room for a band."""
        lines = ((self.points[other] - at, length) for other, length in anchors.items())
        return sum(abs(to) ** 2 / length + (0 if to.imag else _SAME_ROW) for to, length in lines)

    def faults(self, box: int, at: complex, anchors: Iterable[int]) -> float:
        """What a box's lines cross or run into, and the lines that run into it."""
        points = self.points
        lines = [
            (points[a], points[b])
            for a, b, _ in self.pairs
            if a != box != b and a in points and b in points
        ]
        cost = _BLOCKED * sum(_blocks(at, *line) for line in lines)
        for end in map(points.__getitem__, anchors):
            self.tests += len(lines) + len(points)
            cost += _CROSSING * sum(_crosses(at, end, *line) for line in lines)
            cost += _BLOCKED * sum(_blocks(p, at, end) for key, p in points.items() if key != box)
        return cost

    def add(self, box: int, columns: range, *, any_row: bool = False) -> None:
        """Give a box the best cell that is free."""
        anchors, rows = self.anchors(box), [row for _, row in self.cells.values()] or [0]
        top, bottom, middle = min(rows), max(rows), (columns[0] + columns[-1]) / 2
        taken, around = _covered(self.cells.values()), range(top - 2, bottom + 3)
        # Among equals the middle is best, but those on the way leave it for one another.
        pull = -0.01 if any_row and len(anchors) > 1 else 0.05
        costs = []
        for cell in _cells(columns, around, any_row=any_row):
            if cell not in taken:
                cost = self.stretch(_point(cell), anchors) + _ODD_ROW * (cell[1] % 2)
                cost += _NEW_ROW * ((cell[1] < top) * 1.2 + (cell[1] > bottom))
                costs.append((cost + abs(cell[0] - middle) * pull, cell))
        best, least = min(costs)[1], math.inf
        for cost, cell in sorted(costs)[:_MOST_TRIED]:
            if cost >= least:
                break
            if (whole := cost + self.faults(box, _point(cell), anchors)) < least:
                best, least = cell, whole
        self.put(box, best)

    def add_all(self, boxes: Iterable[int], columns: range, *, any_row: bool = False) -> None:
        """Add boxes in order, but first those that are joined to one with a cell."""
        pending = [box for box in boxes if box not in self.cells]
        while pending:
            joined = (b for b in pending if not self.cells.keys().isdisjoint(self.near.get(b, ())))
            pending.remove(box := next(joined, pending[0]))
            self.add(box, columns, any_row=any_row)

    def cost(self, boxes: Sequence[int], limit: float = math.inf) -> float:
        """What these boxes cost together. The count stops once it passes `limit`."""
        cost = sum(self.stretch(self.points[box], self.near.get(box, {})) for box in boxes)
        for box in boxes:
            if cost < limit:
                cost += self.faults(box, self.points[box], self.near.get(box, ()))
        return cost

    def improve(self, columns: range) -> bool:
        """Move or swap each box, the worst first, where that costs less. False if none moved."""
        before = dict(self.cells)
        for box in sorted(before, key=lambda box: -self.cost([box])):
            costs: dict[int, float] = {}
            row = self.cells[box][1]
            for cell in _cells(columns, range(row - 4, row + 5)):
                home = self.cells[box]
                boxes = [box, *(key for key, each in self.cells.items() if each == cell)]
                if cell == home or self.tests > _MOST_TESTS:
                    continue
                costs |= {key: self.cost([key]) for key in boxes if key not in costs}
                now = sum(costs[key] for key in boxes) - 1e-6
                for key, to in zip(boxes, (cell, home), strict=False):
                    self.put(key, to)
                if self.cost(boxes, now) < now:
                    costs = {}
                else:
                    for key, to in zip(boxes, (home, cell), strict=False):
                        self.put(key, to)
        return self.cells != before

    def tangles(self) -> int:
        """How many lines cross, run into a box, or go a long way round."""
        lines = [(self.points[a], self.points[b]) for a, b, _ in self.pairs]
        blocked = sum(any(_blocks(p, *line) for p in self.points.values()) for line in lines)
        blocked += sum(abs(a - b) > _LONG for a, b in lines)
        return blocked + sum(_crosses(*one, *other) for one, other in combinations(lines, 2))


def _covered(cells: Iterable[Cell]) -> set[Cell]:
    """The cells in which another box would overlap one in these."""
    return {(column + n, row) for column, row in cells for n in (-1, 0, 1)}


def _cells(columns: range, rows: range, *, any_row: bool = False) -> Iterator[Cell]:
    return ((x, y) for y in rows for x in columns if any_row or _suits_a_place((x, y)))


def _suits_a_place(cell: Cell) -> bool:
    return cell[0] in COLUMNS and cell[1] % 2 == 0 and (cell[0] + cell[1] // 2) % 2 == 1


def columns_for(count: int) -> range:
    """The fewer the boxes, the wider each may be."""
    return COLUMNS[2:5] if count <= 5 else COLUMNS[1:6] if count <= 15 else COLUMNS


def _afresh(count: int, pairs: Sequence[Pair]) -> _Grid:
    """The relaxed points in rows from the top, and then whatever swaps untangle them."""
    grid, columns = _Grid(pairs), columns_for(count)
    points = relaxed(count, grid.pairs)
    left, right = min(p.real for p in points), max(p.real for p in points)
    scale = min(2.0, (len(columns) - 1) / (right - left or 1))
    rows = math.ceil(count / (len(columns) / 2) * 1.2)
    free = list(_cells(columns, range(2 * rows + 2)))
    for rank, box in enumerate(sorted(range(count), key=lambda box: points[box].imag)):
        column = COLUMNS[3] + (points[box].real - (left + right) / 2) * scale
        wanted = complex(column / 2, (2 * rows * (rank + 0.5) / count - 1) * _ROW)
        free.remove(cell := min(free, key=lambda cell: abs(_point(cell) - wanted)))
        grid.put(box, cell)
    for _ in range(3):
        if grid.tests > _MOST_TESTS or not grid.improve(columns):
            break
    return grid


def _stored(known: Sequence[Cell | None], places: int, pairs: Iterable[Pair]) -> _Grid:
    """The boxes whose cells can be used, since an edited file may hold any. Places come first."""
    grid, taken = _Grid(pairs), set[Cell]()
    for box, cell in enumerate(known):
        if cell is None or cell[0] not in COLUMNS or cell in taken:
            continue
        first = next(iter(grid.cells.values()), cell)
        if abs(cell[1] - first[1]) <= _MOST_ROWS and (box >= places or _suits_a_place(cell)):
            grid.put(box, cell)
            taken |= _covered([cell])
    return grid


def fitted_in(known: Sequence[Cell | None], places: int, pairs: Iterable[Pair]) -> list[Cell]:
    """A cell for each place, with new ones clear of the unnamed spots too."""
    grid = _stored(known, places, pairs)
    grid.add_all(range(places), columns_for(places))
    return [grid.cells[box] for box in range(places)]


@lru_cache(maxsize=256)
def arranged(
    known: tuple[Cell | None, ...], pairs: tuple[Pair, ...], *, tidy: bool = False
) -> tuple[Cell, ...]:
    """A cell for each place. Those that are known stay, unless `tidy` untangles the lines."""
    grid = _stored(known, len(known), pairs)
    tidy = tidy or not grid.cells
    grid.add_all(boxes := range(len(known)), columns_for(len(known)))
    if tidy and (tangles := grid.tangles()):
        fresh = _afresh(len(known), pairs)
        grid = fresh if fresh.tangles() < tangles else grid
    return tuple(grid.cells[box] for box in boxes)


def with_spots(
    places: Sequence[Cell], known: Sequence[Cell | None], pairs: Iterable[Pair]
) -> list[Cell]:
    """The places' cells, and then one for each unnamed spot. One that is known stays if it can."""
    grid, count = _stored([*places, *known], len(places), pairs), len(places) + len(known)
    grid.add_all(range(count), columns_of(grid.cells.values(), len(places), count), any_row=True)
    return [grid.cells[box] for box in range(count)]


def columns_of(cells: Iterable[Cell], places: int, boxes: int) -> range:
    """The columns that a map spans: more than its places need only for a crowd of other boxes."""
    least = columns_for(max(places, boxes - 4))
    used = [least[0], least[-1], *(column for column, _ in cells)]
    return range(min(used), max(used) + 1)


def chief_pairs(pairs: Sequence[Pair]) -> list[int]:
    """The indices of as many pairs as a map can show: what joins the scene, then the shortest."""
    groups: dict[int, set[int]] = {}
    joining, others = [], []
    for index in sorted(range(len(pairs)), key=lambda index: pairs[index][2]):
        one, other = (groups.setdefault(box, {box}) for box in pairs[index][:2])
        if one is other:
            others.append(index)
        else:
            joining.append(index)
            one |= other
            groups.update(dict.fromkeys(other, one))
    return sorted([*joining, *others][: min(MOST_PAIRS, 6 + 2 * len(groups))])
