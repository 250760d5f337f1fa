"""Reclaimers: /distance, /cost and prices as you type. They change nothing."""

import re
from collections.abc import Iterator

from bot.encounter import hints
from bot.encounter.commands import AskDistance, Move
from bot.encounter.hints import Suggestion
from bot.encounter.reclaimers import detours, effects
from bot.encounter.reclaimers.trips import Route, Scout, Trip, Unmeasured
from bot.encounter.state import Character, Thing
from bot.encounter.table import Table, name
from bot.language.band_routes import BandLanguage, Leg
from bot.language.refusal import Refusal
from bot.language.text import LABEL_BREAK, bold, fold, listed
from bot.rules import bands
from bot.rules.ruleset import BANDS, Band, Reclaimers

_HEADINGS = ("toward", "away from", "to")


def cost_of(scout: Scout, mover: Character, trip: Trip) -> str:
    """`−1`, `no penalty`, or why the trip can't be made."""
    if not trip.metres:
        return "already there"
    penalty = scout.price(mover, trip)[1]
    if penalty is None:
        most, cause = effects.farthest(scout.rules, mover)
        if most is Band.NONE:
            return f"can't move ({cause})"
        if bands.band_of(scout.rules, trip.metres) is Band.IMPOSSIBLE:
            return "can't arrive"
        return f"too far while {cause}" if cause else "too far this turn"
    return effects.show_penalty(penalty)


def to_thing(thing: Thing) -> Route:
    """The route straight to something."""
    return [(Leg("to", thing.name), [thing])]


def distance(table: Table[Reclaimers], origin: Thing, to: str | None) -> list[str]:
    """How far something is, or everything, with the cost of getting there."""
    scout, view = Scout(table), table.view
    if to is None:
        things = [t for t in view.things if t.id != origin.id]
        things.sort(key=lambda thing: scout.apart(origin, thing))
        rows = [LABEL_BREAK.join([name(t, stress=True), *_facts(scout, origin, t)]) for t in things]
        return [f"From {name(origin, stress=True)}, nearest first:", *rows]
    route = scout.read(to)
    leg, named = route[0]
    try:
        if len(route) == 1 and leg.how == "to" and named:
            return _one(scout, origin, scout.nearest(origin, named))
        if not isinstance(origin, Character):
            raise Refusal(f"From a place, name what to measure to. {name(origin)} doesn't travel.")
        trip = scout.walk(origin, route)
    except Unmeasured as gap:
        raise detours.how_far(scout, gap, AskDistance(to=to, origin=origin.name)) from None
    way = bold(scout.show_trip(trip))
    return [f"{name(origin)}, that way: {way}.", f"Getting there: {cost_of(scout, origin, trip)}."]


def _facts(scout: Scout, origin: Thing, thing: Thing) -> list[str]:
    chain = scout.chain(origin, thing)
    if chain is None:
        return ["not measured yet"]
    facts = [scout.show(chain.metres, estimate=chain.estimate)]
    if isinstance(origin, Character) and chain.metres:
        facts.append(cost_of(scout, origin, scout.walk(origin, to_thing(thing))))
    return facts + [f"past {listed(o.name for o in chain.obstacles)}"] * bool(chain.obstacles)


def _one(scout: Scout, origin: Thing, target: Thing) -> list[str]:
    chain, rules = scout.chain(origin, target), scout.rules
    if chain is None:
        raise Unmeasured(origin, target)
    band = bands.band_of(rules, chain.metres)
    about = f" (about {scout.show_metres(chain.metres)})" * (Band.REACH < band < Band.IMPOSSIBLE)
    way = bold(scout.show(chain.metres, estimate=chain.estimate))
    past = f", past {listed(o.name for o in chain.obstacles)}" * bool(chain.obstacles)
    lines = [f"{name(origin)} to {name(target)}: {way}{about}{past}."]
    if isinstance(origin, Character):
        cost = cost_of(scout, origin, scout.walk(origin, to_thing(target)))
        shot = effects.show_penalty(bands.range_penalty(rules, band, origin.weapon))
        weapon = bands.name_of(rules, origin.weapon)
        attack = f" · Attacking from here with range {weapon}: {shot}"
        lines.append(f"Getting there: {cost}{attack * isinstance(target, Character)}")
        if band is Band.IMPOSSIBLE:
            lines.append(f"Move toward {name(target)} and I'll offer milestones on the way.")
    return lines


