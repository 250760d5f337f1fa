"""Where a route leads across the field, whatever it costs."""

from collections.abc import Sequence

from bot.encounter.secrecy import is_hidden
from bot.games.majesty import routes
from bot.games.majesty.effects import is_out
from bot.games.majesty.routes import At, InchLeg, Land, Relative, Straight
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.language.names import Names, UnknownName
from bot.language.refusal import Refusal
from bot.language.stray_words import explained
from bot.language.text import code, fold
from bot.rules import inches, limits
from bot.rules.inches import Point
from bot.rules.ruleset import Majesty

InchRoute = list[tuple[InchLeg, list[MajestyThing]]]


def read(view: MajestyView, mover: MajestyThing, text: str) -> InchRoute:
    """A typed route, with its names looked up as they are meant for this mover."""
    names = view.names
    legs = routes.parse(text, lambda part: names.whole(part) is not None)
    return [(leg, _find(names, leg.name) if isinstance(leg, Relative) else []) for leg in legs]


def _find(names: Names[list[MajestyThing]], typed: str) -> list[MajestyThing]:
    try:
        return names.find(typed)
    except UnknownName as unknown:
        hint = "" if unknown.near else f" Give a name, or a way such as {code('3 north')}."
        raise (
            explained(unknown, typed, names.meant_by, lambda n: (f"next to {n}", f"2 north of {n}"))
            or explained(unknown, typed, _direction, lambda way: (f"3 {way}", f"3 {way} then 2 up"))
            or UnknownName(f"{unknown}{hint}", unknown.near)
        ) from None


def _direction(word: str) -> str | None:
    return fold(word) if fold(word) in routes.DIRECTIONS else None


def contact(rules: Majesty, one: MajestyThing, other: MajestyThing) -> float:
    """How far apart two things are when their bases touch. A landmark has no base."""
    if isinstance(one, MajestyCharacter) and isinstance(other, MajestyCharacter):
        return inches.touching(rules, one.tier, other.tier)
    return 0.0


def gap(rules: Majesty, mover: MajestyThing, leg: Relative, target: MajestyThing) -> float:
    """How near a leg comes to its target."""
    if leg.how == "within":
        return leg.inches or 0.0
    if leg.how == "to" and not isinstance(mover, MajestyCharacter):
        return 0.0  # a landmark goes on the very spot
    if not isinstance(target, MajestyCharacter):
        if isinstance(mover, MajestyCharacter) and leg.how == "next to":
            return rules.bases[mover.tier] / 2
        return 0.0
    touch = contact(rules, mover, target) or rules.bases[target.tier] / 2
    return touch if leg.how == "next to" else inches.melee(rules, touch)


def trace(
    rules: Majesty, mover: MajestyThing, route: InchRoute, reach: float | None
) -> tuple[tuple[Point, ...], MajestyThing | None, bool]:
    """A route's corners, the last thing it names, and whether a leg ran only as far as `reach`."""
    path, target, spent = [mover.at], None, False
    for leg, things in route:
        here = path[-1]
        left = None if reach is None else max(0.0, reach - inches.path_length(path))
        if isinstance(leg, Relative):
            target = _target(rules, mover, things, here, leg)
            end, ran_out = _relative_end(rules, mover, here, leg, target, left)
        else:
            end, ran_out = _plain_end(here, leg, left), isinstance(leg, Straight) and leg.open
        path.append(end)
        spent = spent or ran_out
    return tuple(path), target, spent


def on_field(path: tuple[Point, ...]) -> None:
    """Refuse a way that leaves the field."""
    if max(map(max, path)) > limits.LENGTH or min(map(min, path)) < -limits.LENGTH:
        raise Refusal(f'That leads off the field, whose limit is ±{limits.LENGTH:,}" each way.')


def _target(
    rules: Majesty, mover: MajestyThing, things: list[MajestyThing], here: Point, leg: Relative
) -> MajestyThing:
    if len(things) == 1 and (things[0].id != mover.id or leg.how == "offset"):
        return things[0]
    others = [thing for thing in things if thing.id != mover.id]
    if not others:
        raise Refusal(f"That is {mover.name}'s own name. Name somebody else, or a direction.")
    return nearest(rules, here, others)


def nearest(rules: Majesty, here: Point, things: Sequence[MajestyThing]) -> MajestyThing:
    """Of a pack, the nearest member; a hidden or a fallen one only if they all are."""

    def rank(thing: MajestyThing) -> tuple[bool, bool, float]:
        fallen = isinstance(thing, MajestyCharacter) and is_out(rules, thing)
        return is_hidden(thing), fallen, inches.distance(here, thing.at)

    return min(things, key=rank)


def _plain_end(here: Point, leg: Straight | Land | At, left: float | None) -> Point:
    if isinstance(leg, Land):
        return (here[0], here[1], 0.0)
    if isinstance(leg, At):
        return inches.point(leg.x, leg.y, here[2] if leg.z is None else leg.z)
    if not leg.open:
        return inches.shifted(here, leg.by)
    if left is None:
        raise Refusal(f"How far {leg.words}? Try {code(f'3 {leg.words}')}.")
    return inches.shifted(here, (leg.by[0] * left, leg.by[1] * left, leg.by[2] * left))


def _relative_end(
    rules: Majesty,
    mover: MajestyThing,
    here: Point,
    leg: Relative,
    target: MajestyThing,
    left: float | None,
) -> tuple[Point, bool]:
    if leg.by is not None:
        return inches.shifted(target.at, leg.by.by), False
    length = left if leg.inches is None else leg.inches
    if leg.how == "away from":
        if length is None:
            raise Refusal(f"How far away? Try {code(f'4 away from {target.name}')}.")
        if here == target.at:
            raise Refusal(
                f"Both are on one spot, so no way is away. Give a direction: {code('3 north')}."
            )
        return inches.toward(here, target.at, -length), leg.inches is None
    end = inches.close_in(here, target.at, gap(rules, mover, leg, target))
    if leg.how != "toward" or length is None:
        return end, False
    if inches.hundredths(inches.distance(here, end)) <= inches.hundredths(length):
        return end, False
    return inches.toward(here, end, length), leg.inches is None


def in_melee(rules: Majesty, one: MajestyCharacter, other: MajestyCharacter) -> bool:
    """Whether two characters are within Melee Range of each other."""
    reach = inches.melee(rules, contact(rules, one, other))
    return inches.within(inches.distance(one.at, other.at), reach)
