"""Refusals and questions that come with buttons, each of which finishes the command one way."""

from dataclasses import dataclass
from typing import Literal

from bot.encounter.commands import (
    Act,
    AddEffect,
    AskDistance,
    EndTurn,
    Leave,
    Measure,
    Move,
    RemoveEffect,
)
from bot.language.refusal import Refusal

Offered = Move | Act | AddEffect | RemoveEffect | EndTurn | Leave | AskDistance


@dataclass(frozen=True, kw_only=True)
class Option:
    """One button. It may first remember a distance, or only pass the command on to the Host."""

    label: str
    command: Offered | None = None
    measure: Measure | None = None
    ask: str | None = None  # what to put to the Host, in place of running the command
    verdict: str | None = None  # what to log when there is no command, or when the Host denies it


class Choice(Refusal):
    """Nothing has changed yet. `answered_by` says who may press, besides a Host."""

    def __init__(
        self,
        message: str,
        options: list[Option],
        *,
        public: bool = False,
        answered_by: Literal["asker", "owner", "host"] = "asker",
        movers: tuple[int, ...] = (),
        pings: tuple[int, ...] = (),
    ) -> None:
        super().__init__(message)
        self.options, self.public = options, public
        self.answered_by, self.movers, self.pings = answered_by, movers, pings
