"""One figure's way along a route, leg by leg."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.language.refusal import Refusal
from bot.language.text import code
from bot.parts.cells.measures import apart, whole_cells
from bot.parts.cells.moving import goals, obstacles, tactics
from bot.parts.cells.moving.goals import Goal
from bot.parts.cells.reading.legs import CellLeg, CellRoute, Heading, Line, Relative
from bot.parts.cells.state import CellCharacter, CellThing, CellView
from bot.parts.cells.surroundings import NewCells, Surroundings, around
from bot.parts.figures.lengths import length
from bot.rules import limits
from bot.rules.general import cell_sets, heights
from bot.rules.general.cell_sets import Cells
from bot.rules.general.grid import Block, Cell
from bot.rules.general.search import Search, Stage
from bot.rules.general.speed import Allowance

_DETOUR = 10  # cells of cost that going round a crowd may add


class Walk:
    """The `stages` of a way so far. One of a `group` makes do with the nearest free cell."""

    def __init__(
        self,
        view: CellView,
        mover: CellCharacter,
        allowance: Allowance,
        moved: NewCells,
        *,
        group: bool,
    ) -> None:
        self._view, self._allowance, self._moved, self._group = view, allowance, moved, group
        self.mover, self.start = mover, around(view, mover)
        self.stages: list[Stage] = []
        self.target: CellThing | None = None
        self.stopped = False
        self._passing = False  # the leg is not the last, so it may end in anybody's cell

    @property
    def end(self) -> Cell:
        """Where it has come to."""
        return self.stages[-1].to if self.stages else self.mover.at

    @property
    def _near(self) -> Surroundings:
        if not self.stages:
            return self.start
        return around(
            self._view, replace(self.mover, at=self.end, odd_diagonals=self.stages[-1].odd)
        )

    def follow(self, route: CellRoute) -> None:
        """Go along every leg."""
        for count, (leg, named) in enumerate(route, start=1):
            self._passing = count < len(route)
            self._add(leg, named)
            if named:
                meant = goals.likeliest(self.start, named) if named != [self.mover] else named
                self.target = min(meant, key=partial(apart, self._view, self._near.mover))
            if sum(stage.cost for stage in self.stages) > limits.WAY:
                most = length(self._view.rules, limits.WAY)
                raise Refusal(f"The limit for one move is {most}. Send it in parts.")

    def stop_in_time(self) -> None:
        """End at the last free cell that the allowance pays for."""
        self.stopped |= self._cut(self._paid())

    def stay(self, leg: CellLeg, named: list[CellThing]) -> None:
        """End before leaving the cells that a leg stands for."""
        goal = self._goal(self.start, leg, named)

        def holds(at: Cell) -> bool:
            near = around(self._view, replace(self.mover, at=(*self.mover.at[:2], at[2])))
            cells = goal.cells if at[2] == goal.height else self._goal(near, leg, named).cells
            return cell_sets.holds(near.grid, cells, at)

        if not holds(self.mover.at):
            raise Refusal(
                f"{self.mover.name} isn't there now. Go there first, or leave out "
                f"{code('but stay')}."
            )
        left = (count for count, stage in enumerate(self.stages) if not holds(stage.to))
        self._cut(next(left, len(self.stages)))

    def _add(self, leg: CellLeg, named: list[CellThing]) -> None:
        near, before = self._near, len(self.stages)
        if isinstance(leg, Heading):
            self._go(near, self._ahead(near, leg.direction))
        elif isinstance(leg, Relative) and leg.how == "toward":
            self._go(near, goals.arrival(near, goals.likeliest(near, named)), pressing=True)
        elif isinstance(leg, Relative) and leg.how == "away from":
            self._go(near, self._away(near, goals.likeliest(near, named), leg.cells))
        else:
            self._go(near, self._goal(near, leg, named))
            return
        if isinstance(leg, Heading) or leg.cells is None:
            unpaid = self._cut(max(before, self._paid()))
            self.stopped = not self.stages and (unpaid or not self._left)
        else:
            far = [near.grid.distance(near.mover.at, stage.to) for stage in self.stages[before:]]
            self._cut(before + next((n for n, d in enumerate(far) if d > leg.cells), len(far)))

    def _goal(self, near: Surroundings, leg: CellLeg, named: list[CellThing]) -> Goal:
        if isinstance(leg, Relative):
            return tactics.goal(near, leg, named, self._moved)
        if isinstance(leg, Heading):
            return self._ahead(near, leg.direction)
        return goals.plain(near, leg)

    def _ends(self, near: Surroundings, height: int) -> Cells:
        """Where a leg may end."""
        return near.room(height) if self._passing else near.free(height, self._moved)

    def _go(self, near: Surroundings, goal: Goal, *, pressing: bool = False) -> None:
        """Add the best way to a goal. One who is `pressing` gets as near as opponents allow."""
        search, ends, here = near.search, self._ends(near, goal.height), near.mover.at
        if goal.height == here[2] and not self.stages:  # staying put needs no room
            ends |= cell_sets.of(near.grid, [here])
        found = search.cheapest(goal.cells & ends, goal.suits)
        if found is None and (pressing or goal.rough or self._group):
            found = self._make_do(near, goal, ends, near.bare_search if pressing else search)
        if found is None:
            raise obstacles.refusal(near, goal, ends)
        level = search.way(*found, near.provokes)
        if near.flies:
            stages = heights.flown(near.grid, here, level, goal.height, odd=near.odd)
        else:
            last = level[-1] if level else Stage(here, 0, near.odd)
            stages = level + heights.climbed(last.to, goal.height, odd=last.odd)
        for stage in stages if goal.height != here[2] else ():
            if area := obstacles.solid_at(near, near.at(stage.to)):
                raise Refusal(f"{area.name} is solid, and in the way. Give a waypoint around it.")
        self.stages += stages

    def _make_do(
        self, near: Surroundings, goal: Goal, ends: Cells, search: Search
    ) -> tuple[int, list[Cell]] | None:
        """The way to the free cell that is nearest to where some search would end."""
        if not (found := search.cheapest(goal.cells, goal.suits)):
            return None
        cost, (wanted, *_) = found
        nearest = near.nearest(wanted, ends & near.search.within(2 * cost + _DETOUR))
        return near.search.cheapest(cell_sets.of(near.grid, nearest))

    def _ahead(self, near: Surroundings, direction: str) -> Goal:
        """The farthest cell in a direction that is paid for, or else the very next."""
        here, left = near.mover.at, self._left
        if direction in {"up", "down"}:
            height = min(limits.FIELD, here[2] + left) if direction == "up" else 0
            return goals.at_cell(near, (*here[:2], height))
        open_cells = near.search.within(left) & self._ends(near, here[2])
        line = (near.grid.ahead(here, direction, far) for far in range(left, 0, -1))
        if last := next((at for at in line if cell_sets.holds(near.grid, open_cells, at)), None):
            return goals.at_cell(near, last)
        return goals.plain(near, Line(((1, direction),)))

    def _away(self, near: Surroundings, things: Sequence[CellThing], cells: int | None) -> Goal:
        """The cells that are farthest from some things, of those within a length or paid for."""
        here, height = near.mover.at, near.mover.at[2]
        if cells is None:
            options, gain = near.search.within(self._left), self._left
        else:  # Difficult ground and a detour may cost more than the length
            options, gain = near.search.within(3 * cells), cells
            options &= cell_sets.within(near.grid, Block(here), cells, Block(here))
        options &= self._ends(near, height)
        now = apart(self._view, near.mover, things[0])

        def beyond(radius: int) -> Cells:
            return options & ~goals.within(near, things, radius, height)

        radii = range(now, now + min(gain, 2 * limits.FIELD))
        if gained := bisect_left(radii, True, key=lambda radius: not beyond(radius)):
            return Goal(beyond(radii[gained - 1]), height, things[0].name)
        if gain and not self._group:
            raise Refusal(
                f"{self.mover.name} can get no farther from {things[0].name} in this move."
            )
        return goals.at_cell(near, here)

    @property
    def _left(self) -> int:
        """The cells of cost that the allowance still has."""
        most = min(limits.WAY, whole_cells(self._view.rules, self._allowance.most))
        return max(0, most - sum(stage.cost for stage in self.stages))

    def _paid(self) -> int:
        cell = self._view.rules.space.cell
        return self._allowance.steps_covered([stage.cost * cell for stage in self.stages])

    def _cut(self, count: int) -> bool:
        """Keep at most so many stages, and end in a free cell. Whether any were dropped."""
        if count >= len(self.stages):
            return False
        del self.stages[count:]
        grid = self.start.grid
        while self.stages and not cell_sets.holds(
            grid, self._ends(self.start, self.end[2]), self.end
        ):
            self.stages.pop()
        return True
