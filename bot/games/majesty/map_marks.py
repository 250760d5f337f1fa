"""Songs on the map."""

from collections.abc import Iterator
from dataclasses import replace

from bot.encounter.scene import Scene, Shape
from bot.games.majesty import hearing
from bot.games.majesty.state import MajestyCharacter, MajestyView
from bot.parts.field.areas import terrain
from bot.rules import battle, inches
from bot.rules.regions import is_underground


def mark_scene(view: MajestyView, scene: Scene) -> Scene:
    """A scene with a sphere around each singer."""
    return replace(scene, shapes=(*scene.shapes, *_songs(view)))


def _songs(view: MajestyView) -> Iterator[Shape]:
    sunk = battle.song_range(view.rules, view.rules.songs.ground_walls) or 0.0
    barriers = terrain.Barriers(view.state)
    for singer in hearing.singers(view.visible):
        reach = sunk if is_underground(singer.at) else view.rules.songs.range
        if singer.song and reach and not _shut_in(view, singer, reach):
            yield Shape(
                singer.id,
                singer.song.name,
                "song",
                singer.hidden,
                singer.at,
                reach,
                sunk=sunk if sunk < reach else None,
                shortened=barriers.walls_near(singer.at, reach),
            )


def _shut_in(view: MajestyView, singer: MajestyCharacter, reach: float) -> bool:
    """Whether a Dominion ends a Song all around, well before its sphere would."""
    state = view.state
    dominions = (a for a in terrain.open_areas(state) if a.edge == "dominion" and len(a.size) == 1)
    regions = ((terrain.region_of(state, area), area.size[0]) for area in dominions)
    return any(
        region.holds(singer.at) and inches.distance(region.centre, singer.at) + radius <= reach
        for region, radius in regions
    )
