"""/distance."""

from bot.encounter.commands import AskDistance
from bot.encounter.prompts import Option
from bot.encounter.wording import name
from bot.games.reclaimers import modifiers, weapons
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, ReclaimersView, spot_of
from bot.language.labels import LABEL_BREAK
from bot.language.refusal import Refusal
from bot.language.text import bold, code, listed
from bot.parts.budgets.bands import effects, prompts
from bot.parts.graph.linking import doubts
from bot.parts.graph.moving.trips import RangeFinder, Trip
from bot.parts.graph.ranges import Ranges, Unmeasured
from bot.parts.graph.reading.legs import BandLeg
from bot.parts.graph.reading.phrases import BandRoute
from bot.play.questions import by_pack, marked, row_name
from bot.rules import bands
from bot.rules.band_ruleset import Band


def cost_of(finder: RangeFinder, mover: ReclaimersCharacter, trip: Trip) -> str:
    """`−1`, `no penalty`, or why the trip can't be made."""
    if not trip.metres:
        return "already there"
    penalty = finder.price(mover, trip)[1]
    if penalty is None and (limit := finder.limit(mover, trip)):
        most, cause = limit
        if most is Band.NONE:
            return f"can't move ({cause})"
        if bands.band_of(finder.rules, trip.metres) is Band.IMPOSSIBLE:
            return "may not arrive" if finder.is_doubtful(trip.span) else "can't arrive"
        return f"too far while {cause}" if cause else "too far this turn"
    return effects.show_penalty(penalty or 0)


def cost_of_band(view: ReclaimersView, mover: ReclaimersCharacter, band: Band) -> str:
    """The same, for going a band's length."""
    finder, leg = RangeFinder(view), BandLeg("to", None, bands.length_of(view.rules, band))
    return cost_of(finder, mover, finder.walk(mover, [(leg, [])]))


def is_within(
    view: ReclaimersView, origin: ReclaimersThing, other: ReclaimersCharacter, length: str
) -> bool:
    """Whether a character is known to be within a band, or within the band of some metres."""
    ranges = Ranges(view)
    most, span = ranges.language.read_length(length), ranges.span(origin, other)
    return span is not None and ranges.band(span) <= bands.band_of(view.rules, most)


def to_thing(thing: ReclaimersThing) -> BandRoute:
    """The route straight to something."""
    return [(BandLeg("to", thing.name), [thing])]


def _read(finder: RangeFinder, origin: ReclaimersThing, to: str) -> BandRoute:
    if isinstance(origin, ReclaimersCharacter):
        return finder.read(origin, to)
    return finder.read(ReclaimersCharacter(id=origin.id, name=origin.name, side="bystanders"), to)


def options(view: ReclaimersView, origin: ReclaimersThing, to: str) -> list[Option]:
    """The ways to settle a distance that is in doubt."""
    finder = RangeFinder(view)
    (leg, named), *more = _read(finder, origin, to)
    if more or leg.how != "to" or not named:
        return []
    again = AskDistance(to=to, origin=origin.name)
    return doubts.options(finder, origin, finder.nearest(origin, named), again)


def distance(view: ReclaimersView, origin: ReclaimersThing, to: str | None) -> list[str]:
    """How far something is, or everything, with the cost of getting there."""
    finder, visible = RangeFinder(view), view.visible
    if to is None:
        things = [t for t in visible.things if t.id != origin.id]
        things.sort(key=lambda thing: finder.apart(origin, thing))
        rows = [
            LABEL_BREAK.join([row_name(view, pack), *_facts(finder, origin, pack[0])])
            for pack in by_pack(view, things)
        ]
        priced = ", with the penalty for going" if isinstance(origin, ReclaimersCharacter) else ""
        heading = f"From {name(origin, stress=True)}, nearest first{priced}:"
        if any(finder.is_doubtful(finder.span(origin, thing)) for thing in things):
            rows.append(f"To have an “at most” settled, name it with {code('to:')}.")
        return [heading, *rows]
    route = _read(finder, origin, to)
    leg, named = route[0]
    try:
        if len(route) == 1 and leg.how == "to" and named:
            return _one(finder, origin, finder.nearest(origin, named))
        if not isinstance(origin, ReclaimersCharacter):
            raise Refusal(f"From a place, name what to measure to. {name(origin)} doesn't travel.")
        trip = finder.walk(origin, route)
    except Unmeasured as gap:
        raise prompts.how_far(finder, gap, AskDistance(to=to, origin=origin.name)) from None
    way = bold(finder.show_trip(trip))
    return [f"{name(origin)}, that way: {way}.", f"Getting there: {cost_of(finder, origin, trip)}."]


