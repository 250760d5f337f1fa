"""The field in words, nearest first."""

import math
from collections.abc import Iterator

from bot.present.maps.alt import bar_state, with_states
from bot.rules.inches import ORIGIN, Point

from .frame import focus_of
from .measures import height_of, inches
from .sketch import FieldSketch, Figure

_COMPASS = ("east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast")


def opening(sketch: FieldSketch) -> str:
    """How many are on the field, and all about the figure in focus."""
    if not sketch.figures and not sketch.landmarks:
        return "Map of an empty field."
    sides = [figure.side for figure in sketch.figures]
    text = f"Map from above and from the side: {sides.count('party')} in the party"
    text += f", {_count(sides.count('foes'), 'foe')}"
    if bystanders := sides.count("bystanders"):
        text += f", {_count(bystanders, 'bystander')}"
    text += f", {_count(len(sketch.landmarks), 'landmark')}." if sketch.landmarks else "."
    if focus := focus_of(sketch):
        text += f" {_who(focus)} is {_height(focus.at) or 'on the ground'}{_moved(focus)}."
        if sketch.reach:
            text += f" Can move {inches(sketch.reach.inches)} ({sketch.reach.label})."
        if sketch.ranges:
            text += f" Ranges: {', '.join(radius.label for radius in sketch.ranges)}."
        if len(sketch.figures) > 1 or sketch.landmarks:
            text += " From there:"
    else:
        text += " From the first:"
    return text


def details(sketch: FieldSketch) -> Iterator[str]:
    """A sentence for each of the other figures, then for each landmark."""
    focus = focus_of(sketch)
    origin = focus.at if focus else _first(sketch)
    others = [figure for n, figure in enumerate(sketch.figures) if n != sketch.focus]
    if focus:
        others.sort(key=lambda figure: math.dist(figure.at, focus.at))
    for figure in others:
        yield f"{_who(figure)} {_where(figure.at, origin)}{_moved(figure)}."
    for landmark in sketch.landmarks:
        yield f"{landmark.name} (landmark) {_where(landmark.at, origin)}."


def _who(figure: Figure) -> str:
    states = (("their turn", figure.up), ("out", figure.out), ("hidden", figure.hidden))
    return with_states(figure.name, figure.side, (*states, bar_state(figure.bar)))


def _moved(figure: Figure) -> str:
    length = sum(map(math.dist, figure.path, figure.path[1:]))
    return f", moved {inches(length)}" if length >= 0.005 else ""


def _first(sketch: FieldSketch) -> Point:
    """With nobody in focus, the rest are told from the first that is listed."""
    return next(
        (thing.at for things in (sketch.figures, sketch.landmarks) for thing in things), ORIGIN
    )


def _where(at: Point, origin: Point) -> str:
    if math.dist(at, origin) < 0.005:
        text = "on the same spot"
    elif math.dist(at[:2], origin[:2]) < 0.005:
        text = f"{inches(at[2] - origin[2])} straight {'above' if at[2] > origin[2] else 'below'}"
    else:
        bearing = math.atan2(at[1] - origin[1], at[0] - origin[0]) / math.tau
        away = " away," if abs(at[2] - origin[2]) >= 0.005 else ""
        text = f"{inches(math.dist(at, origin))}{away} {_COMPASS[round(bearing * 8) % 8]}"
    return ", ".join(filter(None, (text, _height(at))))


def _height(at: Point) -> str:
    height = height_of(at)
    return f"{'flying at' if height > 0 else 'sunk'} {inches(height)}" if height else ""


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
