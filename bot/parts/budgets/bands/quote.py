"""What a move costs in bands. Every price of a move that is shown or charged is read from here."""

import math
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter

from bot.encounter.draft import Draft
from bot.encounter.protocols.quote import Course, Quote
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import Character, threatens
from bot.encounter.wording import group
from bot.language import labels
from bot.language.text import bold, capitalised, listed
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.commands import BandsMove
from bot.parts.budgets.bands.finder import RangeFinder
from bot.parts.budgets.bands.state import BandsCharacter, BandsDraft, BandsEncounter, Travel
from bot.parts.graph.moving.trips import Stretch, Trip, lay
from bot.parts.graph.ranges import Unmeasured
from bot.parts.graph.reading.route import BandRoute
from bot.rules import bands
from bot.rules.band_ruleset import Band, BandRules
from bot.rules.scene import Link, Obstacle
from bot.rules.spans import Span

labels.recognise(
    r"[−-][0-9]+|no penalty|already there|takes cover|new place|I['’]ll ask how far",
    r"can['’]t move \(.{1,32}?\)|can['’]t arrive|may not arrive|too far this turn",
)


def parties(rules: BandRules, cast: Sequence[BandsCharacter]) -> list[list[BandsCharacter]]:
    """Those who stand together and would pay alike travel together."""
    alike: dict[object, list[BandsCharacter]] = {}
    for part in by_secrecy(cast):
        for c in part:
            limits = effects.movement_distance(rules, c), effects.farthest(rules, c)
            key = (c.hidden, c.spot, c.travel, limits, effects.flies(rules, c), c.waiting)
            alike.setdefault(key, []).append(c)
    return list(alike.values())


@dataclass(frozen=True)
class Unpriced(Quote):
    """A move to something that nobody has measured yet."""

    cast: Sequence[BandsCharacter]
    command: BandsMove

    @property
    def affordable(self) -> bool:
        return False

    def sentence(self) -> str:
        return "Nobody has said how far that is, so I'll ask."

    def facts(self) -> list[str]:
        return ["I'll ask how far"]

    def brief(self) -> list[str]:
        return ["how far?"]


class BandPrice(Quote):
    """What a way of some length adds to the travel of a turn, and what that costs."""

    obstacles: Sequence[Obstacle] = ()

    def __init__(
        self,
        finder: RangeFinder,
        mover: BandsCharacter,
        route: BandRoute,
        span: Span,
        stretches: Sequence[Stretch[BandsCharacter]],
        declared: Link | None = None,
    ) -> None:
        """`declared` is the last link that the route declares."""
        self.finder, self.mover, self.route, self.span = finder, mover, route, span
        rules, pressured = finder.rules, finder.state.pressured
        travel = mover.travel if pressured else Travel()  # calm moves don't add up
        if declared:
            travel = travel.answering(declared.whole)
        # The first limit that the way goes past, and the condition that sets it.
        self.limit: tuple[Band, str | None] | None = None
        band = None
        for stretch in stretches:
            travel = _added(travel, stretch, _rate(stretch) if pressured else 1)
            band = effects.band_of(rules, travel)
            most, cause = effects.farthest(rules, stretch.mover)
            if band > most and (pressured or cause or not rules.movement.calm_arrives):
                self.limit = self.limit or (most, cause)
        self.travel, self.band = travel, effects.band_of(rules, travel) if band is None else band

    @property
    def penalty(self) -> int | None:
        """What the turn's travel would take from the action; None where it is too far."""
        if self.limit:
            return None
        if not self.finder.state.pressured:
            return 0
        comfortable = self.finder.stride(self.mover)
        return bands.ruled_penalty(self.finder.rules, self.band, comfortable, self.travel.ruled)

    @property
    def length(self) -> str:
        """`Short`, `at most Far`."""
        return self.finder.show(self.span)

    @property
    def price(self) -> str:
        """`−1`, `no penalty`, or why the way can't be gone."""
        if not self.span.most:
            return "already there"
        if self.limit is None:
            return effects.show_penalty(self.penalty or 0)
        most, cause = self.limit
        if most is Band.NONE:
            return f"can't move ({cause})"
        if self.finder.band(self.span) is Band.IMPOSSIBLE:
            return "may not arrive" if self.finder.is_doubtful(self.span) else "can't arrive"
        return f"too far while {cause}" if cause else "too far this turn"

    @property
    def meaning(self) -> Hashable:  # type: ignore[override]
        """Each leg, by what it names."""
        return tuple([(leg.how, leg.metres, t[0].id if t else leg.name) for leg, t in self.route])

    @property
    def figures(self) -> tuple[object, ...]:
        """The penalty, the band and the first obstacle, which are what a button shows."""
        finder, span = self.finder, self.span
        if self.limit or not span.most:
            return (bool(span.most),)
        met = [obstacle.name for obstacle in self.obstacles[:1]]
        return self.penalty, int(finder.band(span)), finder.is_doubtful(span), *met

    @property
    def affordable(self) -> bool:
        return self.limit is None

    def brief(self) -> list[str]:
        """`Short · −1 · past Fence`, as one fact. A route that names a length needs no second."""
        if not self.span.most or self.finder.farthest(self.mover)[0] is Band.NONE:
            return []
        length = "" if any(leg.metres for leg, _ in self.route) else f"{self.length} · "
        return ["part of the way" if self.limit else f"{length}{self.price}{self.past}"]

    @property
    def past(self) -> str:
        """The end of a label for a way that meets an obstacle."""
        return f" · past {self.obstacles[0].name}" if self.obstacles else ""

    def facts(self) -> list[str]:
        return [self.length, self.price]


