"""Where an intention such as `flank` leads each mover. The book is silent, so all are ours."""

import math
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from bot.encounter.protocols.phrasing import Tactic
from bot.encounter.secrecy import is_hidden
from bot.encounter.state import ids, opposite, threatens
from bot.language.amounts import read_inches
from bot.language.phrases import Intention
from bot.language.refusal import Refusal
from bot.language.text import code, fold
from bot.parts.field import formations, paths, ranges
from bot.parts.field.areas import roofs, terrain
from bot.parts.field.legs import Relative
from bot.parts.field.occupancy import Occupancy
from bot.parts.field.state import FieldCharacter, FieldThing, FieldView
from bot.play.names import referents
from bot.rules import inches
from bot.rules.common import CastSide
from bot.rules.inches import Point
from bot.rules.regions import Building
from bot.rules.rounding import hundredths
from bot.rules.ruleset import MELEE, FieldRules

_PAST_THE_RANGE = 0.1
_ARC = 0.25  # between the spots that are tried beside one that is taken
_MOST_TRIED = 96  # for each mover, so that a horde's suggestions keep up with typing


class Approach(NamedTuple):
    """One mover, where its leg starts, and what the leg's name means to it."""

    mover: FieldThing
    start: Point
    target: FieldThing


def spots(
    view: FieldView,
    ways: Sequence[Approach],
    intention: Intention,
    others: Sequence[FieldThing] | None = None,
) -> dict[int, Point]:
    """Where each mover ends. `others` are the threats or the flank's partners that were named."""
    rules, cast, lead = view.rules, [way.mover for way in ways], ways[0]
    match intention.how:
        case "flank":
            targets = {way.target.id: way.target for way in ways}
            named = others and paths.nearest(rules, lead.target.at, others)
            allies = {key: named or _partner(view, cast, each) for key, each in targets.items()}
            wanted = [_flank(view, way, allies[way.target.id], lead.start) for way in ways]
        case "guard" | "hide":
            threats = others or referents.standing(view, opposite(_side(lead.mover)))
            beside = _guard if intention.how == "guard" else _hide
            wanted = [beside(rules, way, threats) for way in ways]
        case "over":
            wanted = [_over(view, way) for way in ways]
        case "level with":
            wanted = [(way.start[0], way.start[1], way.target.at[2]) for way in ways]
        case _:
            wanted = [_at_distance(rules, way, intention) for way in ways]
    return _free_spots(view, list(zip(ways, wanted, strict=True)))


def _side(mover: FieldThing) -> CastSide:
    """A landmark has no side of its own, so it takes the party's."""
    return mover.side if isinstance(mover, FieldCharacter) else "party"


def _touching(rules: FieldRules, mover: FieldThing, target: FieldThing) -> float:
    """Two landmarks have no bases to keep them apart, so they stand a step apart."""
    return paths.gap(rules, mover, Relative("next to", target.name), target) or rules.step


def _partner(view: FieldView, cast: Sequence[FieldThing], target: FieldThing) -> FieldThing | None:
    """The movers' ally who is nearest to a target, of those within Melee Range of it."""
    involved = {target.id, *(each.id for each in cast)}
    allies = [
        ally
        for ally in referents.standing(view, _side(cast[0]))
        if ally.id not in involved and ally.at != target.at
        if paths.in_melee(view.rules, ally, target)
    ]
    return paths.nearest(view.rules, target.at, allies) if allies else None


def _flank(view: FieldView, way: Approach, ally: FieldThing | None, seen_from: Point) -> Point:
    """At the edge of Melee Range, opposite an ally; with none, behind the target."""
    mover, _, target = way
    if ally is None or ally.at == target.at:
        return formations.near_side(target.at, seen_from, -_touching(view.rules, mover, target))
    edge = paths.melee_range(view.rules, mover, target)
    spot = inches.toward(target.at, ally.at, -edge)
    on_roof = roofs.under(view.for_everyone(), target.at)
    if spot[2] >= (target.at[2] if on_roof else min(0.0, target.at[2])):
        return spot
    # Opposite a flyer would be in the ground, or through the roof.
    overhead = inches.bearing(target.at, ally.at) is None
    return formations.near_side(target.at, seen_from if overhead else ally.at, -edge)


def _threat(rules: FieldRules, target: FieldThing, threats: Sequence[FieldThing]) -> Point | None:
    """Where the nearest threat to a target stands. One on its very spot gives no side."""
    others = [threat for threat in threats if threat.at != target.at]
    return paths.nearest(rules, target.at, others).at if others else None


def _guard(rules: FieldRules, way: Approach, threats: Sequence[FieldThing]) -> Point:
    """Touching the target, on the side of the nearest threat; with none, on the mover's own."""
    mover, start, target = way
    apart = _touching(rules, mover, target)
    if threat := _threat(rules, target, threats):
        return inches.toward(target.at, threat, apart)
    return formations.near_side(target.at, start, apart)


def _hide(rules: FieldRules, way: Approach, threats: Sequence[FieldThing]) -> Point:
    """Touching the target, on the far side from the nearest threat; with none, from the mover."""
    mover, start, target = way
    seen_from = _threat(rules, target, threats) or start
    return formations.near_side(target.at, seen_from, -_touching(rules, mover, target))


