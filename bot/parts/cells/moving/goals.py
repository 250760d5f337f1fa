"""Where one leg of a route leads, as the cells that would do."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from bot.encounter.background import Background, doors_to_go_to
from bot.encounter.view import unlikeliness
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.parts.cells import bearings, regions, terrain
from bot.parts.cells.measures import apart, block_of, reach_in_cells
from bot.parts.cells.reading.legs import Land, Line, Lines, Relative, Spot, ToDoor
from bot.parts.cells.state import CellCharacter, CellThing, CellView
from bot.parts.cells.surroundings import Surroundings
from bot.parts.figures.lengths import length
from bot.rules import limits
from bot.rules.general import cell_sets
from bot.rules.general.barriers import barriers
from bot.rules.general.cell_sets import Cells
from bot.rules.general.grid import Cell, Grid, cell_name

_CONSIDERED = 12  # of a pack or a side, the nearest


@dataclass(frozen=True, slots=True)
class Goal:
    """Any of some cells at one height that `suits`."""

    cells: Cells
    height: int
    name: str  # as a refusal calls it
    suits: Callable[[Cell], bool] | None = None
    rough: bool = False  # if they are all taken, the nearest free cell will do


def meant(view: CellView, things: Sequence[CellThing]) -> list[CellThing]:
    """Those whom a name means: the visible and the standing, if there are any."""
    best = unlikeliness(view.rules, view.likeliest(things))
    return [thing for thing in things if unlikeliness(view.rules, thing) == best]


def likeliest(near: Surroundings, things: Sequence[CellThing]) -> list[CellThing]:
    """Those whom a name means, besides the mover, nearest first."""
    view, mover = near.view, near.mover
    if not (others := [thing for thing in things if thing.id != mover.id or not thing.id]):
        raise Refusal(f"{mover.name} is the one who moves. Name somebody else, or a place.")
    return sorted(meant(view, others), key=partial(apart, view, mover))[:_CONSIDERED]


def at_cell(near: Surroundings, at: Cell, *, rough: bool = False) -> Goal:
    """One cell, which must be on the field. For a `rough` one, the nearest with room will do."""
    grid, rules = near.grid, near.view.rules
    if not grid.holds(at):
        raise Refusal(f"That leads off the field, which runs from {bearings.extent(grid)}.")
    if at[2] < 0:
        raise Refusal(f"That leads below the ground. {code('land')} goes down to it.")
    if at[2] > limits.FIELD:
        raise Refusal(f"The limit is {length(rules, limits.FIELD)} up. Go less high.")
    cells = near.nearest(at, near.room(at[2])) if rough else [at]
    return Goal(cell_sets.of(grid, cells), at[2], cell_name(at), rough=rough)


def along(grid: Grid, at: Cell, lines: Lines) -> Cell:
    """Where some lengths in some directions lead."""
    for cells, direction in lines:
        at = grid.ahead(at, direction, cells)
    return at


def plain(near: Surroundings, leg: Spot | Line | Land | ToDoor) -> Goal:
    """The goal of a leg that names nothing."""
    column, row, height = near.mover.at
    if isinstance(leg, Spot):
        return at_cell(near, (*leg.at[:2], height if leg.height is None else leg.height))
    if isinstance(leg, Line):
        return at_cell(near, along(near.grid, near.mover.at, leg.lines))
    if isinstance(leg, Land):
        return at_cell(near, (column, row, 0), rough=True)
    beside, size = _beside_doors(near.grid, near.view.state.background), near.block.across
    return Goal(cell_sets.covering(near.grid, beside, size, size), height, "a door", rough=True)


@lru_cache(maxsize=32)
def _beside_doors(grid: Grid, background: Background) -> Cells:
    """The cells that face a door squarely, and not across a corner."""
    cut = barriers(grid, doors_to_go_to(background)).cut
    cells = 0
    for offset, facing in cut.items():
        if grid.hexes or 0 in offset:
            cells |= facing
    return cells


def height_for(near: Surroundings, thing: CellThing, cells: int) -> int:
    """A walker's own height. A flyer takes the nearest that is within a distance of something."""
    if not near.flies:
        return near.mover.at[2]
    (*_, low), across = block_of(near.view.rules, thing)
    return max(low - cells - near.block.across + 1, min(low + across - 1 + cells, near.mover.at[2]))


