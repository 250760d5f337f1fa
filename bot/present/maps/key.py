"""The foot of a map: what its symbols mean, and who its numbers are."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bot.present.maps import lettering, theme
from bot.present.maps.layout import (
    GAP,
    Box,
    Caption,
    Glyph,
    Layout,
    Parts,
    Text,
    caption_at,
    measure,
    remark,
    swatch,
    token,
)

CAPACITY = 60  # more rows than this would shrink the map itself past reading
MELEE, COVER = Glyph("melee", theme.INK), Glyph("cover", theme.REACH)
_ROOM = theme.WIDTH - 2 * theme.MARGIN


class _KeyRow(NamedTuple):
    marker: str
    name: str
    icon: Glyph
    detail: Parts


class Key:
    """Hands out numbers to those whose names are not written beside them."""

    def __init__(self) -> None:
        self._rows: list[_KeyRow] = []
        self.left_out = 0

    @property
    def room(self) -> int:
        """How many more it can list."""
        return CAPACITY - len(self._rows)

    def marker(self, ahead: int = 0) -> str:
        """The number that the next entry gets, or a later one."""
        return str(len(self._rows) + 1 + ahead)

    def add(self, name: str, icon: Glyph, detail: Parts = ()) -> None:
        """List a name under the next number."""
        self._rows.append(_KeyRow(self.marker(), name, icon, detail))

    def finish(self, layout: Layout, top: int) -> None:
        """Write the key from `top` down, and end the picture below it."""
        if self._rows:
            columns = self._columns()
            depth = math.ceil(len(self._rows) / columns)
            for index, row in enumerate(self._rows):
                left = theme.MARGIN + index // depth * (_ROOM // columns)
                parts: Parts = (Text(row.marker, theme.INK, "bold"), row.icon)
                indent = lettering.width("00", "bold") - lettering.width(row.marker, "bold")
                parts += (Text(_name(row, columns), face="small"), *row.detail)
                layout.captions.append(
                    caption_at(left + indent, top + index % depth * theme.CAPTION, parts)
                )
            top += depth * theme.CAPTION + 4
        if self.left_out:
            note = remark(f"No room to name {self.left_out} more")
            top = flow(layout, top, [(note,)])
        layout.height = max(top + 4, theme.SIZE[1])
        layout.key = tuple(
            (row.marker, row.name) for row in self._rows if not lettering.drawable(row.name)
        )

    def _columns(self) -> int:
        """As many as keep names whole; in a long key, as many as keep them apart."""
        whole = [_name(row, 1) for row in self._rows]
        for columns in (4, 3, 2):
            names = [_name(row, columns) for row in self._rows]
            fits = all(_room(row, columns) >= 60 for row in self._rows)
            long = len(names) > 8 * (columns - 1) ** 2 and columns < 4
            if fits and (names == whole or (long and len(set(names)) == len(set(whole)))):
                return columns
        return 1 if len(whole) <= 8 or not fits else 2


def _room(row: _KeyRow, columns: int) -> int:
    return _ROOM // columns - 2 * GAP - measure((Text("00", face="bold"), row.icon, *row.detail))


def _name(row: _KeyRow, columns: int) -> str:
    name = lettering.legible(row.name)
    if not lettering.drawable(row.name) and not name.strip("… "):
        name = "(see message)"
    return lettering.shorten(name, "small", _room(row, columns))


def legend(glyphs: Iterable[Glyph], place: str) -> list[Parts]:
    """An explanation of each kind of glyph that is on the map."""
    seen = set(glyphs)
    shapes = {glyph.shape for glyph in seen}
    items = (
        ("party" in shapes, token("party"), "Party"),
        ("foes" in shapes, token("foes"), "Foes"),
        ("bystanders" in shapes, token("bystanders"), "Bystanders"),
        (any(g.up for g in seen), token("party")._replace(radius=7, up=True), "Up"),
        (any(g.out for g in seen), token("party", out=True), "Out"),
        (any(g.hidden for g in seen), token("foes", hidden=True), "Hidden"),
        ("place" in shapes, token("place"), place),
        ("obstacle" in shapes, Glyph("obstacle", theme.GOLD), "Obstacle"),
        ("melee" in shapes, MELEE, "In melee"),
        ("cover" in shapes, COVER, "In cover"),
        ("open" in shapes, swatch("open"), "Area"),
    )
    return [(icon, remark(word)) for shown, icon, word in items if shown]


def flow(
    layout: Layout,
    top: int,
    items: Iterable[Parts],
    plate: theme.Colour | None = None,
    height: int = theme.CAPTION,
) -> int:
    """Write items from left to right, wrapping, and return the height below them."""
    left, bottom = theme.MARGIN, top
    for parts in items:
        if left + measure(parts) > theme.MARGIN + _ROOM:
            left, top = theme.MARGIN, bottom
        layout.captions.append(
            Caption(Box(left, top, left + measure(parts), top + height), parts, plate)
        )
        left, bottom = layout.captions[-1].box.right + 8, top + height + 4
    return bottom
