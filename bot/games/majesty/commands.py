"""The commands and options that only this game has."""

from dataclasses import dataclass
from typing import Literal

from bot.encounter.commands import (
    Act,
    AddArea,
    AddEffect,
    AskCost,
    Begin,
    Configure,
    EndTurn,
    HostCommand,
    Move,
    OwnCommand,
    Who,
)
from bot.games.majesty.state import Edge
from bot.rules.common import Side


@dataclass(frozen=True, kw_only=True)
class MajestyMove(Move):
    """/move. Only buttons set the last four."""

    action: str | None = None
    ap: int | None = None
    amount: int | None = None
    with_: Who = None
    partway: bool = False  # as far as the AP go
    allowed: bool = False  # the Host allows more than the AP cover
    agreed: str | None = None  # a fingerprint of the move that the Host was shown
    across: bool = False  # a Strike is made from where it reaches, whatever Dominion is between


@dataclass(frozen=True, kw_only=True)
class MajestyAct(Act):
    """/act. Only buttons set the last."""

    range: str | None = None
    ap: int | None = None
    amount: int | None = None
    approach: Literal["close", "stay"] | None = None  # for a Strike that doesn't reach


@dataclass(frozen=True, kw_only=True)
class MajestyAddEffect(AddEffect):
    """/effect add."""

    cycles: int | None = None


@dataclass(frozen=True, kw_only=True)
class MajestyAddArea(AddArea):
    """/area add."""

    edge: Edge = "open"
    cycles: int | None = None


@dataclass(frozen=True, kw_only=True)
class Sing(OwnCommand):
    """/sing."""

    kind: Literal["sing"] = "sing"
    song: str
    amount: int | None = None


@dataclass(frozen=True, kw_only=True)
class MajestyEndTurn(EndTurn):
    """/turn end."""

    carry: int | None = None
    ready: bool | None = None


@dataclass(frozen=True, kw_only=True)
class MajestyBegin(Begin):
    """/turn begin."""

    surprise: Side | None = None


@dataclass(frozen=True, kw_only=True)
class MajestyConfigure(Configure):
    """/encounter set."""

    leeway: str | None = None


@dataclass(frozen=True, kw_only=True)
class MajestyCost(AskCost):
    """/cost."""

    rate: str | None = None


@dataclass(frozen=True, kw_only=True)
class GrantAp(HostCommand):
    """/host ap."""

    needs_pressure = True
    character: str
    amount: int
