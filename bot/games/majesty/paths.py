"""Where a route leads across the field, whatever it costs."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.secrecy import is_hidden
from bot.games.majesty import area_routes, formations, phrases, referents, roofs, routes
from bot.games.majesty.effects import is_out
from bot.games.majesty.phrases import OPPONENT, Position, Reworded
from bot.games.majesty.routes import At, InchLeg, Land, Relative, Straight
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.language.names import UnknownName
from bot.language.refusal import Refusal
from bot.language.routes import waypoints
from bot.language.text import code
from bot.rules import inches, limits
from bot.rules.inches import Point
from bot.rules.ruleset import Majesty

InchRoute = list[tuple[InchLeg, list[MajestyThing]]]

_MOST_REWORDINGS = 5


def read(
    view: MajestyView,
    mover: MajestyThing,
    text: str,
    cast: Sequence[MajestyThing] = (),
    *,
    placing: bool = False,
) -> InchRoute:
    """A typed route, with its names looked up as they are meant for this mover and its `cast`."""
    return Reading(view, cast or [mover], text, placing=placing).route


class Reading:
    """A typed route, and the action that its words name.

    Whole names and plain forms come first, then phrases, and then the start of a name.
    """

    def __init__(
        self, view: MajestyView, cast: Sequence[MajestyThing], text: str, *, placing: bool = False
    ) -> None:
        self._view, self._placing = view, placing
        self._cast = sorted(cast, key=is_hidden)  # a hidden member never leads the visible
        self.route: InchRoute = []
        self.action: str | None = None
        self._only_whole_names = False
        for part in waypoints(text, self._is_name):  # a label may end in the mover's name
            if self.action:
                raise Refusal(f"{self.action} ends a move. Send the rest as a second one.")
            self._add(part, _MOST_REWORDINGS)

    def _is_name(self, text: str) -> bool:
        return self._view.names.whole(text) is not None

    def _exactly(self, name: str) -> list[MajestyThing] | None:
        return referents.exactly(self._view, self._cast, name, placing=self._placing)

    def _things(self, name: str) -> list[MajestyThing]:
        if things := self._exactly(name):
            return things
        if self._only_whole_names:
            raise UnknownName(name, [])
        return referents.named(self._view.names, name)

    def _add_way_in(self, part: str) -> bool:
        if self._placing or not self._view.state.areas or self._is_name(part):
            return False
        here = self._cast[0].at
        if not self.route and (found := area_routes.way_in(self._view, part, here)):
            self.route.append((found[0], [found[1]]))
            return True
        return False

    def _add(self, part: str, tries: int, *, names: bool = False) -> None:
        if self._add_way_in(part):
            return
        try:
            leg = routes.parse_part(part, self._is_name)
        except Refusal:
            if not self._add_phrase(part, tries):
                raise
            return
        if not isinstance(leg, Relative):
            self.route.append((leg, []))
        elif self._view.state.areas and (
            roof := roofs.leg_to(self._view, part, leg, self._cast[0].at)
        ):
            self.route.append(roof)
        elif self._view.state.areas and (spot := area_routes.hidden_spot(self._view, leg)):
            self.route.append((spot, []))
        elif things := self._exactly(leg.name):
            self.route.append((leg, things))
        elif self._view.names.matching(leg.name):
            if names or not self._add_whole_phrase(part, tries):
                self.route.append((leg, self._things(leg.name)))
        elif not self._add_phrase(part, tries):
            self.route.append((leg, self._things(leg.name)))

    def _add_whole_phrase(self, part: str, tries: int) -> bool:
        """For words that also begin a name: `flee` is a phrase, but `Strike Te` is Strike Team."""
        action, before = self.action, self._only_whole_names
        self._only_whole_names = True
        try:
            return self._add_phrase(part, tries)
        except UnknownName:
            self.action = action
            return False
        finally:
            self._only_whole_names = before

    def _add_phrase(self, part: str, tries: int) -> bool:
        phrase = phrases.read(self._view.rules, part) if tries else None
        if isinstance(phrase, Position):
            self.route.append(self._position(phrase))
        elif isinstance(phrase, Reworded):
            if phrase.action:
                self.action = one_action(self.action, phrase.action)
            if phrase.text:
                self._add(phrase.text, tries - 1, names=phrase.names)
            elif not self.route:  # after a waypoint, an action goes no further
                if not self._view.rules.actions[phrase.action or ""].strike:
                    raise Refusal(f"{phrase.action} is no move. Use {code('/act')} for it.")
                self._add(OPPONENT, 0)
        return phrase is not None

    def _position(self, phrase: Position) -> tuple[InchLeg, list[MajestyThing]]:
        rules, mover = self._view.rules, self._cast[0]
        here = trace(rules, mover, self.route, None)[0][-1]
        if phrase.how == "between":
            return self._between(phrase.name, here)
        leg = Relative("next to", phrase.name)
        target = _target(rules, mover, self._things(phrase.name), here, leg)
        has_base = isinstance(target, MajestyCharacter)
        if phrase.how == "around":
            return replace(leg, how="to" if has_base else "next to", ring=True), [target]
        if phrase.how == "out of":
            return formations.offset(target, area_routes.way_out(self._view, target, here)), [
                target
            ]
        if phrase.how == "under":
            if has_base:
                raise routes.how_far("under", target.name)
            return replace(leg, how="to"), [target]
        if self._placing:
            here = formations.party_viewpoint(self._view, target, [c.id for c in self._cast])
        # Two landmarks have no bases to keep them apart.
        least = gap(rules, mover, leg, target) or rules.movement.step
        apart = least if phrase.inches is None else phrase.inches
        spot = formations.near_side(target.at, here, -apart if phrase.how == "behind" else apart)
        return formations.offset(target, spot), [target]

    def _between(self, typed: str, here: Point) -> tuple[InchLeg, list[MajestyThing]]:
        names, going = referents.pair(self._view.names, typed), {c.id for c in self._cast}
        ends = [nearest(self._view.rules, here, self._things(name)) for name in names]
        spot = formations.middle([here if e.id == self._cast[0].id else e.at for e in ends])
        anchor = min(ends, key=lambda end: end.id in going)
        return formations.offset(anchor, spot), [anchor]


def one_action(first: str | None, second: str) -> str:
    """The action of a move that may have named two."""
    if first not in {None, second}:
        raise Refusal(f"A move takes one action: {first} or {second}. Leave one out.")
    return second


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


def needs_reach(route: InchRoute) -> bool:
    """Whether a route has a leg that goes only as far as the AP do."""
    for leg, _ in route:
        if isinstance(leg, Straight) and leg.open:
            return True
        if isinstance(leg, Relative) and leg.how in {"toward", "away from"} and leg.inches is None:
            return True
    return False


def on_field(path: tuple[Point, ...]) -> None:
    """Refuse a way that leaves the field."""
    if max(map(max, path)) > limits.LENGTH or min(map(min, path)) < -limits.LENGTH:
        raise Refusal(f'That leads off the field, whose limit is ±{limits.LENGTH:,}" each way.')


def _target(
    rules: Majesty, mover: MajestyThing, things: list[MajestyThing], here: Point, leg: Relative
) -> MajestyThing:
    if len(things) == 1 and (things[0].id != mover.id or leg.how == "offset"):
        return roofs.seen_from(things[0], here)
    others = [thing for thing in things if thing.id != mover.id]
    if not others:
        raise Refusal(f"That is {mover.name}'s own name. Name somebody else, or a direction.")
    return nearest(rules, here, others)


def nearest(rules: Majesty, here: Point, things: Sequence[MajestyThing]) -> MajestyThing:
    """Of a pack, the nearest member; a hidden or a fallen one only if they all are."""

    def rank(thing: MajestyThing) -> tuple[bool, bool]:
        return is_hidden(thing), isinstance(thing, MajestyCharacter) and is_out(rules, thing)

    apart = [math.dist(here, thing.at) for thing in things]
    if not any(rank(closest := things[apart.index(min(apart))])):
        return closest
    return min(zip(things, apart, strict=True), key=lambda each: (rank(each[0]), each[1]))[0]


def _plain_end(here: Point, leg: Straight | Land | At, left: float | None) -> Point:
    if isinstance(leg, Land):
        return (here[0], here[1], 0.0)
    if isinstance(leg, At):
        return inches.point(leg.x, leg.y, here[2] if leg.z is None else leg.z)
    if not leg.open:
        return inches.shifted(here, leg.by)
    if left is None:
        forms = " or ".join(code(f"{far} {leg.words}") for far in (3, 1.5))
        raise Refusal(f"How far {leg.words}? Try {forms}.")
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
            forms = " or ".join(code(f"{far} away from {target.name}") for far in (4, 1.5))
            raise Refusal(f"How far away? Try {forms}.")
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


def melee_range(rules: Majesty, one: MajestyThing, other: MajestyThing) -> float:
    """Melee Range between two things, which wide bases lengthen."""
    return inches.melee(rules, contact(rules, one, other))


def in_melee(rules: Majesty, one: MajestyThing, other: MajestyThing) -> bool:
    """Whether two things are within Melee Range of each other."""
    return inches.within(inches.distance(one.at, other.at), melee_range(rules, one, other))
