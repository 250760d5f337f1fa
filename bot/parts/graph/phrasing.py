"""How routes and spots in the graph are typed."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.encounter.commands import Move
from bot.encounter.protocols.phrasing import Phrasing
from bot.encounter.shortcuts import Suggestion
from bot.encounter.state import Place
from bot.encounter.view import EncounterView
from bot.parts.graph import legs
from bot.parts.graph.moving.budget import walker
from bot.parts.graph.reading import route as phrases
from bot.parts.graph.reading.candidates import candidates
from bot.parts.graph.state import GraphCharacter, GraphEncounter
from bot.play.completion import among
from bot.rules.band_ruleset import GraphRules

C = TypeVar("C", bound=GraphCharacter)
E = TypeVar("E", bound=GraphEncounter)
R = TypeVar("R", bound=GraphRules)


class GraphPhrasing(Phrasing[C, Place, E, R]):
    """Bands, metres and the names of places."""

    unit = "a band"
    placing_phrases = ("from",)
    route_example = "A name, far, or short to Door"
    placing_example = "A name, or short from Gate"
    reads_as_move = staticmethod(legs.reads_as_move)
    rules_fault = staticmethod(legs.band_name_fault)

    def is_fact(self, view: EncounterView[C, Place, E, R], text: str, /) -> bool:
        return phrases.is_fact(walker(view), text)

    def candidates(
        self, view: EncounterView[C, Place, E, R], cast: Sequence[C], begun: Move, /
    ) -> Iterable[str]:
        return candidates(walker(view), cast, begun.to)

    def suggest_lengths(self, rules: R, typed: str, /) -> list[Suggestion]:
        return among((row.name for row in rules.bands.rows), typed)
