"""The positions that are taken up toward somebody: behind, flanking, guarding, keeping away."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.encounter.protocols.phrasing import Tactic
from bot.encounter.state import ids, opposite, threatens
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.parts.cells import regions, terrain
from bot.parts.cells.bearings import middle
from bot.parts.cells.measures import apart, block_of, reach_in_cells
from bot.parts.cells.moving import goals
from bot.parts.cells.moving.goals import Goal
from bot.parts.cells.reading.legs import Relative
from bot.parts.cells.state import CellCharacter, CellThing, CellView
from bot.parts.cells.surroundings import NewCells, Surroundings
from bot.parts.figures.state import flies
from bot.play.names import referents
from bot.rules.general import cell_sets


def goal(near: Surroundings, leg: Relative, named: Sequence[CellThing], moved: NewCells) -> Goal:
    """The goal of any leg that has a name, and an end of its own."""
    view = near.view
    if leg.how in {"between", "halfway"}:
        return _between(near, named, leg.others or [near.mover])
    things = goals.likeliest(near, named)
    thing, (column, row, height) = things[0], near.mover.at
    match leg.how:
        case "behind" | "in front of" | "flank" | "guard" | "hide":
            return _on_one_side(near, leg, thing, moved)
        case "keep" | "kite" | "out of range" | "out of":
            return _at_a_distance(near, leg, things)
        case "over" if near.figure and not near.flies:
            raise Refusal(
                f"{near.mover.name} doesn't fly. Try {code(f'behind {thing.name}')}, or give "
                f"{code('/effect add')} for flight."
            )
        case "over":
            top = thing.at[2] + block_of(view.rules, thing).across
            return goals.at_cell(near, (*thing.at[:2], top), rough=True)
        case "under":
            below = thing.at[2] - near.block.across
            if below < 0 and isinstance(thing, CellCharacter):
                beside = code(f"next to {thing.name}")
                raise Refusal(f"There is no room under {thing.name}. Try {beside}.")
            return goals.at_cell(near, (*thing.at[:2], max(0, min(height, below))), rough=True)
        case "level with":
            return goals.at_cell(near, (column, row, thing.at[2]), rough=True)
    return goals.relative(near, leg, things)


def _between(near: Surroundings, *names: Sequence[CellThing]) -> Goal:
    view, inset = near.view, (near.block.across - 1) / 2
    ends = [
        min(goals.meant(view, things), key=partial(apart, view, near.mover)) for things in names
    ]
    east, north, _ = (sum(axis) / 2 for axis in zip(*(middle(view, e) for e in ends), strict=True))
    column, row, _ = near.grid.cell_at(east - inset, north + inset)
    return goals.at_cell(near, (max(0, column), max(0, row), near.mover.at[2]), rough=True)


def _at_a_distance(near: Surroundings, leg: Relative, things: list[CellThing]) -> Goal:
    view, thing, height = near.view, things[0], near.mover.at[2]
    if (area := view.state.areas.get(thing.id)) and leg.how == "out of":
        too_near = regions.region(view, area, near.block)
    elif leg.how in {"out of range", "out of"}:
        too_near = 0
        for each in things:
            reach = reach_in_cells(view.rules, each) if isinstance(each, CellCharacter) else 0
            too_near |= goals.within(near, [each], leg.cells or reach, height)
    else:
        far = leg.cells or goals.own_reach(near)
        too_near = goals.within(near, things, far - 1, height)
        if leg.how == "keep":
            ring = goals.within(near, things, far, height) & ~too_near
            return Goal(ring, height, f"that distance from {thing.name}")
    outside = cell_sets.whole(near.grid) & ~too_near
    return Goal(outside, height, f"that distance from {thing.name}")


def _on_one_side(near: Surroundings, leg: Relative, thing: CellThing, moved: NewCells) -> Goal:
    """Of the free cells around something, the nearest to the side that is meant."""
    view, far = near.view, leg.cells or 1
    if area := view.state.areas.get(thing.id):
        ring = goals.relative(near, Relative("next to"), [thing])
        radius = max(area.span or (2 * area.radius,)) / 2 + 1
    else:
        ring = goals.beside(near, [thing], far)
        radius = (block_of(view.rules, thing).across + near.block.across) / 2 + far - 1
    centre, origin = middle(view, thing), middle(view, _reference(near, leg, thing))
    toward = 1 if leg.how in {"guard", "in front of"} else -1
    share = toward * radius / (math.dist(origin[:2], centre[:2]) or 1)
    wanted = [at + (other - at) * share for at, other in zip(centre, origin, strict=True)]
    free = cell_sets.listed(near.grid, ring.cells & near.free(ring.height, moved), ring.height)
    best = goals.nearest_to(near, list(filter(ring.suits, free)), wanted)
    return replace(ring, cells=cell_sets.of(near.grid, best)) if best else ring


def _reference(near: Surroundings, leg: Relative, thing: CellThing) -> CellThing:
    """Whom the side is judged from: a threat, a partner, or else the mover."""
    view, nearest = near.view, partial(apart, near.view, thing)
    if leg.others:
        return min(goals.meant(view, leg.others), key=nearest)
    if leg.how == "flank":
        return min(_partners(view, [near.mover], thing), key=nearest, default=near.mover)
    if leg.how not in {"guard", "hide"}:
        return near.mover
    side = opposite(near.figure.side if near.figure else "party")
    if threats := [c for c in referents.standing(view, side) if c.id != thing.id]:
        return min(threats, key=nearest)
    example = code(f"{'hide behind' if leg.how == 'hide' else 'guard'} {thing.name} from NAME")
    raise Refusal(f"No other opponent is standing in sight. Say from whom, as in {example}.")


def _partners(view: CellView, cast: Sequence[CellThing], foe: CellThing) -> list[CellCharacter]:
    """The movers' allies who have a foe in reach."""
    going = {each.id for each in cast}
    side = cast[0].side if isinstance(cast[0], CellCharacter) else "party"
    allies = (c for c in referents.standing(view, side) if c.id not in going and c.id != foe.id)
    return [ally for ally in allies if terrain.in_reach(view, ally, foe)]


def toward(view: CellView, cast: Sequence[CellCharacter], target: CellThing) -> list[Tactic]:
    """The intentions that make sense toward one target, besides going to it or away from it."""
    rules, lead = view.rules, cast[0]
    if target.id in ids(cast):
        return []
    if area := view.state.areas.get(target.id):
        ways = ["out of" if regions.is_inside(view, area, lead) else "next to"]
    elif not isinstance(target, CellCharacter):
        ways = ["hide behind", "guard"]
    elif threatens(rules, target, lead):
        ways = ["flank"] if _partners(view, cast, target) else []
        ways += ["behind"]
        ways += ["next to", "max range from"] if reach_in_cells(rules, lead) > 1 else []
        ways += ["out of reach of"] if any(terrain.in_reach(view, target, c) for c in cast) else []
    else:
        ways = ["guard", "hide behind"]
    if not area and flies(rules, lead):
        ways += ["over", "level with"] if lead.at[2] != target.at[2] else ["over"]
    return [Tactic.of(way, target.name) for way in ways]
