"""This game's part of the board."""

from collections.abc import Iterator

from bot.encounter.state import is_out
from bot.encounter.wording import roll
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, ReclaimersView
from bot.language.labels import LABEL_BREAK
from bot.language.text import bold, listed
from bot.parts.graph import areas
from bot.parts.graph.ranges import Ranges
from bot.parts.orders.sides import turn_commands
from bot.play import turns
from bot.present.board import cast_rows, in_focus
from bot.rules import bands, scene, spans


def likeliest_up(view: ReclaimersView) -> ReclaimersCharacter | None:
    """Whom distances are shown from: who is up, or is likeliest to take the turn."""
    waiting = view.visible.up
    if not waiting and turns.waiting_on(view):
        waiting = turn_commands.suggested(view)[0]
    return in_focus(view, waiting)


def rows(view: ReclaimersView) -> Iterator[str]:
    """Everybody and everything with its band, and then the areas and the links."""
    ranges, focus = Ranges(view), likeliest_up(view)
    yield from cast_rows(view, focus, lambda thing: _in_scene(ranges, thing, focus))
    if view.visible.areas:
        yield bold("Areas")
    for area in view.visible.areas.values():
        inside = [c for c in view.visible.characters.values() if ranges.is_inside(area, c)]
        facts = [area.name, *areas.describe_area(view, area)]
        facts += [f"{area.turns} left"] if area.turns else []
        yield LABEL_BREAK.join([*facts, *([f"inside: {roll(inside)}"] if inside else [])])
    yield from _links(ranges)


def _in_scene(
    ranges: Ranges, thing: ReclaimersThing, focus: ReclaimersCharacter | None
) -> list[str]:
    facts = []
    if focus and focus.id != thing.id:
        span = ranges.span(focus, thing)
        facts.append(ranges.show(span) if span else "not measured")
    if isinstance(thing, ReclaimersCharacter):
        place = ranges.state.places.get(thing.spot)
        facts += [f"at {place.name}"] if place else []
        fights = not is_out(ranges.rules, thing) and ranges.in_melee_with(thing)
        facts += ["in melee"] if fights else []
        facts.append(f"Agility {thing.agility}")
    return facts


def _links(ranges: Ranges) -> Iterator[str]:
    """One row for each pair of places that is linked, with the distance that counts."""
    places, shown = ranges.state.places, ranges.usable(ranges.state.links, secrets=False)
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
