"""The field in words, nearest first."""

import math
from collections.abc import Iterator

from bot.encounter.scene import SIDE, Point, Range, Scene, Shape, Token
from bot.language.text import counted, listed
from bot.present.maps.alt import bar_state, with_states
from bot.present.maps.field.measures import inches, rise

_COMPASS = ("east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast")
_EDGES = {"open": "area", "wall": "walled area", "dominion": "Dominion", "song": "Song"}
_AREAS_FIRST = 3


def _opening(scene: Scene) -> str:
    """How many are on the field, and all about the figure in focus."""
    if not scene.tokens and not scene.shapes:
        return f"Map of an empty field.{_background(scene)}"
    sides = [figure.kind for figure in scene.characters]
    seen = "the side" if scene.purpose == SIDE else "above"
    text = f"Map from {seen}: {sides.count('party')} in the party"
    text += f", {counted(sides.count('foes'), 'foe')}"
    if bystanders := sides.count("bystanders"):
        text += f", {counted(bystanders, 'bystander')}"
    if scene.shapes:
        text += f", {counted(len(scene.shapes), 'area')}"
    text += f", {counted(len(scene.places), 'landmark')}." if scene.places else "."
    text += _background(scene)
    if focus := scene.focused:
        text += f" {_who(focus)} is {_height(focus.at, _aloft(focus)) or 'on the ground'}"
        text += f"{_moved(focus)}."
        if scene.reach:
            text += f" Can move {_reach(scene.reach, focus)} ({scene.reach.label})."
        if own := scene.own_range:
            targets = listed((each.name for each in scene.tokens if each.target), most=4)
            text += f" In {own.label} Range: {targets or 'no opponent'}."
        if len(scene.characters) > 1 or scene.places or scene.shapes:
            text += " From there:"
    else:
        text += " From the first:"
    return text


def tell(scene: Scene) -> Iterator[str]:
    """An opening, the nearest areas, each other figure and landmark, then the other areas."""
    yield _opening(scene)
    focus = scene.focused
    origin = focus.at if focus else _first(scene)
    others = [figure for figure in scene.characters if figure is not focus]
    if focus:
        others.sort(key=lambda figure: math.dist(figure.at, focus.at))
    areas = sorted(scene.shapes, key=lambda area: math.dist(area.centre, origin))
    # A crowd would use up the text before any area was told, and so would many areas.
    yield from (_area(scene, area, origin) for area in areas[:_AREAS_FIRST])
    for figure in others:
        yield f"{_who(figure)} {_where(figure.at, origin, _aloft(figure))}{_moved(figure)}."
    for landmark in scene.places:
        yield f"{landmark.name} (landmark) {_where(landmark.at, origin)}."
    yield from (_area(scene, area, origin) for area in areas[_AREAS_FIRST:])


def _background(scene: Scene) -> str:
    if (under := scene.background) is None:
        return ""
    walls = ", with walls" if under.walls else ""
    return f" It lies on the Host's map, {inches(under.width)} by {inches(under.depth)}{walls}."


def _reach(reach: Range, focus: Token) -> str:
    if not reach.outline:
        return inches(reach.inches)
    lengths = [math.dist(point, focus.at) for point in reach.outline]
    span = dict.fromkeys(inches(round(length, 1)) for length in (min(lengths), max(lengths)))
    return f"{' to '.join(span)} on the level, as areas allow"


def _area(scene: Scene, area: Shape, origin: Point) -> str:
    kind = _EDGES[area.edge] + (", hidden" if area.hidden else "")
    if area.edge == "song":
        hearers = (each.name for each in scene.characters if each.id in area.hearers)
        return f"{area.name} ({kind}) is heard by {listed(hearers, most=6) or 'nobody'}."
    if area.box:
        wide, deep, high = area.box
        shape = f"{inches(wide)} east-west by {inches(deep)}"
        shape += ", any height" if high is None else f", {inches(high)} high"
        shape += " with a roof" if high is not None and area.edge == "wall" else ""
    else:
        shape = f"radius {inches(area.radius)}"
    return f"{area.name} ({kind}, {shape}) centred {_where(area.centre, origin, 'up')}."


def _who(figure: Token) -> str:
    states = (("their turn", figure.up), ("out", figure.out), ("hidden", figure.hidden))
    return with_states(figure.name, figure.kind, *states, bar_state(figure.bar))


def _aloft(figure: Token) -> str:
    return f"on {figure.on} at" if figure.on else "flying at"


def _moved(figure: Token) -> str:
    length = sum(map(math.dist, figure.path, figure.path[1:]))
    return f", moved {inches(length)}" if length >= 0.005 else ""


def _first(scene: Scene) -> Point:
    """With nobody in focus, the rest are told from the first that is listed."""
    spots = (token.at for token in scene.tokens)
    return next(spots, scene.shapes[0].centre if scene.shapes else (0.0, 0.0, 0.0))


def _where(at: Point, origin: Point, above: str = "flying at") -> str:
    if math.dist(at, origin) < 0.005:
        text = "on the same spot"
    elif math.dist(at[:2], origin[:2]) < 0.005:
        text = f"{inches(at[2] - origin[2])} straight {'above' if at[2] > origin[2] else 'below'}"
    else:
        bearing = math.atan2(at[1] - origin[1], at[0] - origin[0]) / math.tau
        away = " away," if abs(at[2] - origin[2]) >= 0.005 else ""
        text = f"{inches(math.dist(at, origin))}{away} {_COMPASS[round(bearing * 8) % 8]}"
    return ", ".join(filter(None, (text, _height(at, above))))


def _height(at: Point, above: str) -> str:
    height = rise(at[2])
    return f"{above if height > 0 else 'sunk'} {inches(height)}" if height else ""
