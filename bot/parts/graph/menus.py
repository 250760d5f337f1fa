"""What the menus offer in a graph: where to go, and where newcomers may stand."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeVar
from typing import cast as narrowed

from bot.encounter.shortcuts import Shortcut, spare
from bot.encounter.state import Character, Thing
from bot.encounter.view import EncounterView
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.state import GraphCharacter, GraphView
from bot.play.controls import moves, slots
from bot.play.controls.taps import Priced, Proposal
from bot.play.names.selection import facing
from bot.rules import bands
from bot.rules.band_ruleset import BANDS, Band

C = TypeVar("C", bound=GraphCharacter)
_RETREATS = (Band.CLOSE, Band.SHORT, Band.FAR)
_PLACES = 3  # in the short menu, since most moves here are to a place


class BandRetreat(Priced):
    """Goes one band away from a foe."""

    band: Band

    def propose(
        self, view: EncounterView, cast: list[Character], target: Thing | None
    ) -> Proposal | None:
        length = bands.name_of(narrowed("GraphView", view).rules, self.band)
        to = f"{length} away from {target.name}" if target else ""
        return moves.propose(view, cast, to, to) if to else None


def likeliest_foes(view: EncounterView[C], cast: Sequence[C]) -> list[C]:
    """The opponents who get a place on the card, by their distance from any of the cast."""
    ranges = narrowed("GraphView", view).derived(Ranges)
    surveys = [ranges.survey(at, secrets=cast[0].hidden).metres for at in {c.spot for c in cast}]
    nearest = surveys[0]
    for metres in surveys[1:]:
        nearest = nearest | {spot: min(m, nearest.get(spot, m)) for spot, m in metres.items()}
    return slots.few_foes(view, cast, lambda foe: nearest.get(foe.spot, math.inf))


def destinations(view: GraphView, cast: Sequence[GraphCharacter]) -> Iterator[Shortcut]:
    """To each thing, and each band away from the nearest foe."""
    foes = likeliest_foes(view, cast)
    nearest = slots.nearest(view, cast[0], foes)
    shortest, *longer = (moves.offers(view, cast, BandRetreat(band=b), nearest) for b in _RETREATS)
    yield from moves.destinations(view, cast, foes, shortest, _PLACES)
    yield from spare(chain(*longer))


def placings(view: GraphView, cast: Sequence[GraphCharacter]) -> list[str]:
    """At each band from the first of the other side, and at each place."""
    shown = view.state.public()
    others = [c for c in shown.characters.values() if c.side == facing(cast[0])][:1]
    spots = [f"{bands.name_of(view.rules, band)} from {c.name}" for c in others for band in BANDS]
    return [*spots, *(place.name for place in shown.places.values())]