def _facts(finder: RangeFinder, origin: ReclaimersThing, thing: ReclaimersThing) -> list[str]:
    chain, span = finder.chain(origin, thing), finder.span(origin, thing)
    if chain is None or span is None:
        return ["not measured yet"]
    facts = [finder.show(span)]
    if isinstance(origin, ReclaimersCharacter) and span.most:
        facts.append(cost_of(finder, origin, finder.walk(origin, to_thing(thing))))
    return facts + ([f"past {listed(o.name for o in chain.obstacles)}"] if chain.obstacles else [])


def _one(finder: RangeFinder, origin: ReclaimersThing, target: ReclaimersThing) -> list[str]:
    chain, span = finder.chain(origin, target), finder.span(origin, target)
    if chain is None or span is None:
        raise Unmeasured(origin, target)
    band, way = finder.band(span), bold(finder.show(span))
    if finder.is_doubtful(span):
        way = doubts.bounds(finder, span)
    elif Band.REACH < band < Band.IMPOSSIBLE:
        way += f" (about {finder.show_bounds(span)})"
    past = f", past {listed(o.name for o in chain.obstacles)}" if chain.obstacles else ""
    lines = [f"{name(origin)} to {marked(finder.view, target)}: {way}{past}."]
    if isinstance(origin, ReclaimersCharacter):
        cost = cost_of(finder, origin, finder.walk(origin, to_thing(target)))
        costs = [f"Getting there: {cost}"] if span.most else []
        if isinstance(target, ReclaimersCharacter) and target.id != origin.id:
            costs.append(_attack(finder, origin, target))
        lines += [LABEL_BREAK.join(costs)] if costs else []
        if band is Band.IMPOSSIBLE:
            lines.append(f"Move toward {name(target)} and I'll offer milestones on the way.")
    return lines


def _attack(finder: RangeFinder, actor: ReclaimersCharacter, target: ReclaimersCharacter) -> str:
    aimed = modifiers.aim(finder, actor, weapons.ATTACK, target)
    price = "out of sight" if aimed.barred else effects.show_modifier(aimed.total)
    causes = (
        f" ({', '.join(map(str, aimed.parts))})" if aimed.parts[1:] and not aimed.barred else ""
    )
    weapon = bands.name_of(finder.rules, aimed.weapon.range)
    return f"Attacking from here with a {weapon} weapon: {price}{causes}"


def _from_nearest(
    ranges: Ranges, spot: int, others: list[ReclaimersThing], *, secrets: bool
) -> str:
    found = ranges.spans(ranges.survey(spot, secrets=secrets))
    known = [thing for thing in others if found.get(spot_of(thing))]
    if not known:
        return ""
    nearest = min(known, key=lambda thing: found[spot_of(thing)].most)
    return f"{ranges.show(found[spot_of(nearest)])} from {name(nearest)}"


def whereabouts(view: ReclaimersView, character: ReclaimersCharacter) -> str:
    """`at Gate`, or its band from the nearest thing that the table can see, its own pack aside."""
    if place := view.state.places.get(character.spot):
        return f"at {place.name}"
    own, shown = character.pack or character.id, view.state.public()
    others = [c for c in shown.characters.values() if (c.pack or c.id) != own]
    things: list[ReclaimersThing] = [*others, *shown.places.values()]
    return _from_nearest(Ranges(view), character.spot, things, secrets=character.hidden)


def spot_text(view: ReclaimersView, spot: int, *, secrets: bool) -> str:
    """`Gate`, `where Vex stands`, or `a spot Close from Gate`."""
    shown = view.state.public()
    if place := shown.places.get(spot):
        return place.name
    if there := next((c for c in shown.characters.values() if c.spot == spot), None):
        return f"where {name(there)} stands"
    things: list[ReclaimersThing] = [*shown.places.values(), *shown.characters.values()]
    return f"a spot {_from_nearest(Ranges(view), spot, things, secrets=secrets)}".rstrip()
