"""A typed route through the graph, with its names looked up and its phrases followed."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar, cast

from bot.encounter.state import Place
from bot.language.names import UnknownName
from bot.language.phrases import OPPONENT, Intention, Vocabulary, without_leads
from bot.language.refusal import Refusal
from bot.language.routes import waypoints
from bot.language.text import code, echo, fold
from bot.parts.graph.legs import BandLeg
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.reading import obstacles
from bot.parts.graph.state import GraphCharacter, GraphThing, Heading
from bot.play.names import referents
from bot.play.reading import NO_ATTACK, RouteReader, aimless
from bot.rules import bands
from bot.rules.band_ruleset import Band, ClosedBand

C = TypeVar("C", bound=GraphCharacter)

# Each leg with what it names. A leg `to` a name with nothing behind it makes a new place.
BandRoute = list[tuple[BandLeg, list[GraphThing]]]

_PAST_THE_EDGE = 1.0  # metres
_LEAPS = ("climb", "jump", "leap", "vault")


class NearMiss(Refusal):
    """A new place's name is close to one that exists."""

    def __init__(self, message: str, typed: str, near: list[str]) -> None:
        super().__init__(message)
        self.typed, self.near = typed, near


def is_fact(ranges: Ranges, text: str) -> bool:
    """Whether a suggestion's label may say this of the scene: a name, a band or an obstacle."""
    lead, _, rest = fold(text).partition(" ")
    crosses = lead in {"over", "past"} and rest in map(fold, obstacles.names(ranges.view))
    return crosses or bool(ranges.view.names.whole(text)) or ranges.language.is_fact(text)


def read_route(
    ranges: Ranges, mover: GraphCharacter, text: str, *, new_place: bool = False
) -> BandRoute:
    """A typed route, with its names looked up."""
    parts = waypoints(text, lambda fact: is_fact(ranges, fact))
    if len(parts) == 1 and (things := ranges.view.names.whole(parts[0])):
        return [(BandLeg("to", things[0].name), things)]
    reader = _Reader(ranges, [mover], new_place=new_place)
    for part in parts:
        reader.add(part)
    return reader.route


def meant(ranges: Ranges[C], text: str, mover: GraphThing | None) -> list[C | Place]:
    """What a name, `behind the crates` or `the gangers` means. Refuses if that is nothing."""
    found = _Reader(ranges, [mover] if mover else [], placing=True).things(text)
    return cast("list[C | Place]", found)  # they come from the names of that same view


