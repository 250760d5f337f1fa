"""Where a route leads through the scene. Moves, previews and maps all ask here."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bot.encounter import name_rules
from bot.encounter.secrecy import is_hidden
from bot.encounter.state import Place
from bot.games.reclaimers import effects
from bot.games.reclaimers.routes import BandLanguage, BandLeg
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersThing,
    ReclaimersView,
    Travel,
    spot_of,
)
from bot.language.amounts import show_number
from bot.language.names import UnknownName
from bot.language.refusal import Refusal
from bot.language.text import code, echo
from bot.rules import bands, scene
from bot.rules.ruleset import Band
from bot.rules.scene import Chain, Link, Links, Obstacle, Survey

# Each leg with what it names. A leg `to` a name with nothing behind it makes a new place.
BandRoute = list[tuple[BandLeg, list[ReclaimersThing]]]


class Unmeasured(Exception):  # noqa: N818 - a question to ask, not a fault
    """No chain joins two things yet."""

    def __init__(self, origin: ReclaimersThing, target: ReclaimersThing) -> None:
        self.origin, self.target = origin, target


class NearMiss(Refusal):
    """A new place's name is close to one that exists."""

    def __init__(self, message: str, typed: str, near: list[str]) -> None:
        super().__init__(message)
        self.typed, self.near = typed, near


@dataclass(slots=True)
class Trip:
    """A walk, with the scene as it would be afterwards."""

    links: Links
    next_id: int
    spot: int
    passed: list[int] = field(default_factory=list)  # the spots that it has left, in order
    metres: float = 0.0
    longest: float = 0.0
    estimate: bool = False
    target: ReclaimersThing | None = None
    short: bool = False
    overruled: bool = False  # a distance was given for something that already had one
    obstacles: list[Obstacle] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)


