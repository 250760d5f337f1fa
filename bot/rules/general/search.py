"""The search for a way over cells: the cheapest, then the least provoking, then the straightest.

It spreads in waves, one for each cell of cost, and only as far as it is asked. So one search
answers every question about one figure, and a way is traced back through the waves when wanted.
"""

import heapq
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import NamedTuple

from bot.rules import limits
from bot.rules.general import cell_sets
from bot.rules.general.cell_sets import Cells
from bot.rules.general.grid import Cell
from bot.rules.general.ground import CORNERS, Ground, Squeeze, Stride

Provokes = Callable[[Cell, Cell], frozenset[int]]  # whom a step from one cell to another provokes

_STRAIGHT, _DIAGONAL = 10, 14  # a step's real length
# In a crowd, the ways to a cell can provoke more sets of opponents than could ever be compared.
_SETS_COMPARED = 8
# A very long way has more equals than are worth comparing. The best so far is then finished.
_MOST_TRIED = 1_500


class Stage(NamedTuple):
    """One step of a way."""

    to: Cell
    cost: int
    odd: bool  # the diagonals so far, where they alternate
    difficult: bool = False
    squeezed: bool = False


class _State(NamedTuple):
    squeeze: Squeeze
    odd: bool


class _Link(NamedTuple):
    """A stride between two states, at its price."""

    stride: Stride
    before: _State
    after: _State
    price: int


class _Trace(NamedTuple):
    """A way back from its end, as far as a cell."""

    at: Cell
    state: _State
    cost: int  # of getting there
    provoked: frozenset[int]
    length: int = 0
    stage: Stage | None = None  # the step from there, and all that follows it
    rest: "_Trace | None" = None


