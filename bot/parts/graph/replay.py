"""The replay: the scene as its map shows it, with tokens on their way along the links."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import cast

from bot.encounter.drawables import Images
from bot.encounter.history.clips import Clip, Replay
from bot.encounter.view import EncounterView
from bot.games.reclaimers.state import MovedInScene, ReclaimersEncounter, ReclaimersView
from bot.parts.graph import scene_sketch
from bot.play.names import selection
from bot.present.maps import Layout, without_erased
from bot.present.maps.animation import animate
from bot.present.maps.graph import SceneMap
from bot.present.maps.graph.journeys import Journey, with_journeys
from bot.present.maps.graph.sketch import SceneSketch
from bot.present.maps.graph.whole import ScenePlan, lay_out_scene
from bot.present.maps.graph.window import window


def replay(clips: Sequence[Clip], images: Images) -> Replay:
    """Draw the clips."""

    @lru_cache(maxsize=4)
    def planned(clip: Clip, view: EncounterView, *, moving: bool) -> tuple[SceneSketch, ScenePlan]:
        sketch = _sketch(clip, cast("ReclaimersView", view))
        sketch = without_erased(sketch, SceneMap(sketch).pictures, images)
        return sketch, lay_out_scene(sketch, away=clip.moves.keys() if moving else ())

    def lay_out(clip: Clip, share: float) -> Layout:
        if share == 1:
            _, plan = planned(clip, clip.after, moving=False)
            heights = (plan.icons[key].y for key in clip.cast if key in plan.icons)
            return window(plan.layout, plan.panel, next(heights, 0))
        sketch, plan = planned(clip, clip.before, moving=True)
        starts, spots = plan.icons, {key: _spots(clip, key) for key in clip.moves}
        # A move to a spot that it makes is shown on the map that has that spot.
        if not {way[-1] for way in spots.values()} <= {site.spot for site in sketch.sites}:
            sketch, plan = planned(clip, clip.after, moving=True)
        journeys = [Journey(key, starts.get(key), way) for key, way in spots.items()]
        return with_journeys(sketch, plan, journeys, share)

    return animate(clips, lay_out, images)


def _state(view: EncounterView) -> ReclaimersEncounter:
    return cast("ReclaimersView", view).visible


def _spots(clip: Clip, key: int) -> tuple[int, ...]:
    """Where a mover starts, passes and ends."""
    start, end = (_state(view).characters[key].spot for view in (clip.before, clip.after))
    event = clip.moves[key]
    return start, *(event.path[1:-1] if isinstance(event, MovedInScene) else ()), end


def _sketch(clip: Clip, view: ReclaimersView) -> SceneSketch:
    """With the clip's own cast marked as up."""
    cast = view.visible.still_here(clip.cast) or view.visible.characters.values()
    sketch = scene_sketch.sketch(view, next(iter(cast), None))
    sites = tuple(
        replace(site, tokens=tuple(replace(t, up=t.id in clip.cast) for t in site.tokens))
        for site in sketch.sites
    )
    return replace(sketch, title=_title(_state(clip.before)), sites=sites)


def _title(state: ReclaimersEncounter) -> str:
    """Turns are counted as the recap counts them, so that those of the hidden are not."""
    if not state.pressured:
        return "Calm"
    if state.in_chase:
        return f"Round {state.current_turn.round}"
    cast = [*state.characters.values(), *state.departed.values()]
    played = sum(max(c.tally.turns for c in pack) for pack in selection.group_by_pack(cast))
    return f"Turn {played + 1}"
