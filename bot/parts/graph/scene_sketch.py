"""The whole scene as its map will show it."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping

from bot.encounter.state import is_out
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, ReclaimersView
from bot.language.text import counted, listed
from bot.parts.budgets.bands import effects
from bot.parts.graph import cells
from bot.parts.graph.board import likeliest_up
from bot.parts.graph.ranges import Ranges
from bot.play import counters
from bot.present.maps.graph import grid
from bot.present.maps.graph.sketch import AreaNote, Entry, SceneSketch, Site, Token, Way
from bot.rules import bands, spans
from bot.rules.scene import Link, Links, Survey


def entry_for(
    view: ReclaimersView, thing: ReclaimersThing, *, estimate: bool = False, obstacle: str = ""
) -> Entry:
    """A character or a place, as either map shows it."""
    if not isinstance(thing, ReclaimersCharacter):
        return Entry(thing.name, "place", estimate, obstacle)
    out = is_out(view.rules, thing)
    bar = counters.bar(view, thing)
    return Entry(thing.name, thing.side, estimate, obstacle, out, thing.hidden, bar, thing.portrait)


def sketch(view: ReclaimersView, focus: ReclaimersCharacter | None) -> SceneSketch:
    """Every place, and every other spot that holds something or where ways meet."""
    state, ranges = view.visible, Ranges(view)
    standing = defaultdict(list)
    for character in state.characters.values():
        standing[character.spot].append(character)
    spots, links = cells.outline(state)
    shown = _nearest(view, focus, links, spots)
    places = [spot for spot in shown if spot in state.places]
    areas = _areas(ranges)
    sites = tuple(
        Site(
            spot,
            state.places[spot].name if spot in state.places else "",
            tuple(_token(ranges, character) for character in standing.get(spot, ())),
            tuple(note for note, inside in areas if spot in inside),
        )
        for spot in shown
    )
    ways = sorted(
        _way(ranges, link, shown) for link in links.values() if {link.a, link.b} <= shown.keys()
    )
    drawn = grid.chief_pairs([(way.a, way.b, way.metres) for way in ways])
    missing = (
        (len(state.places) - len(places), "place"),
        (len(state.characters) - sum(len(site.tokens) for site in sites), "character"),
        (len(links) - len(drawn), "link"),
    )
    return SceneSketch(
        title=(state.name or "The scene") + ("" if state.pressured else " (calm)"),
        sites=sites,
        ways=tuple(ways[index] for index in drawn),
        cells=tuple(map(state.cells.get, shown)),
        neighbours=cells.neighbours(state, places),
        left_out=listed(counted(count, noun) for count, noun in missing if count),
    )


def _nearest(
    view: ReclaimersView, focus: ReclaimersCharacter | None, links: Links, spots: list[int]
) -> dict[int, int]:
    """As many of the spots as there is room for, each with its index."""
    count = len(view.state.places)
    if count > grid.MOST_PLACES or len(spots) - count > grid.MOST_SPOTS:
        centre = focus or likeliest_up(view)
        metres = Survey(links, centre.spot if centre else spots[0]).metres
        kept = {
            spot
            for kind, most in ((spots[:count], grid.MOST_PLACES), (spots[count:], grid.MOST_SPOTS))
            for spot in sorted(kind, key=lambda spot: metres.get(spot, math.inf))[:most]
        }
        spots = [spot for spot in spots if spot in kept]
    return {spot: index for index, spot in enumerate(spots)}


def _areas(ranges: Ranges) -> list[tuple[AreaNote, Collection[int]]]:
    """Each area that is awake, with the spots that it takes in."""
    found: list[tuple[AreaNote, Collection[int]]] = []
    for area in (each for each in ranges.view.visible.areas.values() if not each.asleep):
        secret, size = ranges.state.is_secret(area), bands.name_of(ranges.rules, area.size)
        inside = ranges.within(ranges.state.centre_of(area), area.size, secrets=secret)
        found.append((AreaNote(area.name, size, secret), inside))
    return found


def _token(ranges: Ranges, character: ReclaimersCharacter) -> Token:
    entry = entry_for(ranges.view, character)
    return Token(
        character.id,
        entry,
        character.pack,
        up=ranges.view.visible.is_up(character),
        melee=not entry.out and bool(ranges.in_melee_with(character)),
        cover=bool(effects.cover_of(ranges.rules, ranges.affected(character))),
    )


def _way(ranges: Ranges, link: Link, indices: Mapping[int, int]) -> Way:
    link = link.leaving(min(link.a, link.b, key=indices.__getitem__))
    span = spans.of_link(ranges.rules, link)
    obstacles = tuple(obstacle.name for obstacle in link.obstacles)
    ends = indices[link.a], indices[link.b]
    return Way(*ends, round(link.metres, 3), ranges.show(span), obstacles, link.secret)
