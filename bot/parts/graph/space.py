"""The graph: spots joined by links, measured in bands."""

from bot.encounter.protocols.space import Space
from bot.encounter.state import Place
from bot.parts.graph import areas, board, distance
from bot.parts.graph.linking import doubts, links
from bot.parts.graph.moving import placement
from bot.parts.graph.moving.budget import C, E, R
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.scene import MAP_VIEWS, scene
from bot.parts.graph.state import (
    GraphArea,
    GraphCharacter,
    GraphThing,
    GraphView,
    scene_faults,
    spot_of,
)


class Graph(Space[C, Place, E, R, GraphArea]):
    """Spots joined by links, measured in bands."""

    map_views = MAP_VIEWS
    scene = staticmethod(scene)
    place = staticmethod(placement.place)
    position = staticmethod(spot_of)
    way = staticmethod(distance.way)
    reveal = staticmethod(doubts.reveal)
    whereabouts = staticmethod(distance.whereabouts)
    is_within = staticmethod(distance.is_within)
    after_revert = staticmethod(links.rehomed)
    faults = staticmethod(scene_faults)
    listing = staticmethod(distance.listing)
    measure = staticmethod(distance.measure)
    distance_options = staticmethod(distance.options)
    board_facts = staticmethod(board.facts)
    board_rows = staticmethod(board.link_rows)
    centred = staticmethod(areas.centred)
    describe_area = staticmethod(areas.describe)
    tell_near = staticmethod(areas.tell_near)

    def apart(self, view: GraphView, origin: GraphThing, thing: GraphThing) -> float:
        return view.derived(Ranges).apart(origin, thing)

    def melee(self, rules: R) -> str:
        return rules.bands.reach.name

    def is_inside(self, view: GraphView, area: GraphArea, character: GraphCharacter) -> bool:
        return view.derived(Ranges).is_inside(area, character)
