"""What the two maps show, worked out already: drawing applies no rule."""

from dataclasses import dataclass
from typing import Literal

from bot.present.maps.graph.grid import Cell, Pair


@dataclass(frozen=True, slots=True)
class Entry:
    """Someone or something in a band."""

    name: str
    kind: Literal["party", "foes", "bystanders", "place"]
    estimate: bool = False  # its band is only the most that it can be
    obstacle: str = ""  # what lies on the way there
    out: bool = False
    hidden: bool = False
    bar: float | None = None  # the share that is left of its first counter, from 0 to 1
    face: str | None = None  # the id of its portrait


@dataclass(frozen=True, slots=True)
class Ring:
    """One band around the character, with what going there costs it."""

    name: str
    penalty: str  # `no penalty`, `−2`, `can't arrive`
    entries: tuple[Entry, ...] = ()


@dataclass(frozen=True, slots=True)
class BandSketch:
    """Five rings around one character, nearest first."""

    title: str
    centre: Entry
    rings: tuple[Ring, ...]
    unmeasured: tuple[Entry, ...] = ()  # no distance is known yet


@dataclass(frozen=True, slots=True)
class Token:
    """A character in a box."""

    id: int
    entry: Entry
    pack: str | None = None
    up: bool = False
    melee: bool = False
    cover: bool = False


@dataclass(frozen=True, slots=True)
class AreaNote:
    """An area, which is named in every box that it takes in."""

    name: str
    size: str
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Site:
    """A place, or with no name a spot where somebody stands or ways meet."""

    spot: int
    name: str = ""
    tokens: tuple[Token, ...] = ()
    areas: tuple[AreaNote, ...] = ()


@dataclass(frozen=True, slots=True, order=True)
class Way:
    """A link between two sites, by their index."""

    a: int
    b: int
    metres: float
    band: str  # `Short`, `at most Far`
    obstacles: tuple[str, ...] = ()
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class SceneSketch:
    """The whole scene. Its places come first among the sites."""

    title: str
    sites: tuple[Site, ...]
    ways: tuple[Way, ...]
    cells: tuple[Cell | None, ...]  # of each site, where one is stored
    neighbours: tuple[Pair, ...]  # what arranges the places that have none
    left_out: str = ""  # what there is no room for

    @property
    def places(self) -> int:
        """How many of the sites are places."""
        return sum(bool(site.name) for site in self.sites)
