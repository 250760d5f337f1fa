"""Where a route leads through the scene."""

import math
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple, cast

from bot.encounter.secrecy import is_hidden
from bot.encounter.shortcuts import fingerprint
from bot.encounter.state import Place, threatens
from bot.encounter.wording import name
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.parts.graph.legs import BandLeg
from bot.parts.graph.linking.links import set_links
from bot.parts.graph.ranges import Ranges, Standpoint, Unmeasured
from bot.parts.graph.reading.route import BandRoute
from bot.parts.graph.state import (
    C,
    E,
    GraphCharacter,
    GraphDraft,
    GraphThing,
    MovedInScene,
    R,
    spot_of,
)
from bot.play.names import name_rules
from bot.rules import bands, retreats, scene, spans
from bot.rules.band_ruleset import Band
from bot.rules.scene import Chain, Link, Links, Obstacle
from bot.rules.spans import Span


class Stretch(NamedTuple, Generic[C]):
    """One leg as it was walked. It is priced as a move of its own would be."""

    metres: float
    walked: list[tuple[Chain, float]]
    mover: C  # with the effects of the areas that the leg starts in

    def along(self, whole: int) -> float:
        """Its metres on one declared link."""
        total = 0.0
        for chain, left in self.walked:
            for _, link in chain.hops:
                total += min(left, link.metres) if link.whole == whole else 0.0
                left = max(0.0, left - link.metres)
        return total


@dataclass(slots=True)
class Trip(Generic[C]):
    """A walk, with the scene as it would be afterwards."""

    links: Links
    next_id: int
    spot: int
    walked: list[tuple[Chain, float]] = field(default_factory=list)  # and how far along each
    metres: float = 0.0
    least: float = 0.0  # what the metres could be, where a chain only bounds them
    stretches: list[Stretch[C]] = field(default_factory=list)
    stops: list[int] = field(default_factory=list)  # where each stretch ends
    target: GraphThing | None = None
    short: bool = False
    overruled: bool = False  # a distance was given for something that already had one
    obstacles: list[Obstacle] = field(default_factory=list)
    flown: list[Obstacle] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    declared: list[tuple[Link, GraphThing]] = field(default_factory=list)  # by the route
    covers: bool = False  # it ends by taking cover

    @property
    def end(self) -> Standpoint:
        """Where it has got to."""
        return self.spot, self.links

    @property
    def path(self) -> tuple[int, ...]:
        """The spots that it has left, in order, and then the one that it has got to."""
        left = (spot for chain, metres in self.walked for spot in chain.spots_before(metres))
        return *left, self.spot

    @property
    def span(self) -> Span:
        """How long it is."""
        return Span(self.least, self.metres)

    @property
    def stamp(self) -> str:
        """A fingerprint of its length, its obstacles and where its target stands."""
        obstacles = [(obstacle.name, round(obstacle.at, 3)) for obstacle in self.obstacles]
        goal = self.target and self.target not in self.places and spot_of(self.target)
        return fingerprint(round(self.metres, 3), obstacles, goal)

    def heading(self, goal: GraphThing) -> str:
        """`to Gate`, or `toward Gate` if it ends elsewhere."""
        return f"{'to' if self.spot == spot_of(goal) else 'toward'} {name(goal)}"

    def made_by(self, mover: GraphCharacter, *, forced: bool = False) -> MovedInScene:
        """The event of going it."""
        return MovedInScene(character=mover.id, path=self.path, metres=self.metres, forced=forced)


def to_thing(thing: GraphThing) -> BandRoute:
    """The route straight to something."""
    return [(BandLeg("to", thing.name), [thing])]


def lay(draft: GraphDraft, trip: Trip, *, in_sight: bool) -> None:
    """Put a trip's links and places into the scene. `in_sight`, the table learns the way there."""
    draft.state = replace(draft.state, next_id=trip.next_id)
    for place in trip.places:
        name_rules.claim(draft, place.name)
        draft.put_place(place)
    set_links(draft, scene.unveiled(trip.links, [trip.spot]) if in_sight else trip.links)


