"""This game's part of the state."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from bot.encounter.draft import Draft
from bot.encounter.events import Moved
from bot.encounter.state import (
    Amount,
    Character,
    Effect,
    EffectList,
    Encounter,
    EncounterSettings,
    Place,
    Signed,
    Transient,
    Turn,
    Whole,
)
from bot.encounter.view import EncounterView
from bot.rules.common import Side
from bot.rules.ruleset import Band, Factor, Reclaimers
from bot.rules.scene import Link


@dataclass(frozen=True, slots=True, kw_only=True)
class ActiveCondition(Effect):
    """What an effect that the ruleset doesn't list does to Movement Distance."""

    shift: Annotated[int, Field(ge=-4, le=4)] = 0
    sets: Band | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Travel:
    """How far a character has come this turn, before scale."""

    metres: Amount = 0.0
    longest: Amount = 0.0
    ruled: Signed = 0  # what the Host's ruling adds to the penalty


@dataclass(frozen=True, slots=True, kw_only=True)
class ReclaimersCharacter(Character):
    """Somebody at a spot of the scene. A place's id is its spot."""

    effects: EffectList[ActiveCondition] = ()
    agility: Whole = 0
    threat: Whole = 1
    weapon: Band = Band.REACH
    spot: Whole = 0
    travel: Transient[Travel] = Travel()


@dataclass(frozen=True, slots=True, kw_only=True)
class ReclaimersTurn(Turn):
    """A side's turn. Nobody is `up` until somebody takes it."""

    side: Side = "party"
    second: bool = False  # of a side that acts twice
    given: bool = False  # the Host chose who is up, so the table knows that somebody is
    targeted: tuple[Whole, ...] = ()
    last: dict[Side, tuple[Whole, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class ReclaimersSettings(EncounterSettings):
    """The scale and the order of play, too."""

    scale: Factor = 1.0
    order: Literal["strict", "free"] = "strict"
    acts_twice: Side | None = None


@dataclass(frozen=True, kw_only=True)
class ReclaimersEncounter(Encounter[ReclaimersCharacter, Place]):
    """Spots joined by links."""

    settings: ReclaimersSettings = ReclaimersSettings()
    characters: dict[Whole, ReclaimersCharacter] = field(default_factory=dict)
    places: dict[Whole, Place] = field(default_factory=dict)
    departed: Transient[dict[Whole, ReclaimersCharacter]] = field(default_factory=dict)
    turn: Transient[ReclaimersTurn | None] = None
    links: dict[Whole, Link] = field(default_factory=dict)

    @property
    def current_turn(self) -> ReclaimersTurn:
        """Where play stands; the very start, if it has not begun."""
        return self.turn or ReclaimersTurn()

    @property
    def takes_turns(self) -> bool:
        """Under pressure, and not in a chase."""
        return self.pressured and self.settings.order == "strict"

    def public(self) -> Self:
        """Without the hidden, and the links that only they have walked."""
        shown, turn = super().public(), self.turn
        links = {key: link for key, link in self.links.items() if not link.secret}
        if shown is self and len(links) == len(self.links):
            return self
        # A hidden foe who takes its side's turn leaves the table thinking that nobody has yet.
        if turn and turn.side == "foes" and not turn.given and not shown.still_here(turn.up):
            turn = replace(turn, up=())
        return replace(shown, links=links, turn=turn)


@dataclass(frozen=True, slots=True, kw_only=True)
class MovedInScene(Moved):
    """A move by the spots that it passed, its start and end included."""

    path: tuple[Whole, ...]
    metres: Amount


ReclaimersThing = ReclaimersCharacter | Place
ReclaimersView = EncounterView[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]
ReclaimersDraft = Draft[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]


def spot_of(thing: ReclaimersThing) -> int:
    """Where a character or a place is in the scene."""
    return thing.spot if isinstance(thing, ReclaimersCharacter) else thing.id
