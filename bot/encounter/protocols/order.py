"""Whose turn it is."""

from abc import ABC, abstractmethod
from typing import Generic

from bot.encounter.draft import Draft
from bot.encounter.protocols.types import C, E, P, R
from bot.encounter.view import EncounterView


class Order(ABC, Generic[C, P, E, R]):
    """Whose turn it is."""

    shares_turns: bool = False  # several players may take one turn, so their menus are private

    @abstractmethod
    def may_act(self, view: EncounterView[C, P, E, R], character: C, /) -> bool:
        """Whether a character may move or act just now."""

    @abstractmethod
    def skip_turn(self, draft: Draft[C, P, E, R], /) -> None:
        """End a turn that its player has let lapse."""

    def arriving(self, view: EncounterView[C, P, E, R], new: C, like: C, /, *, same: bool) -> C:
        """A newcomer that gets no turn back by it.

        `like` is its packmate, or its namesake who left; `same`, that this is that one returning.
        """
        return new

    @abstractmethod
    def who_is_up(self, view: EncounterView[C, P, E, R], /) -> str:
        """One sentence on where play stands under pressure."""

    def board_notes(self, view: EncounterView[C, P, E, R], /) -> list[str]:
        """What a running board says beneath who is up."""
        return []

    def round_heading(self, view: EncounterView[C, P, E, R], /) -> list[str]:
        """What a card says when a new round opens."""
        return []

    def standing_ready(self, view: EncounterView[C, P, E, R], /) -> list[str]:
        """Who is waiting to act out of turn."""
        return []

    def turn_advice(self, view: EncounterView[C, P, E, R], /) -> list[str]:
        """What a card suggests to those who may take the turn."""
        return []

    def progress(self, state: E, /) -> str:
        """How far the fight got, to follow the recap's count of turns."""
        return ""
