"""An encounter as its maps will show it. Every figure comes from what prices a move."""

from types import MappingProxyType

from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersView
from bot.language.text import listed
from bot.parts.budgets.bands import effects
from bot.parts.graph import scene_sketch
from bot.parts.graph.board import likeliest_up
from bot.parts.graph.distance import cost_of_band
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.scene_sketch import entry_for
from bot.present.maps.graph import BandMap, SceneMap
from bot.present.maps.graph.sketch import BandSketch, Entry, Ring
from bot.rules import bands
from bot.rules.band_ruleset import BANDS

_PLACES_FOR_A_SCENE = 3


def sketch(view: ReclaimersView, focus: ReclaimersCharacter | None) -> BandMap | SceneMap | None:
    """The bands around `focus`. For the whole table, the scene once it has enough places."""
    whole = focus is None and len(view.state.places) >= _PLACES_FOR_A_SCENE
    return scene(view, None) if whole else rings(view, focus)


def scene(view: ReclaimersView, focus: ReclaimersCharacter | None) -> SceneMap | None:
    """The whole scene, or of a very large one the part around `focus`."""
    return SceneMap(scene_sketch.sketch(view, focus)) if view.visible.things else None


def rings(view: ReclaimersView, focus: ReclaimersCharacter | None) -> BandMap | None:
    """The bands around `focus`, or else around whoever is likeliest to move."""
    centre = focus or likeliest_up(view)
    return BandMap(_bands(view, centre)) if centre else None


VIEWS = MappingProxyType({"scene": scene, "rings": rings})


def _bands(view: ReclaimersView, centre: ReclaimersCharacter) -> BandSketch:
    rules, ranges = view.rules, Ranges(view)
    inside: list[list[Entry]] = [[] for _ in BANDS]
    unmeasured = []
    for thing in view.visible.things:
        if thing.id == centre.id:
            continue
        span, chain = ranges.span(centre, thing), ranges.chain(centre, thing)
        if span is None or chain is None:
            unmeasured.append(entry_for(view, thing))
            continue
        obstacle = listed((o.name for o in chain.obstacles), most=2)
        entry = entry_for(view, thing, estimate=ranges.is_doubtful(span), obstacle=obstacle)
        inside[ranges.band(span)].append(entry)
    around = tuple(
        Ring(bands.name_of(rules, band), cost_of_band(view, centre, band), tuple(inside[band]))
        for band in BANDS
    )
    title = f"Around {centre.name}"
    if not view.state.pressured:
        title += " (calm)"
    elif centre.travel.metres:
        title += f", {bands.name_of(rules, effects.travelled(rules, centre))} so far"
    return BandSketch(title, entry_for(view, centre), around, tuple(unmeasured))
