"""The replay: the field as its map shows it, from one camera, with bases on their way."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from bot.encounter.drawables import Images
from bot.encounter.history.clips import Clip, Replay
from bot.encounter.view import EncounterView
from bot.games.majesty.state import MajestyEncounter, MajestyView, MovedOnField
from bot.parts.field.sketches import field_sketch
from bot.present.maps import Layout, without_erased
from bot.present.maps.animation import along, animate
from bot.present.maps.field import FieldMap
from bot.present.maps.field.measures import height_of
from bot.present.maps.field.overhead import choose_camera, lay_out_field
from bot.present.maps.field.sketch import AreaMark, FieldSketch, Figure
from bot.rules.inches import Point

_MOST_FRAMED = 2_000  # bases and corners that the camera is chosen for


def replay(clips: Sequence[Clip], images: Images) -> Replay:
    """Draw the clips."""
    whole = _everything(clips)
    heights = [0.0, *(height_of(figure.at) for figure in whole.figures)]
    camera = choose_camera(whole)._replace(heights=(min(heights), max(heights)))

    def lay_out(clip: Clip, share: float) -> Layout:
        sketch = _sketch(clip, share)
        return lay_out_field(without_erased(sketch, FieldMap(sketch).pictures, images), camera)

    return animate(clips, lay_out, images)


def _state(view: EncounterView) -> MajestyEncounter:
    return cast("MajestyView", view).visible


def _field(view: EncounterView) -> FieldSketch:
    return field_sketch(cast("MajestyView", view), None)


def _path(clip: Clip, key: int) -> tuple[Point, ...]:
    """With no event, the end of the mover's trail, or else a straight line."""
    if isinstance(event := clip.moves[key], MovedOnField) and event.path:
        return event.path
    start, mover = _state(clip.before).characters[key].at, _state(clip.after).characters[key]
    corners = [n for n, corner in enumerate(mover.trail[:-1]) if corner == start]
    return (
        mover.trail[corners[-1] :] if corners and mover.trail[-1] == mover.at else (start, mover.at)
    )


def _everything(clips: Sequence[Clip]) -> FieldSketch:
    """The last map, with a base wherever anybody stands or turns, and every area."""
    bases: dict[Point, Figure] = {}
    areas: dict[str, AreaMark] = {}
    for clip in reversed(clips):
        sketch = _sketch(clip, 1)
        areas = {area.name: area for area in sketch.areas} | areas
        for figure in sketch.figures:
            for at in (figure.at, *figure.path):
                if at not in bases:
                    bases[at] = Figure("", figure.side, at, figure.diameter)
    figures = tuple(bases.values())[:: len(bases) // _MOST_FRAMED + 1]
    return replace(_field(clips[-1].after), figures=figures, areas=tuple(areas.values()))


def _sketch(clip: Clip, share: float) -> FieldSketch:
    view = clip.after if share == 1 else clip.before
    sketch, figures = _field(view), []
    for key, still in zip(view.visible.characters, sketch.figures, strict=True):
        path = cast("list[Point]", along(_path(clip, key), share)) if key in clip.moves else []
        at = path[-1] if path and share < 1 else still.at
        figures.append(replace(still, at=at, path=tuple(path), up=key in clip.cast))
    areas = sketch.areas
    if share < 1:  # areas and Songs go with whoever they follow
        ends = {figure.at: new.at for figure, new in zip(sketch.figures, figures, strict=True)}
        staying = set(_field(clip.after).areas)
        areas = tuple(
            area if area in staying else replace(area, centre=ends.get(area.centre, area.centre))
            for area in areas
        )
    return replace(sketch, title=_title(clip), figures=tuple(figures), areas=areas)


def _title(clip: Clip) -> str:
    """Not the Segment, which could be one that only a hidden character plays in."""
    state = _state(clip.before)
    if not state.pressured:
        return "Calm"
    return f"Cycle {state.current_turn.cycle}" if state.current_turn.cycle else "Surprise"
