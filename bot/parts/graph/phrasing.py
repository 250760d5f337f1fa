"""How routes and spots in the graph are typed."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence

from bot.encounter.commands import Move
from bot.encounter.protocols.phrasing import Phrasing, Tactic
from bot.encounter.shortcuts import Suggestion
from bot.encounter.state import Place, ids, opposed, threatens
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal
from bot.language.text import fold
from bot.parts.graph import legs
from bot.parts.graph.moving.budget import C, E, R
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.reading import obstacles
from bot.parts.graph.reading.route import is_fact
from bot.parts.graph.state import GraphCharacter, GraphThing, spot_of
from bot.play.asking.completion import among, begun_by, completions, likeliest_first
from bot.rules import bands
from bot.rules.band_ruleset import BANDS, Band

_HEADINGS = ("toward", "away from", "to")


class GraphPhrasing(Phrasing[C, Place, E, R]):
    """Bands, metres and the names of places."""

    unit = "a band"
    placing_phrases = ("from",)
    route_example = "A name, far, or short to Door"
    placing_example = "A name, or short from Gate"
    reads_as_move = staticmethod(legs.reads_as_move)
    rules_fault = staticmethod(legs.band_name_fault)

    def is_fact(self, view: EncounterView[C, Place, E, R], text: str, /) -> bool:
        return is_fact(view.derived(Ranges), text)

    def candidates(
        self, view: EncounterView[C, Place, E, R], cast: Sequence[C], begun: Move, /
    ) -> Iterable[str | GraphThing]:
        return _candidates(view.derived(Ranges), cast, begun.to)

    def tactics(
        self, view: EncounterView[C, Place, E, R], cast: Sequence[C], target: C | Place, /
    ) -> list[Tactic]:
        """Each of the nearer bands from an opponent, out of an area, or into cover at a place."""
        if target.id in view.state.areas:
            return [Tactic.of("out of", target.name)]
        if isinstance(target, Place):
            return [Tactic.of("take cover behind", target.name)] if view.rules.cover_effect else []
        if not threatens(view.rules, target, cast[0]):
            return []
        tactics = []
        for band in (Band.CLOSE, Band.SHORT):
            way = f"{bands.name_of(view.rules, band)} from {target.name}"
            tactics.append(Tactic(f"keep{band.name.lower()}", f"Keep {way}", f"keep {way}"))
        return tactics

    def suggest_lengths(self, rules: R, typed: str, /) -> list[Suggestion]:
        return among((row.name for row in rules.bands.rows), typed)


def _candidates(
    ranges: Ranges, cast: Sequence[GraphCharacter], part: str
) -> Iterator[str | GraphThing]:
    mover, moving, typed = cast[0], set(ids(cast)), fold(part)
    metres = ranges.survey(mover.spot, secrets=mover.hidden).metres

    def named(text: str) -> list[GraphThing]:
        return likeliest_first(ranges.view, mover, text, lambda t: metres.get(spot_of(t), math.inf))

    things = named(part)
    yield from (thing for thing in things if thing.id not in moving)
    names = [bands.name_of(ranges.rules, band).lower() for band in BANDS[:-1]]
    if not part:
        foes = [t for t in things[:1] if isinstance(t, GraphCharacter) and opposed(t, mover)]
        yield from (f"{band} away from {foe.name}" for foe in foes for band in names[1:])
    begun = [band for band in names if band.startswith(typed)]
    yield from begun
    yield from begun_by(part, ("take cover", "flee", *obstacles.routes(ranges.view)))
    if not part:
        return
    if _reads_with_name(ranges, part, None):
        yield part
    whole = begun[0] if len(begun) == 1 else re.sub(r"^([0-9.,]+)$", r"\1 m", part)
    for lead, rest in completions(whole, _HEADINGS):
        if not rest and lead.endswith(" to ") and not typed.endswith(" to"):
            continue
        # A heading that isn't begun is guessed only after a plain form, and not after `flee`.
        guessed = not rest and lead.removeprefix(part.strip()).strip() in _HEADINGS
        if not guessed or _reads_with_name(ranges, f"{lead}x", "x"):
            yield from (lead + thing.name for thing in named(rest)[: 25 if rest else 8])
    yield part


def _reads_with_name(ranges: Ranges, part: str, name: str | None) -> bool:
    try:
        return ranges.language.read_leg(part).name == name
    except Refusal:
        return False