class Search:
    """The ways of one figure from one cell, at that cell's height."""

    def __init__(self, ground: Ground, start: Cell, *, odd: bool = False) -> None:
        self.ground, self.start, self._grid = ground, start, ground.grid
        self._from: dict[_State, list[_Link]] = {}
        self._into: dict[_State, list[_Link]] = {}
        for link in _links(ground):
            self._from.setdefault(link.before, []).append(link)
            self._into.setdefault(link.after, []).append(link)
        here = 1 << cell_sets.index(self._grid, start)
        squeezes = (None,) if here & ground.room else (None, *CORNERS)
        odd = odd and self._grid.alternating
        self._waves = [{_State(squeeze, odd): here for squeeze in squeezes}]
        self._seen = dict(self._waves[0])
        self._ahead: dict[int, dict[_State, Cells]] = {}  # by cost, what steps have led to

    def waves(self, most: int = limits.WAY) -> Iterator[tuple[int, Cells]]:
        """Each cost up to a limit, and where the figure then stands at its full size."""
        for cost in range(min(most, limits.WAY) + 1):
            if cost == len(self._waves) and not self._spread():
                return
            wave = self._waves[cost]
            yield cost, wave.get(_State(None, False), 0) | wave.get(_State(None, True), 0)

    def within(self, most: int = limits.WAY) -> Cells:
        """Where it can get for no more than a cost."""
        cells = 0
        for _, wave in self.waves(most):
            cells |= wave
        return cells

    @property
    def gave_up(self) -> bool:
        """Whether it has come to the limit of a way, with cells still to reach."""
        return len(self._waves) > limits.WAY

    def cheapest(
        self, goal: Cells, suits: Callable[[Cell], bool] | None = None
    ) -> tuple[int, list[Cell]] | None:
        """The least cost of any cell of a goal that suits, and the cells that cost so much."""
        for cost, wave in self.waves() if goal else ():
            if found := wave & goal:
                ends = cell_sets.listed(self._grid, found, self.start[2])
                if suitable := list(filter(suits, ends)):
                    return cost, suitable
                goal &= ~found
        return None

    def way(
        self, cost: int, ends: list[Cell], provokes: Provokes | None = None, *, best: bool = True
    ) -> list[Stage]:
        """The best of the ways that `cheapest` has found; or else, sooner, a good one."""
        queue: list[tuple[tuple[float, ...], int, _Trace, Cell]] = []
        order, tried = count(), dict[tuple[Cell, _State], list[_Trace]]()

        def offer(trace: _Trace, end: Cell) -> None:
            heapq.heappush(queue, (self._rank(trace, end), next(order), trace, end))

        for end in ends:
            # Whom any way there must provoke is known at once, and then favours none of them.
            certain = provokes(self.start, end) if provokes else frozenset()
            for state, cells in self._waves[cost].items():
                if cell_sets.holds(self._grid, cells, end):
                    offer(_Trace(end, state, cost, certain), end)
        while True:
            *_, trace, end = heapq.heappop(queue)
            if not best or len(tried) > _MOST_TRIED:
                while trace.cost:
                    trace = min(self._earlier(trace, provokes), key=partial(self._rank, end=end))
            if not trace.cost:
                return list(_stages(trace))
            rivals = tried.setdefault((trace.at, trace.state), [])
            beaten = (r.provoked <= trace.provoked and r.length <= trace.length for r in rivals)
            if len(rivals) < _SETS_COMPARED and not any(beaten):
                rivals.append(trace)
                for earlier in self._earlier(trace, provokes):
                    offer(earlier, end)

    def _spread(self) -> bool:
        """Add the next wave. False if there are no more."""
        cost = len(self._waves)
        for state, front in self._waves[-1].items():
            for stride, _, after, price in self._from.get(state, ()):
                if going := front & stride.cells:
                    wave = self._ahead.setdefault(cost - 1 + price, {})
                    arriving = cell_sets.shifted(self._grid, going, stride.offset)
                    wave[after] = wave.get(after, 0) | arriving
        if not self._ahead:
            return False
        wave = {}
        for state, cells in self._ahead.pop(cost, {}).items():
            seen = self._seen.get(state, 0)
            if new := (cells | seen) ^ seen:
                wave[state], self._seen[state] = new, seen | new
        self._waves.append(wave)
        return True

    def _earlier(self, trace: _Trace, provokes: Provokes | None) -> Iterator[_Trace]:
        """A trace with one more step, for each cell from which a cheapest way leads to it."""
        grid, (column, row, height) = self._grid, trace.at
        for stride, before, after, price in self._into.get(trace.state, ()):
            at = (column - stride.offset[0], row - stride.offset[1], height)
            cost = trace.cost - price
            if cost < 0 or not cell_sets.holds(grid, self._waves[cost].get(before, 0), at):
                continue
            if cell_sets.holds(grid, stride.cells, at):
                provoked = trace.provoked | provokes(at, trace.at) if provokes else trace.provoked
                length = _DIAGONAL if all(stride.offset) and not grid.hexes else _STRAIGHT
                stage = Stage(trace.at, price, after.odd, stride.difficult, bool(after.squeeze))
                yield _Trace(at, before, cost, provoked, trace.length + length, stage, trace)

    def _rank(self, trace: _Trace, end: Cell) -> tuple[float, ...]:
        """The fewest provoked and the shortest first; of those, the one nearest a straight line."""
        grid = self._grid
        longest, second, *_ = grid.spans(self.start, trace.at)
        least = trace.length + longest * _STRAIGHT + second * (_DIAGONAL - _STRAIGHT)
        (x, y, _), (at_x, at_y, _), (to_x, to_y, _) = map(grid.centre, (self.start, trace.at, end))
        aside = abs((to_x - x) * (at_y - y) - (to_y - y) * (at_x - x))
        return len(trace.provoked), least, trace.cost, round(aside, 6)


def _links(ground: Ground) -> Iterator[_Link]:
    grid = ground.grid
    for stride in ground.strides:
        counts = grid.alternating and not grid.hexes and all(stride.offset)
        for odd in (False, True) if grid.alternating else (False,):
            price = 1 + stride.difficult + (counts and odd)
            yield _Link(
                stride, _State(stride.before, odd), _State(stride.after, odd != counts), price
            )


def _stages(trace: _Trace | None) -> Iterator[Stage]:
    while trace and trace.stage:
        yield trace.stage
        trace = trace.rest
