"""Where a push sends somebody: straight away from a thing, a cell or a direction."""

from collections.abc import Iterable
from functools import partial
from itertools import count

from bot.encounter.commands import Push
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import grouped, ids
from bot.encounter.wording import group, name
from bot.language.refusal import Refusal
from bot.language.text import code, listed
from bot.parts.cells import bearings
from bot.parts.cells.measures import apart, grid_of
from bot.parts.cells.moving import goals, obstacles
from bot.parts.cells.moving.trails import tell_the_hidden_met, with_trail
from bot.parts.cells.reading.legs import Heading, Relative, Spot
from bot.parts.cells.reading.lengths import cells
from bot.parts.cells.reading.route import Reading
from bot.parts.cells.state import (
    CellCharacter,
    CellDraft,
    CellPlace,
    CellThing,
    CellView,
    MovedOnCells,
)
from bot.parts.cells.surroundings import Surroundings, around
from bot.parts.figures.lengths import length
from bot.play import pushes
from bot.play.names import groups
from bot.rules import limits
from bot.rules.general import cell_sets
from bot.rules.general.grid import Cell, cell_name


def push(draft: CellDraft, command: Push) -> None:
    """/host push. It ends before a wall or a figure, and provokes nobody."""
    rules = draft.rules
    if not (command.distance and command.origin):
        example = code(f"distance:{length(rules, 2)} from:Ogre")
        raise Refusal(f"Say how far and from what, as in {example}.")
    cast, far = groups.several(draft, command.character), cells(rules, command.distance)
    if not far:
        example = code(length(rules, 2))
        raise Refusal(f"A push of nothing moves nobody. Give a length such as {example}.")
    source = _source(draft, cast, command.origin)
    if not isinstance(source, str):
        cast = pushes.sparing(cast, source if len(source) == 1 else ())
        # The farthest go first, and so make room.
        cast = sorted(cast, key=lambda each: -min(apart(draft, each, t) for t in source))
    else:
        aim = grid_of(draft).ahead(cast[0].at, source, -2 * limits.FIELD)
        cast = sorted(cast, key=lambda each: grid_of(draft).spans(each.at, aim))
    ways, stops = dict[int, list[Cell]](), dict[int, str]()
    for character in sorted(cast, key=lambda each: each.hidden):
        near = around(draft, character)
        way, stops[character.id] = _until_stopped(near, _line(near, source), far)
        ways[character.id] = way
        if len(way) > 1:
            draft.put(with_trail(draft, character, way))
            draft.events.append(MovedOnCells(character=character.id, path=(*way,), forced=True))
    for part in by_secrecy(draft.state.still_here(sorted(ways))):
        _tell(draft, part, ways, stops)
    tell_the_hidden_met(draft, ways)


def _source(view: CellView, cast: list[CellCharacter], typed: str) -> str | list[CellThing]:
    """A direction, or the things that a name means."""
    (leg, named), *more = Reading(view, cast, typed, placing=True).route
    if isinstance(leg, Heading) and not more:
        return leg.direction
    if isinstance(leg, Spot) and not more:
        return [CellPlace(id=0, name=cell_name(leg.at), at=(*leg.at[:2], leg.height or 0))]
    if leg == Relative("to") and not more:
        named = goals.meant(view, named)
        return [thing for thing in named if thing.id not in ids(cast)] or named
    raise Refusal(
        f"A push comes from a name, a {bearings.cell_word(view.rules)} or a direction, such as "
        f"{code('from:F6')} or {code('from:north')}."
    )


def _line(near: Surroundings, source: str | list[CellThing]) -> Iterable[Cell]:
    view, grid, mover = near.view, near.grid, near.mover
    if not isinstance(source, str):
        others = [thing for thing in source if thing.id != mover.id]
        origin = goals.likeliest(near, others)[0] if others else mover
        (x, y, z), (from_x, from_y, from_z) = map(partial(bearings.middle, view), (mover, origin))
        if (x, y) != (from_x, from_y):
            return grid.line(mover.at, x - from_x, y - from_y)
        if z == from_z:
            raise Refusal(
                f"{name(mover)} is on that very spot, so no way is away from it. "
                f"Give a direction, such as {code('from:north')}."
            )
        source = "up" if z < from_z else "down"
    return (grid.ahead(mover.at, source, -far) for far in count(1))


def _until_stopped(near: Surroundings, line: Iterable[Cell], far: int) -> tuple[list[Cell], str]:
    """The cells that it is pushed through, from its own, and what stops it short."""
    grid, way = near.grid, [near.mover.at]
    for cell in line:
        if grid.distance(way[0], cell) > far:
            break
        if not 0 <= cell[2] <= limits.FIELD:
            return way, "the ground" if cell[2] < 0 else "the limit of height"
        if not _is_open(near, way[-1], cell):
            return way, obstacles.in_the_step(near, way[-1], cell)
        seen = (c for c, at in near.others if not grid.apart(near.at(cell), at))
        if other := next(seen, None):
            return way, name(other)
        way.append(cell)
    return way, ""


def _is_open(near: Surroundings, start: Cell, end: Cell) -> bool:
    grid, offset = near.grid, (end[0] - start[0], end[1] - start[1])
    if not any(offset):
        return cell_sets.holds(grid, near.room(end[2]), end)
    strides = (s for s in near.bare_ground.strides if s.offset == offset)
    return any(
        cell_sets.holds(grid, s.cells, start) for s in strides if s.before is s.after is None
    )


def _tell(
    draft: CellDraft, part: list[CellCharacter], ways: dict[int, list[Cell]], stops: dict[int, str]
) -> None:
    """Those who went as far, and met the same thing, share a sentence."""
    rules, grid = draft.rules, grid_of(draft)
    alike = grouped(part, lambda c: (grid.distance(ways[c.id][0], c.at), stops[c.id]))
    for (far, stop), cast in alike.items():
        if not far:
            text = f"{group(cast)} can't be pushed: {stop} is in the way."
            draft.tell(text, secret=cast[0].hidden)
            continue
        where = listed((bearings.spot(rules, each.at) for each in cast), most=4)
        how = f"pushed {length(rules, far)} to {where}"
        pushes.tell(draft, cast, f"{how}, up against {stop}" if stop else how)
