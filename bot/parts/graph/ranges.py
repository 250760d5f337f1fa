"""How far apart things are, who is in melee, and who is in an area. Everything else asks here."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar, cast

from bot.encounter.secrecy import is_hidden
from bot.encounter.state import Encounter, Place, is_out, opposed
from bot.encounter.view import EncounterView, unlikeliness
from bot.language.amounts import show_number
from bot.language.refusal import Refusal
from bot.parts.graph.legs import BandLanguage
from bot.parts.graph.state import C, E, GraphArea, GraphCharacter, GraphThing, R, spot_of
from bot.rules import bands, spans
from bot.rules.band_ruleset import Band
from bot.rules.scene import Chain, Links, Survey, usable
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
    shared: Survey  # keeps the survey from each spot
    spans: dict[int, Spans]  # by the spot that they are from


def _networks(_view: EncounterView) -> dict[tuple[bool, bool], _Network]:
    """All who measure one state share these, so a spot is surveyed once."""
    return {}


class Ranges(Generic[C, E, R]):
    """Measures one state of the scene. Get it by `view.derived`."""

    def __init__(self, view: EncounterView[C, Place, E, R]) -> None:
        self.view, self.rules, self.state = view, view.rules, view.state
        self._networks = view.derived(_networks)
        self._near: dict[tuple[int, bool], list[C]] = {}

    @cached_property
    def language(self) -> BandLanguage:
        """What reads routes at this table."""
        return BandLanguage(self.rules, self.state.settings.scale)

    def _network(self, links: Links, *, secrets: bool) -> _Network:
        # Each suggestion after a waypoint walks to that waypoint again, and makes equal links.
        key = (secrets, links is self.state.links)
        if (kept := self._networks.get(key)) and (kept.links is links or kept.links == links):
            return kept
        self._networks[key] = _Network(links, Survey(usable(links, secrets=secrets), 0), {})
        return self._networks[key]

    def spans(self, start: int, *, secrets: bool, links: Links | None = None) -> Spans:
        """How far everything is from a spot."""
        network = self._network(self.state.links if links is None else links, secrets=secrets)
        if start not in network.spans:
            survey = network.shared.from_spot(start)
            network.spans[start] = Spans(self.rules, survey, network.shared)
        return network.spans[start]

    def survey(self, start: int, *, secrets: bool, links: Links | None = None) -> Survey:
        """The ways from a spot."""
        return self.spans(start, secrets=secrets, links=links).survey

    def measuring(self, origin: GraphThing, target: GraphThing, at: Standpoint | None) -> Spans:
        """The spans that measure a thing, from the origin or from where it has got to."""
        start, links = at or (spot_of(origin), None)
        found = self.spans(start, secrets=is_hidden(origin), links=links)
        if is_hidden(target) and found.get(spot_of(target)) is None:
            return self.spans(start, secrets=True, links=links)
        return found

    def chain(
        self, origin: GraphThing, target: GraphThing, at: Standpoint | None = None
    ) -> Chain | None:
        """The shortest way to a thing."""
        return self.measuring(origin, target, at).survey.chain(spot_of(target))

    def span(
        self, origin: GraphThing, target: GraphThing, at: Standpoint | None = None
    ) -> Span | None:
        """How far a thing is, or None when nobody has said."""
        return self.measuring(origin, target, at).get(spot_of(target))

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
        return min(others, key=lambda t: (unlikeliness(self.rules, t), self.apart(origin, t, at)))

    def within(
        self, spot: int, band: Band, *, secrets: bool, links: Links | None = None
    ) -> set[int]:
        """The spots that are known to be within a band of one."""
        return self.spans(spot, secrets=secrets, links=links).within(band)

    def in_reach(self, spot: int, *, secrets: bool) -> list[C]:
        """Everybody within Reach of a spot who can act. Without `secrets`, only the visible."""
        if (spot, secrets) not in self._near:
            near = self.within(spot, Band.REACH, secrets=secrets)
            everybody = cast("Encounter[C]", self.state).characters.values()
            there = (c for c in everybody if c.spot in near and (secrets or not c.hidden))
            self._near[spot, secrets] = [c for c in there if not is_out(self.rules, c)]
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
        around = self.spans(self.state.centre_of(area), secrets=secrets, links=links)
        return around.is_within(spot, area.size)

    def stride(self, mover: GraphCharacter, /) -> Band:
        """How far a route goes that gives a heading and no length. A budget may know better."""
        return Band.CLOSE

    def _scaled(self, metres: float) -> str:
        scaled = metres * self.state.settings.scale
        return show_number(round(scaled) if scaled >= 10 else scaled)

    def show_metres(self, metres: float | Span) -> str:
        """`60 m`, `70 to 90 m`, at the scene's scale."""
        least, most = map(self._scaled, metres if isinstance(metres, Span) else (metres, metres))
        return f"{most} m" if least == most else f"{least} to {most} m"

    def show(self, distance: float | Span, *, brief: bool = False) -> str:
        """`Short`, `at most Far`, `Impossible (60 m)`. A `brief` one has no metres."""
        span = distance if isinstance(distance, Span) else Span(distance, distance)
        band = self.band(span)
        text = bands.name_of(self.rules, band)
        if self.is_doubtful(span):
            return f"at most {text}"
        return text if brief or band < Band.IMPOSSIBLE else f"{text} ({self.show_metres(span)})"
