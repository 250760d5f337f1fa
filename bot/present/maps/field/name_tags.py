"""Name tags on the view from above: in full where there is room, or else a number."""

import math
from collections import Counter
from dataclasses import dataclass, field

from bot.present.maps import lettering, theme
from bot.present.maps.field.pieces import Piece
from bot.present.maps.free_space import FAR, NEAR, FreeSpace
from bot.present.maps.key import CAPACITY, Key
from bot.present.maps.layout import Caption, Parts, Stroke

_MOST_NAMES = 32  # past this, names would hide the field even if they fitted


@dataclass(slots=True)
class NameTags:
    """The captions of one attempt, and the room that they leave."""

    space: FreeSpace
    captions: list[Caption] = field(default_factory=list)
    leaders: list[Stroke] = field(default_factory=list)

    def attach(self, piece: Piece, gaps: tuple[int, ...]) -> bool:
        """Caption a piece, if there is room."""
        parts: Parts = (piece.name_text(),)
        if not piece.marker:
            # An arrow has only its colour to tell its side by.
            parts = (piece.icon, *parts) if piece.away is not None else parts
            parts += piece.detail()
        if found := self.space.attach(piece.mark, parts, piece.plate, gaps):
            self.captions.append(found[0])
            self.leaders.append(found[1])
        return bool(found)


def tag_pieces(pieces: list[Piece], focus: Piece | None, space: FreeSpace, key: Key) -> NameTags:
    """Give each piece a name or a number, and count in the key those left without."""
    left, top, right, bottom = space.panel
    hub = (focus.mark.x, focus.mark.y) if focus else ((left + right) // 2, (top + bottom) // 2)

    def urgency(piece: Piece) -> tuple[bool, bool, bool, float]:
        # The middle of a crowd has the least room, so it chooses first.
        place = piece.icon.shape == "place"
        return piece is not focus, not piece.mark.glyph.up, place, math.dist(piece.mark[:2], hub)

    ranked = sorted(pieces, key=urgency)
    wanted = [piece for piece in ranked if lettering.drawable(piece.token.name)]
    few = [piece for piece in wanted if piece is focus or piece.mark.glyph.up][:4]
    people = [piece for piece in wanted if piece.icon.shape != "place"]
    for chosen in (wanted, people, few):
        if len(chosen) > _MOST_NAMES:
            continue
        tags = NameTags(space.copy())
        named = {piece.token.id for piece in chosen if tags.attach(piece, NEAR)}
        if len(named) >= len(chosen) * 0.7:
            break
    rest = [piece for piece in ranked if piece.token.id not in named]
    rest.sort(key=lambda piece: lettering.drawable(piece.token.name))
    listed = {piece.token.id for piece in rest[:CAPACITY]}
    key.left_out += len(rest) - len(listed)
    for piece in pieces:
        if piece.token.id in listed:
            _number(piece, tags, key)
    figures = [piece for piece in people if piece.token.id in named and not piece.icon.out]
    _write_initials(figures, numbered=bool(listed))
    return tags


def _write_initials(pieces: list[Piece], *, numbered: bool) -> None:
    """Write on each base the first short form of its name that fits and could be nobody else's."""
    forms = [_short_forms(piece.token.name) for piece in pieces]
    uses = Counter(form for each in forms for form in set(each))
    for piece, each in zip(pieces, forms, strict=True):
        for form in () if piece.mark.glyph.face else each:
            # A bare number would be read as one of the key's.
            if uses[form] == 1 and not (numbered and form.isdigit()) and _inscribe(piece, form):
                break


def _number(piece: Piece, tags: NameTags, key: Key) -> None:
    piece.marker = key.marker()
    if _inscribe(piece, piece.marker) or tags.attach(piece, FAR):
        key.add(piece.token.name, piece.icon, piece.detail(plated=False))
    else:
        piece.marker = ""
        key.left_out += 1


def _short_forms(name: str) -> list[str]:
    """`Thomas` is `Th`, `Ts` or `T`. `Goblin 12` is `G12` or `12`: a pack's bases must differ."""
    name = lettering.legible(name)
    if not name[0].isalpha():
        return []
    last = name.split()[-1]
    if last.isdigit():
        return [("i" if name[0] == "I" else name[0]) + last, last]  # I3 would read as 13
    return [name[:2].strip(), name[0] + last[-1], name[0]] if len(name) > 1 else [name]


def _inscribe(piece: Piece, text: str) -> bool:
    """Write on the base itself, if that would be legible."""
    glyph = piece.mark.glyph
    half = lettering.width(text, "bold") / 2
    needs = half + 9 if glyph.shape == "foes" else math.hypot(half, theme.CAPTION / 3)
    if glyph.shape == "bystanders":
        needs = max(needs, (half + 1) / 0.75)
    if glyph.hidden:
        needs += 6  # to clear its outline
    if fits := piece.alone and needs <= glyph.radius:
        piece.mark = piece.mark._replace(glyph=glyph._replace(text=text))
    return fits
