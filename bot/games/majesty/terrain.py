"""The field's areas and Songs as they bear on a character. The hidden ones change nothing."""

import math
from collections.abc import Iterator, Mapping
from functools import partial

from bot.encounter.state import Area, opposed
from bot.games.majesty.effects import rate_of
from bot.games.majesty.state import (
    FieldArea,
    Landmark,
    MajestyActiveEffect,
    MajestyCharacter,
    MajestyEncounter,
    MajestyView,
)
from bot.games.majesty.walls import corner, walls_of
from bot.rules import battle, inches, regions
from bot.rules.inches import Point
from bot.rules.regions import Box, Region, Sphere
from bot.rules.ruleset import Majesty
from bot.rules.terrain import Zone


def region_of(
    state: MajestyEncounter, area: FieldArea, moved: Mapping[int, Point] | None = None
) -> Region:
    """Where an area is now, or would be once some characters had `moved`."""
    centre = (moved or {}).get(area.on, state.characters[area.on].at) if area.on else area.at
    return Sphere(centre, area.size[0]) if len(area.size) == 1 else Box(centre, *area.size)


def open_areas(state: MajestyEncounter) -> list[FieldArea]:
    """The areas that the table can see."""
    return [area for area in state.areas.values() if not state.is_secret(area)]


def area_places(state: MajestyEncounter) -> list[Landmark]:
    """An area's name stands for its centre."""
    return [
        Landmark(id=area.id, name=area.name, at=region_of(state, area).centre)
        for area in open_areas(state)
    ]


def is_inside(view: MajestyView, area: Area, character: MajestyCharacter) -> bool:
    """Whether the centre of a base is in an area."""
    return region_of(view.state, view.state.areas[area.id]).holds(character.at)


class Barriers:
    """The walls and Dominions that the table can see, with any that follow the `moved`."""

    def __init__(self, state: MajestyEncounter, moved: Mapping[int, Point] | None = None) -> None:
        edges = [(area.edge, region_of(state, area, moved)) for area in open_areas(state)]
        self._walled = [region for edge, region in edges if edge == "wall"]
        self._dominions = [region for edge, region in edges if edge == "dominion"]
        self._map = state.background if state.background and state.background.walls else None

    def __bool__(self) -> bool:
        return bool(self._walled or self._dominions or self._map)

    def walls(self, one: Point, other: Point, most: float = math.inf) -> int:
        """How many walls lie between two points. It may stop counting at `most`."""
        drawn = walls_of(self._map).crossed(corner(one), corner(other), most) if self._map else 0
        return drawn + sum(regions.walls_crossed(region, one, other) for region in self._walled)

    def across_dominion(self, one: Point, other: Point) -> bool:
        """Whether one point is in a Dominion that the other is not in."""
        return any(region.holds(one) != region.holds(other) for region in self._dominions)

    def carries_song(self, rules: Majesty, singer: Point, listener: Point) -> bool:
        """Whether a Song sung at one point is heard at another."""
        apart = inches.distance(singer, listener)
        if not inches.within(apart, _farthest(rules)):
            return False
        reach = battle.song_range(rules, self.walls(singer, listener, most=2))
        heard = reach is not None and inches.within(apart, reach)
        return heard and not self.across_dominion(singer, listener)


def _farthest(rules: Majesty) -> float:
    return max(rules.songs.range, rules.songs.through_wall)


def singers(state: MajestyEncounter) -> list[MajestyCharacter]:
    """Those whose Song has taken effect, the hidden among them."""
    turn = state.turn_number if state.pressured else -1
    return [c for c in state.characters.values() if c.song and c.song.begun_in != turn]


def song_effect(
    rules: Majesty, singer: MajestyCharacter, listener: MajestyCharacter
) -> MajestyActiveEffect | None:
    """What a Song does to the steps of somebody who hears it, if anything."""
    song, name = singer.song, None
    if song and singer.side == listener.side:
        name = song.name
    elif song and opposed(singer, listener) and listener.tier <= rules.songs.slows_up_to_tier:
        name = rules.opposing.get(song.name)
    if song and name and name in rules.effects and rules.effects[name].kind == "first steps":
        return MajestyActiveEffect(name=name, amount=song.amount)
    return None


def zones_for(view: MajestyView, mover: MajestyCharacter) -> tuple[Zone, ...]:
    """All that can change a mover's steps by where they start."""
    return (*_area_zones(view, mover), *_song_zones(view, mover))


def _area_zones(view: MajestyView, mover: MajestyCharacter) -> Iterator[Zone]:
    for area in open_areas(view.state):
        if area.effect is None or area.affects not in {"everyone", mover.side}:
            continue
        rate, region = rate_of(view.rules, area.effect), region_of(view.state, area)
        if (rate.plus, rate.times) == (0, 1):
            continue
        if area.on == mover.id:
            yield Zone(area.effect.name, rate, lambda _: True, lambda _: math.inf)
        else:
            yield Zone(area.effect.name, rate, region.holds, region.clearance)


def _song_zones(view: MajestyView, mover: MajestyCharacter) -> Iterator[Zone]:
    rules, barriers = view.rules, None
    for singer in singers(view.state):
        if singer.hidden or (effect := song_effect(rules, singer, mover)) is None:
            continue
        if singer.id == mover.id:
            yield Zone(effect.name, rate_of(rules, effect), lambda _: True, lambda _: math.inf)
            continue
        barriers = Barriers(view.state) if barriers is None else barriers
        hears = partial(barriers.carries_song, rules, singer.at)
        if any(area.on == mover.id and area.edge != "open" for area in open_areas(view.state)):
            hears = partial(_hears_on_the_way, view, mover, singer)
        edge = Sphere(singer.at, _farthest(rules) if barriers else rules.songs.range)
        clearance = partial(_outside_only, edge) if barriers else edge.clearance
        yield Zone(effect.name, rate_of(rules, effect), hears, clearance)


def _hears_on_the_way(
    view: MajestyView, mover: MajestyCharacter, singer: MajestyCharacter, at: Point
) -> bool:
    """A Dominion or walls that follow the mover go with it, step by step."""
    return Barriers(view.state, {mover.id: at}).carries_song(view.rules, singer.at, at)


def _outside_only(edge: Sphere, at: Point) -> float:
    """Among walls, a Song's Range can end anywhere within its farthest."""
    return 0.0 if edge.holds(at) else edge.clearance(at)
