"""A typed route, with its names looked up."""

from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.secrecy import is_hidden
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.language.names import UnknownName
from bot.language.refusal import Refusal
from bot.language.routes import waypoints
from bot.language.text import code
from bot.parts.field.paths import InchRoute, gap, nearest, target_of, trace
from bot.parts.field.placing import formations
from bot.parts.field.reading import area_routes, legs, phrases, referents, roofs
from bot.parts.field.reading.legs import InchLeg, Relative
from bot.parts.field.reading.phrases import OPPONENT, Position, Reworded
from bot.rules.inches import Point

_MOST_REWORDINGS = 5


def read_route(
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
            leg = legs.parse_part(part, self._is_name)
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
        target = target_of(rules, mover, self._things(phrase.name), here, leg)
        has_base = isinstance(target, MajestyCharacter)
        if phrase.how == "around":
            return replace(leg, how="to" if has_base else "next to", ring=True), [target]
        if phrase.how == "out of":
            return formations.offset(target, area_routes.way_out(self._view, target, here)), [
                target
            ]
        if phrase.how == "under":
            if has_base:
                raise legs.how_far("under", target.name)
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
