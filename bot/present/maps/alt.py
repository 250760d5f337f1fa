"""Alt text: the scene in words, the most useful first, within Discord's limit."""

import math
from collections.abc import Iterator

from .framing import focus_of
from .lettering import inches
from .pieces import height_of
from .sketch import BandSketch, Entry, FieldSketch, Figure, Point, Sketch

LIMIT = 1024
_SIDES = {"party": "party", "foes": "foe", "place": "place"}
_COMPASS = ("east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast")


def describe(sketch: Sketch, key: tuple[tuple[str, str], ...]) -> str:
    """Describe a map. `key` holds the markers of names that the picture could not spell."""
    title = sketch.title[:100].rstrip(". ")
    if isinstance(sketch, FieldSketch):
        opening, details = _field_opening(sketch), list(_field_details(sketch))
    else:
        opening, details = _band_opening(sketch), list(_band_details(sketch))
    text = f"{title}. {opening}" if title else opening
    text = text.encode("utf-16-le", "replace")[:1400].decode("utf-16-le", "ignore")
    sentences = [f"Marker {marker} is {name}." for marker, name in key] + details
    for index, sentence in enumerate(sentences):
        ending = f" And {len(sentences) - index} more."
        spare = 0 if index == len(sentences) - 1 else len(ending)
        if _length(f"{text} {sentence}") + spare > LIMIT:
            return text + ending
        text += f" {sentence}"
    return text


def _length(text: str) -> int:
    """In UTF-16 units, the stricter way to count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _field_opening(sketch: FieldSketch) -> str:
    if not sketch.figures and not sketch.landmarks:
        return "Map of an empty field."
    foes = sum(figure.side == "foes" for figure in sketch.figures)
    text = f"Map from above and from the side: {len(sketch.figures) - foes} in the party"
    text += f", {_count(foes, 'foe')}"
    text += f", {_count(len(sketch.landmarks), 'landmark')}." if sketch.landmarks else "."
    if focus := focus_of(sketch):
        text += f" {_who(focus)} is {_where(focus.at, None)}{_moved(focus)}."
        if sketch.reach:
            text += f" Can move {inches(sketch.reach.inches)} ({sketch.reach.label})."
        if sketch.ranges:
            text += f" Ranges: {', '.join(radius.label for radius in sketch.ranges)}."
        if len(sketch.figures) > 1 or sketch.landmarks:
            text += " From there:"
    return text


def _field_details(sketch: FieldSketch) -> Iterator[str]:
    focus = focus_of(sketch)
    origin = focus.at if focus else None
    others = [figure for n, figure in enumerate(sketch.figures) if n != sketch.focus]
    if focus:
        others.sort(key=lambda figure: math.dist(figure.at, focus.at))
    for figure in others:
        yield f"{_who(figure)} {_where(figure.at, origin)}{_moved(figure)}."
    for landmark in sketch.landmarks:
        yield f"{landmark.name} (landmark) {_where(landmark.at, origin)}."


def _who(figure: Figure) -> str:
    states = (("their turn", figure.up), ("out", figure.out), ("hidden", figure.hidden))
    return f"{figure.name} ({', '.join([_SIDES[figure.side], *(w for w, on in states if on)])})"


def _moved(figure: Figure) -> str:
    length = sum(map(math.dist, figure.path, figure.path[1:]))
    return f", moved {inches(length)}" if length >= 0.005 else ""


def _where(at: Point, origin: Point | None) -> str:
    if origin is None:
        x, y = (f"{round(value, 2) + 0:g}" for value in at[:2])
        text = f"at {x}, {y}"
    elif math.dist(at, origin) < 0.005:
        text = "on the same spot"
    elif math.dist(at[:2], origin[:2]) < 0.005:
        text = f"{inches(at[2] - origin[2])} straight {'above' if at[2] > origin[2] else 'below'}"
    else:
        turn = math.atan2(at[1] - origin[1], at[0] - origin[0]) / math.tau
        text = f"{inches(math.dist(at, origin))} {_COMPASS[round(turn * 8) % 8]}"
    if height := height_of(at):
        text += f", {'flying at' if height > 0 else 'sunk'} {inches(height)}"
    return text


def _band_opening(sketch: BandSketch) -> str:
    rings = "; ".join(f"{ring.name}, {ring.penalty}" for ring in sketch.rings)
    return f"Distance bands around {sketch.centre.name}: {rings}."


def _band_details(sketch: BandSketch) -> Iterator[str]:
    groups = [(ring.name, ring.entries) for ring in sketch.rings]
    for name, entries in (*groups, ("Not measured", sketch.unmeasured)):
        for index, entry in enumerate(entries):
            lead = "" if index else f"{name}: "
            yield f"{lead}{_entry(entry)}{'.' if index == len(entries) - 1 else ','}"


def _entry(entry: Entry) -> str:
    states = (
        ("out", entry.out),
        ("hidden", entry.hidden),
        ("estimated", entry.estimate),
        (f"beyond {entry.obstacle}", bool(entry.obstacle)),
    )
    return f"{entry.name} ({', '.join([_SIDES[entry.kind], *(w for w, on in states if on)])})"
