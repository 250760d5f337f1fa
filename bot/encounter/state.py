"""Everything that /undo can take back.

Stored documents leave out values that equal their default, so a default here is part of the
stored format: changing one needs a new FORMAT and an upgrade on read.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, TypeAdapter, with_config

from bot.rules import limits
from bot.rules.inches import ORIGIN
from bot.rules.ruleset import Band, Factor, Game, Label, Leeway, Side
from bot.rules.scene import Link

FORMAT = 1

Whole = Annotated[int, Field(ge=0, le=10**9)]
Signed = Annotated[int, Field(ge=-(10**9), le=10**9)]
Amount = Annotated[float, Field(ge=0, le=1e12)]
Coordinate = Annotated[float, Field(ge=-limits.LENGTH, le=limits.LENGTH)]
Position = tuple[Coordinate, Coordinate, Coordinate]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME + 8)]
Sentence = Annotated[str, Field(max_length=4_000)]
Duration = Annotated[float, Field(ge=60, le=1e8)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Moment:
    """A point on the War Scroll: the start of a Segment, or of one character's Turn in it."""

    cycle: Whole
    segment: Whole = 0
    character: Whole | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Effect:
    """An effect on a character. The ruleset says what its name does; these are its figures."""

    name: Name
    amount: Annotated[int, Field(ge=0, le=limits.FIGURE)] = 0
    plus: Annotated[float, Field(ge=-limits.MOST_RATE, le=limits.MOST_RATE)] = 0.0
    times: Factor = 1.0
    shift: Annotated[int, Field(ge=-4, le=4)] = 0
    sets: Band | None = None
    turns: Whole | None = None  # ends as the bearer's nth Turn ends
    starts: Whole | None = None  # ends as the bearer's nth Turn starts
    until: Moment | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Budget:
    """Allies of Majesty: one Turn's AP. Out of turn, only a character who stands ready has any."""

    ap: Whole = 0
    spent: Whole = 0
    steps: Annotated[int, Field(ge=0)] = 0
    included: Whole = 0  # left by the action just before, for the next move
    paid: Whole = 0  # for the move just before, which an action's steps may refund
    last_cost: Whole = 0
    leeway_used: Amount = 0.0
    ready: Sentence | None = None
    put_off: bool = False  # the Host handed this Turn on before it was used


@dataclass(frozen=True, slots=True, kw_only=True)
class Travel:
    """Reclaimers: how far a character has come this turn, before scale."""

    metres: Amount = 0.0
    longest: Amount = 0.0
    ruled: Signed = 0  # what the Host's ruling adds to the penalty


@dataclass(frozen=True, slots=True, kw_only=True)
class Tally:
    """Totals for the recap."""

    moved: Amount = 0.0
    spent: Whole = 0
    turns: Whole = 0
    actions: Whole = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Character:
    """Somebody in the scene. Ids rise in the order of joining."""

    id: Whole
    name: Name
    side: Side
    owner: Whole | None = None  # a seat; the Host runs it when nobody sits there
    pack: Name | None = None
    hidden: bool = False
    effects: Annotated[tuple[Effect, ...], Field(max_length=limits.EFFECTS)] = ()
    deeds: Annotated[tuple[Sentence, ...], Field(max_length=20)] = ()
    heard: Whole = 0  # the newest news when its last turn ended
    tally: Tally = Tally()

    # Allies of Majesty
    speed: Annotated[int, Field(ge=1, le=limits.SPEED)] = 1
    swiftness: Signed = 0
    tier: Whole = 0
    at: Position = ORIGIN
    trail: Annotated[tuple[Position, ...], Field(max_length=100)] = ()
    trail_turn: Whole = 0
    budget: Budget = Budget()
    carry: Whole = 0
    granted: Signed = 0  # by the Host, for its next Turn
    played: Moment | None = None

    # Reclaimers
    agility: Whole = 0
    weapon: Band = Band.REACH
    spot: Whole = 0
    travel: Travel = Travel()


@dataclass(frozen=True, slots=True, kw_only=True)
class Place:
    """A landmark. In Reclaimers its id is its spot in the scene."""

    id: Whole
    name: Name
    at: Position = ORIGIN


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn:
    """Where play stands. It outlasts a pause, so that /turn begin can go on from there."""

    up: tuple[Whole, ...] = ()
    side: Side = "party"  # Reclaimers: who is up. Majesty: who has the surprise

    # Allies of Majesty. Cycle 0 is the surprise.
    cycle: Whole = 1
    segment: Whole = 0

    # Reclaimers
    second: bool = False  # of a side that acts twice
    given: bool = False  # the Host chose who is up, so the table knows that somebody is
    targeted: tuple[Whole, ...] = ()
    last: dict[Side, tuple[Whole, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """What /encounter set changes."""

    leeway: Leeway = 0.0
    scale: Factor = 1.0
    order: Literal["strict", "free"] = "strict"
    acts_twice: Side | None = None
    remind: Duration | None = None
    skip: Duration | None = None


@with_config(ConfigDict(extra="forbid", allow_inf_nan=False))
@dataclass(frozen=True, slots=True, kw_only=True)
class Encounter:
    """One channel's scene. Its dictionaries are never changed in place, and keep keys in order."""

    game: Game
    name: Label | None = None
    settings: Settings = Settings()
    characters: dict[Whole, Character] = field(default_factory=dict)
    places: dict[Whole, Place] = field(default_factory=dict)
    links: dict[Whole, Link] = field(default_factory=dict)
    next_id: Whole = 1
    pressured: bool = False
    turn: Turn | None = None
    turn_number: Whole = 0
    last_movers: tuple[Whole, ...] = ()
    away: dict[Whole, Amount] = field(default_factory=dict)  # seat: until when; 0 is until they act
    skips: Whole = 0  # turns skipped since anybody last played
    news: dict[Whole, Sentence] = field(default_factory=dict)
    map_due: bool = False

    @property
    def up(self) -> list[Character]:
        """The characters whose turn it is."""
        if not self.pressured or self.turn is None:
            return []
        return self.still_here(self.turn.up)

    def still_here(self, ids: Iterable[int]) -> list[Character]:
        """The characters with these ids, less any that have left since."""
        return [self.characters[key] for key in ids if key in self.characters]

    @property
    def things(self) -> "list[Thing]":
        """Everything that has a name."""
        return [*self.characters.values(), *self.places.values()]

    def is_up(self, character: Character) -> bool:
        """Whether it is this character's turn."""
        return self.pressured and self.turn is not None and character.id in self.turn.up


Thing = Character | Place
ENCOUNTER = TypeAdapter(Encounter)


@dataclass(frozen=True, slots=True, kw_only=True)
class Sheet:
    """What a character brings to the next encounter."""

    name: str
    speed: int
    swiftness: int
    tier: int
    agility: int
    weapon: Band
    effects: tuple[Effect, ...]
