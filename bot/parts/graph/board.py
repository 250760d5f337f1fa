"""Where the board says that something is, and its list of links."""

from collections.abc import Iterator

from bot.language.text import bold, listed
from bot.parts.graph import distance
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.state import GraphCharacter, GraphThing, GraphView
from bot.rules import bands, scene, spans


def facts(view: GraphView, focus: GraphCharacter | None, thing: GraphThing) -> Iterator[str]:
    """Its band from the focus, and the place that it is at."""
    if focus and focus.id != thing.id:
        yield distance.way(view, focus, thing)
    if isinstance(thing, GraphCharacter) and (place := view.state.places.get(thing.spot)):
        yield f"at {place.name}"


def link_rows(view: GraphView) -> Iterator[str]:
    """One row for each pair of places that is linked, with the distance that counts."""
    ranges = view.derived(Ranges)
    places, shown = ranges.state.places, scene.usable(ranges.state.links, secrets=False)
    declared: dict[tuple[int, int], float] = {}
    for a, b, metres in spans.declared_pairs(shown, places):
        if a in places and b in places:
            declared[a, b] = min(metres, declared.get((a, b), metres))
    walked = (sorted((link.a, link.b)) for link in scene.tidied(shown, places).values())
    pairs = sorted({*declared, *((a, b) for a, b in walked if a in places and b in places)})
    if pairs:
        yield bold("Links")
    for a, b in pairs:
        chain, span = ranges.chain(places[a], places[b]), ranges.span(places[a], places[b])
        if chain and span:
            text = f"{places[a].name} – {places[b].name}: {ranges.show(span)}"
            if chain.obstacles:
                text += f", past {listed(sorted(o.name for o in chain.obstacles))}"
            said = declared.get((a, b), span.most)
            if bands.band_of(ranges.rules, said) > ranges.band(span):
                text += f", by a shorter chain than the {ranges.show(said)} that was declared"
            yield text
