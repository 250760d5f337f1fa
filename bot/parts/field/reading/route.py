"""A typed route across the field, with its names looked up and its phrases followed."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.secrecy import by_secrecy
from bot.language.amounts import read_inches
from bot.language.legs import full_direction
from bot.language.names import UnknownName
from bot.language.phrases import ATTACKS, OPPONENT, Intention, Vocabulary, either
from bot.language.refusal import Refusal
from bot.language.routes import waypoints
from bot.language.stray_words import explained
from bot.language.text import code, echo, fold
from bot.parts.field import formations, tactics, units
from bot.parts.field.legs import InchLeg, InchRoute, Land, Relative, Tactical
from bot.parts.field.paths import gap, nearest, target_of, trace
from bot.parts.field.reading import area_routes, grammar
from bot.parts.field.state import FieldCharacter, FieldThing, FieldView, Landmark
from bot.parts.field.tactics import Approach
from bot.play.names import referents
from bot.play.reading import CompassReader
from bot.rules.inches import Point
from bot.rules.ruleset import MELEE, FieldRules

_WAYS = f"{code('3 north')} or {code('2 up')}"
_NEAR = re.compile(r"(?:with)?in .+ (?:of|from|with) (?!.*song)")
_INSIDE = re.compile(r"(?:with)?in(?:side)? ")
_BOSS = "boss"
_OR_A_WAY = f"Give a name, or a way such as {_WAYS}."


def read_route(
    view: FieldView,
    mover: FieldThing,
    text: str,
    cast: Sequence[FieldThing] = (),
    *,
    placing: bool = False,
) -> InchRoute:
    """A typed route, with its names looked up as they are meant for this mover and its `cast`."""
    reading = Reading(view, cast or [mover], text, placing=placing)
    if reading.stay:
        raise Refusal(f"Only a move can stop on its way. Leave out {code('but stay')}.")
    return reading.route


def vocabulary(rules: FieldRules) -> Vocabulary:
    """Inches, and the ruleset's ranges and actions."""
    return Vocabulary(grammar.LENGTH, either(rules.named_ranges), tuple(rules.listed_actions))


