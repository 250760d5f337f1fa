"""The options that the points budget adds to commands."""

from bot.encounter.commands import AddEffect, AskCost, Configure, Move, Who
from bot.parts.field.commands import FieldAddArea


class PointsMove(Move):
    """/move. Only buttons set the last four."""

    action: str | None = None
    ap: int | None = None
    amount: int | None = None
    with_: Who = None
    partway: bool = False  # as far as the AP go
    allowed: bool = False  # the Host allows more than the AP cover
    agreed: str | None = None  # a fingerprint of the move that the Host was shown
    across: bool = False  # a Strike is made from where it reaches, whatever is between


class PointsAddEffect(AddEffect):
    """/effect add."""

    cycles: int | None = None


class PointsAddArea(FieldAddArea):
    """/area add."""

    cycles: int | None = None


class PointsConfigure(Configure):
    """/encounter set."""

    leeway: str | None = None


class PointsCost(AskCost):
    """/cost."""

    rate: str | None = None
