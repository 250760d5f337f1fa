"""The shape of each game's ruleset file, and the two presets."""

import tomllib
from collections.abc import Mapping
from enum import IntEnum
from functools import cache, cached_property
from importlib import resources
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    PlainSerializer,
    TypeAdapter,
    model_validator,
)

from bot.rules import limits
from bot.rules.common import SIDES as SIDES
from bot.rules.common import UNUSUAL as UNUSUAL
from bot.rules.common import CounterRule, Rules, Section, with_changes
from bot.rules.common import Label as Label
from bot.rules.common import Side as Side

Game = Literal["majesty", "reclaimers"]
GAMES: tuple[Game, ...] = ("majesty", "reclaimers")
MELEE = "Melee"


class Band(IntEnum):
    """Reclaimers' distances in order. NONE is no distance at all, one below Reach."""

    NONE = -1
    REACH = 0
    CLOSE = 1
    SHORT = 2
    FAR = 3
    IMPOSSIBLE = 4


BANDS = tuple(band for band in Band if band is not Band.NONE)


def _read_band(value: object) -> Band:
    if isinstance(value, Band):
        return value
    if isinstance(value, str) and value.upper() in Band.__members__:
        return Band[value.upper()]
    raise ValueError("expected none, reach, close, short, far or impossible")


BandKey = Annotated[
    Band, BeforeValidator(_read_band), PlainSerializer(lambda band: band.name.lower(), str)
]
Count = Annotated[int, Field(ge=0, le=limits.SPEED, strict=True)]
Positive = Annotated[int, Field(ge=1, le=limits.SPEED, strict=True)]
Rank = Annotated[int, Field(ge=0, le=limits.SPEED)]
Length = Annotated[float, Field(ge=0.01, le=limits.LENGTH, strict=True)]
Factor = Annotated[float, Field(ge=limits.LEAST_RATE, le=limits.MOST_RATE, strict=True)]
Leeway = Annotated[float, Field(ge=0, le=limits.LENGTH, strict=True)]
_MOST_ENTRIES = 100


class TurnRules(Section):
    """How Speed becomes Turns."""

    max_ap: Positive
    flat_ap: Count
    surprise_ap: Positive
    first_on_tie: Side


class InchMovement(Section):
    """What an AP buys."""

    step: Factor
    leeway: Leeway


class MajestyDefaults(Section):
    """The figures of a character that names none."""

    speed: Positive
    swiftness: Annotated[int, Field(ge=-limits.FIGURE, le=limits.FIGURE, strict=True)]
    tier: Count
    weapon: Label = MELEE


class Action(Section):
    """Something that AP buy, with the steps that it includes."""

    ap: Count
    steps: Count = 0
    most_steps: Count = 0
    strike: bool = False
    repeats: bool = False


class MajestyEffect(Section):
    """A named effect. Its `kind` says what the player's `amount` means."""

    kind: Literal[
        "rate", "stance", "first steps", "falter", "faster", "slower", "immobile", "out", "label"
    ] = "label"
    times: Factor = 1.0
    plus: Annotated[float, Field(ge=-limits.MOST_RATE, le=limits.MOST_RATE, strict=True)] = 0.0
    strike_ap: Count = 0
    limit: Count = 0
    lasts: Literal["until removed", "next turn", "cycle"] = "until removed"
    also: Annotated[tuple[Label, ...], Field(max_length=10)] = ()


class SongRules(Section):
    """How far a Song is heard, and what it does to opponents."""

    ap: Count = 0
    range: Length = 12.0
    through_wall: Length = 7.0
    slows_up_to_tier: Count = 1


class InfluenceRules(Section):
    """A lead in Magnitude of `least` gives one Adjustment, and each `every` of it one more."""

    least: Positive = 1
    every: Positive = 7


class SenseRules(Section):
    """How near spirits sense each other."""

    within: Length = 3.0


_ADD_TARGET = "Add Target"
_FEW = Field(max_length=limits.COUNTERS)


