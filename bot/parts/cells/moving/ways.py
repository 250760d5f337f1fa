"""The ways over cells, as a budget of Speed asks for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.encounter.scene import Reach
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import ids
from bot.language.refusal import Refusal
from bot.parts.cells import terrain
from bot.parts.cells.bearings import spot
from bot.parts.cells.measures import grid_of, whole_cells
from bot.parts.cells.moving import goals, words
from bot.parts.cells.moving.trails import tell_the_hidden_met, with_trail
from bot.parts.cells.moving.walks import Walk
from bot.parts.cells.reading.legs import CellLeg, CellRoute, Heading, Line, Relative, Spot
from bot.parts.cells.reading.route import Reading
from bot.parts.cells.state import CellCharacter, CellDraft, CellPlace, CellView, E, F, MovedOnCells
from bot.parts.cells.surroundings import Surroundings, around
from bot.parts.figures.ways import Step, Way, Ways
from bot.rules import limits
from bot.rules.general import cell_sets
from bot.rules.general.cell_sets import Cells
from bot.rules.general.grid import Cell
from bot.rules.general.ruleset import GeneralRules
from bot.rules.general.speed import Allowance


@dataclass(frozen=True, kw_only=True)
class CellWay(Way):
    """A way by its `cells`, from its start."""

    cells: tuple[Cell, ...]
    odd_diagonals: bool


class CellWays(Ways[F, CellPlace, E, GeneralRules, CellWay]):
    """Ways over squares or hexes."""

    in_reach = staticmethod(terrain.in_reach)

    def find(
        self,
        view: CellView,
        cast: Sequence[CellCharacter],
        to: str,
        allowances: Mapping[int, Allowance],
        /,
        *,
        stop: bool = False,
    ) -> list[CellWay]:
        reading, moved = Reading(view, cast, to), dict[int, Cell]()
        route = _without_the_movers(reading.route, cast)
        ways, refusals = dict[int, CellWay](), list[Refusal]()
        seen = ids(by_secrecy(cast)[0])
        for mover in _foremost_first(view, cast, route):
            group = len(seen if mover.id in seen else cast) > 1
            walk = Walk(view, mover, allowances[mover.id], moved, group=group)
            try:
                walk.follow(route)
                if reading.stay:
                    walk.stay(*reading.stay)
                if stop:
                    walk.stop_in_time()
            except Refusal as refusal:  # those of a pack who have no way stay behind
                refusals += [refusal] if mover.id in seen else []
                if len(refusals) == len(seen):
                    raise refusals[0] from None
                walk.stages, walk.stopped = [], True
            ways[mover.id] = _way(view, walk, route[-1][0], group=group)
            moved[mover.id] = walk.end
        return [ways[mover.id] for mover in cast]

    def moved(self, view: CellView, mover: F, way: CellWay, /) -> F:
        return _arrived(view, mover, way)

    def follow(self, draft: CellDraft, ways: Sequence[CellWay], /) -> None:
        for way in ways:
            draft.put(_arrived(draft, draft.state.characters[way.mover], way))
            draft.events.append(MovedOnCells(character=way.mover, path=way.cells))
        tell_the_hidden_met(draft, {way.mover: way.cells for way in ways})

    def reach(
        self, view: CellView, mover: CellCharacter, allowance: Allowance, label: str, /
    ) -> Reach:
        near, most = around(view, mover), whole_cells(view.rules, allowance.most)
        ends = near.search.within(most) & near.free(mover.at[2])
        if not allowance.split and allowance.moves > 1:
            ends &= ~_unpaid(near, allowance, ends)
        covered = cell_sets.listed(near.grid, cell_sets.spread(near.grid, ends, near.block.across))
        return Reach(label, most, cells=tuple(cell[:2] for cell in covered))

    def refresh(self, character: F, /) -> F:
        return replace(character, odd_diagonals=False) if character.odd_diagonals else character


def _unpaid(near: Surroundings, allowance: Allowance, ends: Cells) -> Cells:
    """The cells that cost no more than some moves in all, but whose ways waste too much of them."""
    rules, grid, search = near.view.rules, near.grid, near.search
    most = whole_cells(rules, allowance.most)
    waste = (allowance.moves - 1) * (
        grid.alternating + any(s.difficult for s in search.ground.strides)
    )
    unpaid = []
    for at in cell_sets.listed(grid, ends & ~search.within(most - waste)):
        found = search.cheapest(cell_sets.of(grid, [at]))
        way = search.way(*found, near.provokes) if found else []
        if not allowance.covers([stage.cost * rules.space.cell for stage in way]):
            unpaid.append(at)
    return cell_sets.of(grid, unpaid)


def _arrived(view: CellView, mover: F, way: CellWay) -> F:
    return replace(with_trail(view, mover, way.cells), odd_diagonals=way.odd_diagonals)


def _without_the_movers(route: CellRoute, cast: Sequence[CellCharacter]) -> CellRoute:
    """A name that takes in the movers means the others."""
    going = {mover.id for mover in cast}
    return [(leg, [t for t in named if t.id not in going] or named) for leg, named in route]


def _foremost_first(
    view: CellView, cast: Sequence[CellCharacter], route: CellRoute
) -> list[CellCharacter]:
    """Whoever is in front goes first, and leaves its cell to the next. The hidden go last."""
    grid, (leg, named) = grid_of(view), route[-1]
    if len(cast) == 1 or not (named or isinstance(leg, Spot | Line | Heading)):
        return sorted(cast, key=lambda mover: mover.hidden)
    lead = by_secrecy(cast)[0][0]
    if isinstance(leg, Line | Heading):
        lines = leg.lines if isinstance(leg, Line) else ((1, leg.direction),)
        aim = goals.along(grid, lead.at, tuple((far * limits.FIELD, way) for far, way in lines))
    else:
        aim = leg.at if isinstance(leg, Spot) else goals.likeliest(around(view, lead), named)[0].at
    sign = -1 if isinstance(leg, Relative) and leg.how == "away from" else 1
    return sorted(cast, key=lambda c: (c.hidden, [sign * far for far in grid.spans(c.at, aim)]))


def _way(view: CellView, walk: Walk, leg: CellLeg, *, group: bool) -> CellWay:
    rules, stages, near = view.rules, walk.stages, walk.start
    cells = (walk.mover.at, *(stage.to for stage in stages))
    steps = tuple(
        Step(stage.cost * rules.space.cell, tuple(sorted(near.provokes(at, stage.to))))
        for at, stage in zip(cells, stages, strict=False)
    )
    odd = stages[-1].odd if stages else near.odd
    idle = not stages and isinstance(leg, Relative) and leg.how in words.LEAVING
    return CellWay(
        mover=walk.mover.id,
        steps=steps,
        points=tuple(near.grid.centre(cell, near.block.across) for cell in cells),
        where=spot(rules, walk.end),
        heading=words.heading(view, walk, leg, group=group),
        target=walk.target if walk.target and walk.target.id and not idle else None,
        stopped=walk.stopped,
        surcharges=tuple(words.surcharges(rules, walk, cells)),
        cells=cells,
        odd_diagonals=odd and view.state.pressured,
    )
