"""The three maps of a field: a card's, the whole with its key, and the view from the side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bot.encounter.scene import CLOSE_UP, REPLAY, SIDE, Scene, Token
from bot.present.maps import lettering, theme
from bot.present.maps.field import cells, labels
from bot.present.maps.field.frame import CARD_SCALES, Frame, frame_near, frame_whole, opponent_of
from bot.present.maps.field.overhead import Overhead
from bot.present.maps.field.pieces import SMALLEST, glyph_of
from bot.present.maps.field.side_view import add_side_view, heights_differ
from bot.present.maps.key import flow
from bot.present.maps.layout import (
    Box,
    Fill,
    Glyph,
    Layout,
    Mark,
    Parts,
    Text,
    heading,
    icon_of,
    remark,
)

_CARD = Box(0, 0, theme.WIDTH, 600)
_PANEL = Box(0, theme.HEADER, theme.WIDTH, theme.HEADER + 600)
# A card has room for six cells each way, at the least scale at which a token fits in one.
_GRID_CARD, _GRID_SCALE = Box(cells.RULER, cells.RULER, theme.WIDTH, cells.RULER + 612), 45.3
_GRID_PANEL = Box(cells.RULER, theme.HEADER + cells.RULER, theme.WIDTH, theme.HEADER + 800)
_SIDE = 200  # the height of the view from the side, under the whole field
_SMALLER, _ROOMY = 19, 36  # the least radius of a token, below so many pixels an inch
_MOST_MARKS = 60  # in a larger cast, packs are then only dots
_FACE = 50  # the radius of the portrait in a card's corner
_MOST_NAMES = 24
_KEY_ICON = 18
_SAMPLE = Glyph("party", theme.MUTED, 12, token=True)
_LEGEND = {
    "Up": ("up", _SAMPLE._replace(up=True)),
    "In range": ("target", _SAMPLE._replace(target=True)),
    "Too high or low": ("faint", _SAMPLE._replace(faint=True)),
    "Out": ("out", _SAMPLE._replace(out=True)),
    "Hidden": ("hidden", _SAMPLE._replace(hidden=True)),
}


def lay_out_field(scene: Scene, frame: Frame | None = None) -> Layout:
    """Place everything on a map of the field. A replay gives the `frame`, to hold it still."""
    focus = scene.focused
    if focus and scene.purpose is None:
        layout = _card(scene, focus)
    elif scene.purpose == SIDE:
        layout = Layout()
        _add_words(layout, scene, add_side_view(layout, _PANEL, scene, scene.characters, SMALLEST))
    else:
        layout = _whole(scene, frame or whole_frame(scene))
    if focus and scene.purpose == CLOSE_UP:
        layout.close_up = icon_of(focus)
    layout.has_areas = bool(scene.shapes or scene.background or scene.grid)
    marks = {mark.glyph.text for mark in layout.marks}
    shown = (each for each in scene.characters if each.mark in marks or scene.purpose)
    layout.key = tuple((t.mark, t.name) for t in shown if not lettering.drawable(t.name))
    return layout


def whole_frame(scene: Scene) -> Frame:
    """The frame for all of a scene."""
    if scene.grid is None:
        return frame_whole(scene, _PANEL)
    return cells.fitted(frame_whole(scene, _GRID_PANEL), scene.grid)


def _card(scene: Scene, focus: Token) -> Layout:
    if scene.grid:
        frame = frame_near(scene, focus, _GRID_CARD, _GRID_SCALE)
        view = Overhead(scene, cells.fitted(frame, scene.grid, _GRID_SCALE), [], SMALLEST)
    else:
        view = _close_enough(scene, focus)
    room, panel = view.lay_out(), view.frame.panel
    if focus.face and (box := room.claim(2 * _FACE + 8, 2 * _FACE + 8, panel.corners[:2])):
        x, y = map(round, box.middle)
        face = Mark(x, y, icon_of(focus)._replace(radius=_FACE))
        room.layout.ground += [Fill(box.widened(4), theme.PAGE), face]
    if not scene.grid:
        labels.add_scale(room, scene, view.frame.scale, room.corners())
    return replace(room.layout, height=panel.bottom)


def _close_enough(scene: Scene, focus: Token) -> Overhead:
    """It closes in until the tokens fit their spots, but loses its opponent only to save marks."""
    own, opponent = [scene.own_range] if scene.own_range else [], opponent_of(scene, focus)
    frames = (frame_near(scene, focus, _CARD, least) for least in CARD_SCALES)
    views = (Overhead(scene, frame, own, SMALLEST) for frame, _ in groupby(frames))
    view = next(views)
    while view.is_cramped() and (closer := next(views, None)):
        if view.shows(opponent) and not closer.shows(opponent) and not view.has_dots:
            break
        view = closer
    return view


def _whole(scene: Scene, frame: Frame) -> Layout:
    smallest = SMALLEST if frame.scale >= _ROOMY else _SMALLER
    army = smallest == _SMALLER and len(scene.characters) > _MOST_MARKS
    view = Overhead(scene, frame, list(scene.ranges), smallest, dots=army)
    layout, bottom = view.lay_out().layout, frame.panel.bottom
    # Whatever ran over the panel's edge is painted out. No ring is wider than two diagonals.
    header = Box(0, 0, theme.WIDTH, theme.HEADER)
    below = Box(0, bottom, theme.WIDTH, bottom + 3 * theme.WIDTH)
    layout.ground += [Fill(header, theme.PAGE), Fill(below, theme.PAGE)]
    labels.add_scale(
        labels.Room(layout, header), scene, frame.scale, [(header.right, header.middle[1])]
    )
    cast = [piece.token for piece in view.pieces]
    if scene.purpose != REPLAY and heights_differ(cast):
        side = Box(0, bottom + 6, theme.WIDTH, bottom + 6 + _SIDE)
        bottom = add_side_view(layout, side, scene, cast, _SMALLER)
    _add_words(layout, scene, bottom)
    return layout


def _add_words(layout: Layout, scene: Scene, bottom: int) -> None:
    """The title above the panels, and the key from their `bottom` to the end of the picture."""
    layout.captions.append(heading(scene.title, theme.WIDTH - 300))
    key = list(_key(scene, layout.marks))
    icons = (part.extent for parts in key for part in parts if isinstance(part, Glyph))
    layout.height = flow(layout, bottom + 8, key, height=2 * max(icons, default=_KEY_ICON)) + 4


def _key(scene: Scene, marks: Sequence[Mark]) -> Iterator[Parts]:
    """Whom each mark stands for, with one entry for a pack; then what the tokens' looks mean."""
    groups: dict[object, list[Token]] = {}
    for token in sorted(scene.characters, key=lambda token: token.kind != "party"):
        groups.setdefault(token.pack or token.id, []).append(token)
    for first, *others in list(groups.values())[:_MOST_NAMES]:
        name = lettering.fitted(first.pack if first.pack and others else first.name, "name", 280)
        name = name if name.strip("… ") else "(see message)"
        mark = first.mark.rstrip("0123456789") if others else first.mark
        icon = glyph_of(first._replace(mark=mark, out=first.out and not others), _KEY_ICON)
        text = Text(f"{name} ×{len(others) + 1}" if others else name)
        cell = first.cell if not others and scene.purpose != REPLAY else ""
        yield (icon, text, remark(cell)) if cell else (icon, text)
    if len(groups) > _MOST_NAMES:
        yield (remark(f"and {len(groups) - _MOST_NAMES} more"),)
    if not scene.tokens:
        yield (remark("Nobody is on the field"),)
    for words, (look, sample) in _LEGEND.items():
        if scene.purpose != REPLAY and any(getattr(mark.glyph, look) for mark in marks):
            yield sample, remark("In reach" if look == "target" and not scene.ranges else words)
    doors = scene.background.doors if scene.background and scene.purpose != REPLAY else ()
    for closed in sorted({door.closed for door in doors}, reverse=True):
        line = Text("—" if closed else "- -", theme.DOOR, "title")
        yield line, remark("Closed door" if closed else "Open door")
