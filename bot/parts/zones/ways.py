"""The ways through zones, as a budget of Speed asks for them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from bot.encounter.scene import Reach
from bot.encounter.secrecy import by_secrecy, is_hidden
from bot.encounter.state import Place, grouped, ids, opposed
from bot.encounter.wording import name
from bot.language.refusal import Refusal
from bot.parts.figures.lengths import length
from bot.parts.figures.state import reacts
from bot.parts.figures.ways import Step, Way, Ways
from bot.parts.graph.state import MovedInScene, spot_of
from bot.parts.zones import ranges
from bot.parts.zones.reading import Leg, Route, read_route
from bot.parts.zones.state import E, Z, ZoneCharacter, ZoneDraft, ZoneThing, ZoneView
from bot.parts.zones.walks import Hops, Walker, walker_for
from bot.play.asking.questions import nearest
from bot.rules.general.ruleset import GeneralRules
from bot.rules.general.speed import Allowance
from bot.rules.scene import Link


class ZoneWays(Ways[Z, Place, E, GeneralRules, Way]):
    """A zone holds any number, so nobody is in anybody's way."""

    def find(
        self,
        view: ZoneView,
        cast: Sequence[ZoneCharacter],
        to: str,
        allowances: Mapping[int, Allowance],
        /,
        *,
        stop: bool = False,
    ) -> list[Way]:
        """Of a pack, those who have no way stay. It is refused only if all the visible do."""
        route = read_route(view, cast, to)
        ways, refusals = dict[int, Way](), dict[int, Refusal]()
        kinds = grouped(cast, lambda c: (c.spot, allowances[c.id], walker_for(view, c), c.hidden))
        for alike in kinds.values():
            try:
                way = _way(view, alike[0], route, allowances[alike[0].id], stop)
            except Refusal as refusal:
                way = Way(mover=0, steps=(), spots=(alike[0].spot,), stopped=True)
                refusals |= dict.fromkeys(ids(alike), refusal)
            ways |= {c.id: replace(way, mover=c.id) for c in alike}
        lead = by_secrecy(cast)[0]
        if all(c.id in refusals for c in lead):
            raise refusals[lead[0].id]
        return [ways[c.id] for c in cast]

    def moved(self, view: ZoneView, mover: Z, way: Way, /) -> Z:
        return replace(mover, spot=way.spots[-1])

    def follow(self, draft: ZoneDraft, ways: Sequence[Way], /) -> None:
        for way in (way for way in ways if way.steps):
            draft.put(replace(draft.state.characters[way.mover], spot=way.spots[-1]))
            draft.events.append(MovedInScene(character=way.mover, path=way.spots, metres=way.cost))

    def in_reach(self, view: ZoneView, one: ZoneCharacter, other: ZoneCharacter, /) -> bool:
        return one.spot == other.spot

    def reach(
        self, view: ZoneView, mover: ZoneCharacter, allowance: Allowance, label: str, /
    ) -> Reach:
        most = allowance.most / view.rules.space.cell
        return Reach(label, spots=walker_for(view, mover).reach(mover.spot, most))


def _way(
    view: ZoneView, mover: ZoneCharacter, route: Route, allowance: Allowance, stop: bool
) -> Way:
    walker, cell = walker_for(view, mover), view.rules.space.cell
    most = allowance.most / cell
    hops: Hops = []
    target = None
    for leg, things in route:
        here = replace(mover, spot=hops[-1].b) if hops else mover
        target = nearest(view, here, things) if things else target
        left = most - sum(map(walker.cost, hops))
        hops += _leg(view, walker, here, leg, target, left)
    whole = len(hops)
    if stop:
        hops = list(takewhile(lambda hop: not hop.obstacles, walker.within(hops, most)))
    slow = sum(walker.cost(hop) > 1 for hop in hops)
    spots, stopped = (mover.spot, *(hop.b for hop in hops)), len(hops) < whole
    return Way(
        mover=mover.id,
        steps=tuple(Step(walker.cost(hop) * cell, _provoked(view, mover, hop)) for hop in hops),
        spots=spots,
        where=view.state.places[hops[-1].b].name if hops else "",
        heading=_heading(route[-1][0], target, spots[-1], stopped=stopped) if target else "",
        target=target,
        stopped=stopped,
        surcharges=(f"difficult ground in {length(view.rules, slow)}",) if slow else (),
        obstacles=tuple(each.name for hop in hops for each in hop.obstacles),
    )


def _leg(
    view: ZoneView,
    walker: Walker,
    here: ZoneCharacter,
    leg: Leg,
    target: ZoneThing | None,
    left: float,
) -> Hops:
    """With no length, a leg goes as far as is `left`, and one link at least."""
    most = max(1, left) if leg.links is None else leg.links
    if leg.how == "past" or target is None:
        return walker.past(here.spot, leg.name or "", most)
    if leg.how in {"to", "toward"}:
        hops = walker.to(here.spot, target, left)
        return hops if leg.how == "to" else walker.within(hops, most) or hops[:1]
    if leg.how == "away from":
        hops = walker.away(here.spot, spot_of(target), most)
    else:
        area = view.state.areas.get(target.id)
        inside = ranges.zones_in(view, area) if area else [spot_of(target)]
        if here.spot not in inside:
            raise Refusal(f"{name(here)} is outside {name(target)} already.")
        hops = walker.out_of(here.spot, inside, most)
    if not hops:
        raise Refusal(f"No link leads {leg.how} {name(target)} from here. Name where to go.")
    return hops


def _heading(leg: Leg, target: ZoneThing, end: int, *, stopped: bool) -> str:
    """What the name of the zone at its end doesn't say."""
    if leg.how == "past" or is_hidden(target):
        return ""
    if leg.how in {"away from", "out of"}:
        return f"{'away from' if stopped else leg.how} {name(target)}"
    if end != spot_of(target):
        return f"toward {name(target)}"
    return f"beside {name(target)}" if isinstance(target, ZoneCharacter) else ""


def _provoked(view: ZoneView, mover: ZoneCharacter, hop: Link) -> tuple[int, ...]:
    """Reach is one's own zone, so the two rules that provoke come to the same."""
    if view.rules.move.provokes == "never":
        return ()
    there = (c for c in view.state.characters.values() if c.spot == hop.a and not c.hidden)
    return tuple(c.id for c in there if opposed(c, mover) and reacts(view.rules, c))