class _Reader(RouteReader[GraphCharacter, Place, BandLeg]):
    fixed_sides = True

    def __init__(
        self,
        ranges: Ranges,
        movers: Sequence[GraphThing],
        *,
        placing: bool = False,
        new_place: bool = False,
    ) -> None:
        super().__init__(ranges.view, movers, placing=placing)
        self._ranges, self._new_place = ranges, new_place
        self._short = ranges.rules.bands.short.name.lower()

    @property
    def _vocabulary(self) -> Vocabulary:
        return self._ranges.language.vocabulary

    def _plain(self, part: str) -> tuple[BandLeg, str | None]:
        leg = self._ranges.language.parse_part(part, self.is_name)
        return leg, leg.name

    def _add_leg(self, leg: BandLeg, things: list[GraphThing]) -> None:
        self.route.append((leg._replace(name=things[0].name), things))

    def _go_to(self, things: list[GraphThing]) -> None:
        self.route.append((BandLeg("to", things[0].name), things))

    def things(self, name: str) -> list[GraphThing]:
        """A spot has no sides, so `behind the crates` is as good a name as `the crates`."""
        spellings = [*without_leads(name)]
        if found := next(filter(None, map(self._exactly, spellings)), None):
            return found
        try:
            return super().things(name)
        except UnknownName:
            for text in spellings[1:]:
                with suppress(UnknownName):
                    return super().things(text)
            raise

    def _add_named(self, leg: BandLeg, name: str) -> None:
        # With a distance, `to` a name of one's own makes a place, such as `short to Back Door`.
        makes_place = leg.how == "to" and leg.metres is not None
        try:
            self._add_leg(leg, super().things(name) if makes_place else self.things(name))
        except UnknownName as unknown:
            if self._only_whole_names:
                raise
            if not makes_place:
                raise self._ranges.language.misread(unknown, leg, self._names) from None
            if unknown.near and not self._new_place:
                question = f"{unknown} Or is {echo(name)} a new place?"
                raise NearMiss(question, name, unknown.near) from None
            self.route.append((leg, []))

    def _add_phrase(self, part: str, *, begun: bool) -> bool:
        """Words that only look like a phrase may be the name of a place that is yet to be made."""
        try:
            return super()._add_phrase(part, begun=begun)
        except UnknownName:
            return False

    def _follow(self, intention: Intention) -> bool:
        how, name, length = intention.how, intention.name, intention.length
        match how:
            case _ if intention.action:
                return self._refuse(NO_ATTACK)
            case "say" if length.isdigit() and name.startswith(length) and OPPONENT not in name:
                return False  # `toward Dog 9` is a name that has gone wrong, and not 9 m
            case "flee":
                self.add(f"{length or self._flight()} away from {name or OPPONENT}")
            case "behind" | "in front of" | "around" | "under" if not length:
                self._go_to(self.things(name))
            case "halfway" | "between":
                goal = self.things((referents.pair(self._seen, name) or [name])[-1])[0]
                example = code(f"{self._short} toward {goal.name}")
                raise Refusal(f"Say how far in bands, as in {example}.")
            case "in range" if length == "melee":
                self._go_to(self.things(name))
            case "in range" if length:
                self._to_band(length, self.things(name), or_nearer=True)
            case "out of":
                self._out_of(self.things(name)[0])
            case _:
                return self._follow_tactic(intention)
        return True

    def _follow_tactic(self, intention: Intention) -> bool:
        """A spot has no sides and no height, so most of these only lead to it."""
        how, name, length = intention.how, intention.name or OPPONENT, intention.length
        match how:
            case "chase" | "flank" | "over":
                self._go_to(self.things(name))
            case "guard":
                self._go_to(self.things(self._two_names("guard", name)[0]))
            case "keep" if length and length != "melee":
                self._to_band(length, self.things(name), or_nearer=False)
            case "out of range" if length == "melee":
                return self._follow(Intention("flee", name))
            case "keep" | "kite" | "out of range" | "in range":
                example = code(f"keep {self._short} from NAME")
                return self._refuse(f"Range is a penalty here. Give a band, as in {example}.")
            case "up" | "down" | "level with" if length or how == "level with":
                example = code(f"{self._short} to NAME")
                return self._refuse(f"This game has no heights. Name a place, as in {example}.")
            case "but stay" if not intention.name and not self.route:
                self.add(intention.limit)
            case "but stay":
                example = code(f"{self._short} toward NAME")
                return self._refuse(f"Bands are too rough to stop at an edge. Try {example}.")
            case _:
                return self._follow_scenery(intention)
        return True

    def _follow_scenery(self, intention: Intention) -> bool:
        """Obstacles and cover."""
        how, name = intention.how, intention.name
        match how:
            case "obstacle":
                return self._past(name)
            case "aimless" if fold(name).startswith(_LEAPS) and (
                some := obstacles.names(self._ranges.view)
            ):
                raise aimless(name, f"{fold(name).split()[0]} the {some[0]}", self._short)
            case "cover" | "hide":
                self._cover(name, sure=how == "cover")
            case "leave cover":
                remove = code("/effect remove")
                raise Refusal(f"Any move ends cover. To stay where you are, give {remove}.")
            case _:
                return self._follow_anywhere(intention, self._short)
        return True

    def _flight(self) -> str:
        """The mover's Movement Distance, but a flight that stayed within Reach would be none."""
        rules, mover = self._ranges.rules, self._cast[0]
        assert isinstance(mover, GraphCharacter)
        return bands.name_of(rules, max(Band.CLOSE, self._ranges.stride(mover)))

    def _metres_to(self, thing: GraphThing) -> float:
        if self.route:
            raise Refusal("That is measured from where you stand. Send it as a move of its own.")
        if span := self._ranges.span(self._cast[0], thing):
            return span.most
        raise Refusal(f"Nobody has said how far {thing.name} is. Ask {code('/distance')} first.")

    def _to_band(self, length: str, things: list[GraphThing], *, or_nearer: bool) -> None:
        ranges, target = self._ranges, self._ranges.nearest(self._cast[0], things)
        apart, goal = self._metres_to(target), ranges.language.read_length(length)
        now, wanted = bands.band_of(ranges.rules, apart), bands.band_of(ranges.rules, goal)
        if now == wanted or (or_nearer and now < wanted):
            there = f"{bands.name_of(ranges.rules, now)} from {target.name}"
            raise Refusal(f"That starts {there} already. Use {code('/act')}, or go elsewhere.")
        heading: Heading = "toward" if apart > goal else "away from"
        self._add_leg(BandLeg(heading, None, abs(apart - goal)), [target])

    def _out_of(self, place: GraphThing) -> None:
        area = self._ranges.state.areas.get(place.id)
        row = area and self._ranges.rules.bands.rows[area.size]
        if not (area and isinstance(row, ClosedBand)):
            example = code(f"{self._short} away from {place.name}")
            raise Refusal(f"{place.name} is no area with an edge. Try {example}.")
        if bands.band_of(self._ranges.rules, apart := self._metres_to(place)) > area.size:
            raise Refusal(
                f"That starts outside {area.name} already. {code(area.name)} leads into it."
            )
        self._add_leg(BandLeg("away from", None, row.limit + _PAST_THE_EDGE - apart), [place])

    def _past(self, name: str) -> bool:
        if name and self._exactly(name):
            return False
        if found := obstacles.meant(self._ranges.view, name, whole=self._only_whole_names):
            self.route.append((BandLeg("past", found), []))
        return bool(found)

    def _cover(self, where: str, *, sure: bool) -> None:
        """Unless cover is named, it is taken only behind a place, in a game that has it."""
        there = self.things(where) if where else []
        if there:
            self._go_to(there)
        person = there and isinstance(there[0], GraphCharacter)
        if sure or not (person or self._ranges.rules.cover_effect is None):
            self.route.append((BandLeg("cover", None), []))
