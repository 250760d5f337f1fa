"""How routes and spots on the field are typed."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TypeVar

from bot.encounter.commands import Move
from bot.encounter.protocols.phrasing import Phrasing
from bot.encounter.shortcuts import Suggestion
from bot.encounter.view import EncounterView
from bot.parts.field import tactics
from bot.parts.field.reading import grammar
from bot.parts.field.reading.candidates import candidates, with_stays
from bot.parts.field.state import FieldCharacter, FieldEncounter, FieldThing, Landmark
from bot.play.asking.completion import among
from bot.rules.inches import Point
from bot.rules.ruleset import FieldRules

C = TypeVar("C", bound=FieldCharacter)
E = TypeVar("E", bound=FieldEncounter)
R = TypeVar("R", bound=FieldRules)


class FieldPhrasing(Phrasing[C, Landmark, E, R]):
    """Inches, compass points and coordinates. The budget says how far a full move is."""

    unit = "inches"
    placing_phrases = ("of", "above", "below", "next to")
    route_example = "A name, 3 north 2 up, or 4 away from Imp"
    placing_example = "A name, next to Kandor, or 5 west of Altar"
    reads_as_move = staticmethod(grammar.reads_as_move)
    tactics = staticmethod(tactics.toward)

    def __init__(self, stays: Sequence[str] = ()) -> None:
        """`stays` are the game's own words after `but stay`."""
        self._stays = stays

    @abstractmethod
    def full_move(
        self, view: EncounterView[C, Landmark, E, R], mover: C, command: Move, way: Point, /
    ) -> float:
        """How far somebody can go in a direction, with a move's options."""

    def candidates(
        self, view: EncounterView[C, Landmark, E, R], cast: Sequence[C], begun: Move, /
    ) -> Iterable[str | FieldThing]:
        if limited := list(with_stays(view, cast[0], begun.to, self._stays)):
            return limited
        return candidates(view, cast, begun.to, partial(self.full_move, view, cast[0], begun))

    def suggest_lengths(self, _rules: R, typed: str, /) -> list[Suggestion]:
        return [] if typed else among(("1", "2", "3", "5", "7"), typed)
