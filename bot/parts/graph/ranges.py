"""How far apart things are, who is in melee, and who is in an area. Everything else asks here."""

import math
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar, cast

from bot.encounter.secrecy import is_hidden
from bot.encounter.state import Place, is_out, opposed
from bot.encounter.view import EncounterView
from bot.language.amounts import show_number
from bot.language.refusal import Refusal
from bot.parts.graph.legs import BandLanguage
from bot.parts.graph.state import (
    C,
    E,
    GraphArea,
    GraphCharacter,
    GraphEncounter,
    GraphThing,
    R,
    spot_of,
)
from bot.rules import bands, spans
from bot.rules.band_ruleset import Band, ClosedBand
from bot.rules.scene import Chain, Ends, Links, Survey, link_ends
from bot.rules.spans import Span, Spans

# A spot, and the links as they would be on getting there.
Standpoint = tuple[int, Links]
_Thing = TypeVar("_Thing", bound=GraphThing)


class Unmeasured(Exception):  # noqa: N818 - a question to ask, not a fault
    """No chain joins two things yet."""

    def __init__(self, origin: GraphThing, target: GraphThing) -> None:
        self.origin, self.target = origin, target


class _Network(NamedTuple):
    links: Links
    usable: Links
    ends: Ends
    surveys: dict[int, Survey]


