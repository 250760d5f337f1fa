"""A map as plain data: every shape and caption with its place in pixels, before any painting."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from bot.encounter.scene import Edge, Kind, Token
from bot.present.maps import lettering, theme
from bot.present.maps.lettering import Face
from bot.present.maps.theme import Colour

Pixel = tuple[int, int]
Spot = tuple[float, float]  # in pixels, unrounded
Run = tuple[Spot, ...]
Symbol = Literal[
    Kind, Edge, "arrow", "above", "below", "obstacle", "start", "melee", "cover", "note"
]

PAD = 6  # inside each end of a caption
GAP = 5  # between its parts


class Box(NamedTuple):
    """A rectangle; `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def middle(self) -> Spot:
        """Its centre."""
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> Run:
        """Its corners, clockwise from the top left."""
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def widened(self, by: int) -> "Box":
        """With each side moved out."""
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def shared(self, other: "Box") -> int:
        """How many pixels the two share."""
        across = min(self.right, other.right) - max(self.left, other.left)
        return max(0, across) * max(0, min(self.bottom, other.bottom) - max(self.top, other.top))

    def overlaps(self, other: "Box") -> bool:
        """Whether the two share a pixel."""
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def has(self, spot: Spot) -> bool:
        """Whether a spot is inside it."""
        return self.left <= spot[0] <= self.right and self.top <= spot[1] <= self.bottom

    def holds(self, other: "Box") -> bool:
        """Whether `other` lies wholly inside."""
        return (
            self.left <= other.left
            and self.top <= other.top
            and other.right <= self.right
            and other.bottom <= self.bottom
        )


class Glyph(NamedTuple):
    """A drawn symbol: a base on the field, or an icon in a caption."""

    shape: Symbol
    colour: Colour
    radius: int = 10
    up: bool = False
    out: bool = False
    hidden: bool = False
    angle: int = 0  # of an arrow, in degrees clockwise from east
    bar: float | None = None  # of an icon whose caption is yet to be given its `Bar`
    face: str | None = None  # the id of a portrait, for a character
    token: bool = False  # it stands on a field, and has these too:
    text: str = ""  # its mark
    target: bool = False
    faint: bool = False

    @property
    def extent(self) -> int:
        """The radius, with the halo of the character who is up, or of a target."""
        return self.radius + (10 if self.up and self.token else 6 if self.up or self.target else 0)


class Text(NamedTuple):
    """Words in one face and colour."""

    text: str
    colour: Colour = theme.INK
    face: Face = "name"


Part = Text | Glyph
Parts = tuple[Part, ...]


class Mark(NamedTuple):
    """A glyph at a place."""

    x: int
    y: int
    glyph: Glyph

    @property
    def box(self) -> Box:
        """The square that it may paint."""
        extent = self.glyph.extent
        return Box(self.x - extent, self.y - extent, self.x + extent, self.y + extent)


class Caption(NamedTuple):
    """One row of words and icons, on a rounded plate if it has a colour for one."""

    box: Box
    parts: Parts
    plate: Colour | None = None

    @property
    def text(self) -> str:
        """Its words."""
        return " ".join(part.text for part in self.parts if isinstance(part, Text))


class Fill(NamedTuple):
    """A solid rectangle."""

    box: Box
    colour: Colour


class Oval(NamedTuple):
    """An ellipse, by its centre and half-axes. A thickness of 0 fills it."""

    x: int
    y: int
    across: int
    down: int
    colour: Colour
    thickness: int = 0
    dashed: bool = False


class Patch(NamedTuple):
    """A filled polygon. Below an opacity of 1, it tints what lies under it."""

    corners: Run
    colour: Colour
    opacity: float = 1.0


class Lines(NamedTuple):
    """Lines of one kind. On a picture, those that are `cased` have a dark one beneath."""

    runs: tuple[Run, ...]
    colour: Colour
    thickness: int
    cased: bool = False
    within: Box | None = None  # for those that would run over what lies beside their panel


class Backdrop(NamedTuple):
    """A stored picture between two corners, which may lie far outside the `panel` that shows it."""

    panel: Box
    picture: str
    start: Spot
    end: Spot


class Bar(NamedTuple):
    """A gauge, filled from the left by a share from 0 to 1."""

    box: Box
    share: float


@dataclass(slots=True)
class Layout:
    """A whole map. It is painted in this order: ground, marks, captions, bars."""

    height: int = theme.SIZE[1]
    ground: list[Fill | Oval | Patch | Lines | Mark | Backdrop] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)  # no caption may cover these
    captions: list[Caption] = field(default_factory=list)
    bars: list[Bar] = field(default_factory=list)
    has_areas: bool = False
    close_up: Glyph | None = None  # a face for its head, in place of that of whoever is up
    key: tuple[tuple[str, str], ...] = ()  # (marker, name) for names that the font lacks

    @property
    def size(self) -> tuple[int, int]:
        """The canvas, in pixels."""
        return theme.WIDTH, self.height


@lru_cache(maxsize=512)
def token(kind: Kind, *, out: bool = False, hidden: bool = False, face: str | None = None) -> Glyph:
    """The icon for a character or a place. With a portrait's id, it is as tall as a caption."""
    colour = theme.MUTED if out else theme.KIND_COLOURS[kind]
    icon = Glyph(kind, colour, out=out, hidden=hidden)
    return icon._replace(face=face, radius=theme.CAPTION // 2) if face else icon


def icon_of(each: Token, *, face: bool = True) -> Glyph:
    """A token's icon, with any portrait unless that is not wanted."""
    return token(each.kind, out=each.out, hidden=each.hidden, face=each.face if face else None)


def remark(words: str) -> Text:
    """Small grey words."""
    return Text(words, theme.MUTED, "small")


@cache
def swatch(edge: Edge, *, hidden: bool = False) -> Glyph:
    """The icon for an area: a sample of its edge."""
    return Glyph(edge, theme.EDGE_COLOURS[edge], 12, hidden=hidden)


def part_width(part: Part) -> int:
    """The room that one part of a caption takes."""
    return lettering.width(part.text, part.face) if isinstance(part, Text) else 2 * part.extent


@lru_cache(maxsize=1024)
def measure(parts: Parts) -> int:
    """The width of a caption with these parts."""
    return sum(map(part_width, parts)) + GAP * (len(parts) - 1) + 2 * PAD


def caption_at(left: int, top: int, parts: Parts, plate: Colour | None = None) -> Caption:
    """A caption by its top left corner."""
    return Caption(Box(left, top, left + measure(parts), top + theme.CAPTION), parts, plate)


def heading(title: str, room: int) -> Caption:
    """The title at the head of a map."""
    text = lettering.fitted(title, "title", room - 2 * PAD)
    parts = (Text(text, face="title"),)
    return Caption(Box(theme.MARGIN, 8, theme.MARGIN + measure(parts), theme.HEADER - 6), parts)
