"""What a decision did, as data. Steps store these, so each `kind` is part of the stored format.

Events hold the whole truth by id. Whoever shows one leaves out what was hidden at its step.
"""

from dataclasses import dataclass
from typing import Literal

from bot.encounter.state import Name, Whole

Spot = tuple[float, ...] | int  # a point of a field, or a spot of a graph


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """Something that happened."""

    kind: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Moved(Event):
    """A character went somewhere. Each game's subclass narrows the path, and adds the price."""

    kind: Literal["moved"] = "moved"
    character: Whole
    forced: bool = False
    path: tuple[Spot, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Acted(Event):
    """A character took an action."""

    kind: Literal["acted"] = "acted"
    character: Whole
    action: Name
    target: Whole | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnBegan(Event):
    """A turn began. With nobody `up`, it is open to several."""

    kind: Literal["turn began"] = "turn began"
    number: Whole
    up: tuple[Whole, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnEnded(Event):
    """These characters' turn ended, played or not."""

    kind: Literal["turn ended"] = "turn ended"
    characters: tuple[Whole, ...]


SHARED_EVENTS = (Acted, TurnBegan, TurnEnded)
