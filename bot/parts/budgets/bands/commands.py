"""The commands and options that come with the bands."""

from bot.encounter.commands import AskCost, Move, OwnCommand, Who

CAUTIOUS_STEP = "Cautious Step"


class BandsMove(Move):
    """/move. Only buttons set more than `with_` and `action`."""

    with_: Who = None
    action: str | None = None
    metres: float | None = None  # only this much of the way
    cleared: int = 0  # obstacles got past so far
    failed: bool = False  # the next obstacle stops the move
    new_place: bool = False  # a near miss is meant as a new name

    @property
    def carried(self) -> tuple[int, ...]:
        """Whom it takes along, once they have been looked up."""
        return self.with_ if isinstance(self.with_, tuple) else ()


class Cross(OwnCommand):
    """Cleared or Failed, for a move that waits at an obstacle."""

    cleared: bool


class BandsCost(AskCost):
    """/cost."""

    agility: int | None = None
