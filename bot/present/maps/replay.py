"""The replay of any game: a scene before and after each clip, with its movers on their way."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from bot.encounter.history.clips import Clip
from bot.encounter.protocols.game import game_of
from bot.encounter.scene import REPLAY, Scene
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.play.scenes import scene_of
from bot.present.maps.animation import Animation, animate
from bot.present.maps.changes import Change, Move
from bot.present.maps.drawing import without_erased
from bot.present.maps.field.travel import FieldTravel
from bot.present.maps.graph.travel import GraphTravel
from bot.present.maps.picture import Images


def draw_replay(clips: Sequence[Clip], images: Images) -> Animation:
    """Draw a fight's steps as an animation, from any thread."""

    @lru_cache(maxsize=2)  # the scenes of a crowd's every clip would take tens of MiB
    def change(clip: Clip) -> Change[Any]:
        before, after = (_scene(clip, view, images) for view in (clip.before, clip.after))
        return Change(before, after, clip.cast, {key: _move(clip, key) for key in clip.moves})

    on_field = change(clips[-1]).after.kind == "field"
    travel = FieldTravel(map(change, reversed(clips))) if on_field else GraphTravel()
    return animate(clips, lambda clip, share: travel.lay_out(change(clip), share), images)


def _scene(clip: Clip, view: EncounterView, images: Images) -> Scene:
    cast = view.visible.still_here(clip.cast) or view.visible.characters.values()
    if (scene := scene_of(view, next(iter(cast), None), REPLAY)) is None:
        raise Refusal(f"This game has no replay. Try {code('/log')}.")
    pressured = clip.before.state.pressured
    title = game_of(view).order.describe(clip.before).period() if pressured else "Calm"
    tokens = tuple(token._replace(up=token.id in clip.cast) for token in scene.tokens)
    return without_erased(replace(scene, title=title, tokens=tokens), images)


def _move(clip: Clip, key: int) -> Move[object]:
    position, event = game_of(clip.after).space.position, clip.moves[key]
    start, end = (position(view.visible.characters[key]) for view in (clip.before, clip.after))
    return Move(start, end, event.path if event else ())
