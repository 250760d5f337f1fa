"""A whole network as its map shows it, whatever it is measured in."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping

from bot.encounter.scene import Scene, Shape, Way
from bot.language.text import counted, listed
from bot.parts.graph import cells
from bot.parts.graph.state import GraphCharacter, NetworkView, spot_of
from bot.play.asking.questions import in_focus
from bot.play.scenes import token_of
from bot.present.maps.graph import grid
from bot.rules.scene import Link, Links, Survey

Extent = Callable[[int], tuple[str, Collection[int]]]  # by an area's id, its size and its spots
Label = Callable[[Link], tuple[str, str]]  # a link's length in full, and in brief


def whole(view: NetworkView, focus: GraphCharacter | None, extent: Extent, label: Label) -> Scene:
    """Every place, and every other spot that holds something or where ways meet."""
    state = view.visible
    spots, links = cells.outline(state)
    sites = _nearest(view, focus, links, spots)
    places = [spot for spot in sites if spot in state.places]
    things = [thing for thing in state.things if spot_of(thing) in sites]
    ways = sorted(
        _way(link, sites, label) for link in links.values() if {link.a, link.b} <= sites.keys()
    )
    drawn = grid.chief_pairs([(way.a, way.b, way.metres) for way in ways])
    missing = (
        (len(state.places) - len(places), "place"),
        (len(state.characters) + len(places) - len(things), "character"),
        (len(links) - len(drawn), "link"),
    )
    stored = tuple(map(state.cells.get, sites))
    return Scene(
        "graph",
        (state.name or "The scene") + ("" if state.pressured else " (calm)"),
        tuple(token_of(view, thing)._replace(site=sites[spot_of(thing)]) for thing in things),
        tuple(_shapes(view, sites, extent)),
        spots=tuple(sites),
        cells=stored,
        ways=tuple(ways[index] for index in drawn),
        neighbours=cells.neighbours(state, places) if None in stored[: len(places)] else (),
        left_out=listed(counted(count, noun) for count, noun in missing if count),
    )


def _nearest(
    view: NetworkView, focus: GraphCharacter | None, links: Links, spots: list[int]
) -> dict[int, int]:
    """As many of the spots as there is room for, each with its index."""
    count = len(view.state.places)
    if count > grid.MOST_PLACES or len(spots) - count > grid.MOST_SPOTS:
        centre = focus or in_focus(view)
        metres = Survey(links, centre.spot if centre else spots[0]).metres
        kept = {
            spot
            for kind, most in ((spots[:count], grid.MOST_PLACES), (spots[count:], grid.MOST_SPOTS))
            for spot in sorted(kind, key=lambda spot: metres.get(spot, math.inf))[:most]
        }
        spots = [spot for spot in spots if spot in kept]
    return {spot: index for index, spot in enumerate(spots)}


def _shapes(view: NetworkView, sites: Mapping[int, int], extent: Extent) -> Iterator[Shape]:
    for area in (each for each in view.visible.areas.values() if not each.asleep):
        size, inside = extent(area.id)
        taken_in = tuple(index for spot, index in sites.items() if spot in inside)
        secret = view.state.is_secret(area)
        yield Shape(area.id, area.name, hidden=secret, size=size, sites=taken_in)


def _way(link: Link, sites: Mapping[int, int], label: Label) -> Way:
    link = link.leaving(min(link.a, link.b, key=sites.__getitem__))
    band, brief = label(link)
    ends, metres = (sites[link.a], sites[link.b]), round(link.metres, 3)
    obstacles = tuple(obstacle.name for obstacle in link.obstacles)
    return Way(*ends, metres, band, obstacles, link.secret, brief)
