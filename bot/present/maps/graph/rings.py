"""The layout of the bands, as rings around one character.

The rings are pushed toward the top, as if seen from behind the character. Evenly spaced, each
would be thinner than a name is long.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.encounter.scene import Scene, Token
from bot.present.maps import bars, lettering, theme
from bot.present.maps.key import CAPACITY, Key, flow, legend
from bot.present.maps.layout import (
    Box,
    Fill,
    Glyph,
    Layout,
    Mark,
    Oval,
    Parts,
    Text,
    caption_at,
    heading,
    icon_of,
    measure,
    remark,
)

_MIDDLE = theme.WIDTH // 2
_PITCH = theme.CAPTION + 6  # from one row of chips to the next
_CORE = 102  # the height kept for the character in the innermost ring
_FOOT_WIDTH = 14  # a ring's thickness at the bottom
_ROWS = 14  # as many as the usual canvas holds
_MOST_ROWS = 6  # in one ring, before its names give way to numbers
_SPACING = 6

Span = tuple[int, int, int]  # top, left, right


@dataclass(frozen=True, slots=True)
class _Rim:
    """A ring's outline. Heights are measured down from the foot of the innermost ring."""

    top: int
    bottom: int
    across: int
    square: bool  # the outermost has no far side, so it fills the panel

    def half_width(self, y: int) -> float:
        if self.square:
            return self.across
        offset = (2 * y - self.top - self.bottom) / (self.bottom - self.top)
        return self.across * math.sqrt(max(0.0, 1 - offset**2))


class Ring(NamedTuple):
    """One band, with what going there costs and what is in it."""

    name: str
    penalty: str
    entries: list[Token]


def rings_of(scene: Scene) -> tuple[Token, list[Ring], list[Token]]:
    """The token at the centre, the rings around it, and the tokens that are not measured."""
    centre, reach = scene.focused, scene.reach
    assert centre is not None
    assert reach is not None
    rings = [
        Ring(band.label, cost, [each for each in scene.tokens if each.ring == index])
        for index, (band, cost) in enumerate(zip(scene.ranges, reach.costs, strict=True))
    ]
    return centre, rings, [t for t in scene.tokens if t.ring is None and t is not centre]


