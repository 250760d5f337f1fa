"""What a replay is drawn from."""

from dataclasses import dataclass

from bot.encounter.events import Moved
from bot.encounter.view import EncounterView

FEWEST_GLIDES = 2  # frames on the way, in a move


@dataclass(frozen=True, slots=True, eq=False)
class Clip:
    """One step, as a replay shows it."""

    before: EncounterView
    after: EncounterView
    caption: str
    cast: tuple[int, ...]  # whom the caption is about
    moves: dict[int, Moved | None]  # by mover; with no event, only before and after are known
    played: bool  # somebody moved or acted, which setting the scene is not

    def frames(self, glides: int) -> int:
        """How many frames it takes, with so many on the way of a move."""
        return 1 + (glides if self.moves else 0)
