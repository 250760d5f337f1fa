"""The scene in words: who is where, then the links, then the rest."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.language.text import counted, listed
from bot.present.maps.alt import bar_state, with_states
from bot.present.maps.graph.boxes import group_name, grouped
from bot.present.maps.graph.sketch import SceneSketch, Site, Token, Way


def opening(sketch: SceneSketch) -> str:
    """How much there is."""
    cast = counted(sum(len(site.tokens) for site in sketch.sites), "character")
    rest = f" Not shown: {sketch.left_out}." if sketch.left_out else ""
    return f"A map of {counted(sketch.places, 'place')} and {cast}.{rest}"


def details(sketch: SceneSketch) -> Iterator[str]:
    """A sentence for each box that holds somebody, each area, and the links from each box."""
    sites = sketch.sites
    held = [site for site in sites if site.tokens]
    for site in sorted(held, key=lambda site: not any(token.up for token in site.tokens)):
        where = f"At {site.name}" if site.name else "At an unnamed spot"
        yield f"{where}: {', '.join(map(_group, grouped(site.tokens)))}."
    for area in dict.fromkeys(area for site in sites for area in site.areas):
        inside = listed(dict.fromkeys(site_name(site) for site in sites if area in site.areas))
        kind = "hidden area" if area.hidden else "area"
        yield f"{area.name} ({kind}, {area.size}) takes in {inside}."
    for start, ways in groupby(sketch.ways, key=lambda way: way.a):
        yield f"From {site_name(sites[start])}: {'; '.join(_way(way, sites) for way in ways)}."
    linked = {end for way in sketch.ways for end in (way.a, way.b)}
    if alone := [
        s.name for n, s in enumerate(sites) if n not in linked and not s.tokens and s.name
    ]:
        yield f"Also: {listed(alone)}."


def site_name(site: Site) -> str:
    """A place's name, or else that of who or what is there."""
    there = [*(token.entry.name for token in site.tokens), *(area.name for area in site.areas)]
    return site.name or next(iter(there), "a junction")


def _group(tokens: Sequence[Token]) -> str:
    first = tokens[0]
    states = (
        bar_state(first.entry.bar if len(tokens) == 1 else None),
        ("up", first.up),
        ("out", first.entry.out),
        ("hidden", first.entry.hidden),
        ("in melee", first.melee),
        ("in cover", first.cover),
    )
    return with_states(group_name(tokens), first.entry.kind, states)


def _way(way: Way, sites: Sequence[Site]) -> str:
    past = f", past {listed(way.obstacles)}" if way.obstacles else ""
    return f"{site_name(sites[way.b])} is {way.band}{past}{' (hidden)' if way.hidden else ''}"
