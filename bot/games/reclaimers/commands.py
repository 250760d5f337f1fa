"""The commands and options that only this game has."""

from bot.encounter.commands import Act, Command
from bot.parts.orders.sides.commands import SidesConfigure

SHOVE = "Shove"


class ReclaimersAct(Act):
    """/act."""

    range: str | None = None
    bonus: int | None = None
    reaction: bool | None = None
    area: str | None = None
    modifier: int | None = None
    crossed: bool | None = None  # a button's word on how the test at an obstacle went


class Roll(Command):
    """Roll, for a test that was taken without dice."""

    rolls = True
    bonus: int | None = None


class Shove(Command):
    """Where a Shove sends its target."""

    to: str | None = None


class ReclaimersConfigure(SidesConfigure):
    """/encounter set."""

    scale: str | None = None
