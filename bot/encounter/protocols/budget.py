"""What moving costs."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Generic

from bot.encounter.commands import AskCost, Move
from bot.encounter.draft import Draft
from bot.encounter.protocols.quote import Quote
from bot.encounter.protocols.types import C, E, P, R
from bot.encounter.scene import Reach
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal
from bot.language.text import code


@dataclass(frozen=True, slots=True)
class Spent:
    """What a move came to, for the order to go on from."""

    moved: tuple[int, ...]  # whom a ruling would now be about
    ends_turn: bool = False


class Budget(ABC, Generic[C, P, E, R]):
    """It prices the ways through one kind of space."""

    cost_type: type[AskCost] = AskCost
    move_type: type[Move] = Move

    @abstractmethod
    def quote(self, view: EncounterView[C, P, E, R], cast: list[C], command: Move, /) -> Quote:
        """What a move would cost, whether or not the budget covers it. Nothing changes."""

    def quote_to(
        self, view: EncounterView[C, P, E, R], cast: list[C], command: Move, goal: C | P, /
    ) -> Quote:
        """The same with a thing's name for its route, only for a label and a stamp."""
        return self.quote(view, cast, replace(command, to=goal.name))

    @abstractmethod
    def spend(self, draft: Draft[C, P, E, R], quote: Quote, /) -> Spent:
        """Make a move that this budget has quoted, and tell it. Refuses one that is too far."""

    @abstractmethod
    def rule(self, draft: Draft[C, P, E, R], cast: list[C], cost: int, /) -> None:
        """Give the last move the Host's price, and say so."""

    def reach(self, view: EncounterView[C, P, E, R], character: C, /) -> Reach | None:
        """How far a character can go, for a map. None if there is nothing to show."""
        return None

    def left(self, view: EncounterView[C, P, E, R], character: C, /) -> float:
        """How much a character has to move with, where the members of a pack can differ in it."""
        return 0

    def refresh(self, character: C, /) -> C:
        """A character whose turn is over, with nothing spent of the next."""
        return character

    def is_midway(self, character: C, /) -> bool:
        """Whether a character has begun to move in a turn that is not over."""
        return False

    def restored(self, new: C, old: C, /) -> C:
        """One who left in mid-turn and is back, with what it had spent."""
        return new

    def revealed(self, character: C, /) -> C:
        """One who has just stopped being hidden, less what the table is not to learn."""
        return character

    def terms(self, rules: R, /) -> str:
        """What moving costs once turns begin, as a clause; empty if it goes without saying."""
        return ""

    def standing(self, view: EncounterView[C, P, E, R], cast: list[C], /) -> list[str]:
        """How far those who are up can go, and what they have used of their turn."""
        return []

    def hindrance(self, rules: R, character: C, /) -> str | None:
        """The condition that limits how far a character goes."""
        return None

    def claims_cost(self, rules: R, question: AskCost, /) -> bool:
        """Whether a /cost that names no game can only be meant for this one."""
        return False

    def cost(self, view: EncounterView[C, P, E, R], question: AskCost, /) -> list[str]:
        """/cost."""
        raise Refusal(f"{view.rules.title} has no calculator. Try {code('/distance')}.")

    def totals(self, view: EncounterView[C, P, E, R], cast: list[C], /) -> list[str]:
        """For the recap, how far a character or a pack moved, and at what cost."""
        return []
