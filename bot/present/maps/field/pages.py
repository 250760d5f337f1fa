"""The three maps of a field: a card's, the whole with its key, and the view from the side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.encounter.scene import CLOSE_UP, REPLAY, SIDE, Scene, Token
from bot.present.maps import lettering, theme
from bot.present.maps.field import labels
from bot.present.maps.field.frame import LARGEST, Frame, frame_near, frame_whole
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
PANEL = Box(0, theme.HEADER, theme.WIDTH, theme.HEADER + 600)
_SIDE = 200  # the height of the view from the side, under the whole field
_SMALLER, _ROOMY = 19, 36  # the least radius of a token, below so many pixels an inch
_MOST_MARKS = 60  # in a larger cast, packs are then only dots
_FACE = 50  # the radius of the portrait in a card's corner
_FEW = 3  # cramped tokens, for which a card need not close in
_MOST_NAMES = 30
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
    layout, focus = Layout(has_areas=bool(scene.shapes or scene.background)), scene.focused
    shown = scene.characters
    if focus and scene.purpose is None:
        shown = _add_card(layout, scene, focus)
    else:
        if scene.purpose == SIDE:
            bottom = add_side_view(layout, PANEL, scene, shown, SMALLEST)
        else:
            bottom = _add_whole(layout, scene, frame or frame_whole(scene, PANEL))
        layout.captions.append(heading(scene.title, theme.WIDTH - 300))
        key = list(_key(scene, layout.marks))
        icons = (part.extent for parts in key for part in parts if isinstance(part, Glyph))
        layout.height = flow(layout, bottom + 8, key, height=2 * max(icons, default=_KEY_ICON)) + 4
    if focus and scene.purpose == CLOSE_UP:
        layout.close_up = icon_of(focus)
    layout.key = tuple((t.mark, t.name) for t in shown if not lettering.drawable(t.name))
    return layout


def _add_card(layout: Layout, scene: Scene, focus: Token) -> list[Token]:
    """Close in until the tokens fit their spots. Returns those who are in the frame."""
    frame, own = frame_near(scene, focus, _CARD), [scene.own_range] if scene.own_range else []
    view = Overhead(scene, frame, own, SMALLEST)
    while view.frame.scale < LARGEST and len(crowd := view.cramped()) > _FEW:
        view = Overhead(scene, view.frame.closer(focus, crowd), own, SMALLEST)
    room = view.add_to(layout)
    layout.height = _CARD.bottom
    if focus.face and (box := room.claim(2 * _FACE + 8, 2 * _FACE + 8, _CARD.corners[:2])):
        face = icon_of(focus)._replace(radius=_FACE)
        x, y = map(round, box.middle)
        layout.ground += [Fill(box.widened(4), theme.PAGE), Mark(x, y, face)]
    labels.add_scale(room, view.frame.scale, room.corners())
    return [piece.token for piece in view.pieces]


def _add_whole(layout: Layout, scene: Scene, frame: Frame) -> int:
    """Returns where the panels end."""
    smallest = SMALLEST if frame.scale >= _ROOMY else _SMALLER
    army = smallest == _SMALLER and len(scene.characters) > _MOST_MARKS
    view = Overhead(scene, frame, list(scene.ranges), smallest, dots=army)
    view.add_to(layout)
    # Whatever ran over the panel's edge is painted out. No ring is wider than two diagonals.
    header = Box(0, 0, theme.WIDTH, PANEL.top)
    below = Box(0, PANEL.bottom, theme.WIDTH, PANEL.bottom + 3 * theme.WIDTH)
    layout.ground += [Fill(header, theme.PAGE), Fill(below, theme.PAGE)]
    labels.add_scale(labels.Room(layout, header), frame.scale, [(header.right, header.middle[1])])
    cast = [piece.token for piece in view.pieces]
    if scene.purpose == REPLAY or not heights_differ(cast):
        return PANEL.bottom
    side = Box(0, PANEL.bottom + 6, theme.WIDTH, PANEL.bottom + 6 + _SIDE)
    return add_side_view(layout, side, scene, cast, _SMALLER)


def _key(scene: Scene, marks: Sequence[Mark]) -> Iterator[Parts]:
    """Whom each mark stands for, with one entry for a pack; then what the tokens' looks mean."""
    groups: dict[object, list[Token]] = {}
    for token in sorted(scene.characters, key=lambda token: token.kind != "party"):
        groups.setdefault(token.pack or token.id, []).append(token)
    for first, *others in list(groups.values())[:_MOST_NAMES]:
        name = lettering.fitted(first.pack if first.pack and others else first.name, "name", 330)
        name = name if name.strip("… ") else "(see message)"
        mark = first.mark.rstrip("0123456789") if others else first.mark
        icon = glyph_of(replace(first, mark=mark, out=first.out and not others), _KEY_ICON)
        yield icon, Text(f"{name} ×{len(others) + 1}" if others else name)
    if len(groups) > _MOST_NAMES:
        yield (remark(f"and {len(groups) - _MOST_NAMES} more"),)
    if not scene.tokens:
        yield (remark("Nobody is on the field"),)
    for words, (look, sample) in _LEGEND.items():
        if scene.purpose != REPLAY and any(getattr(mark.glyph, look) for mark in marks):
            yield sample, remark(words)
