"""An encounter as its map will show it. Every figure comes from what prices a move."""

from collections.abc import Iterator
from dataclasses import replace

from bot.encounter.state import is_out
from bot.games.majesty.state import MajestyCharacter, MajestyView
from bot.language.amounts import show_inches
from bot.parts.budgets.points.prices import reach
from bot.parts.field.areas import terrain
from bot.parts.field.reading import roofs
from bot.parts.orders.war_scroll.advance import position_name
from bot.play import counters
from bot.present.maps.field import FieldMap
from bot.present.maps.field.sketch import AreaMark, FieldSketch, Figure, LandmarkMark, Radius
from bot.rules import battle, inches
from bot.rules.regions import Sphere, is_underground


def sketch(view: MajestyView, focus: MajestyCharacter | None) -> FieldMap | None:
    """The field, with the reach of `focus`, or else of whoever is up."""
    if not view.visible.things and not view.state.background:
        return None
    return FieldMap(field_sketch(view, focus or next(iter(view.visible.up), None)))


def overview(view: MajestyView) -> FieldMap | None:
    """The field, framed by its background."""
    drawn = sketch(view, None)
    return drawn and FieldMap(replace(drawn.sketch, whole=True))


def close_up(view: MajestyView, focus: MajestyCharacter) -> FieldMap:
    """The field, under a character's name and portrait."""
    return FieldMap(replace(field_sketch(view, focus), title=focus.name, close_up=True))


def field_sketch(view: MajestyView, focus: MajestyCharacter | None) -> FieldSketch:
    """The field, with a figure for each visible character, in order."""
    rules, visible = view.rules, view.visible
    cast = list(visible.characters.values())
    newest = max((c.trail_turn for c in cast if c.trail), default=0)
    figures = tuple(
        Figure(
            name=c.name,
            side=c.side,
            at=c.at,
            diameter=rules.bases[c.tier],
            up=visible.is_up(c),
            out=is_out(rules, c),
            hidden=c.hidden,
            path=c.trail if c.trail_turn == newest else (),
            bar=None if is_out(rules, c) else counters.bar(view, c),
            face=c.portrait,
            on=next((area.name for area in roofs.under(view, c.at)), None),
        )
        for c in cast
    )
    going = reach(view, focus) if focus else None
    ranges = sorted(rules.ranges.items(), key=lambda entry: entry[1])
    areas = tuple(_marks(view))
    return FieldSketch(
        title=position_name(view.state.current_turn) if visible.up else visible.name or rules.title,
        figures=figures,
        landmarks=tuple(LandmarkMark(place.name, place.at) for place in visible.places.values()),
        focus=[c.id for c in cast].index(focus.id) if focus else None,
        reach=Radius(f"{going.ap} AP", going.most, going.outline) if going else None,
        ranges=tuple(Radius(f"{name} {show_inches(size)}", size) for name, size in ranges if focus),
        areas=areas,
        songs_meet_walls=_songs_meet_walls(view, areas),
        background=visible.background,
    )


def _marks(view: MajestyView) -> Iterator[AreaMark]:
    visible = view.visible
    for area in (each for each in visible.areas.values() if not each.asleep):
        region, secret = terrain.region_of(visible, area), view.state.is_secret(area)
        if isinstance(region, Sphere):
            yield AreaMark(area.name, region.centre, region.radius, None, area.edge, secret)
        else:
            box = (region.width, region.depth, region.height)
            yield AreaMark(area.name, region.centre, 0.0, box, area.edge, secret)
    sunk = battle.song_range(view.rules, view.rules.songs.ground_walls) or 0.0
    for singer in terrain.singers(visible):
        reach = sunk if is_underground(singer.at) else view.rules.songs.range
        if singer.song and reach and not _shut_in(view, singer, reach):
            less = sunk if sunk < reach else None
            yield AreaMark(singer.song.name, singer.at, reach, None, "song", singer.hidden, less)


def _songs_meet_walls(view: MajestyView, areas: tuple[AreaMark, ...]) -> bool:
    if not (songs := [area for area in areas if area.edge == "song"]):
        return False
    barriers = terrain.Barriers(view.state)
    return any(barriers.walls_near(song.centre, song.radius) for song in songs)


def _shut_in(view: MajestyView, singer: MajestyCharacter, reach: float) -> bool:
    """Whether a Dominion ends a Song all around, well before its sphere would."""
    state = view.state
    dominions = (a for a in terrain.open_areas(state) if a.edge == "dominion" and len(a.size) == 1)
    regions = ((terrain.region_of(state, area), area.size[0]) for area in dominions)
    return any(
        region.holds(singer.at) and inches.distance(region.centre, singer.at) + radius <= reach
        for region, radius in regions
    )