def calculate(rules: Reclaimers, scale: float, text: str, agility: int | None) -> list[str]:
    """/cost: a band or metres, for an Agility."""
    band = bands.band_of(rules, BandLanguage(rules, scale).read_length(text))
    chosen = rules.defaults.agility if agility is None else agility
    if chosen not in rules.agility:
        raise Refusal(
            f"Agility must be {listed(map(str, sorted(rules.agility)), 'or')}, not {chosen}."
        )
    band_name, comfortable = bands.name_of(rules, band), rules.agility[chosen]
    if band is Band.IMPOSSIBLE:
        return [f"{bold(band_name)}: nobody can arrive. Go part of the way, to a nearer milestone."]
    penalty = effects.show_penalty(bands.movement_penalty(rules, band, comfortable))
    assumed = ", assumed" * (agility is None)
    return [
        f"{bold(band_name)} under pressure: {bold(penalty)}.",
        f"Agility {chosen}{assumed}: Movement Distance is {bands.name_of(rules, comfortable)}.",
    ]


def _names_nothing(scout: Scout, part: str) -> bool:
    """Whether a part is a whole leg already, with no name in it that could be completed."""
    try:
        return scout.language.read_leg(part).name is None
    except Refusal:
        return False


def _candidates(scout: Scout, mover: Character, part: str) -> Iterator[tuple[str, Route | None]]:
    rules, typed = scout.rules, fold(part)
    metres = scout.survey(mover.spot, secrets=mover.hidden).metres

    def named(text: str) -> list[Thing]:
        return hints.likeliest_first(
            scout.table,
            mover,
            text,
            lambda t: metres.get(t.spot if isinstance(t, Character) else t.id, float("inf")),
            lambda character: effects.is_out(rules, character),
        )

    things = named(part)
    yield from ((thing.name, to_thing(thing)) for thing in things)
    names = [bands.name_of(rules, band).lower() for band in BANDS[:-1]]
    if not part:
        foes = [t for t in things[:1] if isinstance(t, Character) and t.side != mover.side]
        yield from ((f"{band} away from {foe.name}", None) for foe in foes for band in names[1:])
    begun = [band for band in names if band.startswith(typed)]
    yield from ((band, None) for band in begun)
    if part:
        if _names_nothing(scout, part):
            yield part, None
        whole = begun[0] if len(begun) == 1 else re.sub(r"^([0-9.,]+)$", r"\1 m", part)
        for lead, rest in hints.completions(whole, _HEADINGS):
            if rest or not lead.endswith(" to ") or typed.endswith(" to"):
                yield from ((lead + thing.name, None) for thing in named(rest)[: 25 if rest else 8])
        yield part, None


def suggest(table: Table[Reclaimers], cast: list[Character], command: Move) -> Iterator[Suggestion]:
    """Routes that half-typed text could become, each at the price that the move would charge."""
    scout, mover, (done, part) = Scout(table), cast[0], hints.split_typed(command.to)
    seen, own = set(), {character.id for character in cast}
    for text, known in _candidates(scout, mover, part):
        value = done + text
        if len(value) > hints.LONGEST_SUGGESTION or (known and known[0][1][0].id in own):
            continue
        try:
            route = known if known and not done else scout.read(value)
            key = tuple((leg.how, leg.metres, t[0].id if t else leg.name) for leg, t in route)
            if key in seen:
                continue
            seen.add(key)
            trip = scout.walk(mover, route)
        except Unmeasured:
            yield Suggestion(f"{value} · I'll ask how far", value)
            continue
        except Refusal:
            continue
        facts = [
            value,
            scout.show_trip(trip),
            cost_of(scout, mover, trip),
        ]
        facts += [f"past {obstacle.name}" for obstacle in trip.obstacles[:1]]
        yield Suggestion(LABEL_BREAK.join(facts + ["new place"] * bool(trip.places)), value)