def _over(view: FieldView, way: Approach) -> Point:
    """Directly above, touching. A building's name means its centre, which is indoors."""
    mover, _, target = way
    area = view.state.areas.get(target.id)
    region = area and terrain.region_of(view.state, area)
    top = region.on_roof(target.at) if isinstance(region, Building) else target.at
    return inches.shifted(top, (0.0, 0.0, _touching(view.rules, mover, target)))


def _at_distance(rules: FieldRules, way: Approach, intention: Intention) -> Point:
    """Straight in or out to a length, a range or a weapon's; or only out, to it or just past."""
    mover, start, target = way
    how, length = intention.how, intention.length
    if named := next((key for key in rules.named_ranges if fold(key) == length), None):
        far = ranges.reach(rules, mover, target, named)
    elif length:
        far = read_inches(length)
    else:
        far = _weapon_reach(rules, way, targets_own=how == "out of range")
    if how == "out of range":
        far += _PAST_THE_RANGE
    apart = inches.distance(start, target.at)
    if hundredths(apart) == hundredths(far) or (how != "keep" and apart > far):
        return start
    if not apart:
        raise Refusal(
            f"Both are on one spot, so no way is away. Give a direction: {code('3 north')}."
        )
    return inches.toward(target.at, start, far)


def _weapon_reach(rules: FieldRules, way: Approach, *, targets_own: bool) -> float:
    """How far the mover's Strikes reach, or the target's. Refuses a landmark."""
    armed, other = (way.target, way.mover) if targets_own else (way.mover, way.target)
    if not isinstance(armed, FieldCharacter):
        example = code(f"keep 12 from {way.target.name}")
        raise Refusal(f"Only a character has a weapon's range. Give a length, as in {example}.")
    return ranges.reach(rules, armed, other, armed.weapon_range)


def _free_spots(view: FieldView, wanted: Sequence[tuple[Approach, Point]]) -> dict[int, Point]:
    """Each mover's spot, or if that is taken the nearest free one around its target."""
    rules, going = view.rules, {way.mover.id for way, _ in wanted}
    occupancy = Occupancy(rules, (c for c in view.state.characters.values() if c.id not in going))
    found, untried = {}, dict[object, Iterator[Point]]()
    # The hidden choose last, so that they change nothing for the rest.
    order = sorted(wanted, key=lambda w: (is_hidden(w[0].mover), math.dist(w[0].start, w[1])))
    for way, spot in order:
        mover, found[way.mover.id] = way.mover, spot
        if not isinstance(mover, FieldCharacter):
            continue
        if spot != way.start:
            # A spot that one has passed over has no room for another like it either.
            base = mover.width(rules)
            near = untried.setdefault((spot, base, mover.hidden), _around(way, spot, base))
            found[mover.id] = occupancy.first_room(mover, islice(near, _MOST_TRIED)) or spot
        occupancy.stand(mover, found[mover.id])
    return found


def _around(way: Approach, wanted: Point, base: float) -> Iterator[Point]:
    """A spot, then those as far from the target and as high, then on ever wider circles."""
    centre = (way.target.at[0], way.target.at[1], wanted[2])
    for ring in count():
        radius = math.dist(centre, wanted) + ring * base
        first = formations.near_side(centre, wanted, radius) if ring else wanted
        yield first
        steps = math.ceil(math.pi * radius / _ARC)
        for step in range(1, steps + 1):
            pair = (inches.veered(centre, first, side * math.pi * step / steps) for side in (1, -1))
            yield from sorted(pair, key=lambda spot: math.dist(spot, way.start))


def toward(view: FieldView, cast: Sequence[FieldCharacter], target: FieldThing) -> list[Tactic]:
    """The intentions that make sense toward one target, besides going to it or away from it."""
    if target.id in ids(cast):
        return []
    if area := view.state.areas.get(target.id):
        region = terrain.region_of(view.state, area)
        ways = ["out of" if region.holds(cast[0].at) else "into"]
        ways += ["on top of"] if isinstance(region, Building) else []
    elif not isinstance(target, FieldCharacter):
        ways = ["hide behind", "guard", "over"]
    elif threatens(view.rules, target, cast[0]):
        ways = list(_against(view, cast, target))
    else:
        ways = ["guard", "hide behind", "over"]
    if not area and any(hundredths(abs(each.at[2] - target.at[2])) for each in cast):
        ways.append("level with")
    return [Tactic.of(way, target.name) for way in ways]


def _against(view: FieldView, cast: Sequence[FieldCharacter], foe: FieldCharacter) -> Iterator[str]:
    if _partner(view, cast, foe):  # with none, a flank is the same as behind
        yield "flank"
    yield "behind"
    if len(cast) > 1:
        yield "around"
    if any(each.weapon_range != MELEE for each in cast):
        yield "max range from"
    reaches = ((each, ranges.reach(view.rules, foe, each, foe.weapon_range)) for each in cast)
    if any(inches.within(inches.distance(each.at, foe.at), far) for each, far in reaches):
        yield "out of range of"
    yield "over"
