"""/distance."""

from functools import partial

from bot.encounter.commands import AskDistance
from bot.encounter.questions import by_pack, marked, row_name
from bot.encounter.wording import name
from bot.games.reclaimers import effects, prompts
from bot.games.reclaimers.routes import BandLeg
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, ReclaimersView
from bot.games.reclaimers.trips import BandRoute, RangeFinder, Trip, Unmeasured
from bot.language.refusal import Refusal
from bot.language.text import LABEL_BREAK, bold, listed
from bot.rules import bands
from bot.rules.ruleset import Band


def cost_of(finder: RangeFinder, mover: ReclaimersCharacter, trip: Trip) -> str:
    """`−1`, `no penalty`, or why the trip can't be made."""
    if not trip.metres:
        return "already there"
    penalty = finder.price(mover, trip)[1]
    if penalty is None:
        most, cause = effects.farthest(finder.rules, mover)
        if most is Band.NONE:
            return f"can't move ({cause})"
        if bands.band_of(finder.rules, trip.metres) is Band.IMPOSSIBLE:
            return "can't arrive"
        return f"too far while {cause}" if cause else "too far this turn"
    return effects.show_penalty(penalty)


def cost_of_band(view: ReclaimersView, mover: ReclaimersCharacter, band: Band) -> str:
    """The same, for going a band's length."""
    finder, leg = RangeFinder(view), BandLeg("to", None, bands.length_of(view.rules, band))
    return cost_of(finder, mover, finder.walk(mover, [(leg, [])]))


def is_within(
    view: ReclaimersView, origin: ReclaimersThing, other: ReclaimersCharacter, length: str
) -> bool:
    """Whether a character is known to be within a band, or within the band of some metres."""
    finder = RangeFinder(view)
    most, chain = finder.language.read_length(length), finder.chain(origin, other)
    return bool(
        chain and bands.band_of(view.rules, chain.metres) <= bands.band_of(view.rules, most)
    )


def to_thing(thing: ReclaimersThing) -> BandRoute:
    """The route straight to something."""
    return [(BandLeg("to", thing.name), [thing])]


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
        return [f"From {name(origin, stress=True)}, nearest first{priced}:", *rows]
    route = finder.read(to)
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
    chain = finder.chain(origin, thing)
    if chain is None:
        return ["not measured yet"]
    facts = [finder.show(chain.metres, estimate=chain.estimate)]
    if isinstance(origin, ReclaimersCharacter) and chain.metres:
        facts.append(cost_of(finder, origin, finder.walk(origin, to_thing(thing))))
    return facts + ([f"past {listed(o.name for o in chain.obstacles)}"] if chain.obstacles else [])


def _one(finder: RangeFinder, origin: ReclaimersThing, target: ReclaimersThing) -> list[str]:
    chain, rules = finder.chain(origin, target), finder.rules
    if chain is None:
        raise Unmeasured(origin, target)
    band = bands.band_of(rules, chain.metres)
    about = (
        f" (about {finder.show_metres(chain.metres)})"
        if Band.REACH < band < Band.IMPOSSIBLE
        else ""
    )
    way = bold(finder.show(chain.metres, estimate=chain.estimate))
    past = f", past {listed(o.name for o in chain.obstacles)}" if chain.obstacles else ""
    lines = [f"{name(origin)} to {marked(finder.view, target)}: {way}{about}{past}."]
    if isinstance(origin, ReclaimersCharacter):
        cost = cost_of(finder, origin, finder.walk(origin, to_thing(target)))
        shot = effects.show_penalty(bands.range_penalty(rules, band, origin.weapon))
        weapon = bands.name_of(rules, origin.weapon)
        costs = [f"Getting there: {cost}"] if chain.metres else []
        if isinstance(target, ReclaimersCharacter):
            costs.append(f"Attacking from here with a {weapon} weapon: {shot}")
        lines += [LABEL_BREAK.join(costs)] if costs else []
        if band is Band.IMPOSSIBLE:
            lines.append(f"Move toward {name(target)} and I'll offer milestones on the way.")
    return lines


def whereabouts(view: ReclaimersView, character: ReclaimersCharacter) -> str:
    """`at Gate`, or its band from the nearest thing that the table can see, its own pack aside."""
    if place := view.state.places.get(character.spot):
        return f"at {place.name}"
    finder, own = RangeFinder(view), character.pack or character.id
    shown = view.state.public()
    others: list[ReclaimersThing] = [
        c for c in shown.characters.values() if (c.pack or c.id) != own
    ]
    nearest = min(
        [*others, *shown.places.values()], key=partial(finder.apart, character), default=None
    )
    if nearest is None or (chain := finder.chain(character, nearest)) is None:
        return ""
    return f"{finder.show(chain.metres, estimate=chain.estimate)} from {name(nearest)}"
