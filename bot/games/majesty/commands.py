"""The commands and options that only this game has."""

from dataclasses import dataclass

from bot.encounter.commands import (
    Act,
    AddEffect,
    AskCost,
    Begin,
    Configure,
    EndTurn,
    HostCommand,
    Move,
)
from bot.rules.common import Side


@dataclass(frozen=True, kw_only=True)
class MajestyMove(Move):
    """/move. Only buttons set the last three."""

    action: str | None = None
    ap: int | None = None
    amount: int | None = None
    partway: bool = False  # as far as the AP go
    allowed: bool = False  # the Host allows more than the AP cover
    agreed: str | None = None  # a fingerprint of the move that the Host was shown


@dataclass(frozen=True, kw_only=True)
class MajestyAct(Act):
    """/act."""

    ap: int | None = None
    amount: int | None = None


@dataclass(frozen=True, kw_only=True)
class MajestyAddEffect(AddEffect):
    """/effect add."""

    cycles: int | None = None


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