class Majesty(Rules):
    """Every number of Allies of Majesty."""

    game: Literal["majesty"]
    turn: TurnRules
    movement: InchMovement
    defaults: MajestyDefaults
    bases: dict[Rank, Length]
    ranges: Annotated[dict[Label, Length], Field(max_length=10)]
    actions: Annotated[dict[Label, Action], Field(max_length=_MOST_ENTRIES)]
    effects: Annotated[dict[Label, MajestyEffect], Field(max_length=_MOST_ENTRIES)]
    # A fight stored before these were keys takes the defaults, which are the preset's.
    weapons: Annotated[dict[Label, Label], Field(max_length=_MOST_ENTRIES)] = Field(
        {"bow": "Ranged", "sling": "Ranged"}
    )
    songs: SongRules = SongRules()
    opposing: Annotated[dict[Label, Label], _FEW] = Field({"Winds of Heaven": "Opposing Winds"})
    magnitudes: dict[Rank, Count] = Field({0: 0, 1: 1, 2: 3, 3: 7, 4: 12})
    influence: InfluenceRules = InfluenceRules()
    senses: SenseRules = SenseRules()
    counters: Annotated[dict[Label, CounterRule], _FEW] = Field(
        {
            "Endurance": CounterRule(least=-40, at_zero="defeat"),
            "Resolve": CounterRule(least=-40, at_zero="offer"),
            "Passion": CounterRule(least=-40, at_zero="offer"),
        }
    )

    @model_validator(mode="before")
    @classmethod
    def _gains_add_target(cls, given: object) -> object:
        """Rules stored before there were counters gain this action, where its name is free."""
        actions = given.get("actions") if isinstance(given, dict) else None
        if not isinstance(given, dict) or "counters" in given or not isinstance(actions, dict):
            return given
        if len(actions) >= _MOST_ENTRIES or _spelling(actions, _ADD_TARGET):
            return given
        return given | {"actions": actions | {_ADD_TARGET: {"ap": 1, "steps": 1}}}

    def beneath(self, changes: Mapping[str, object]) -> dict[str, object]:
        """A house rule that prices its own Add Target wins whole, as it did before the book's."""
        base, actions = self.model_dump(mode="json"), changes.get("actions")
        own = actions.get(_spelling(actions, _ADD_TARGET)) if isinstance(actions, dict) else None
        if isinstance(own, dict) and "ap" in own:
            base["actions"].pop(_ADD_TARGET, None)
        return base

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if MELEE not in self.ranges:
            raise ValueError(f"ranges.{MELEE}: expected a length; every move to a foe ends there")
        if self.defaults.tier not in self.bases:
            raise ValueError("defaults.tier: expected a Tier that is listed under bases")
        if self.defaults.weapon not in self.ranges:
            raise ValueError("defaults.weapon: expected a name that is listed under ranges")
        return self

    @cached_property
    def usual_strike(self) -> str | None:
        """The action that buttons and suggestions offer: the first Strike listed."""
        return next((name for name, action in self.actions.items() if action.strike), None)


def _spelling(table: Mapping[str, object], name: str) -> str | None:
    return next((key for key in table if key.casefold() == name.casefold()), None)


class BandMovement(Section):
    """What travel costs."""

    scale: Factor
    penalty_per_band: Count
    calm_arrives: bool


class ReclaimersDefaults(Section):
    """The figures of a character that names none."""

    agility: Count
    threat: Annotated[int, Field(ge=0, le=limits.SPEED)] = 1
    range: BandKey


class OpenBand(Section):
    """The last band, which has no end."""

    name: Label
    length: Length


class ClosedBand(OpenBand):
    """A band that ends at `limit` metres."""

    limit: Length


class BandTable(Section):
    """The five bands."""

    reach: ClosedBand
    close: ClosedBand
    short: ClosedBand
    far: ClosedBand
    impossible: OpenBand

    @cached_property
    def rows(self) -> tuple[OpenBand, ...]:
        """The bands, indexed by `Band`."""
        return (self.reach, self.close, self.short, self.far, self.impossible)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if len({row.name.casefold() for row in self.rows}) < len(self.rows):
            raise ValueError("expected five different names")
        if self.reach.length >= self.reach.limit:
            raise ValueError(f"expected reach.length to be under its limit of {self.reach.limit:g}")
        closed = (self.reach, self.close, self.short, self.far)
        for band, nearer, row in zip(BANDS[1:], closed, self.rows[1:], strict=True):
            key = band.name.lower()
            if row.length <= nearer.limit:
                raise ValueError(
                    f"expected {key}.length to be over {nearer.limit:g}, where {nearer.name} ends"
                )
        for band, (_, row) in zip(BANDS[1:], pairwise(closed), strict=False):
            if row.length > row.limit:
                key = band.name.lower()
                raise ValueError(f"expected {key}.length to be at most its limit of {row.limit:g}")
        return self


class DiceRules(Section):
    """The 2d6 test."""

    target: Positive
    range_penalty_per_band: Count


class Condition(Section):
    """A named effect in Reclaimers."""

    at_most: BandKey = Band.IMPOSSIBLE
    out: bool = False
    shift: Annotated[int, Field(ge=-4, le=4, strict=True)] = 0
    sets: BandKey | None = None
    also: Annotated[tuple[Label, ...], Field(max_length=10)] = ()


class Reclaimers(Rules):
    """Every number of Reclaimers."""

    game: Literal["reclaimers"]
    movement: BandMovement
    defaults: ReclaimersDefaults
    bands: BandTable
    agility: dict[Rank, BandKey]
    test: DiceRules
    effects: Annotated[dict[Label, Condition], Field(max_length=_MOST_ENTRIES)]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.defaults.agility not in self.agility:
            raise ValueError("defaults.agility: expected an Agility that is listed under agility")
        if self.defaults.range is Band.NONE:
            raise ValueError("defaults.range: expected reach, close, short, far or impossible")
        return self


Ruleset = Annotated[Majesty | Reclaimers, Field(discriminator="game")]
RULESET: TypeAdapter[Majesty | Reclaimers] = TypeAdapter(Ruleset)


@cache
def preset(game: Game) -> Majesty | Reclaimers:
    """The game as its book has it."""
    text = (resources.files("bot.rules") / "presets" / f"{game}.toml").read_text("utf-8")
    return RULESET.validate_python(tomllib.loads(text))


def extend(game: Game, changes: Mapping[str, object]) -> Majesty | Reclaimers:
    """A preset with only the named keys changed. Raises pydantic's ValidationError."""
    return with_changes(preset(game), changes)
