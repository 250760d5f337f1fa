"""The points budget's part of the state: AP, and the effects that change what they buy."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field
from typing_extensions import TypeVar

from bot.encounter.draft import Draft
from bot.encounter.state import (
    Amount,
    Effect,
    EffectList,
    EncounterSettings,
    Name,
    Sentence,
    Signed,
    Tally,
    Transient,
    Whole,
)
from bot.encounter.view import EncounterView
from bot.parts.field.state import FieldArea, FieldCharacter, FieldEncounter, Landmark
from bot.rules import limits
from bot.rules.common import Factor, Leeway
from bot.rules.ruleset import PointsRules

TurnRank = tuple[Signed, bool, Whole]  # sorts the Turns of one Segment


@dataclass(frozen=True, slots=True, kw_only=True)
class Moment:
    """A time in a Cycle of AP: the start of a Segment, or a place in its order."""

    cycle: Whole
    segment: Whole = 0
    rank: TurnRank | None = None
    character: Whole | None = None  # whose Turn it is, as format 1 had it in place of a rank


@dataclass(frozen=True, slots=True, kw_only=True)
class PointsEffect(Effect):
    """An effect with its figures, and when it ends."""

    amount: Annotated[int, Field(ge=0, le=limits.FIGURE)] = 0
    plus: Annotated[float, Field(ge=-limits.MOST_RATE, le=limits.MOST_RATE)] = 0.0
    times: Factor = 1.0
    starts: Whole | None = None  # ends as the bearer's nth Turn starts
    until: Moment | None = None

    @property
    def ends_with_the_fight(self) -> bool:
        """Whether it is timed by the start of a Turn, or by Cycles."""
        return self.starts is not None or self.until is not None


@dataclass(frozen=True, slots=True, kw_only=True)
class LastMove:
    """What a ruling needs to price a move again, with the action that came straight after it."""

    steps: Annotated[int, Field(ge=0)] = 0  # those that no earlier action included
    actions: Whole = 0  # how many have been taken since
    included: Whole = 0  # the steps that the first of those includes
    refund: Whole = 0  # how many of them paid for the move
    action_ap: Whole | None = None  # that action's own AP, if `last_cost` counts it


@dataclass(frozen=True, slots=True, kw_only=True)
class ActionPoints:
    """One Turn's AP. Out of turn, only a character who stands ready has any."""

    ap: Whole = 0
    spent: Whole = 0
    steps: Annotated[int, Field(ge=0)] = 0
    included: Whole = 0  # left by the action just before, for the next move
    paid: Whole = 0  # for the move just before, which an action's steps may refund
    last_cost: Whole = 0  # as it was shown for the last move, with any action that came with it
    leeway_used: Amount = 0.0
    ready: Sentence | None = None
    sung: Annotated[tuple[tuple[Name, Whole], ...], Field(max_length=100)] = ()  # potency used
    put_off: bool = False  # the Host handed this Turn on before it was used
    last_move: LastMove | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class PointsArea(FieldArea):
    """An area with an effect on those inside it."""

    effect: PointsEffect | None = None
    until: Moment | None = None

    @property
    def deadline(self) -> str:
        return f"until Cycle {self.until.cycle}" if self.until else ""


@dataclass(frozen=True, slots=True, kw_only=True)
class PointsTally(Tally):
    """Totals for the recap, with the AP spent."""

    spent: Whole = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class PointsCharacter(FieldCharacter):
    """A character who pays for steps and actions in AP."""

    effects: EffectList[PointsEffect] = ()
    tally: Transient[PointsTally] = PointsTally()
    speed: Annotated[int, Field(ge=1, le=limits.SPEED)] = 1  # its AP in a Cycle
    budget: Transient[ActionPoints] = ActionPoints()
    granted: Transient[Signed] = 0  # by the Host, for its next Turn


@dataclass(frozen=True, slots=True, kw_only=True)
class PointsSettings(EncounterSettings):
    """Settings with the inches a Turn that a move may overrun its steps by."""

    leeway: Leeway = 0.0


C = TypeVar("C", bound=PointsCharacter, default=PointsCharacter, covariant=True)


@dataclass(frozen=True, kw_only=True)
class PointsEncounter(FieldEncounter[C]):
    """An encounter on a field, played with AP."""

    settings: PointsSettings = PointsSettings()
    areas: dict[Whole, PointsArea] = field(default_factory=dict)


PointsView = EncounterView[PointsCharacter, Landmark, PointsEncounter, PointsRules]
PointsDraft = Draft[PointsCharacter, Landmark, PointsEncounter, PointsRules]
