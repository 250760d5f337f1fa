"""Songs and weapons on the map."""

from collections.abc import Iterator
from dataclasses import replace

from bot.encounter.scene import Scene, Shape, Token
from bot.encounter.state import is_out, opposed
from bot.games.majesty import hearing
from bot.games.majesty.state import MajestyView
from bot.parts.field.areas import terrain
from bot.rules import battle
from bot.rules.regions import is_underground


def mark_scene(view: MajestyView, scene: Scene) -> Scene:
    """A scene with each Song and its hearers, and whom the weapon of the one in focus reaches."""
    barriers, cast = terrain.Barriers(view.state), view.visible.characters
    scene = replace(scene, shapes=(*scene.shapes, *_songs(view, barriers)))
    if scene.focus is None:
        return scene
    focus = cast[scene.focus]
    ranges = tuple(replace(each, own=each.label == focus.weapon) for each in scene.ranges)
    near = {key for each in ranges if each.own for key in each.covers}

    def is_target(token: Token) -> bool:
        fair = token.id in near and not token.out and opposed(focus, cast[token.id])
        return fair and not barriers.across_dominion(focus.at, token.at)

    tokens = (token._replace(target=True) if is_target(token) else token for token in scene.tokens)
    return replace(scene, tokens=tuple(tokens), ranges=ranges)


def _songs(view: MajestyView, barriers: terrain.Barriers) -> Iterator[Shape]:
    rules = view.rules
    sunk = battle.song_range(rules, rules.songs.ground_walls) or 0.0
    standing = [each for each in view.visible.characters.values() if not is_out(rules, each)]
    for singer in hearing.singers(view.visible):
        reach = sunk if is_underground(singer.at) else rules.songs.range
        if singer.song and reach:
            hearers = (
                c.id for c in standing if hearing.carries_song(rules, barriers, singer.at, c.at)
            )
            yield Shape(
                singer.id,
                singer.song.name,
                "song",
                singer.hidden,
                singer.at,
                reach,
                sunk=sunk if sunk < reach else None,
                ragged=barriers.any_near(singer.at, hearing.song_limit(rules)),
                hearers=tuple(hearers),
            )
