"""This game's part of the state."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.encounter.draft import Draft
from bot.encounter.events import Moved
from bot.encounter.map_files import PackedWalls
from bot.encounter.state import (
    Amount,
    Area,
    Character,
    Effect,
    EffectList,
    Encounter,
    EncounterSettings,
    Name,
    PictureId,
    Place,
    Sentence,
    Signed,
    Tally,
    Transient,
    Turn,
    Whole,
)
from bot.encounter.view import EncounterView
from bot.rules import limits
from bot.rules.common import Factor, Leeway, Length, Side
from bot.rules.inches import ORIGIN, Point, point
from bot.rules.ruleset import MELEE, Majesty

Coordinate = Annotated[float, Field(ge=-limits.LENGTH, le=limits.LENGTH)]
Position = tuple[Coordinate, Coordinate, Coordinate]
Edge = Literal["open", "wall", "dominion"]
TurnRank = tuple[Signed, bool, Whole]  # as `scroll.turn_rank` gives it


@dataclass(frozen=True, slots=True, kw_only=True)
class Moment:
    """A point on the War Scroll: the start of a Segment, or a place in its order."""

    cycle: Whole
    segment: Whole = 0
    rank: TurnRank | None = None
    character: Whole | None = None  # whose Turn it is, as format 1 had it in place of a rank


@dataclass(frozen=True, slots=True, kw_only=True)
class MajestyActiveEffect(Effect):
    """An effect's figures, and its end on the War Scroll."""

    amount: Annotated[int, Field(ge=0, le=limits.FIGURE)] = 0
    plus: Annotated[float, Field(ge=-limits.MOST_RATE, le=limits.MOST_RATE)] = 0.0
    times: Factor = 1.0
    starts: Whole | None = None  # ends as the bearer's nth Turn starts
    until: Moment | None = None

    @property
    def ends_with_the_fight(self) -> bool:
        """Whether the War Scroll times it."""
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
class Budget:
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
class Song:
    """What a character sings. Begun in War, it takes effect once that Turn is over."""

    name: Name
    amount: Annotated[int, Field(ge=0, le=limits.FIGURE)] = 0
    begun_in: Whole | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class FieldArea(Area):
    """A sphere of one size, or a box of two or three. One that follows ignores `at`."""

    size: Annotated[tuple[Length, ...], Field(min_length=1, max_length=3)]
    at: Position = ORIGIN
    edge: Edge = "open"
    effect: MajestyActiveEffect | None = None
    until: Moment | None = None

    @property
    def ends_with_the_fight(self) -> bool:
        """Whether the War Scroll times it."""
        return self.until is not None


@dataclass(frozen=True, slots=True, kw_only=True)
class MajestyTally(Tally):
    """The AP spent, too."""

    spent: Whole = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class MajestyCharacter(Character):
    """A base on the field, with its place on the War Scroll."""

    effects: EffectList[MajestyActiveEffect] = ()
    tally: Transient[MajestyTally] = MajestyTally()
    speed: Annotated[int, Field(ge=1, le=limits.SPEED)] = 1
    swiftness: Signed = 0
    tier: Whole = 0
    weapon: Name = MELEE  # the range that its Strikes reach
    song: Transient[Song | None] = None
    at: Position = ORIGIN
    trail: Transient[Annotated[tuple[Position, ...], Field(max_length=100)]] = ()
    trail_turn: Transient[Whole] = 0
    budget: Transient[Budget] = Budget()
    carry: Transient[Whole] = 0
    granted: Transient[Signed] = 0  # by the Host, for its next Turn
    played: Transient[Moment | None] = None

    @property
    def doing(self) -> str | None:
        """`sings Winds of Heaven`."""
        return f"sings {self.song.name}" if self.song else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Landmark(Place):
    """A named point of the field."""

    at: Position = ORIGIN


@dataclass(frozen=True, slots=True, kw_only=True)
class MajestyTurn(Turn):
    """A Turn on the War Scroll."""

    cycle: Whole = 1
    segment: Whole = 0
    surprise: Side = "party"  # who plays in Cycle 0
    rank: TurnRank | None = None  # of whoever is up, which outlasts their leaving
    missed: tuple[Whole, ...] = ()  # the fallen and bystanders whose place in this Segment is past


@dataclass(frozen=True, slots=True, kw_only=True)
class MajestySettings(EncounterSettings):
    """The leeway, too."""

    leeway: Leeway = 0.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Background:
    """The Host's picture, north up and centred `at` a point, with any walls that it came with."""

    picture: PictureId | None = None
    width: Length
    aspect: Annotated[float, Field(ge=1e-6, le=1e6)]  # its height over its width
    at: Position = ORIGIN
    cells: Annotated[float, Field(ge=1, le=limits.LENGTH)] | None = None  # across, for the walls
    walls: PackedWalls = ""

    @property
    def depth(self) -> float:
        """Inches from north to south."""
        return self.width * self.aspect

    def holds(self, at: Point) -> bool:
        """Whether a point is over the picture."""
        east, north = at[0] - self.at[0], at[1] - self.at[1]
        return abs(east) <= self.width / 2 and abs(north) <= self.depth / 2

    def nearest(self, at: Point, margin: float) -> Point:
        """The nearest point that is so far inside its edges, or else on its middle line."""
        across, down = max(0.0, self.width / 2 - margin), max(0.0, self.depth / 2 - margin)
        x, y, _ = self.at
        return point(
            max(x - across, min(x + across, at[0])), max(y - down, min(y + down, at[1])), at[2]
        )


@dataclass(frozen=True, kw_only=True)
class MajestyEncounter(Encounter[MajestyCharacter, Landmark]):
    """A field."""

    settings: MajestySettings = MajestySettings()
    characters: dict[Whole, MajestyCharacter] = field(default_factory=dict)
    places: dict[Whole, Landmark] = field(default_factory=dict)
    areas: dict[Whole, FieldArea] = field(default_factory=dict)
    departed: Transient[dict[Whole, MajestyCharacter]] = field(default_factory=dict)
    turn: Transient[MajestyTurn | None] = None
    background: Background | None = None

    @property
    def size(self) -> int:
        """The most areas about double a mover's work, and so does one Song among walls."""
        cast = self.characters.values()
        each = 1 + len(self.areas) / limits.AREAS + sum([c.song is not None for c in cast])
        return round(len(cast) * each) + len(self.places)

    @property
    def has_map(self) -> bool:
        """Whether there is a background."""
        return self.background is not None

    @property
    def pictures(self) -> set[str]:
        """The background's too."""
        under = self.background and self.background.picture
        return super().pictures | {under} if under else super().pictures

    @property
    def current_turn(self) -> MajestyTurn:
        """Where play stands; the very start, if it has not begun."""
        return self.turn or MajestyTurn()

    def area_places(self) -> list[Landmark]:
        """The centre of each area that the table can see."""
        return [
            Landmark(id=a.id, name=a.name, at=self.characters[a.on].at if a.on else a.at)
            for a in self.areas.values()
            if not self.is_secret(a)
        ]


@dataclass(frozen=True, slots=True, kw_only=True)
class MovedOnField(Moved):
    """A move by the corners of its path."""

    path: tuple[Position, ...]
    ap: Signed = 0


MajestyThing = MajestyCharacter | Landmark
MajestyView = EncounterView[MajestyCharacter, Landmark, MajestyEncounter, Majesty]
MajestyDraft = Draft[MajestyCharacter, Landmark, MajestyEncounter, Majesty]