def _rate(stretch: Stretch[BandsCharacter]) -> float:
    return math.prod([effect.rate for effect in stretch.mover.effects])


def _added(old: Travel, stretch: Stretch[BandsCharacter], rate: float) -> Travel:
    along = stretch.along(old.answered) if old.answered else 0.0
    return Travel(
        metres=round(old.metres + stretch.metres / rate, 6),
        longest=max(old.longest, stretch.metres / rate),
        moves=old.moves + 1,
        ruled=old.ruled,
        answered=old.answered,
        along=round(old.along + along / rate, 6),
        slowed=round(old.slowed + along / rate - along, 6),
    )


class BandQuote(BandPrice):
    """A route as the first of a cast would go it: its trip, and the price of that."""

    command = BandsMove(to="")  # that the route was read from, if any

    def __init__(
        self,
        finder: RangeFinder,
        cast: Sequence[BandsCharacter],
        route: BandRoute,
        metres: float | None = None,
    ) -> None:
        """With `metres`, only that much of the way. Raises `Unmeasured`."""
        trip: Trip[BandsCharacter] = finder.walk(cast[0], route, metres)
        self.cast, self.trip, self.target, self.obstacles = cast, trip, trip.target, trip.obstacles
        declared = trip.declared[-1][0] if trip.declared else None
        super().__init__(finder, cast[0], route, trip.span, trip.stretches, declared)

    def first(self, metres: float | None) -> "BandQuote":
        """The price of only so much of the way."""
        return BandQuote(self.finder, self.cast, self.route, metres)

    @property
    def rates(self) -> list[float]:
        """How far a metre goes on each stretch."""
        return [*map(_rate, self.trip.stretches)]

    @property
    def length(self) -> str:
        return self.finder.show_trip(self.trip)

    @cached_property
    def _parties(self) -> list["BandQuote"]:
        """The price for each part of the cast that travels together, where it is measured."""
        quotes, apart = [], parties(self.finder.rules, self.cast)
        if len(apart) == 1:
            return [self]
        for party in apart:
            with suppress(Unmeasured):
                quotes.append(BandQuote(self.finder, party, self.route, self.command.metres))
        return quotes

    def courses(self) -> list[Course]:
        return [Course(c.id, spots=each.trip.path) for each in self._parties for c in each.cast]

    def sentence(self) -> str:
        """`Short, −1, past Fence.` and its sum; for a pack that is spread out, each party's."""
        if len(self._parties) > 1:
            prices = (f"{group(each.cast)}: {', '.join(each.facts())}." for each in self._parties)
            return " ".join(prices)
        sums = self.why() if self.finder.state.pressured and not self.limit else []
        return " ".join([f"{bold(capitalised(', '.join(self.facts())))}.", *sums])

    def after(self) -> BandsEncounter:
        """With only the first party at the end of its way."""
        draft: BandsDraft = Draft(self.finder.rules, self.finder.state, self.finder.view.context)
        lay(draft, self.trip, in_sight=False)
        party = parties(draft.rules, self.cast)[0]
        draft.put(*(replace(each, spot=self.trip.spot) for each in party))
        return draft.state

    def in_range(self) -> dict[str, list[Character]]:
        finder, found = self.finder, dict[str, list[Character]]()
        rules, cast, end = finder.rules, finder.view.visible.characters.values(), self.trip.end
        foes = [
            (finder.apart(self.mover, c, end), c) for c in cast if threatens(rules, c, self.mover)
        ]
        for metres, foe in sorted(foes, key=itemgetter(0)):
            if (band := bands.band_of(rules, metres)) is Band.IMPOSSIBLE:
                break
            found.setdefault(bands.name_of(rules, band), []).append(foe)
        return found

    def facts(self) -> list[str]:
        """`Short`, `−1`, `past Fence`."""
        trip = self.trip
        facts = super().facts() if trip.metres or not trip.covers else []
        facts += ["takes cover"] if trip.covers and trip.metres else []
        facts += [f"over {obstacle.name}" for obstacle in trip.flown[:1]]
        facts += [f"past {obstacle.name}" for obstacle in trip.obstacles[:1]]
        return [*facts, "new place"] if trip.places else facts

    def why(self) -> list[str]:
        """The sum, when there is more to it than one move and bare Agility."""
        rules, mover = self.finder.rules, self.mover
        causes = [
            effects.describe(rules, e) for e in mover.effects if effects.changes_movement(rules, e)
        ]
        adding = bool(mover.travel.metres) and self.band > Band.REACH
        held = (e for stretch in self.trip.stretches for e in stretch.mover.effects if e.rate != 1)
        ground = listed(dict.fromkeys(effects.describe(rules, effect) for effect in held))
        if not (self.penalty or causes or adding or ground):
            return []
        text = f"Movement Distance is {bands.name_of(rules, self.finder.stride(mover))}"
        text += f" with {listed(causes, most=4)}" if causes else ""
        total = bands.name_of(rules, self.band)
        if ground:
            text += f"; from inside {ground}, the turn's travel counts as {total}"
        elif adding:
            text += f"; this turn's moves add up to {total}"
        return [f"{text}."]
