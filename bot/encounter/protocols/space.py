"""Where things are, and how far apart."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic

from bot.encounter.draft import Draft
from bot.encounter.prompts import Option
from bot.encounter.protocols.types import C, E, P, R
from bot.encounter.scene import Scene
from bot.encounter.state import Area
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal


class Space(ABC, Generic[C, P, E, R]):
    """Where things are, and how far apart."""

    map_views: tuple[str, ...] = ()  # what /map can ask for by name, where there are several

    def scene(
        self, view: EncounterView[C, P, E, R], focus: C | None, purpose: str | None, /
    ) -> Scene | None:
        """The map, around `focus` if there is one; None if there is nothing to draw."""
        return None

    @abstractmethod
    def place(self, draft: Draft[C, P, E, R], cast: list[C], at: str | None, /) -> str:
        """Put characters down, new or not. Returns where, in words."""

    @abstractmethod
    def position(self, thing: C | P, /) -> object:
        """Where something stands."""

    @abstractmethod
    def apart(self, view: EncounterView[C, P, E, R], origin: C | P, thing: C | P, /) -> float:
        """How far something is; infinite where nobody has said."""

    @abstractmethod
    def way(self, view: EncounterView[C, P, E, R], origin: C | P, thing: C | P, /) -> str:
        """How far something is, in words: `7" east`, `at most Far`."""

    def reveal(self, draft: Draft[C, P, E, R], cast: list[C], /) -> None:
        """Settle what the table learns of characters who have just stopped being hidden."""
        return

    def whereabouts(self, view: EncounterView[C, P, E, R], character: C, /) -> str:
        """Where a character is from what the table can see near it, or nothing."""
        return ""

    def is_within(
        self, view: EncounterView[C, P, E, R], origin: C | P, other: C, length: str, /
    ) -> bool:
        """Whether a character is within a typed distance of something."""
        raise Refusal(f"{view.rules.title} picks nobody by distance. Name them.")

    def is_inside(self, view: EncounterView[C, P, E, R], area: Area, character: C, /) -> bool:
        """Whether a character is in an area."""
        return False

    def after_revert(self, old: E, new: E, /) -> E:
        """Mend a state from which a step was taken out beneath later, secret ones."""
        return new

    def faults(self, rules: R, state: E, /) -> Iterable[str]:
        """What is wrong with the game's own part of a state that came from outside."""
        return ()

    @abstractmethod
    def distance(
        self, view: EncounterView[C, P, E, R], origin: C | P, to: str | None, /
    ) -> list[str]:
        """/distance: to one thing, or with no `to` a heading and a row for everything."""

    def distance_options(
        self, view: EncounterView[C, P, E, R], origin: C | P, to: str, /
    ) -> list[Option]:
        """Buttons for the answer about one thing."""
        return []

    @abstractmethod
    def board_rows(self, view: EncounterView[C, P, E, R], /) -> Iterable[str]:
        """Who and what is where."""