class Reading(CompassReader[FieldCharacter, Landmark, InchLeg]):
    """A typed route, the action that its words name, and where they say to stay."""

    def __init__(
        self, view: FieldView, cast: Sequence[FieldThing], text: str, *, placing: bool = False
    ) -> None:
        super().__init__(view, cast, placing=placing)
        self._view, self.text = view, text
        self.action: str | None = None
        self.stay = ""
        for part in waypoints(text, self.is_name):  # a label may end in the mover's name
            if self.action:
                raise Refusal(f"{self.action} ends a move. Send the rest as a second one.")
            if things := self._names.whole(part):
                self._go_to(things)
            else:
                self.add(units.bare(view.rules, part))

    @property
    def _vocabulary(self) -> Vocabulary:
        return vocabulary(self._view.rules)

    def _plain(self, part: str) -> tuple[InchLeg, str | None]:
        leg = grammar.parse_part(part, self.is_name)
        return leg, leg.name if isinstance(leg, Relative) else None

    def add(self, part: str, *, names: bool = False) -> None:
        """A first waypoint may lead just inside an area."""
        may_enter = self._view.state.areas and not (
            self._placing or self.route or self.is_name(part)
        )
        if may_enter and (found := area_routes.way_in(self._view, part, self._cast[0].at)):
            self.route.append((found[0], [found[1]]))
        else:
            super().add(part, names=names)

    def _add_exact(self, part: str, leg: InchLeg, name: str, /) -> bool:
        if self._view.state.areas and isinstance(leg, Relative):
            if roof := area_routes.to_roof(self._view, part, leg, self._cast[0].at):
                self.route.append(roof)
                return True
            if spot := area_routes.hidden_spot(self._view, leg):
                self.route.append((spot, []))
                return True
        return super()._add_exact(part, leg, name)

    def _go_to(self, things: list[FieldThing]) -> None:
        self.route.append((Relative("to", things[0].name), things))

    def things(self, name: str) -> list[FieldThing]:
        """The refusal says which words were not understood."""
        try:
            return super().things(name)
        except UnknownName as unknown:
            if self._only_whole_names:
                raise
            known = self._names.meant_by
            raise (
                explained(unknown, name, known, lambda n: (f"next to {n}", f"2 north of {n}"))
                or explained(
                    unknown, name, full_direction, lambda w: (f"3 {w}", f"3 {w} then 2 up")
                )
                or (unknown if unknown.near else UnknownName(f"{unknown} {_OR_A_WAY}", []))
            ) from None

    def _follow(self, intention: Intention) -> bool:
        how, name, length = intention.how, intention.name, intention.length
        if intention.action:
            return self._follow_action(intention)
        match how:
            case "land":
                self.route.append((Land(), []))
            case "in range":
                return self._come_within(name or OPPONENT, length)
            case "halfway" | "between":
                self._between(intention)
            case "behind" | "in front of" | "around" | "under" | "out of":
                self.route.append(self._position(intention))
            case "flank" | "guard" | "keep" | "kite" | "out of range" | "over" | "level with":
                self._add_tactic("keep" if how == "kite" else how, intention)
            case "but stay":
                self._add_stay(name, intention.limit)
            case _:
                return self._follow_anywhere(intention, "3 north")
        return True

    def _no_cover(self) -> Refusal:
        return Refusal(
            f"Nothing gives cover in this game. Try {code('behind NAME')}, or a way such as "
            f"{_WAYS}."
        )

    def _come_within(self, name: str, length: str) -> bool:
        """A range by its name; with none, that of the shortest weapon among the movers."""
        rules = self._view.rules
        if not length:
            armed = [c for c in self._cast if isinstance(c, FieldCharacter)]
            weapons = [c.weapon_range for c in by_secrecy(armed)[0]] if armed else [MELEE]
            length = fold(min(weapons, key=lambda weapon: rules.named_ranges.get(weapon, 0.0)))
        far = next((far for key, far in rules.named_ranges.items() if fold(key) == length), None)
        within = "" if far is None or length == fold(MELEE) else f"within {far:g} of "
        return self._follow(Intention("to", within + name))

    def _add_stay(self, move: str, limit: str) -> None:
        if not move and not self.route:
            if not _NEAR.match(fold(limit)):
                example = code(f"away from foe but stay {limit}")
                raise Refusal(f"Staying needs no move. To limit one, give it first: {example}.")
            self.add(limit)
            return
        if move:
            self.add(move)
        if self.stay:
            raise Refusal(f"A move takes one {code('but stay')}. Leave one out.")
        self.stay = limit if _INSIDE.match(fold(limit)) else f"in {limit}"

    def _add_tactic(self, how: Tactical, intention: Intention) -> None:
        name, second = self._two_names(how, intention.name or OPPONENT)
        view, others = self._view, self._targets(second) if second else None
        things, leg, ways = self._targets(name), Relative(how, name, rough=True), []
        for mover in self._cast:
            start = trace(view.rules, mover, self.route, None)[0][-1]
            ways.append(Approach(mover, start, target_of(view.rules, mover, things, start, leg)))
        spots = tactics.spots(view, ways, intention, others)
        self.route.append((replace(leg, spots=spots), things))

    def _targets(self, name: str) -> list[FieldThing]:
        """A name, or a roof."""
        roof = area_routes.to_roof(self._view, name, Relative("to", name), self._cast[0].at)
        return roof[1] if roof and roof[1] else self.things(name)

    def _exactly(self, name: str) -> list[FieldThing] | None:
        """`the boss` is the one opponent of the highest Tier or size, unless that is a name."""
        if fold(name).removeprefix("the ") != _BOSS or self._names.matching(_BOSS):
            return super()._exactly(name)
        foes = [c for c in self.things(OPPONENT) if isinstance(c, FieldCharacter)]
        ranks = [(foe.tier, foe.width(self._view.rules)) for foe in foes]
        highest = max(ranks)
        bosses: list[FieldThing] = [foes[n] for n, rank in enumerate(ranks) if rank == highest]
        return bosses if len(bosses) == 1 else None

    def _follow_action(self, intention: Intention) -> bool:
        rules = self._view.rules
        verbs = dict.fromkeys(ATTACKS, rules.usual_strike) | {
            fold(a): a for a in rules.listed_actions
        }
        if (action := verbs[intention.action]) is None:
            if rules.counts_steps:
                return False
            how = "to" if intention.how == "act" else intention.how  # attacks stay with the table
            return self._follow(Intention(how, intention.name or OPPONENT))
        if intention.how != "act":
            self._follow(intention._replace(name=intention.name or OPPONENT, action=""))
        elif not self.route:  # after a waypoint, an action goes no further
            if not rules.listed_actions[action].strike:
                raise Refusal(f"{action} is no move. Use {code('/act')} for it.")
            self.add(OPPONENT)
        self.action = one_action(self.action, action)
        return True

    @property
    def _here(self) -> Point:
        return trace(self._view.rules, self._cast[0], self.route, None)[0][-1]

    def _position(self, intention: Intention) -> tuple[InchLeg, list[FieldThing]]:
        rules, mover, here, how = self._view.rules, self._cast[0], self._here, intention.how
        leg = Relative("next to", intention.name)
        target = target_of(rules, mover, self.things(intention.name), here, leg)
        has_base = isinstance(target, FieldCharacter)
        if how == "around":
            return replace(leg, how="to" if has_base else "next to", ring=True), [target]
        if how == "under":
            if has_base:
                raise grammar.how_far("under", target.name)
            return replace(leg, how="to"), [target]
        if how == "out of":
            spot = area_routes.way_out(self._view, target, here)
            return formations.offset(target, spot), [target]
        if self._placing:
            here = formations.party_viewpoint(self._view, target, [c.id for c in self._cast])
        # Two landmarks have no bases to keep them apart.
        least = gap(rules, mover, leg, target) or rules.step
        apart = read_inches(intention.length) if intention.length else least
        spot = formations.near_side(target.at, here, -apart if how == "behind" else apart)
        return formations.offset(target, spot), [target]

    def _between(self, intention: Intention) -> None:
        if intention.how == "halfway":
            named = [self._cast[:1], self.things(intention.name)]
        elif pair := referents.pair(self._view, intention.name):
            named = [*map(self.things, pair)]
        else:
            needs = f"{echo('between')} needs two names, joined by {echo('and')}."
            raise Refusal(f"{needs} Or give a way such as {_WAYS}.")
        here, going = self._here, {c.id for c in self._cast}
        ends = [nearest(self._view.rules, here, things) for things in named]
        spot = formations.middle([here if e.id == self._cast[0].id else e.at for e in ends])
        anchor = min(ends, key=lambda end: end.id in going)
        self.route.append((formations.offset(anchor, spot), [anchor]))


def one_action(first: str | None, second: str) -> str:
    """The action of a move that may have named two."""
    if first not in {None, second}:
        raise Refusal(f"A move takes one action: {first} or {second}. Leave one out.")
    return second
