"""How routes and spots in the graph are typed."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.encounter.commands import Move
from bot.encounter.protocols.phrasing import Phrasing, Tactic
from bot.encounter.shortcuts import Suggestion
from bot.encounter.state import Place, is_out, opposed
from bot.encounter.view import EncounterView
from bot.parts.graph import legs
from bot.parts.graph.moving.budget import walker
from bot.parts.graph.reading import route as phrases
from bot.parts.graph.reading.candidates import candidates
from bot.parts.graph.state import GraphCharacter, GraphEncounter
from bot.play.completion import among
from bot.rules import bands
from bot.rules.band_ruleset import Band, GraphRules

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

    def tactics(
        self, view: EncounterView[C, Place, E, R], cast: Sequence[C], target: C | Place, /
    ) -> list[Tactic]:
        """Each of the nearer bands from an opponent, out of an area, or into cover at a place."""
        if target.id in view.state.areas:
            return [Tactic.of("out of", target.name)]
        if isinstance(target, Place):
            return [Tactic.of("take cover behind", target.name)] if view.rules.cover_effect else []
        if not opposed(target, cast[0]) or is_out(view.rules, target):
            return []
        tactics = []
        for band in (Band.CLOSE, Band.SHORT):
            way = f"{bands.name_of(view.rules, band)} from {target.name}"
            tactics.append(Tactic(f"keep{band.name.lower()}", f"Keep {way}", f"keep {way}"))
        return tactics

    def suggest_lengths(self, rules: R, typed: str, /) -> list[Suggestion]:
        return among((row.name for row in rules.bands.rows), typed)
