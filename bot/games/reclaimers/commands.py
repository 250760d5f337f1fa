"""The commands and options that only this game has."""

from dataclasses import dataclass
from typing import Literal

from bot.encounter.commands import (
    Act,
    AskCost,
    Begin,
    Command,
    Configure,
    HostCommand,
    Move,
    OwnCommand,
    Push,
    SetPlace,
    Who,
)
from bot.rules.band_ruleset import Band

CAUTIOUS_STEP, SHOVE = "Cautious Step", "Shove"


@dataclass(frozen=True, kw_only=True)
class ReclaimersMove(Move):
    """/move. Only buttons set more than `with_` and `action`."""

    with_: Who = None
    action: str | None = None
    metres: float | None = None  # only this much of the way
    cleared: int = 0  # obstacles got past so far
    failed: bool = False  # the next obstacle stops the move
    new_place: bool = False  # a near miss is meant as a new name


@dataclass(frozen=True, kw_only=True)
class ReclaimersAct(Act):
    """/act."""

    range: str | None = None
    bonus: int | None = None
    reaction: bool | None = None
    area: str | None = None
    modifier: int | None = None
    crossed: bool | None = None  # a button's word on how the test at an obstacle went


@dataclass(frozen=True, kw_only=True)
class Cross(OwnCommand):
    """Cleared or Failed, for a move that waits at an obstacle."""

    cleared: bool


@dataclass(frozen=True, kw_only=True)
class Roll(Command):
    """Roll, for a test that was taken without dice."""

    rolls = True
    bonus: int | None = None


@dataclass(frozen=True, kw_only=True)
class Shove(Command):
    """Where a Shove sends its target."""

    to: str | None = None


@dataclass(frozen=True, kw_only=True)
class ReclaimersPush(Push):
    """/host push."""

    to: str | None = None


@dataclass(frozen=True, kw_only=True)
class ReclaimersBegin(Begin):
    """/turn begin."""

    first: str | None = None


@dataclass(frozen=True, kw_only=True)
class ReclaimersConfigure(Configure):
    """/encounter set."""

    scale: str | None = None
    order: str | None = None
    acts_twice: str | None = None
    quarry: str | None = None


@dataclass(frozen=True, kw_only=True)
class ReclaimersSetPlace(SetPlace):
    """/host place."""

    kind: Literal["set place"] = "set place"
    obstacle: str | None = None


@dataclass(frozen=True, kw_only=True)
class ReclaimersCost(AskCost):
    """/cost."""

    agility: int | None = None


@dataclass(frozen=True, kw_only=True)
class SetLink(HostCommand):
    """/host link."""

    origin: str
    to: str
    distance: str
    obstacle: str | None = None


@dataclass(frozen=True, kw_only=True)
class Measure(Command):
    """The answer to "How far?", between two characters or places by id."""

    kind: Literal["measure"] = "measure"
    origin: int
    target: int
    metres: float


@dataclass(frozen=True, kw_only=True)
class Settle(HostCommand):
    """The band that a Host taps for a distance in doubt. `spots` says where the two stood."""

    kind: Literal["settle"] = "settle"
    origin: int
    target: int
    band: Band
    spots: str
    asks_on: bool = False  # the Host is setting the scene, so the next doubt is put too


@dataclass(frozen=True, kw_only=True)
class Correct(HostCommand):
    """Another band for a distance that a player gave."""

    link: int
    band: Band
