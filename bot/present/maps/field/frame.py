"""Which part of the field to show, and how large."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low

from bot.encounter.scene import OVERVIEW, Background, Scene, Shape, Token
from bot.present.maps.field.measures import extent
from bot.present.maps.layout import Box, Pixel, Spot

Disc = tuple[float, float, float]  # x, y and radius, in inches

_PADDING = 40  # pixels kept clear for captions and edge arrows
_LARGEST = 44.0  # pixels an inch
_ROOMY = 14.0  # down to this scale, bases are still easy to tell apart
_FOR_AREAS = 11.0  # a whole room is worth slightly smaller bases
_FOR_PICTURE = 15.0
_WIDEST_BASE = 90  # pixels of radius


@dataclass(frozen=True, slots=True)
class Frame:
    """The field as seen in a panel: the point at its centre, and pixels an inch."""

    panel: Box
    x: float
    y: float
    scale: float

    def pixel(self, at: Sequence[float]) -> Pixel:
        """Where a point of the field falls, which may be far outside the panel."""
        x, y = self.spot(at)
        return round(x), round(y)

    def spot(self, at: Sequence[float]) -> Spot:
        """The same, unrounded."""
        left, top, right, bottom = self.panel
        return (
            (left + right) / 2 + (at[0] - self.x) * self.scale,
            (top + bottom) / 2 - (at[1] - self.y) * self.scale,
        )

    def clip(self, start: Pixel, end: Pixel, inset: int = 0) -> tuple[Pixel, Pixel] | None:
        """The part of a stroke that lies in the panel."""
        enter, leave = 0.0, 1.0
        for axis in (0, 1):
            low, high = self.panel[axis] + inset, self.panel[axis + 2] - inset
            if run := end[axis] - start[axis]:
                first, last = sorted(((low - start[axis]) / run, (high - start[axis]) / run))
                enter, leave = max(enter, first), min(leave, last)
            elif not low <= start[axis] <= high:
                return None
        if enter > leave:
            return None
        dx, dy = end[0] - start[0], end[1] - start[1]
        return (
            (round(start[0] + dx * enter), round(start[1] + dy * enter)),
            (round(start[0] + dx * leave), round(start[1] + dy * leave)),
        )


def choose_frame(scene: Scene, panel: Box) -> Frame:
    """Frame the fight, then take in reach, paths, landmarks and areas while that costs little."""
    focus = scene.focused
    cast = _main_group(scene.characters, focus, panel)
    discs = [_disc(figure) for figure in cast]
    places = [(mark.at[0], mark.at[1], 0.0) for mark in scene.places]
    areas = [_footprint(area) for area in scene.shapes]
    bounds = _bounds(discs or places or [(0, 0, 0)])
    if areas and not discs and not places:
        bounds = max(areas, key=lambda area: _scale(area, panel))
    picture = [extent_of(scene.background)] if scene.background else []
    if picture and (scene.purpose == OVERVIEW or not discs):
        both = discs and _is_near(bounds, picture[0])
        bounds = _union(bounds, picture[0]) if both else picture[0]
    wishes: list[Bounds] = []
    if focus in cast and focus:
        radii = sorted(radius.inches for radius in scene.ranges)[:1]
        if scene.reach and scene.reach.outline:
            wishes.append(_bounds([(x, y, 0) for x, y, _ in scene.reach.outline]))
        elif scene.reach:
            radii.insert(0, scene.reach.inches)
        wishes += [_bounds([(focus.at[0], focus.at[1], radius)]) for radius in radii]
    wishes += [(x, y, x, y) for figure in cast for x, y, _ in figure.path]
    places.sort(key=lambda place: math.dist(place[:2], _centre(bounds)))
    wishes += [(x, y, x, y) for x, y, _ in places]
    areas.sort(key=lambda area: -_scale(_union(bounds, area), panel))
    tight = _scale(bounds, panel)
    for wanted, smallest in ((wishes, _ROOMY), (areas, _FOR_AREAS), (picture, _FOR_PICTURE)):
        least = min(tight * 0.8, smallest)
        for wish in wanted:
            if _scale(wider := _union(bounds, wish), panel) >= least:
                bounds = wider
    largest = max((radius for _, _, radius in discs), default=0)
    scale = min(_scale(bounds, panel), _WIDEST_BASE / max(largest, 1))
    # Zooming by steps keeps the scale steady from move to move, and the cached shapes useful.
    return Frame(panel, *_centre(bounds), 2 ** (math.floor(math.log2(scale) * 8) / 8))


def _main_group(figures: Sequence[Token], focus: Token | None, panel: Box) -> Sequence[Token]:
    """Everyone, unless some are so far off that the rest would shrink to a smudge."""
    if len(figures) < 3 or _scale(_bounds([_disc(f) for f in figures]), panel) >= _ROOMY * 0.6:
        return figures
    middle = (median_low(f.at[0] for f in figures), median_low(f.at[1] for f in figures))
    central = min(figures, key=lambda figure: math.dist(figure.at[:2], middle))
    for seed, fewest in ((focus, len(figures) // 4), (central, len(figures) // 3)):
        if seed is None:
            continue
        ranked = sorted((math.dist(f.at[:2], seed.at[:2]), n) for n, f in enumerate(figures))
        for count in range(max(2, fewest), len(figures)):
            if ranked[count][0] > max(3 * ranked[count - 1][0], 40):
                return [figures[n] for _, n in ranked[:count]]
    return figures


Bounds = tuple[float, float, float, float]  # west, south, east, north


def _disc(figure: Token) -> Disc:
    return figure.at[0], figure.at[1], figure.diameter / 2


def _bounds(discs: Sequence[Disc]) -> Bounds:
    return (
        min(x - radius for x, _, radius in discs),
        min(y - radius for _, y, radius in discs),
        max(x + radius for x, _, radius in discs),
        max(y + radius for _, y, radius in discs),
    )


def extent_of(background: Background) -> Bounds:
    """The edges of the Host's picture."""
    (x, y, _), across, down = background.at, background.width / 2, background.depth / 2
    return x - across, y - down, x + across, y + down


def _is_near(bounds: Bounds, picture: Bounds) -> bool:
    """Whether taking in both would leave the picture at least half its size."""
    west, south, east, north = _union(bounds, picture)
    longest = max(picture[2] - picture[0], picture[3] - picture[1])
    return max(east - west, north - south) <= 2 * longest


def _footprint(area: Shape) -> Bounds:
    (west, east), (south, north) = extent(area, 0), extent(area, 1)
    return west, south, east, north


def _union(a: Bounds, b: Bounds) -> Bounds:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def _centre(bounds: Bounds) -> tuple[float, float]:
    return (bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2


def _scale(bounds: Bounds, panel: Box) -> float:
    across = (panel.right - panel.left - 2 * _PADDING) / max(bounds[2] - bounds[0], 1)
    down = (panel.bottom - panel.top - 2 * _PADDING) / max(bounds[3] - bounds[1], 1)
    return min(across, down, _LARGEST)