class RangeFinder:
    """Measures one state of the scene, surveying from each spot only once."""

    def __init__(self, view: ReclaimersView) -> None:
        self.view, self.rules, self.state = view, view.rules, view.state
        self.language = BandLanguage(view.rules, view.state.settings.scale)
        self._surveys: dict[tuple[int, bool], tuple[Links, Survey]] = {}

    def survey(self, start: int, *, secrets: bool, links: Links | None = None) -> Survey:
        """The ways from a spot. The visible don't use what only the hidden have found."""
        links = self.state.links if links is None else links
        # Each suggestion after a waypoint walks to that waypoint again, and makes equal links.
        kept = self._surveys.get((start, secrets))
        if kept and (kept[0] is links or kept[0] == links):
            return kept[1]
        survey = Survey(
            links if secrets else {k: v for k, v in links.items() if not v.secret}, start
        )
        self._surveys[start, secrets] = links, survey
        return survey

    def chain(
        self, origin: ReclaimersThing, target: ReclaimersThing, trip: Trip | None = None
    ) -> Chain | None:
        """The shortest way to a thing, from the origin or from where its trip has got to."""
        start, links = (trip.spot, trip.links) if trip else (spot_of(origin), None)
        found = self.survey(start, secrets=is_hidden(origin), links=links).chain(spot_of(target))
        if found is None and is_hidden(target):
            return self.survey(start, secrets=True, links=links).chain(spot_of(target))
        return found

    def nearest(
        self, origin: ReclaimersThing, things: list[ReclaimersThing], trip: Trip | None = None
    ) -> ReclaimersThing:
        """Of a pack, the nearest member; a hidden or a fallen one only if they all are."""
        others = [thing for thing in things if thing.id != origin.id]
        if not others:
            raise Refusal(f"That is {origin.name}'s own name. Name somebody else, or a band.")
        if len(others) == 1:
            return others[0]
        return min(others, key=lambda t: (self.view.unlikeliness(t), self.apart(origin, t, trip)))

    def apart(
        self, origin: ReclaimersThing, target: ReclaimersThing, trip: Trip | None = None
    ) -> float:
        """Metres between two things; infinite when nobody has said."""
        chain = self.chain(origin, target, trip)
        return chain.metres if chain else math.inf

    def show_metres(self, metres: float) -> str:
        """`60 m`, at the scene's scale."""
        scaled = metres * self.state.settings.scale
        return f"{show_number(round(scaled) if scaled >= 10 else scaled)} m"

    def show(self, metres: float, *, estimate: bool = False) -> str:
        """`Short`, `≈ Far`, `Impossible (60 m)`."""
        band = bands.band_of(self.rules, metres)
        exact = f" ({self.show_metres(metres)})" if band is Band.IMPOSSIBLE else ""
        return f"{'≈ ' if estimate else ''}{bands.name_of(self.rules, band)}{exact}"

    def show_trip(self, trip: Trip) -> str:
        """The band that a trip counts as."""
        if bands.turn_band(self.rules, trip.metres, trip.longest) is Band.REACH:
            return bands.name_of(self.rules, Band.REACH)
        return self.show(trip.metres, estimate=trip.estimate)

    def read(self, text: str, *, new_place: bool = False) -> BandRoute:
        """A typed route, with its names looked up."""
        names = self.view.names
        legs = self.language.parse(
            text, lambda part: names.whole(part) is not None, self.obstacle_names()
        )
        return [(leg, self._look_up(leg, new_place=new_place)) for leg in legs]

    def obstacle_names(self) -> Iterator[str]:
        """The obstacles that the asker may know of."""
        for link in self.state.links.values():
            if self.view.context.host or not link.secret:
                yield from (obstacle.name for obstacle in link.obstacles)

    def _look_up(self, leg: BandLeg, *, new_place: bool) -> list[ReclaimersThing]:
        if leg.name is None:
            return []
        try:
            return self.view.names.find(leg.name)
        except UnknownName as unknown:
            if leg.how != "to" or leg.metres is None:
                raise self.language.misread(unknown, leg, self.view.names) from None
            if unknown.near and not new_place:
                raise NearMiss(
                    f"{unknown} Or is {echo(leg.name)} a new place?", leg.name, unknown.near
                ) from None
            return []

    def after(self, mover: ReclaimersCharacter, trip: Trip) -> ReclaimersCharacter:
        """The mover at a trip's end. With no pressure, moves don't add up."""
        old = mover.travel if self.state.pressured else Travel()
        metres, longest = round(old.metres + trip.metres, 6), max(old.longest, trip.longest)
        return replace(
            mover, spot=trip.spot, travel=Travel(metres=metres, longest=longest, ruled=old.ruled)
        )

    def price(self, mover: ReclaimersCharacter, trip: Trip) -> tuple[Band, int | None]:
        """What the turn's travel would add up to, and its penalty; None where it can't be done."""
        rules, pressured = self.rules, self.state.pressured
        old = mover.travel if pressured else Travel()
        band = bands.turn_band(rules, old.metres + trip.metres, max(old.longest, trip.longest))
        most, cause = effects.farthest(rules, mover)
        if trip.metres and band > most and (pressured or cause or not rules.movement.calm_arrives):
            return band, None
        if not pressured:
            return band, 0
        comfortable = effects.movement_distance(rules, mover)
        return band, bands.ruled_penalty(rules, band, comfortable, old.ruled)

    def walk(
        self, mover: ReclaimersCharacter, route: BandRoute, limit: float | None = None
    ) -> Trip:
        """Follow a route, or only the first `limit` metres of it."""
        trip = Trip(self.state.links, self.state.next_id, mover.spot)
        for leg, things in route:
            if trip.short:
                break
            left = None if limit is None else round(limit - trip.metres, 6)
            trip.target = self.nearest(mover, things, trip) if things else None
            length = leg.metres
            if length is None and leg.how != "to":
                comfortable = max(Band.REACH, effects.movement_distance(self.rules, mover))
                length = bands.length_of(self.rules, comfortable)
            if leg.name is None or leg.how == "away from":
                self._dead_end(mover, trip, length or 0.0, left)
                continue
            chain = self._way(mover, trip, leg)
            stops = [m for m in (left, length if leg.how == "toward" else None) if m is not None]
            self._follow(trip, chain, min(stops, default=None), stopped=left)
        return trip

    def _link(self, mover: ReclaimersCharacter, trip: Trip, end: int, metres: float) -> None:
        secret = mover.hidden or is_hidden(trip.target)
        link = Link(trip.spot, end, round(metres, 6), trip.next_id, secret=secret)
        trip.links = {**trip.links, trip.next_id: link}
        trip.next_id += 1

    def _dead_end(
        self, mover: ReclaimersCharacter, trip: Trip, metres: float, left: float | None
    ) -> None:
        if left is not None and left < metres:
            metres, trip.short = left, True
        if metres > 0:
            target, trip.target, end = trip.target, None, trip.next_id
            self._link(mover, trip, end, metres)
            trip.passed.append(trip.spot)
            trip.spot, trip.target = end, target
            self._count(trip, metres)

    def _way(self, mover: ReclaimersCharacter, trip: Trip, leg: BandLeg) -> Chain:
        if trip.target is None:
            trip.target = self._new_place(mover, trip, leg.name or "")
        chain = self.chain(mover, trip.target, trip)
        if chain is None and leg.how == "to" and leg.metres is not None:
            self._link(mover, trip, spot_of(trip.target), leg.metres)
            chain = self.chain(mover, trip.target, trip)
        elif chain and leg.how == "to" and leg.metres is not None:
            said, known = (bands.band_of(self.rules, m) for m in (leg.metres, chain.metres))
            trip.overruled = said is not known
        if chain is None:
            raise Unmeasured(mover, trip.target)
        return chain

    def _new_place(self, mover: ReclaimersCharacter, trip: Trip, text: str) -> Place:
        if mover.hidden:
            raise Refusal(
                f"Everyone would see a new place. Add it with {code('/host place')} first, or "
                "give a bare band."
            )
        text = name_rules.checked(self.view, text.removeprefix("the ").rstrip(".!"))
        for place in trip.places:
            if place.name.casefold() == text.casefold():
                return place
        trip.places.append(Place(id=trip.next_id, name=text))
        trip.next_id += 1
        return trip.places[-1]

    def _follow(self, trip: Trip, chain: Chain, most: float | None, stopped: float | None) -> None:
        if not chain.hops:
            return
        obstacles, metres = chain.obstacles, chain.metres
        if most is not None and (most < metres or (most == metres and most == stopped)):
            obstacles = [obstacle for obstacle in obstacles if obstacle.at < most]
            trip.links, end = scene.stop_along(trip.links, chain, most, trip.next_id)
            trip.next_id += 1 if end == trip.next_id else 0
            trip.short = most == stopped and end != chain.hops[-1][1].b
            metres = most
        else:
            end = chain.hops[-1][1].b
            trip.estimate = trip.estimate or chain.estimate
        trip.obstacles += [Obstacle(o.name, round(trip.metres + o.at, 6)) for o in obstacles]
        trip.passed += chain.spots_before(metres)
        trip.spot = end
        self._count(trip, metres)

    @staticmethod
    def _count(trip: Trip, metres: float) -> None:
        trip.metres = round(trip.metres + metres, 6)
        trip.longest = max(trip.longest, metres)