def within(near: Surroundings, things: Sequence[CellThing], cells: int, height: int) -> Cells:
    """Where the mover would be within a distance of any of some things."""
    found, mover = 0, near.at((0, 0, height))
    for thing in things:
        found |= cell_sets.within(near.grid, block_of(near.view.rules, thing), cells, mover)
    return found


def beside(near: Surroundings, things: Sequence[CellThing], reach: int) -> Goal:
    """Where a reach covers one of some things, with no wall between; or else right below it."""
    view, first = near.view, things[0]
    height, blocks = height_for(near, first, reach), [block_of(view.rules, t) for t in things]
    reach = max(reach, near.grid.apart(near.at((*first.at[:2], height)), blocks[0]))

    def suits(cell: Cell) -> bool:
        mover = near.at((*cell[:2], height))
        return any(terrain.reaches(view, mover, block, reach) for block in blocks)

    cells = within(near, things, reach, height) & ~within(near, things, 0, height)
    return Goal(cells, height, first.name, suits)


def own_reach(near: Surroundings) -> int:
    """The mover's reach in cells."""
    return reach_in_cells(near.view.rules, near.figure) if near.figure else 1


def arrival(near: Surroundings, things: Sequence[CellThing]) -> Goal:
    """Within reach of a character, inside an area, or on a place. Beside what is Solid."""
    thing, height = things[0], near.mover.at[2]
    if isinstance(thing, CellCharacter):
        return beside(near, things, own_reach(near))
    if area := near.view.state.areas.get(thing.id):
        cells = regions.region(near.view, area, near.block)
    else:
        height = height_for(near, thing, 0)
        cells = within(near, [replace(thing, at=(*thing.at[:2], height))], 0, height)
    if not cells & near.room(height):
        cells = cell_sets.grown(near.grid, cells)
    return Goal(cells, height, thing.name, rough=True)


def relative(near: Surroundings, leg: Relative, things: Sequence[CellThing]) -> Goal:
    """The goal of `to`, `next to`, `within` or an offset."""
    thing = things[0]
    if leg.how == "offset":
        return at_cell(near, _offset(near, thing, leg.lines))
    if leg.how == "within":
        height = height_for(near, thing, leg.cells or 0)
        return Goal(within(near, things, leg.cells or 0, height), height, thing.name)
    if leg.how != "next to":
        return arrival(near, things)
    if area := near.view.state.areas.get(thing.id):
        inside = regions.region(near.view, area, near.block)
        return Goal(cell_sets.grown(near.grid, inside) & ~inside, near.mover.at[2], thing.name)
    return beside(near, things, 1)


def _offset(near: Surroundings, thing: CellThing, lines: Lines) -> Cell:
    """So far from something that their nearest cells are that far apart."""
    start, size = block_of(near.view.rules, thing)
    end = along(near.grid, start, lines)
    column, row, height = (
        now + (size - 1 if now > was else 1 - near.block.across if now < was else 0)
        for was, now in zip(start, end, strict=True)
    )
    keeps_height = end[2] == start[2] and not near.flies
    return column, row, near.mover.at[2] if keeps_height else height


def nearest_to(near: Surroundings, cells: Sequence[Cell], point: Sequence[float]) -> list[Cell]:
    """Those of some cells at which the mover's middle is nearest to a point, seen from above."""
    size = near.block.across
    aparts = [round(math.dist(near.grid.centre(at, size)[:2], point[:2]), 6) for at in cells]
    least = min(aparts, default=0)
    return [cell for cell, far in zip(cells, aparts, strict=True) if far == least]
