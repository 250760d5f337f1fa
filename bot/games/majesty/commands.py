"""The options that only this game adds to commands."""

from dataclasses import dataclass
from typing import Literal

from bot.encounter.commands import Act


@dataclass(frozen=True, kw_only=True)
class MajestyAct(Act):
    """/act. Only buttons set the last."""

    range: str | None = None
    ap: int | None = None
    amount: int | None = None
    approach: Literal["close", "stay"] | None = None  # for a Strike that doesn't reach
