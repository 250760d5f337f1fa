"""The ways across a field for a budget of Speed: straight lines, from waypoint to waypoint."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import TypeVar

from bot.encounter.background import doors_to_go_to, is_walled
from bot.encounter.draft import Draft
from bot.encounter.scene import Reach
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import ids
from bot.encounter.view import EncounterView
from bot.encounter.wording import name, roll
from bot.language.refusal import Refusal
from bot.language.text import code, fold
from bot.parts.battlemaps.doors import NEAREST_DOOR, middle
from bot.parts.field import bearings, paths
from bot.parts.field.legs import InchRoute, Relative
from bot.parts.field.placing import packs, placement
from bot.parts.field.reading import stays
from bot.parts.field.reading.route import Reading
from bot.parts.field.state import FieldThing, Landmark, MovedOnField
from bot.parts.field.tethers import Tether
from bot.parts.figures.ways import Step, Way, Ways
from bot.parts.lines import words
from bot.parts.lines.detours import Shut
from bot.parts.lines.ground import Ground, Path, farthest
from bot.parts.lines.line import Line
from bot.parts.lines.state import LineCharacter, LineDraft, LineEncounter, LineView
from bot.rules import inches
from bot.rules.general.field import LineRules
from bot.rules.general.speed import Allowance
from bot.rules.inches import Point
from bot.rules.rounding import hundredths

C = TypeVar("C", bound=LineCharacter)
E = TypeVar("E", bound=LineEncounter)
_View = EncounterView[C, Landmark, E, LineRules]

_RAYS = 72  # of the outline of a reach


class Lines(Ways[C, Landmark, E, LineRules, Way]):
    """A line through a wall, a closed door or something solid is refused."""

    def find(
        self,
        view: _View[C, E],
        cast: Sequence[C],
        to: str,
        allowances: Mapping[int, Allowance],
        /,
        *,
        stop: bool = False,
    ) -> list[Way]:
        reading = Reading(view, cast, _to_door(view, by_secrecy(cast)[0][0], to) or to)
        route, tether = reading.route, stays.read(view, cast, reading, lambda _: None)
        if len(cast) > 1:
            packs.check_route(set(ids(cast)), route)
        lines = {
            each.id: _traced(Ground(view, each), route, allowances[each.id], tether, stop=stop)
            for each in cast
        }
        seen = [lines[each.id] for each in by_secrecy(cast)[0]]
        if all(map(_is_shut, seen)):
            named = to if isinstance(route[-1][0], Relative) else ""
            raise Shut(seen[0].ground, seen[0].path, named, _to_be_open(seen[0]))
        going = [line for line in lines.values() if line.length and not _is_shut(line)]
        if len(going) > 1:
            going = packs.shared_out(view, going, _rerouted)
        placed = {line.mover.id: line for line in (packs.spread(view, going) if going else ())}
        return [_as_way(placed.get(key) or _standing(line)) for key, line in lines.items()]

    def moved(self, view: _View[C, E], mover: C, way: Way, /) -> C:
        return placement.walked(view, mover, way.points)

    def follow(self, draft: Draft[C, Landmark, E, LineRules], ways: Sequence[Way], /) -> None:
        for way in ways:
            (mover,) = draft.current([draft.state.characters[way.mover]])
            draft.put(self.moved(draft, mover, way))
            draft.events.append(MovedOnField(character=mover.id, path=way.points))
            _tell_the_host(draft, mover, way.points)
        if len(ways) == 1:
            arrived = draft.state.characters[ways[0].mover]
            for part in by_secrecy(bearings.overlapping(draft, arrived)):
                draft.tell(f"{name(arrived)}'s base overlaps {roll(part)}.")

    def in_reach(self, view: _View[C, E], one: C, other: C, /) -> bool:
        laid = view.state.background
        return paths.in_melee(view.rules, one, other) and not is_walled(laid, one.at, other.at)

    def reach(self, view: _View[C, E], mover: C, allowance: Allowance, label: str, /) -> Reach:
        """A circle, unless walls or difficult ground bend it."""
        ground, most = Ground(view, mover), allowance.most
        angles = (math.tau * ray / _RAYS for ray in range(_RAYS))
        outline = tuple(ground.straight_on((math.cos(a), math.sin(a), 0), most) for a in angles)
        bent = any(math.dist(mover.at, end) < most - 0.01 for end in outline)
        # On the level, the outline itself says who is within it.
        cast = view.visible.characters.values()
        covers = (
            c for c in cast if c.at[2] == mover.at[2] or ground.is_paid((mover.at, c.at), most)
        )
        return Reach(label, most, outline if bent else (), ids(covers))


def _to_door(view: LineView, mover: LineCharacter, to: str) -> str | None:
    """For `the nearest door`, the spot before the nearest closed one that a line reaches."""
    laid = view.state.background
    if not (laid and laid.doors and NEAREST_DOOR.fullmatch(fold(to))) or view.names.whole(to):
        return None
    ground = Ground(view, mover)
    room = (mover.width(view.rules) + view.rules.space.cell) / 2
    spots = [inches.close_in(mover.at, middle(door), room) for door in doors_to_go_to(laid)]
    spots.sort(key=lambda at: math.dist(at, mover.at))
    return bearings.show_point(
        next((at for at in spots if ground.is_open((mover.at, at))), spots[0])
    )


def _traced(
    ground: Ground, route: InchRoute, allowance: Allowance, tether: Tether | None, *, stop: bool
) -> Line:
    """One mover's way. A last leg with no length ends where the allowance does, or at a wall."""
    rules, mover = ground.view.rules, ground.mover
    whole, target, _ = paths.trace(rules, mover, route, allowance.most)
    floor = min(0.0, mover.at[2], target.at[2] if target else 0.0)
    if any(not inches.within(floor - at[2], 0) for at in whole):
        if not isinstance(route[-1][0], Relative):
            raise Refusal(f"That leads into the ground. {code('land')} comes down to it.")
        whole = tuple((x, y, max(floor, z)) for x, y, z in whole)  # as in fleeing from a flyer
    path = tether.cut(mover, whole) if tether and tether.holds(mover, mover.at) else whole

    def is_paid(part: Sequence[Point]) -> bool:
        return ground.is_paid(part, allowance.most)

    open_ended = paths.needs_reach(route[-1:]) and is_paid(path[:-1]) and ground.is_open(path[:-1])
    too_far = not allowance.covers([ground.cost(path)])
    paid = farthest(path, is_paid) if too_far and (stop or open_ended) else path
    stopped, path = (not allowance.most if open_ended else paid != path), paid
    if open_ended and len(clear := ground.short_of_obstacle(path)) > 1:
        path = clear
    paths.on_field(rules, path)
    line = Line(
        mover=mover,
        route=route,
        path=path,
        target=target,
        short=path != whole or (open_ended and not _is_by(ground, path[-1], target)),
        stopped=stopped,
        ground=ground,
        allowance=allowance,
    )
    return line.along(path)


