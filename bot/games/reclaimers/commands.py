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
    SetPlace,
    Who,
)


@dataclass(frozen=True, kw_only=True)
class ReclaimersMove(Move):
    """/move. Only buttons set more than `with_`."""

    with_: Who = None
    metres: float | None = None  # only this much of the way
    cleared: int = 0  # obstacles got past so far
    failed: bool = False  # the next obstacle stops the move
    new_place: bool = False  # a near miss is meant as a new name


@dataclass(frozen=True, kw_only=True)
class ReclaimersAct(Act):
    """/act."""

    range: str | None = None
    bonus: int | None = None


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


@dataclass(frozen=True, kw_only=True)
class ReclaimersSetPlace(SetPlace):
    """/host place."""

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
