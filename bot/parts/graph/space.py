"""Graph, as the engine's Space."""

from bot.encounter.protocols.space import Space
from bot.encounter.state import Place
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersEncounter,
    spot_of,
)
from bot.parts.graph import areas, board, distance
from bot.parts.graph.faults import scene_faults
from bot.parts.graph.linking import doubts, links
from bot.parts.graph.moving import placement
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.scene import MAP_VIEWS, scene
from bot.parts.graph.state import GraphThing, GraphView
from bot.rules.band_ruleset import Reclaimers


class Graph(Space[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]):
    """Graph, as the engine's Space."""

    place = staticmethod(placement.place)
    position = staticmethod(spot_of)
    reveal = staticmethod(doubts.reveal)
    is_inside = staticmethod(areas.is_inside)
    after_revert = staticmethod(links.rehomed)
    faults = staticmethod(scene_faults)
    whereabouts = staticmethod(distance.whereabouts)
    is_within = staticmethod(distance.is_within)
    distance_options = staticmethod(distance.options)
    distance = staticmethod(distance.distance)
    board_rows = staticmethod(board.rows)
    scene = staticmethod(scene)
    map_views = MAP_VIEWS

    def apart(self, view: GraphView, origin: GraphThing, thing: GraphThing) -> float:
        """The most metres that it can be."""
        return view.derived(Ranges).apart(origin, thing)

    def way(self, view: GraphView, origin: GraphThing, thing: GraphThing) -> str:
        """Its band."""
        ranges = view.derived(Ranges)
        span = ranges.span(origin, thing)
        return ranges.show(span) if span else "not measured"