def lay_out_rings(scene: Scene) -> Layout:
    """Place everything on a map of the bands."""
    layout, key = Layout(), Key()
    focus, rings, unmeasured = rings_of(scene)
    centre = _chip(focus, key, 0, numbered=False, room=230)[1:]
    _list(focus, key, numbered=False)
    chips: list[list[Parts]] = []
    rows: list[int] = []
    for index, ring in enumerate(rings):
        # Each ring leaves a share of the key to those beyond it.
        later = sum(min(len(outer.entries), CAPACITY // 6) for outer in rings[index + 1 :])
        filled, depth = _fill(ring, rows, len(rings), key, max(0, key.room - later))
        chips.append(filled)
        rows.append(depth)
    strays = _unmeasured(unmeasured, key)
    rims = _spread(rows, chips, _ROWS)

    foot = theme.HEADER - (rims[-1].top if rims else -_CORE)
    bottom = foot + (rims[-1].bottom if rims else 0)
    layout.captions.append(heading(scene.title, theme.WIDTH - 2 * theme.MARGIN))
    for index in reversed(range(len(rims))):
        _add_ring(layout, rings[index], rims[: index + 1], chips[index], foot)
    icon = icon_of(focus, face=False)
    layout.marks.append(
        Mark(_MIDDLE, foot - 34, icon._replace(radius=18, up=True, face=focus.face))
    )
    if focus.bar is not None:
        layout.bars.append(bars.under_token(layout.marks[-1], focus.bar))
    centre = tuple(part._replace(colour=theme.PAGE) for part in centre)
    layout.captions.append(
        caption_at(_MIDDLE - measure(centre) // 2, foot - 92, centre, theme.GOLD)
    )

    top = flow(layout, bottom + 8, strays, theme.PANEL)
    layout.bars += [
        bars.under_chip(chip, first.bar)
        for chip in layout.captions
        if isinstance(first := chip.parts[0], Glyph) and first.bar is not None
    ]
    everything = [part for chip in (*sum(chips, strays), (icon,)) for part in chip]
    notes = legend((part for part in everything if isinstance(part, Glyph)), "Place")
    key.finish(layout, flow(layout, top, notes))
    return layout


def _stack(rows: list[int], count: int) -> list[_Rim]:
    """The outlines of the innermost rings of `count`, given the rows of chips in each."""
    rims: list[_Rim] = []
    top = -_CORE
    for index, depth in enumerate(rows):
        square = index == count - 1
        top -= depth * _PITCH + (4 if square else 8)
        across = 215 + 160 * index // max(1, count - 2)
        rims.append(
            _Rim(top, index * _FOOT_WIDTH, _MIDDLE - theme.MARGIN if square else across, square)
        )
    return rims


def _spread(rows: list[int], chips: list[list[Parts]], total: int) -> list[_Rim]:
    """Share spare rows among the thinnest rings, as long as every chip still fits."""
    for _ in range(total - sum(rows)):
        for index in sorted(range(len(rows)), key=lambda n: (rows[n] - bool(chips[n]), -n)):
            deeper = [depth + 1 if n == index else depth for n, depth in enumerate(rows)]
            if all(
                _pack(chips[n], _room(tuple(deeper[: n + 1]), len(rows))) is not None
                for n in range(index, len(rows))
            ):
                rows = deeper
                break
    return _stack(rows, len(rows))


@lru_cache(maxsize=1024)
def _room(rows: tuple[int, ...], count: int) -> list[Span]:
    """The spans of the last of these rings, which no name changes."""
    return _spans(_stack(list(rows), count))


def _spans(rims: list[_Rim]) -> list[Span]:
    """The stretches of the outermost of these rings that can hold chips, below its name."""
    rim, inner = rims[-1], rims[-2] if len(rims) > 1 else None
    spans: list[Span] = []
    last = (inner.top + inner.bottom) // 2 if inner else -_CORE + 8
    for top in range(rim.top + 8 + _PITCH, last - theme.CAPTION + 1, _PITCH):
        low = top + theme.CAPTION
        outer = int(min(rim.half_width(top), rim.half_width(low))) - 6
        if inner and low > inner.top - 2:
            hole = int(inner.half_width(low + 2)) + 8
            spans += [(top, -outer, -hole), (top, hole, outer)]
        else:
            spans.append((top, -outer, outer))
    return spans


def _pack(chips: list[Parts], spans: list[Span]) -> list[tuple[int, int, Parts]] | None:
    """Each chip's left and top, centred in the first span with room; None if one has none."""
    held: list[list[tuple[Parts, int]]] = [[] for _ in spans]
    free = [right - left + _SPACING for _, left, right in spans]
    for chip in chips:
        width = measure(chip) + _SPACING
        index = next((n for n, room in enumerate(free) if room >= width), None)
        if index is None:
            return None
        held[index].append((chip, width))
        free[index] -= width
    placed = []
    for (top, left, _), row, spare in zip(spans, held, free, strict=True):
        left += spare // 2
        for chip, width in row:
            placed.append((left, top, chip))
            left += width
    return placed


def _fill(
    ring: Ring, rows: list[int], count: int, key: Key, allowance: int
) -> tuple[list[Parts], int]:
    """A ring's chips and the rows that they need: names, else numbers, else as many as fit."""
    options = [_room((*rows, depth), count) for depth in range(1, _MOST_ROWS + 1)]
    entries = ring.entries
    attempts = [(False, len(entries))]
    attempts += [(True, shown) for shown in range(min(len(entries), allowance), -1, -1)]
    for numbered, shown in attempts:
        chips, listed = [], 0
        for entry in entries[:shown]:
            chips.append(_chip(entry, key, listed, numbered=numbered))
            if numbered or not lettering.drawable(entry.name):
                listed += 1
        if shown < len(entries):
            chips.append((Text(f"+{len(entries) - shown} more", theme.MUTED),))
        fitting = (n for n, spans in enumerate(options, 1) if _pack(chips, spans) is not None)
        if listed <= allowance and (depth := next(fitting, 0)):
            break
    for entry in entries[:shown]:
        _list(entry, key, numbered=numbered)
    return chips, depth


def _obstacle(entry: Token, room: int) -> Parts:
    if not entry.obstacle:
        return ()
    words = lettering.fitted(entry.obstacle, "small", room)
    return Glyph("obstacle", theme.GOLD), Text(words, theme.GOLD, "small")


def _chip(entry: Token, key: Key, ahead: int, *, numbered: bool, room: int = 400) -> Parts:
    """An entry's caption. `ahead` counts the numbers already promised but not yet in the key."""
    icon = icon_of(entry)
    if entry.bar is not None:
        icon = icon._replace(bar=entry.bar)
    bound = (remark("at most"),) if entry.estimate else ()
    if numbered or not lettering.drawable(entry.name):
        wall = _obstacle(entry, 0)[:1]
        return icon, Text(key.marker(ahead), theme.INK, "bold"), *bound, *wall
    face: lettering.Face = "hidden" if entry.hidden else "name"
    room = (240 if entry.obstacle else room) - 60 * entry.estimate
    name = lettering.fitted(entry.name, face, room)
    colour = theme.MUTED if entry.out else theme.INK
    gap = " " if entry.obstacle else ""
    return icon, Text(name + gap, colour, face), *bound, *_obstacle(entry, 200)


def _list(entry: Token, key: Key, *, numbered: bool) -> None:
    if numbered or not lettering.drawable(entry.name):
        key.add(entry.name, icon_of(entry, face=False), _obstacle(entry, 130))


def _unmeasured(entries: list[Token], key: Key) -> list[Parts]:
    """Chips for those with no known distance: a few rows of them, then a count."""
    if not entries:
        return []
    chips: list[Parts] = [(remark("Not measured:"),)]
    room = 3 * theme.WIDTH
    for index, entry in enumerate(entries):
        chip = _chip(entry, key, 0, numbered=False, room=320)
        room -= measure(chip)
        if room < 0 or not (key.room or lettering.drawable(entry.name)):
            return [*chips, (Text(f"+{len(entries) - index} more", theme.MUTED),)]
        chips.append(chip)
        _list(entry, key, numbered=False)
    return chips


def _add_ring(layout: Layout, ring: Ring, rims: list[_Rim], chips: list[Parts], foot: int) -> None:
    rim = rims[-1]
    top, bottom = foot + rim.top, foot + rim.bottom
    fill = theme.BAND_FILLS[min(len(rims), len(theme.BAND_FILLS)) - 1]
    if rim.square:
        layout.ground.append(
            Fill(Box(_MIDDLE - rim.across, top, _MIDDLE + rim.across, bottom), fill)
        )
    else:
        disc = Oval(_MIDDLE, (top + bottom) // 2, rim.across, (bottom - top) // 2, fill)
        layout.ground += [disc, disc._replace(colour=theme.RULE, thickness=2)]
    name = lettering.fitted(ring.name, "bold", 200)
    penalty = lettering.fitted(ring.penalty, "bold", 200)
    costly = any(char.isdigit() for char in penalty)
    cost = Text(penalty, theme.GOLD, "bold") if costly else Text(penalty, theme.INK, "small")
    parts = (Text(name.upper() + " ", theme.INK, "bold"), cost)
    title = caption_at(_MIDDLE - measure(parts) // 2, top + 12, parts)
    layout.captions.append(title)
    layout.captions += [
        caption_at(_MIDDLE + left, foot + row, chip, theme.PAGE)
        for left, row, chip in _pack(chips, _spans(rims)) or ()
    ]
