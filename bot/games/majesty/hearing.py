"""Who hears a Song, and what it does to their steps. A hidden singer changes no price."""

from collections.abc import Iterator
from functools import partial

from bot.encounter.state import opposed
from bot.games.majesty.state import MajestyCharacter, MajestyEncounter
from bot.parts.budgets.points.effects import rate_of
from bot.parts.budgets.points.state import PointsEffect
from bot.parts.field.areas.terrain import Barriers, open_areas
from bot.rules import battle, inches, regions
from bot.rules.common import CastSide
from bot.rules.inches import Point
from bot.rules.regions import Dome, Sphere, is_underground
from bot.rules.ruleset import Majesty
from bot.rules.terrain import Zone


def song_limit(rules: Majesty) -> float:
    """The farthest that a Song is heard, with or without a wall."""
    return max(rules.songs.range, rules.songs.through_wall)


def singers(state: MajestyEncounter) -> list[MajestyCharacter]:
    """Those whose Song has taken effect, the hidden among them."""
    turn = state.turn_number if state.pressured else -1
    return [c for c in state.characters.values() if c.song and c.song.begun_in != turn]


def song_effect(
    rules: Majesty, singer: MajestyCharacter, listener: MajestyCharacter
) -> PointsEffect | None:
    """What a Song does to the steps of somebody who hears it, if anything."""
    song, name = singer.song, None
    if song and singer.side == listener.side:
        name = song.name
    elif song and opposed(singer, listener) and listener.tier <= rules.songs.slows_up_to_tier:
        name = rules.opposing.get(song.name)
    if song and name and name in rules.effects and rules.effects[name].kind == "first steps":
        return PointsEffect(name=name, amount=song.amount)
    return None


def carries_song(rules: Majesty, barriers: Barriers, singer: Point, listener: Point) -> bool:
    """Whether a Song sung at one point is heard at another."""
    apart = inches.distance(singer, listener)
    if not inches.within(apart, song_limit(rules)):
        return False
    enough = 2 if inches.within(apart, rules.songs.through_wall) else 1
    ground = rules.songs.ground_walls * regions.through_ground(singer, listener)
    reach = battle.song_range(rules, ground + barriers.walls(singer, listener, most=enough))
    heard = reach is not None and inches.within(apart, reach)
    return heard and not barriers.across_dominion(singer, listener)


class SongZones:
    """The Songs of one state, as zones. Movers of one side and Tier share them."""

    def __init__(self, rules: Majesty, state: MajestyEncounter) -> None:
        self._rules, self._state = rules, state
        self._singers = [singer for singer in singers(state) if not singer.hidden]
        self._walled = {area.on for area in open_areas(state) if area.edge != "open"}
        self._zones: dict[tuple[CastSide, int, int | None], list[Zone]] = {}

    def of(self, mover: MajestyCharacter) -> list[Zone]:
        """Those that would change this mover's steps."""
        if not self._singers:
            return []
        key = (mover.side, mover.tier, mover.id if mover.id in self._walled else None)
        if key not in self._zones:
            self._zones[key] = list(self._found(mover))
        return self._zones[key]

    def _found(self, mover: MajestyCharacter) -> Iterator[Zone]:
        rules, barriers = self._rules, Barriers(self._state)
        for singer in self._singers:
            if (effect := song_effect(rules, singer, mover)) is None:
                continue
            hears = partial(carries_song, rules, barriers, singer.at)
            if mover.id in self._walled:
                hears = partial(self._hears_on_the_way, mover, singer)
            edge, rate = Dome(singer.at, song_limit(rules)), rate_of(rules, effect)
            patchy = bool(barriers) or is_underground(singer.at) or edge.radius > rules.songs.range
            clearance = partial(_outside_only, edge)
            yield Zone(effect.name, rate, hears, clearance, edge, patchy, bearer=singer.id)

    def _hears_on_the_way(
        self, mover: MajestyCharacter, singer: MajestyCharacter, at: Point
    ) -> bool:
        """A Dominion or walls that follow the mover go with it, step by step."""
        return carries_song(self._rules, Barriers(self._state, {mover.id: at}), singer.at, at)


def _outside_only(edge: Sphere, at: Point) -> float:
    """Among walls or in the ground, a Song's Range can end anywhere within its farthest."""
    return 0.0 if edge.holds(at) else edge.clearance(at)
