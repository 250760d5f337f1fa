"""The War Scroll's part of the state."""

from dataclasses import dataclass

from typing_extensions import TypeVar

from bot.encounter.draft import Draft
from bot.encounter.state import Signed, Transient, Turn, Whole
from bot.encounter.view import EncounterView
from bot.parts.budgets.points.state import Moment, PointsCharacter, PointsEncounter, TurnRank
from bot.parts.field.state import Landmark
from bot.rules.common import Side
from bot.rules.ruleset import ScrollRules


@dataclass(frozen=True, slots=True, kw_only=True)
class ScrollCharacter(PointsCharacter):
    """A character with a place on the War Scroll."""

    swiftness: Signed = 0
    carry: Transient[Whole] = 0
    played: Transient[Moment | None] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ScrollTurn(Turn):
    """A Turn on the War Scroll."""

    cycle: Whole = 1
    segment: Whole = 0
    surprise: Side = "party"  # who plays in Cycle 0
    rank: TurnRank | None = None  # of whoever is up, which outlasts their leaving
    missed: tuple[Whole, ...] = ()  # the fallen and bystanders whose place in this Segment is past


C = TypeVar("C", bound=ScrollCharacter, default=ScrollCharacter, covariant=True)


@dataclass(frozen=True, kw_only=True)
class ScrollEncounter(PointsEncounter[C]):
    """An encounter whose AP the War Scroll deals."""

    turn: Transient[ScrollTurn | None] = None

    @property
    def current_turn(self) -> ScrollTurn:
        """Where play stands; the very start, if it has not begun."""
        return self.turn or ScrollTurn()


ScrollView = EncounterView[ScrollCharacter, Landmark, ScrollEncounter, ScrollRules]
ScrollDraft = Draft[ScrollCharacter, Landmark, ScrollEncounter, ScrollRules]
