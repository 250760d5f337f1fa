"""The graph as its two maps show it: in rings around one character, and whole."""

from functools import partial

from bot.encounter.protocols.game import game_of
from bot.encounter.scene import LIVE, REPLAY, Range, Scene, Token
from bot.language.text import listed
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.state import GraphArea, GraphCharacter, GraphThing, GraphView
from bot.parts.graph.whole import whole
from bot.play.asking.questions import in_focus
from bot.play.scenes import token_of
from bot.rules import bands, spans
from bot.rules.band_ruleset import BANDS
from bot.rules.scene import Link

_WHOLE, _RINGS = MAP_VIEWS = ("scene", "rings")
_PLACES_FOR_THE_WHOLE = 3


def scene(view: GraphView, focus: GraphCharacter | None, purpose: str | None) -> Scene | None:
    """The rings around `focus`. With none, the whole graph once it has enough places."""
    usual = focus is None and len(view.state.places) >= _PLACES_FOR_THE_WHOLE
    if purpose in (_WHOLE, LIVE, REPLAY) or (usual and purpose != _RINGS):
        areas = view.visible.areas
        return whole(view, focus, lambda key: _shape(view, areas[key]), partial(_label, view))
    centre = focus or in_focus(view)
    return _rings(view, centre) if centre else None


def _rings(view: GraphView, centre: GraphCharacter) -> Scene:
    title, reach = f"Around {centre.name}", game_of(view).budget.reach(view, centre)
    if not view.state.pressured:
        title += " (calm)"
    elif reach and reach.label:
        title += f", {reach.label}"
    tokens = tuple(_measured(view, centre, thing) for thing in view.visible.things)
    ranges = tuple(Range(bands.name_of(view.rules, band)) for band in BANDS)
    return Scene("rings", title, tokens, focus=centre.id, reach=reach, ranges=ranges)


def _measured(view: GraphView, centre: GraphCharacter, thing: GraphThing) -> Token:
    token, ranges = token_of(view, thing), view.derived(Ranges)
    span, chain = ranges.span(centre, thing), ranges.chain(centre, thing)
    if thing.id == centre.id or span is None or chain is None:
        return token
    obstacle = listed((each.name for each in chain.obstacles), most=2)
    ring = int(ranges.band(span))
    return token._replace(ring=ring, estimate=ranges.is_doubtful(span), obstacle=obstacle)


def _shape(view: GraphView, area: GraphArea) -> tuple[str, set[int]]:
    centre, secret = view.state.centre_of(area), view.state.is_secret(area)
    inside = view.derived(Ranges).within(centre, area.size, secrets=secret)
    return bands.name_of(view.rules, area.size), inside


def _label(view: GraphView, link: Link) -> tuple[str, str]:
    ranges, span = view.derived(Ranges), spans.of_link(view.rules, link)
    return ranges.show(span), ranges.show(span, brief=True)
