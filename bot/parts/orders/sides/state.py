"""What turns by sides keep.

The character and the settings have no slots, so that a game can mix them with its space's.
"""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from typing_extensions import TypeVar

from bot.encounter.draft import Draft
from bot.encounter.state import (
    Character,
    Encounter,
    EncounterSettings,
    P,
    Place,
    Transient,
    Turn,
    Whole,
)
from bot.encounter.view import EncounterView
from bot.rules.common import Rules, Side


@dataclass(frozen=True, kw_only=True)
class SidesCharacter(Character):
    """Somebody who may run in a chase."""

    went: Transient[Whole] = 0  # the last round of a chase in which it had a go


@dataclass(frozen=True, slots=True, kw_only=True)
class SidesTurn(Turn):
    """A side's turn. Nobody is `up` until somebody takes it."""

    side: Side = "party"
    second: bool = False  # of a side that acts twice
    given: bool = False  # the Host chose who is up, so the table knows that somebody is
    targeted: tuple[Whole, ...] = ()
    last: dict[Side, tuple[Whole, ...]] = field(default_factory=dict)
    round: Whole = 1  # of a chase
    ended_by: tuple[Whole, ...] = ()  # the seats whose action has just ended a turn


@dataclass(frozen=True, kw_only=True)
class SidesSettings(EncounterSettings):
    """Settings with the order of play."""

    order: Literal["strict", "free"] = "strict"
    acts_twice: Side | None = None
    quarry: Whole | None = None


C = TypeVar("C", bound=SidesCharacter, default=SidesCharacter, covariant=True)


@dataclass(frozen=True, kw_only=True)
class SidesEncounter(Encounter[C, P]):
    """A scene in which the sides take turns, or run a chase in free order."""

    settings: SidesSettings = SidesSettings()
    turn: Transient[SidesTurn | None] = None

    @property
    def current_turn(self) -> SidesTurn:
        """Where play stands; the very start, if it has not begun."""
        return self.turn or SidesTurn()

    @property
    def takes_turns(self) -> bool:
        """Under pressure, and not in a chase."""
        return self.pressured and self.settings.order == "strict"

    @property
    def in_chase(self) -> bool:
        """Under pressure, with no order."""
        return self.pressured and self.settings.order == "free"

    def renumbered(self, by: int) -> Self:
        """The quarry is named by its id."""
        quarry = self.settings.quarry
        settings = replace(self.settings, quarry=quarry and quarry + by)
        return replace(super().renumbered(by), settings=settings)

    def public(self) -> Self:
        """A hidden foe who takes its side's turn leaves the table thinking that nobody has yet."""
        shown, turn = super().public(), self.turn
        if shown is self or turn is None or turn.side != "foes" or turn.given:
            return shown
        return shown if shown.still_here(turn.up) else replace(shown, turn=replace(turn, up=()))


SidesView = EncounterView[SidesCharacter, Place, SidesEncounter, Rules]
SidesDraft = Draft[SidesCharacter, Place, SidesEncounter, Rules]