def _is_by(ground: Ground, at: Point, target: FieldThing | None) -> bool:
    there = replace(ground.mover, at=at)
    return target is not None and paths.in_melee(ground.view.rules, there, target)


def _rerouted(line: Line, route: InchRoute) -> Line | None:
    """By another route, unless that is shut or takes a move more."""
    other = _traced(line.ground, route, line.allowance, None, stop=False)
    return other if other.price <= max(line.price, line.allowance.moves) else None


def _to_be_open(line: Line) -> Path:
    """Going to somebody is shut too where it would end with a wall between them."""
    leg, path = line.route[-1][0], line.path
    arrives = isinstance(leg, Relative) and leg.how in ("to", "next to") and not line.short
    if arrives and line.target and not line.can_act_from(path[-1]):
        return (*path, line.target.at)
    return path


def _is_shut(line: Line) -> bool:
    return not line.ground.is_open(_to_be_open(line))


def _standing(line: Line) -> Line:
    return replace(line, path=line.path[:1], stopped=line.stopped or _is_shut(line))


def _as_way(line: Line) -> Way:
    ground, rules = line.ground, line.ground.view.rules
    seen = ground.view.for_everyone().visible.characters.values()
    corners = [at for at, _ in groupby(line.path)] if hundredths(line.length) else []
    steps = (
        Step(ground.cost((a, b)), tuple(ground.provoked(a, b, seen))) for a, b in pairwise(corners)
    )
    extras = {"difficult": ground.difficult(corners), "climbed": ground.climbed(corners)}
    return Way(
        mover=line.mover.id,
        steps=tuple(steps),
        points=(line.mover.at, *corners[1:]),
        where=words.where(line),
        heading="" if words.where(line) else ", then ".join(words.headings(line)),
        target=line.target,
        stopped=line.stopped,
        surcharges=tuple(
            f"{rules.length(far)} {what}" for what, far in extras.items() if hundredths(far)
        ),
    )


def _tell_the_host(draft: LineDraft, mover: LineCharacter, path: Path) -> None:
    """Tell the Host which of the hidden could react to a way."""
    ground, cast = Ground(draft, mover), draft.state.characters.values()
    hidden = [each for each in cast if each.hidden]
    keys = {key for leg in pairwise(path) for key in ground.provoked(*leg, hidden)}
    if keys and draft.state.pressured and draft.rules.move.provokes != "never":
        met = roll(draft.state.still_here(sorted(keys)))
        draft.tell(f"{name(mover)}'s way passes through the reach of {met}.", secret=True)
