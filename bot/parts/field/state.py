"""The field's part of the state: where everything is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeVar

from bot.encounter.draft import Draft
from bot.encounter.events import Moved
from bot.encounter.map_files import PackedWalls
from bot.encounter.state import (
    Area,
    Character,
    Encounter,
    PictureId,
    Place,
    Signed,
    Transient,
    Whole,
)
from bot.encounter.view import EncounterView
from bot.rules import limits
from bot.rules.common import Length
from bot.rules.inches import ORIGIN, Point, point
from bot.rules.ruleset import MELEE, FieldRules

Coordinate = Annotated[float, Field(ge=-limits.LENGTH, le=limits.LENGTH)]
Position = tuple[Coordinate, Coordinate, Coordinate]
Edge = Literal["open", "wall", "dominion"]


@dataclass(frozen=True, slots=True, kw_only=True)
class FieldCharacter(Character):
    """A round base, whose width the ruleset gives by `tier`."""

    tier: Whole = 0
    at: Position = ORIGIN
    trail: Transient[Annotated[tuple[Position, ...], Field(max_length=100)]] = ()
    trail_turn: Transient[Whole] = 0

    @property
    def weapon_range(self) -> str:
        """The range that its Strikes reach."""
        return MELEE

    def width(self, rules: FieldRules) -> float:
        """Inches across its base."""
        return rules.base_width(self.tier)


@dataclass(frozen=True, slots=True, kw_only=True)
class Landmark(Place):
    """A named point of the field."""

    at: Position = ORIGIN


@dataclass(frozen=True, slots=True, kw_only=True)
class FieldArea(Area):
    """A sphere of one size, or a box of two or three. One that follows ignores `at`."""

    size: Annotated[tuple[Length, ...], Field(min_length=1, max_length=3)]
    at: Position = ORIGIN
    edge: Edge = "open"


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


C = TypeVar("C", bound=FieldCharacter, default=FieldCharacter, covariant=True)


@dataclass(frozen=True, kw_only=True)
class FieldEncounter(Encounter[C, Landmark]):
    """An encounter on a field."""

    places: dict[Whole, Landmark] = field(default_factory=dict)
    areas: Mapping[Whole, FieldArea] = field(default_factory=dict)
    background: Background | None = None

    @property
    def has_map(self) -> bool:
        return self.background is not None

    @property
    def pictures(self) -> set[str]:
        under = self.background and self.background.picture
        return super().pictures | {under} if under else super().pictures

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


FieldThing = FieldCharacter | Landmark
FieldView = EncounterView[FieldCharacter, Landmark, FieldEncounter, FieldRules]
FieldDraft = Draft[FieldCharacter, Landmark, FieldEncounter, FieldRules]
