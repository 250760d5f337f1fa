"""What a map of the bands shows, worked out already: drawing applies no rule."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Entry:
    """Someone or something in a band."""

    name: str
    kind: Literal["party", "foes", "bystanders", "place"]
    estimate: bool = False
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