class Ranges(Generic[C, E, R]):
    """Measures one state of the scene, surveying from each spot only once."""

    def __init__(
        self, view: EncounterView[C, Place, E, R], earlier: "Ranges | None" = None
    ) -> None:
        """What `earlier` has surveyed is used again, for as long as the links are the same."""
        self.view, self.rules, self.state = view, view.rules, view.state
        self.language = BandLanguage(view.rules, view.state.settings.scale)
        self._networks: dict[tuple[bool, bool], _Network] = earlier._networks if earlier else {}
        same = earlier and earlier.state.links is self.state.links
        self._spans: dict[Survey, Spans] = earlier._spans if earlier and same else {}
        self._standing: dict[int, list[C]] | None = None
        self._near: dict[tuple[int, bool], list[C]] = {}

    def usable(self, links: Links, *, secrets: bool) -> Links:
        """The visible don't use what only the hidden have found."""
        return self._network(links, secrets=secrets).usable

    def _network(self, links: Links, *, secrets: bool) -> _Network:
        # Each suggestion after a waypoint walks to that waypoint again, and makes equal links.
        key = (secrets, links is self.state.links)
        if (kept := self._networks.get(key)) and (kept.links is links or kept.links == links):
            return kept
        if not any(link.secret for link in links.values()):  # then everybody has the same ways
            network = _Network(links, links, link_ends(links), {})
            self._networks[not secrets, key[1]] = network
        else:
            usable = links if secrets else {k: v for k, v in links.items() if not v.secret}
            network = _Network(links, usable, link_ends(usable), {})
        self._networks[key] = network
        return network

    def survey(self, start: int, *, secrets: bool, links: Links | None = None) -> Survey:
        """The ways from a spot."""
        network = self._network(self.state.links if links is None else links, secrets=secrets)
        if start not in network.surveys:
            network.surveys[start] = Survey(network.usable, start, network.ends)
        return network.surveys[start]

    def spans(self, survey: Survey) -> Spans:
        """How far each spot of a survey is."""
        if survey not in self._spans:
            self._spans[survey] = Spans(self.rules, survey)
        return self._spans[survey]

    def survey_to(
        self, origin: GraphThing, target: GraphThing, at: Standpoint | None = None
    ) -> Survey:
        """The survey that measures a thing, from the origin or from where it has got to."""
        start, links = at or (spot_of(origin), None)
        survey = self.survey(start, secrets=is_hidden(origin), links=links)
        if is_hidden(target) and survey.metres_to(spot_of(target)) is None:
            return self.survey(start, secrets=True, links=links)
        return survey

    def chain(
        self, origin: GraphThing, target: GraphThing, at: Standpoint | None = None
    ) -> Chain | None:
        """The shortest way to a thing."""
        return self.survey_to(origin, target, at).chain(spot_of(target))

    def span(
        self, origin: GraphThing, target: GraphThing, at: Standpoint | None = None
    ) -> Span | None:
        """How far a thing is, or None when nobody has said."""
        return self.spans(self.survey_to(origin, target, at)).get(spot_of(target))

    def apart(self, origin: GraphThing, target: GraphThing, at: Standpoint | None = None) -> float:
        """The most metres between two things; infinite when nobody has said."""
        span = self.span(origin, target, at)
        return span.most if span else math.inf

    def band(self, span: Span) -> Band:
        """The band that penalties and areas go by."""
        return bands.band_of(self.rules, span.most)

    def is_doubtful(self, span: Span | None) -> bool:
        """Whether a distance could be in more than one band."""
        return span is not None and spans.is_doubtful(self.rules, span)

    def nearest(
        self, origin: GraphThing, things: Sequence[_Thing], at: Standpoint | None = None
    ) -> _Thing:
        """Of a pack, the nearest member; a hidden or a fallen one only if they all are."""
        if len(things) == 1 and things[0].id != origin.id:
            return things[0]
        others = [thing for thing in things if thing.id != origin.id]
        if not others:
            raise Refusal(f"That is {origin.name}'s own name. Name somebody else, or a band.")
        return min(others, key=lambda t: (self.view.unlikeliness(t), self.apart(origin, t, at)))

    def within(
        self, spot: int, band: Band, *, secrets: bool, links: Links | None = None
    ) -> set[int]:
        """The spots that are known to be within a band of one."""
        survey = self.survey(spot, secrets=secrets, links=links)
        found, row = self.spans(survey), self.rules.bands.rows[band]
        near = survey.within(row.limit + 1 if isinstance(row, ClosedBand) else math.inf)
        return {key for key in near if self.band(found[key]) <= band}

    def in_reach(self, spot: int, *, secrets: bool) -> list[C]:
        """Everybody within Reach of a spot who can act. Without `secrets`, only the visible."""
        if self._standing is None:
            self._standing = {}
            for character in cast("GraphEncounter[C]", self.state).characters.values():
                self._standing.setdefault(character.spot, []).append(character)
        if (spot, secrets) not in self._near:
            network, limit = (
                self._network(self.state.links, secrets=secrets),
                self.rules.bands.reach.limit,
            )
            alone = all(network.usable[key].metres > limit for key in network.ends.get(spot, ()))
            near = {spot} if alone else self.within(spot, Band.REACH, secrets=secrets)
            there = (c for key in near for c in self._standing.get(key, ()))
            shown = (c for c in there if secrets or not c.hidden)
            able = (c for c in shown if not is_out(self.rules, c))
            self._near[spot, secrets] = sorted(able, key=lambda c: c.id)
        return self._near[spot, secrets]

    def in_melee_with(self, character: GraphCharacter) -> list[C]:
        """The opponents within Reach who can act. The visible know only of the visible."""
        near = self.in_reach(character.spot, secrets=character.hidden)
        return [other for other in near if opposed(character, other)]

    def is_inside(
        self, area: GraphArea, character: GraphCharacter, at: Standpoint | None = None
    ) -> bool:
        """Whether a character is known to be within an area's band of its centre.

        Nobody is inside one that sleeps.
        """
        if area.asleep:
            return False
        spot, links = at or (character.spot, None)
        secrets = character.hidden or self.state.is_secret(area)
        survey = self.survey(self.state.centre_of(area), secrets=secrets, links=links)
        span = self.spans(survey).get(spot)
        return span is not None and self.band(span) <= area.size

    def stride(self, mover: GraphCharacter, /) -> Band:
        """How far a route goes that gives a heading and no length. A budget may know better."""
        return Band.CLOSE

    def show_metres(self, metres: float) -> str:
        """`60 m`, at the scene's scale."""
        scaled = metres * self.state.settings.scale
        return f"{show_number(round(scaled) if scaled >= 10 else scaled)} m"

    def show_bounds(self, span: Span) -> str:
        """`60 m`, `70 to 90 m`."""
        least, most = map(self.show_metres, span)
        return most if least == most else f"{least.removesuffix(' m')} to {most}"

    def show(self, distance: float | Span) -> str:
        """`Short`, `at most Far`, `Impossible (60 m)`."""
        span = distance if isinstance(distance, Span) else Span(distance, distance)
        band = self.band(span)
        text = bands.name_of(self.rules, band)
        if self.is_doubtful(span):
            return f"at most {text}"
        return f"{text} ({self.show_bounds(span)})" if band is Band.IMPOSSIBLE else text
