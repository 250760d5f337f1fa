"""One box of the scene map: a place's name, who is there, and the areas that take it in."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.encounter.scene import Scene, Shape, Token
from bot.present.maps import bars, lettering, theme
from bot.present.maps.key import COVER, MELEE, Key
from bot.present.maps.layout import (
    GAP,
    PAD,
    Box,
    Fill,
    Glyph,
    Layout,
    Mark,
    Parts,
    Text,
    caption_at,
    icon_of,
    measure,
    swatch,
    token,
)
from bot.present.maps.lettering import Face

_PITCH = theme.CAPTION + 5
_EDGE = 6  # between a box's outline and what it holds
_JUNCTION = 12
_MOST_NAMED = 4  # in a fuller box, a pack shares a line
_MOST_LINES = 8
_MOST_AREAS = 2


class _Chip(NamedTuple):
    parts: Parts
    plate: theme.Colour | None = None
    tokens: Sequence[Token] = ()


class Site(NamedTuple):
    """A place, or with no name a spot where somebody stands or ways meet."""

    name: str
    tokens: list[Token]
    areas: list[Shape]
    in_reach: bool = False  # of the token in focus

    @property
    def called(self) -> str:
        """Its name, or else that of who or what is there."""
        there = [*(each.name for each in self.tokens), *(area.name for area in self.areas)]
        return self.name or next(iter(there), "a junction")


def sites_of(scene: Scene) -> list[Site]:
    """What is at each of a scene's spots."""
    names = {place.site: place.name for place in scene.places}
    reached = scene.reach.spots if scene.reach else ()
    sites = [Site(names.get(n, ""), [], [], spot in reached) for n, spot in enumerate(scene.spots)]
    for each in scene.characters:
        sites[each.site].tokens.append(each)
    for shape in scene.shapes:
        for index in shape.sites:
            if all(shape.name != each.name for each in sites[index].areas):  # a pack's are one
                sites[index].areas.append(shape)
    return sites


def grouped(tokens: Sequence[Token]) -> list[list[Token]]:
    """Each by itself, the party first. In a crowd, packmates who are alike go together."""
    groups: dict[Hashable, list[Token]] = {}
    for each in sorted(tokens, key=lambda t: (t.out, t.kind != "party")):
        alike: Hashable = each.id
        if each.pack and len(tokens) > _MOST_NAMED:
            alike = each._replace(id=0, name="", mark="", bar=None)
        groups.setdefault(alike, []).append(each)
    return list(groups.values())


def group_name(tokens: Sequence[Token]) -> str:
    """`Raider 2`, `Raider ×3`."""
    return tokens[0].name if len(tokens) == 1 else f"{tokens[0].pack} ×{len(tokens)}"


def written(name: str, face: Face, room: int, icon: Glyph, key: Key) -> str:
    """A name as far as it fits, or its number in the key if the font can't write it."""
    if lettering.drawable(name) or not key.room:
        return lettering.fitted(name, face, room)
    marker = key.marker()
    key.add(name, icon)
    return marker


@dataclass(slots=True)
class Contents:
    """A box's lines of chips, before it is known where the box goes."""

    site: Site
    lines: list[list[_Chip]] = field(default_factory=list)

    @property
    def size(self) -> tuple[int, int]:
        """The box's width and height."""
        if not self.lines:
            return _JUNCTION, _JUNCTION
        width = max(map(_width, self.lines)) + 2 * _EDGE
        return width, len(self.lines) * _PITCH - 5 + 2 * _EDGE

    def add_to(self, layout: Layout, box: Box, away: Collection[int]) -> dict[int, Mark]:
        """Put the box on the map. Returns where each character's icon is, by id."""
        site, icons = self.site, {}
        fighting = any(each.melee for each in site.tokens)
        rim = 4 if fighting or site.in_reach else 2
        edge = theme.FOES if fighting else theme.PLACE if site.name else theme.RULE
        fill = theme.BAND_FILLS[2] if site.name else theme.PANEL
        if site.in_reach:
            edge, fill = theme.REACH, theme.REACH_FILL
        layout.ground.append(Fill(box, edge))
        if self.lines:
            inner = Box(box.left + rim, box.top + rim, box.right - rim, box.bottom - rim)
            layout.ground.append(Fill(inner, theme.AREA_FILLS["open"] if site.areas else fill))
        for index, line in enumerate(self.lines):
            left, top = box.left + _EDGE, box.top + _EDGE + index * _PITCH
            for parts, plate, tokens in line:
                chip = caption_at(left, top, parts, plate)
                for each in tokens:
                    icon = icon_of(each)
                    icons[each.id] = Mark(left + PAD + icon.extent, top + theme.CAPTION // 2, icon)
                left = chip.box.right + GAP
                if away and tokens and all(each.id in away for each in tokens):
                    continue
                layout.captions.append(chip)
                if len(tokens) == 1 and tokens[0].bar is not None:
                    layout.bars.append(bars.under_chip(chip, tokens[0].bar))
        return icons


def _width(line: Sequence[_Chip]) -> int:
    return sum(measure(chip.parts) + GAP for chip in line) - GAP


def fill(site: Site, widest: int, key: Key) -> Contents:
    """What a site's box holds, if it may be so wide."""
    room, contents = widest - 2 * _EDGE, Contents(site)
    if site.name:
        contents.lines += ([_Chip((part,))] for part in _title(site.name, room - 2 * PAD, key))
    groups = grouped(site.tokens)
    if len(groups) > _MOST_LINES:
        groups.sort(key=lambda group: not group[0].up)
    lines: list[list[_Chip]] = []
    for index, group in enumerate(groups):
        if len(lines) == _MOST_LINES - 1 and index < len(groups) - 1:
            rest = [each for later in groups[index:] for each in later]
            lines.append([_Chip((Text(f"+{len(rest)} more", theme.MUTED),), None, rest)])
            break
        chip = _chip(group, room, key)
        if lines and _width([*lines[-1], chip]) <= room:
            lines[-1].append(chip)
        else:
            lines.append([chip])
    contents.lines += lines
    for index, area in enumerate(site.areas[:_MOST_AREAS], 1):
        icon, more = swatch("open", hidden=area.hidden), len(site.areas) - _MOST_AREAS
        face: Face = "hidden" if area.hidden else "small"
        name = f"{area.name} +{more}" if index == _MOST_AREAS and more else area.name
        text = written(name, face, room - measure((icon,)) - GAP, icon, key)
        contents.lines.append([_Chip((icon, Text(text, theme.OPEN, face)))])
    return contents


def _title(name: str, room: int, key: Key) -> list[Text]:
    """On two lines, where one would cut it."""
    words, lines = name.split(), [name]
    if lettering.drawable(name) and lettering.width(name, "bold") > room and len(words) > 1:
        halves = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
        lines = min(halves, key=lambda pair: max(lettering.width(half, "bold") for half in pair))
    texts = (written(line, "bold", room, token("place"), key) for line in lines)
    return [Text(text, theme.PLACE, "bold") for text in texts]


def _chip(tokens: Sequence[Token], room: int, key: Key) -> _Chip:
    first, icon = tokens[0], icon_of(tokens[0])
    signs = [sign for sign, holds in ((MELEE, first.melee), (COVER, first.cover)) if holds]
    face: Face = "hidden" if first.hidden else "name"
    name = written(group_name(tokens), face, room - measure((icon, *signs)) - GAP, icon, key)
    colour = theme.GOLD if first.up else theme.MUTED if first.out else theme.INK
    return _Chip((icon, Text(name, colour, face), *signs), theme.PAGE, tokens)
