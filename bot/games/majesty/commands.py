"""The options that only this game adds to commands."""

from dataclasses import dataclass
from typing import Literal

from bot.encounter.commands import Act
from bot.encounter.commands import GrantAp as GrantAp
from bot.encounter.commands import Sing as Sing
from bot.parts.budgets.points import commands as points
from bot.parts.orders.war_scroll import commands as scroll


@dataclass(frozen=True, kw_only=True)
class MajestyAct(Act):
    """/act. Only buttons set the last."""

    range: str | None = None
    ap: int | None = None
    amount: int | None = None
    approach: Literal["close", "stay"] | None = None  # for a Strike that doesn't reach


# Former names, until their users have moved.
MajestyMove = points.PointsMove
MajestyAddEffect = points.PointsAddEffect
MajestyAddArea = points.PointsAddArea
MajestyConfigure = points.PointsConfigure
MajestyCost = points.PointsCost
MajestyBegin = scroll.ScrollBegin
MajestyEndTurn = scroll.ScrollEndTurn
