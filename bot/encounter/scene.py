"""What a map shows to one viewer, as plain data. Drawing it applies no rule.

Equal scenes give the same picture. On a field, lengths are inches; x is east, y north and z up.
A field with a `Grid` is measured in cells instead, and its north-west corner is at (0, 0).
On a graph, a site is an index into the scene's `spots`.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.encounter.map_files import Door

Point = tuple[float, float, float]
Cell = tuple[int, int]  # its column from the west and its row from the north, both from 0
Kind = Literal["party", "foes", "bystanders", "place"]
Edge = Literal["open", "wall", "dominion", "song"]
GroundKind = Literal["plain", "difficult", "solid"]

# What a scene may be wanted for, besides the maps that a space offers by name.
# With no purpose it is for a card, which shows only what is near the token in focus.
WHOLE = "whole"  # everybody, with their names
SIDE = "side"  # a field from the side
OVERVIEW = "overview"  # with all of the Host's picture, however small that makes the rest
CLOSE_UP = "close-up"  # under the name and portrait of the character in focus
LIVE = "live"  # everything, on the live map
REPLAY = "replay"  # everybody, and nobody's reach


class Token(NamedTuple):
    """A character or a place."""

    id: int
    name: str
    kind: Kind  # which gives it its colour and its shape
    pack: str | None = None
    mark: str = ""  # the few letters that stand for a character, and for no other
    up: bool = False
    out: bool = False
    hidden: bool = False  # only ever true for a Host
    bar: float | None = None  # the share that is left of its first counter, from 0 to 1
    face: str | None = None  # the id of its portrait
    melee: bool = False
    cover: bool = False
    # On a field:
    at: Point = (0.0, 0.0, 0.0)
    diameter: float = 0.0
    path: tuple[Point, ...] = ()  # this turn's way, from its start to `at`
    on: str | None = None  # the building on whose roof it stands
    target: bool = False  # an opponent that the token in focus could attack without moving
    # On a grid, where `at` is the middle of the cells that it covers and `diameter` their number:
    cell: str = ""  # where it is, such as `C3`
    away: float = 0.0  # cells from the token in focus, as the game counts them
    # On a graph:
    site: int = 0
    # In rings:
    ring: int | None = None  # which of the scene's ranges it is in, if it has been measured
    estimate: bool = False  # that is only the farthest that it can be
    obstacle: str = ""  # what lies on the way there


@dataclass(frozen=True, slots=True)
class Shape:
    """An area, or something like one that a character gives off."""

    id: int  # of the area, or else of that character
    name: str
    edge: Edge = "open"
    hidden: bool = False  # only ever true for a Host
    # On a field, a sphere of `radius` or else a box:
    centre: Point = (0.0, 0.0, 0.0)
    radius: float = 0.0
    box: tuple[float, float, float | None] | None = None  # east-west, north-south, and any height
    sunk: float | None = None  # a sphere's radius below the table, where that is less
    ragged: bool = False  # walls may cut it anywhere, so its edge is not known
    hearers: tuple[int, ...] = ()  # of a Song, the ids of those who hear it, and of its singer
    ground: GroundKind = "plain"
    # On a grid, where a box holds all of its cells:
    cells: tuple[Cell, ...] = ()
    # On a graph:
    size: str = ""
    sites: tuple[int, ...] = ()  # those that it takes in


class Way(NamedTuple):
    """A link between two sites."""

    a: int
    b: int
    metres: float
    band: str  # `Short`, `at most Far`; empty where all links are alike
    obstacles: tuple[str, ...] = ()
    hidden: bool = False
    brief: str = ""  # the band without its metres, where it has any


@dataclass(frozen=True, slots=True)
class Range:
    """A distance around the token in focus, such as `Melee 3"` or `Short`."""

    label: str
    inches: float = 0.0
    outline: tuple[Point, ...] = ()  # where areas bend it: its level edge, in place of a circle
    covers: tuple[int, ...] = ()  # on a field, the ids of the characters that are really within it
    own: bool = False  # it is that of the character's weapon


@dataclass(frozen=True, slots=True)
class Reach(Range):
    """How far a character's budget goes. The label says how that stands: `7 AP`, `Short so far`."""

    costs: tuple[str, ...] = ()  # in rings, of going to each: `no penalty`, `−2`, `can't arrive`
    spots: tuple[int, ...] = ()  # on a graph, the ids of those that it can get to
    # On a grid:
    cells: tuple[Cell, ...] = ()  # those that a move can end on as the budget stands
    bought: tuple[Cell, ...] = ()  # those that take one more bought move
    bought_label: str = ""  # what buying it is called


@dataclass(frozen=True, slots=True)
class Background:
    """The Host's map, north up and centred `at` a point."""

    picture: str | None
    at: Point
    width: float
    depth: float
    walls: tuple[tuple[int, int, int, int], ...]  # from x and y, to x and y
    units: int  # of the walls' coordinates, to an inch
    doors: tuple[Door, ...] = ()  # in the same units, and not among the walls


@dataclass(frozen=True, slots=True)
class Grid:
    """The cells of a field. Hexes are flat-topped, and every second column is half a hex south."""

    shape: Literal["squares", "hexes"]
    columns: int
    rows: int


@dataclass(frozen=True, slots=True)
class Unit:
    """How the game writes a length of the scene: at a `size` of 5, a cell is `5 ft`."""

    name: str = '"'
    size: float = 1.0


@dataclass(frozen=True, slots=True)
class Scene:
    """A field from above, rings around one character, or a whole graph."""

    kind: Literal["field", "rings", "graph"]
    title: str
    tokens: tuple[Token, ...] = ()  # the characters, and then the places
    shapes: tuple[Shape, ...] = ()
    focus: int | None = None  # the id of the token that the reach and the ranges are around
    reach: Reach | None = None
    ranges: tuple[Range, ...] = ()  # the shortest first
    # On a field:
    background: Background | None = None
    grid: Grid | None = None
    unit: Unit = Unit()
    aim: int = 0  # the id of whom the token in focus last went for
    purpose: str | None = None  # such as OVERVIEW
    # On a graph:
    spots: tuple[int, ...] = ()  # the id of each site, with the places first
    cells: tuple[tuple[int, int] | None, ...] = ()  # the column and row of each, where it is stored
    ways: tuple[Way, ...] = ()
    # Where a place has no cell: pairs of places, and the metres between them.
    neighbours: tuple[tuple[int, int, float], ...] = ()
    left_out: str = ""  # what there is no room for

    @property
    def characters(self) -> list[Token]:
        """The tokens that are somebody."""
        return [token for token in self.tokens if token.kind != "place"]

    @property
    def places(self) -> list[Token]:
        """The tokens that are somewhere."""
        return [token for token in self.tokens if token.kind == "place"]

    @property
    def focused(self) -> Token | None:
        """The token in focus."""
        return next((token for token in self.tokens if token.id == self.focus), None)

    @property
    def level(self) -> float:
        """The height that others are told from: the focus's, or on a grid the ground's."""
        return focus.at[2] if (focus := self.focused) and not self.grid else 0.0

    @property
    def own_range(self) -> Range | None:
        """The range of the weapon of the token in focus."""
        return next((each for each in self.ranges if each.own), None)

    @property
    def pictures(self) -> set[str]:
        """The ids of its background and portraits."""
        under = self.background and self.background.picture
        return {key for key in (under, *(token.face for token in self.tokens)) if key}