class Walker(Ranges[C, E, R]):
    """Follows routes through one state of the scene."""

    def setting_out(self, mover: GraphCharacter, at: Standpoint, /) -> C:
        """The mover as it starts a leg, with whatever holds for it there."""
        return cast("C", mover)

    def flies(self, mover: GraphCharacter, /) -> bool:
        """Whether a character passes over obstacles."""
        return False

    def show_trip(self, trip: Trip) -> str:
        """The band that a trip counts as."""
        longest = max((stretch.metres for stretch in trip.stretches), default=0.0)
        if bands.turn_band(self.rules, trip.metres, longest, len(trip.stops)) is Band.REACH:
            return bands.name_of(self.rules, Band.REACH)
        return self.show(trip.span)

    def walk(self, mover: GraphCharacter, route: BandRoute, limit: float | None = None) -> Trip[C]:
        """Follow a route, or only the first `limit` metres of it."""
        trip: Trip[C] = Trip(self.state.links, self.state.next_id, mover.spot)
        for leg, things in route:
            if trip.short:
                break
            trip.covers = leg.how == "cover"
            if trip.covers:
                continue
            before, walked, met = trip.metres, len(trip.walked), len(trip.obstacles)
            here = self.setting_out(mover, trip.end)
            left = None if limit is None else max(0.0, round(limit - before, 6))
            self._leg(mover, trip, leg, things, left)
            if length := round(trip.metres - before, 6):
                trip.stretches.append(Stretch(length, trip.walked[walked:], here))
                trip.stops.append(trip.spot)
            if trip.obstacles and self.flies(here):
                trip.flown += trip.obstacles[met:]
                del trip.obstacles[met:]
        return trip

    def _leg(
        self,
        mover: GraphCharacter,
        trip: Trip,
        leg: BandLeg,
        things: list[GraphThing],
        left: float | None,
    ) -> None:
        trip.target = self.nearest(mover, things, trip.end) if things else None
        length = leg.metres
        if length is None and leg.how in {"toward", "away from"}:
            length = bands.length_of(self.rules, max(Band.REACH, self.stride(mover)))
        if leg.how == "past":
            self._follow(trip, self._past(mover, trip, leg.name or ""), left, stopped=left)
        elif leg.name is None or leg.how == "away from":
            if left is not None and left < (length or 0.0):
                length, trip.short = left, True
            if trip.target:
                self._retreat(mover, trip, spot_of(trip.target), length or 0.0)
            else:
                self._dead_end(mover, trip, length or 0.0)
        else:
            chain, span = self._way(mover, trip, leg)
            most = left
            if leg.how == "toward" and length is not None:
                most = length if left is None else min(left, length)
            self._follow(trip, chain, most, stopped=left, least=span.least)

    def _dead_end(self, mover: GraphCharacter, trip: Trip, metres: float) -> Link | None:
        if metres <= 0:
            return None
        key = trip.next_id  # of the link and of the spot at its end
        link = Link(trip.spot, key, round(metres, 6), key, secret=mover.hidden)
        trip.links, trip.next_id = {**trip.links, key: link}, key + 1
        self._follow(trip, Chain(((key, link),), link.metres), None, None)
        return link

    def _retreat(self, mover: GraphCharacter, trip: Trip, threat: int, metres: float) -> None:
        """Along a known way while there is one, and then straight on."""
        secrets, goal = mover.hidden, round(trip.metres + metres, 6)
        seen = [c for c in self.state.characters.values() if secrets or not c.hidden]
        stops = {*self.state.places, *(c.spot for c in seen if c.id != mover.id)}
        hostile = {c.spot for c in seen if threatens(self.rules, c, mover)}
        links = scene.usable(trip.links, secrets=secrets)
        for spot in retreats.known_way(
            links, trip.spot, threat, mover.side, stops, hostile, chased=self.state.in_chase
        ):
            way = self.survey(trip.spot, secrets=secrets, links=trip.links).chain(spot)
            if way is None or self._gone(trip, way, goal):
                return
        from_threat = self.survey(threat, secrets=secrets, links=trip.links)
        line = retreats.straight_on(links, from_threat, trip.spot)
        if line and any(link.b in hostile for _, link in line[1].hops):
            line = None
        if line and self._gone(trip, line[1], goal):
            return
        if link := self._dead_end(mover, trip, round(goal - trip.metres, 6)):
            whole = line[0].whole if line and line[0].secret == secrets else link.whole
            marked = replace(link, whole=whole, retreats=(mover.side, ""))
            trip.links = {**trip.links, link.whole: marked}

    def _gone(self, trip: Trip, way: Chain, goal: float) -> bool:
        """Go along a way until the trip is `goal` metres long. True if it then is."""
        left, short = round(goal - trip.metres, 6), trip.short
        self._follow(trip, way, left, stopped=left)
        trip.short = short
        return trip.metres >= goal

    def _past(self, mover: GraphCharacter, trip: Trip, obstacle: str) -> Chain:
        """The way to the nearest obstacle of a name, and on to the end of its link."""
        links = scene.usable(trip.links, secrets=mover.hidden)
        survey = self.survey(trip.spot, secrets=mover.hidden, links=trip.links)
        holders = {k: v for k, v in links.items() if any(o.name == obstacle for o in v.obstacles)}
        sides = ((s, k) for s in survey.metres for k, v in holders.items() if s in (v.a, v.b))
        near, key = next(sides, (None, 0))
        if near is None or (approach := survey.chain(near)) is None:
            raise Refusal(f"No known way leads to {obstacle}. Go to a place beside it first.")
        link = holders[key].leaving(near)
        beyond = retreats.onward(links, key, link, self.state.places)
        hops = (*approach.hops, (key, link), *beyond.hops)
        trip.target = self.state.places.get(hops[-1][1].b)
        return Chain(hops, round(approach.metres + link.metres + beyond.metres, 6))

    def _way(self, mover: GraphCharacter, trip: Trip, leg: BandLeg) -> tuple[Chain, Span]:
        target = trip.target = trip.target or self._new_place(mover, trip, leg.name or "")
        if leg.how == "to" and leg.metres is not None:
            if known := self.span(mover, target, trip.end):
                trip.overruled = bands.band_of(self.rules, leg.metres) is not self.band(known)
            else:
                secret, key = mover.hidden or is_hidden(target), trip.next_id
                link = Link(trip.spot, spot_of(target), round(leg.metres, 6), key, secret=secret)
                trip.links, trip.next_id = {**trip.links, key: link}, key + 1
                trip.declared.append((link, target))
        found, spot = self.measuring(mover, target, trip.end), spot_of(target)
        chain, span = found.survey.chain(spot), found.get(spot)
        if chain is None or span is None:
            raise Unmeasured(mover, target)
        return chain, span

    def _new_place(self, mover: GraphCharacter, trip: Trip, text: str) -> Place:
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

    def _follow(
        self,
        trip: Trip,
        chain: Chain,
        most: float | None,
        stopped: float | None,
        least: float = math.inf,
    ) -> None:
        if not chain.hops:
            return
        obstacles, metres, goal = chain.obstacles, chain.metres, chain.hops[-1][1].b
        trip.spot = goal
        if most is not None and (most < metres or (most == metres and most == stopped)):
            obstacles = [obstacle for obstacle in obstacles if obstacle.at < most]
            trip.links, trip.spot = scene.stop_along(trip.links, chain, most, trip.next_id)
            trip.next_id += 1 if trip.spot == trip.next_id else 0
            trip.short = most == stopped and trip.spot != goal
            metres, least = most, math.inf
        trip.obstacles += [Obstacle(o.name, round(trip.metres + o.at, 6)) for o in obstacles]
        counted = max(metres, spans.across_obstacle(self.rules)) if obstacles else metres
        trip.walked.append((chain, metres))
        trip.metres = round(trip.metres + counted, 6)
        trip.least = round(trip.least + min(least, counted), 6)
