"""An encounter as a map will show it. Every figure comes from the functions that price a move."""

from typing import Any

from bot.encounter import running
from bot.encounter.majesty import effects as majesty_effects
from bot.encounter.majesty.order import position_name
from bot.encounter.majesty.shortcuts import reach
from bot.encounter.pictures import Drawable
from bot.encounter.reclaimers import effects as reclaimers_effects
from bot.encounter.reclaimers import order
from bot.encounter.reclaimers.asking import cost_of
from bot.encounter.reclaimers.trips import Scout
from bot.encounter.state import Character, Thing
from bot.encounter.table import Table
from bot.encounter.turns import standing
from bot.games.majesty.map import FieldMap
from bot.games.majesty.map.sketch import FieldSketch, Figure, LandmarkMark, Radius
from bot.games.reclaimers.map import BandMap
from bot.games.reclaimers.map.sketch import BandSketch, Entry, Ring
from bot.language.amounts import show_inches
from bot.language.band_routes import Leg
from bot.language.text import listed
from bot.rules import bands
from bot.rules.ruleset import BANDS, Majesty, Reclaimers


def in_focus(table: Table[Any]) -> Character | None:
    """Whom the table's map and board are drawn around: who is up, else the first player."""
    cast = list(table.view.characters.values())
    waiting = table.view.up
    if not waiting and isinstance(table.rules, Reclaimers) and running.waiting_on(table):
        waiting = order.suggested(table)[0]
    return next(iter(waiting or [c for c in cast if c.side == "party"] or cast), None)


def sketch(table: Table[Any], focus: Character | None = None) -> Drawable | None:
    """The map in the view of whoever the table is laid for; None while there is nothing to draw."""
    if isinstance(table.rules, Majesty):
        return (
            FieldMap(_field(table, focus or next(iter(table.view.up), None)))
            if table.view.things
            else None
        )
    centre = focus or in_focus(table)
    return BandMap(_bands(table, centre)) if centre else None


def _field(table: Table[Majesty], focus: Character | None) -> FieldSketch:
    rules, view = table.rules, table.view
    cast = list(view.characters.values())
    newest = max((c.trail_turn for c in cast if c.trail), default=0)
    figures = tuple(
        Figure(
            name=c.name,
            side=c.side,
            at=c.at,
            diameter=rules.bases[c.tier],
            up=view.is_up(c),
            out=majesty_effects.is_out(rules, c),
            hidden=c.hidden,
            path=c.trail if c.trail_turn == newest else (),
        )
        for c in cast
    )
    going = reach(table, focus) if focus else None
    ranges = sorted(rules.ranges.items(), key=lambda entry: entry[1])
    return FieldSketch(
        title=position_name(standing(table)) if view.up else view.name or rules.title,
        figures=figures,
        landmarks=tuple(LandmarkMark(place.name, place.at) for place in view.places.values()),
        focus=[c.id for c in cast].index(focus.id) if focus else None,
        reach=Radius(f"{going[0]} AP", going[1]) if going else None,
        ranges=tuple(Radius(f"{name} {show_inches(size)}", size) for name, size in ranges if focus),
    )


def _entry(rules: Reclaimers, thing: Thing, *, estimate: bool = False, obstacle: str = "") -> Entry:
    if not isinstance(thing, Character):
        return Entry(thing.name, "place", estimate, obstacle)
    out = reclaimers_effects.is_out(rules, thing)
    return Entry(thing.name, thing.side, estimate, obstacle, out, thing.hidden)


def _bands(table: Table[Reclaimers], centre: Character) -> BandSketch:
    rules, scout = table.rules, Scout(table)
    inside: list[list[Entry]] = [[] for _ in BANDS]
    unmeasured = []
    for thing in table.view.things:
        if thing.id == centre.id:
            continue
        if (chain := scout.chain(centre, thing)) is None:
            unmeasured.append(_entry(rules, thing))
            continue
        obstacle = listed((o.name for o in chain.obstacles), most=2)
        entry = _entry(rules, thing, estimate=chain.estimate, obstacle=obstacle)
        inside[bands.band_of(rules, chain.metres)].append(entry)
    rings = tuple(
        Ring(
            bands.name_of(rules, band),
            cost_of(
                scout,
                centre,
                scout.walk(centre, [(Leg("to", None, bands.length_of(rules, band)), [])]),
            ),
            tuple(inside[band]),
        )
        for band in BANDS
    )
    title = f"Around {centre.name}"
    if not table.state.pressured:
        title += " (calm)"
    elif centre.travel.metres:
        title += f", {bands.name_of(rules, reclaimers_effects.travelled(rules, centre))} so far"
    return BandSketch(title, _entry(rules, centre), rings, tuple(unmeasured))
