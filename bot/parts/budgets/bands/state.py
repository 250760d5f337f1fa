"""What the bands keep: conditions, the turn's travel, and a move that waits."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from pydantic import Field
from typing_extensions import TypeVar

from bot.encounter.draft import Draft
from bot.encounter.state import Amount, Effect, EffectList, Name, Place, Signed, Transient, Whole
from bot.encounter.view import EncounterView
from bot.parts.graph.state import GraphArea, GraphCharacter, GraphEncounter, Heading
from bot.rules import limits
from bot.rules.band_ruleset import Band, BandRules
from bot.rules.common import Factor


@dataclass(frozen=True, slots=True, kw_only=True)
class ActiveCondition(Effect):
    """An effect with the figures that its `amount` gave."""

    shift: Annotated[int, Field(ge=-4, le=4)] = 0
    sets: Band | None = None
    modifier: Annotated[int, Field(ge=-limits.SPEED, le=limits.SPEED)] = 0  # to every action
    rate: Factor = 1.0  # in an area, how far a metre of a move goes


@dataclass(frozen=True, slots=True, kw_only=True)
class Travel:
    """How far a character has come this turn, before scale."""

    metres: Amount = 0.0
    longest: Amount = 0.0
    moves: Whole = 0
    ruled: Signed = 0  # what the Host's ruling adds to the penalty
    answered: Whole = 0  # the link that its player has just declared, which a Host may correct
    along: Amount = 0.0  # how much of the travel was on that link
    # How much of that was added by slow ground, or taken off by fast, and never walked.
    slowed: Annotated[float, Field(ge=-1e12, le=1e12)] = 0.0

    def answering(self, link: int) -> Self:
        """With a link newly declared, and none of it gone yet."""
        return replace(self, answered=link, along=0.0, slowed=0.0)


@dataclass(frozen=True, slots=True, kw_only=True)
class WaitingLeg:
    """A leg of a route, with the ids of what it names."""

    how: Heading
    name: Annotated[str, Field(max_length=limits.TEXT)] | None = None
    metres: Amount | None = None
    things: Annotated[tuple[Whole, ...], Field(max_length=limits.CHARACTERS)] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class WaitingMove:
    """A move that waits to hear how an obstacle went."""

    obstacle: Name
    start: Whole
    stamp: Name  # of the way, as it was when the move was given
    legs: Annotated[tuple[WaitingLeg, ...], Field(min_length=1, max_length=2 * limits.WAYPOINTS)]
    metres: Amount | None = None  # only this much of the way
    cleared: Whole = 0
    carried: Annotated[tuple[Whole, ...], Field(max_length=limits.CHARACTERS)] = ()
    cautious: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class BandsCharacter(GraphCharacter):
    """Somebody whose Agility says how far it goes without a penalty."""

    effects: EffectList[ActiveCondition] = ()
    agility: Whole = 0
    travel: Transient[Travel] = Travel()
    waiting: Transient[WaitingMove | None] = None


@dataclass(frozen=True, slots=True, kw_only=True)
class BandsArea(GraphArea):
    """An area that may put a condition on those inside."""

    effect: ActiveCondition | None = None


C = TypeVar("C", bound=BandsCharacter, default=BandsCharacter, covariant=True)


@dataclass(frozen=True, kw_only=True)
class BandsEncounter(GraphEncounter[C]):
    """A graph whose areas carry conditions."""

    areas: Mapping[Whole, BandsArea] = field(default_factory=dict)


E = TypeVar("E", bound=BandsEncounter, default=BandsEncounter[C], covariant=True)
R = TypeVar("R", bound=BandRules, default=BandRules, covariant=True)
BandsView = EncounterView[BandsCharacter, Place, BandsEncounter, BandRules]
BandsDraft = Draft[BandsCharacter, Place, BandsEncounter, BandRules]
