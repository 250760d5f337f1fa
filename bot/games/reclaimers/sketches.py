"""An encounter as its map will show it. Every figure comes from what prices a move."""

from bot.encounter import counters
from bot.games.reclaimers import effects
from bot.games.reclaimers.board import likeliest_up
from bot.games.reclaimers.distance import cost_of
from bot.games.reclaimers.map import BandMap
from bot.games.reclaimers.map.sketch import BandSketch, Entry, Ring
from bot.games.reclaimers.routes import BandLeg
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, ReclaimersView
from bot.games.reclaimers.trips import RangeFinder
from bot.language.text import listed
from bot.rules import bands
from bot.rules.ruleset import BANDS


def sketch(view: ReclaimersView, focus: ReclaimersCharacter | None) -> BandMap | None:
    """The bands around `focus`, or else around whoever is likeliest to move."""
    centre = focus or likeliest_up(view)
    return BandMap(_bands(view, centre)) if centre else None


def _entry(
    view: ReclaimersView, thing: ReclaimersThing, *, estimate: bool = False, obstacle: str = ""
) -> Entry:
    if not isinstance(thing, ReclaimersCharacter):
        return Entry(thing.name, "place", estimate, obstacle)
    out = effects.is_out(view.rules, thing)
    bar = counters.bar(view, thing)
    return Entry(thing.name, thing.side, estimate, obstacle, out, thing.hidden, bar, thing.portrait)


def _bands(view: ReclaimersView, centre: ReclaimersCharacter) -> BandSketch:
    rules, finder = view.rules, RangeFinder(view)
    inside: list[list[Entry]] = [[] for _ in BANDS]
    unmeasured = []
    for thing in view.visible.things:
        if thing.id == centre.id:
            continue
        if (chain := finder.chain(centre, thing)) is None:
            unmeasured.append(_entry(view, thing))
            continue
        obstacle = listed((o.name for o in chain.obstacles), most=2)
        entry = _entry(view, thing, estimate=chain.estimate, obstacle=obstacle)
        inside[bands.band_of(rules, chain.metres)].append(entry)
    rings = tuple(
        Ring(
            bands.name_of(rules, band),
            cost_of(
                finder,
                centre,
                finder.walk(centre, [(BandLeg("to", None, bands.length_of(rules, band)), [])]),
            ),
            tuple(inside[band]),
        )
        for band in BANDS
    )
    title = f"Around {centre.name}"
    if not view.state.pressured:
        title += " (calm)"
    elif centre.travel.metres:
        title += f", {bands.name_of(rules, effects.travelled(rules, centre))} so far"
    return BandSketch(title, _entry(view, centre), rings, tuple(unmeasured))
