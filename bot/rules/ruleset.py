"""The shape of Allies of Majesty's ruleset file, and the two games' presets."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, TypeAdapter, model_validator

from bot.rules import limits
from bot.rules.band_ruleset import Reclaimers
from bot.rules.common import (
    FEW,
    MOST_ENTRIES,
    Count,
    CounterRule,
    Factor,
    Label,
    Leeway,
    Length,
    Positive,
    Rank,
    Rules,
    Section,
    Side,
    preset_table,
    spelling,
    with_changes,
)
from bot.rules.rounding import INCHES, written

Game = Literal["majesty", "reclaimers"]
GAMES: tuple[Game, ...] = ("majesty", "reclaimers")
MELEE = "Melee"
PERCEPTION = "Perception"  # the one range that is no weapon's


class TurnRules(Section):
    """How Speed becomes Turns."""

    max_ap: Positive
    flat_ap: Count
    surprise_ap: Positive
    first_on_tie: Side
    humans_after: Count = 1  # the numbered Segment at whose end they act; 0 for no reminder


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


class FieldAction(Section):
    """Something that a character does, which a Strike does with a weapon."""

    strike: bool = False


class Action(FieldAction):
    """Something that AP buy, with the steps that it includes."""

    ap: Count
    steps: Count = 0
    most_steps: Count = 0
    repeats: bool = False


class EffectRule(Section):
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

    @property
    def out(self) -> bool:
        """Whether it takes its bearer out of the fight."""
        return self.kind == "out"


class SongRules(Section):
    """How far a Song is heard, and what it does to opponents."""

    ap: Count = 0
    range: Length = 12.0
    through_wall: Length = 7.0
    ground_walls: Count = 1
    slows_up_to_tier: Count = 1


class InfluenceRules(Section):
    """A lead in Magnitude of `least` gives one Adjustment, and each `every` of it one more."""

    least: Positive = 1
    every: Positive = 7


class SenseRules(Section):
    """How near spirits sense each other."""

    within: Length = 3.0


class FieldRules(Rules, ABC):
    """What a field measures by: its unit, the widths of bases, ranges, and what is aimed."""

    counts_steps: ClassVar[bool] = False  # a move is paid for in steps, as `ap` gives them

    @property
    def unit(self) -> str:
        """What lengths are called."""
        return INCHES

    def length(self, amount: float) -> str:
        """A length in words."""
        return written(amount, self.unit)

    @property
    @abstractmethod
    def step(self) -> float:
        """The length of a step."""

    @abstractmethod
    def base_width(self, kind: int | str) -> float:
        """The width of the base of a character of some Tier or size."""

    @property
    @abstractmethod
    def widest_base(self) -> float:
        """The greatest width that any base has."""

    @property
    @abstractmethod
    def named_ranges(self) -> dict[str, float]:
        """The ranges by name. Melee is one."""

    def range_title(self, name: str) -> str:
        """A range, as it follows `in`."""
        return f"{name} Range"

    @property
    def listed_actions(self) -> Mapping[str, FieldAction]:
        """The actions that a route may end in."""
        return {}

    @cached_property
    def usual_strike(self) -> str | None:
        """The action that buttons and suggestions offer: the first Strike listed."""
        return next((name for name, action in self.listed_actions.items() if action.strike), None)


class PointsRules(FieldRules):
    """What AP buy, and the effects that change it."""

    counts_steps: ClassVar[bool] = True
    movement: InchMovement
    bases: dict[Rank, Length]
    ranges: Annotated[dict[Label, Length], Field(max_length=10)]
    actions: Annotated[dict[Label, Action], Field(max_length=MOST_ENTRIES)]
    effects: Annotated[dict[Label, EffectRule], Field(max_length=MOST_ENTRIES)]

    @property
    def step(self) -> float:
        return self.movement.step

    def base_width(self, kind: int | str) -> float:
        return self.bases[int(kind)]

    @property
    def widest_base(self) -> float:
        return max(self.bases.values())

    @property
    def named_ranges(self) -> dict[str, float]:
        return self.ranges

    @property
    def listed_actions(self) -> dict[str, Action]:
        return self.actions

    @property
    def listed_effects(self) -> dict[str, EffectRule]:
        return self.effects

    @cached_property
    def effects_by_kind(self) -> dict[str, set[str]]:
        """The names of the listed effects of each kind that has any."""
        kinds: dict[str, set[str]] = {}
        for name, effect in self.effects.items():
            kinds.setdefault(effect.kind, set()).add(name)
        return kinds


class ScrollRules(PointsRules):
    """Rules whose AP the War Scroll deals."""

    turn: TurnRules


_ADD_TARGET = "Add Target"


class Majesty(ScrollRules):
    """Every number of Allies of Majesty."""

    game: Literal["majesty"]
    defaults: MajestyDefaults
    # A fight stored before these were keys takes the defaults, which are the preset's.
    weapons: Annotated[dict[Label, Label], Field(max_length=MOST_ENTRIES)] = Field(
        {"bow": "Ranged", "sling": "Ranged"}
    )
    songs: SongRules = SongRules()
    opposing: Annotated[dict[Label, Label], FEW] = Field({"Winds of Heaven": "Opposing Winds"})
    magnitudes: dict[Rank, Count] = Field({0: 0, 1: 1, 2: 3, 3: 7, 4: 12})
    influence: InfluenceRules = InfluenceRules()
    senses: SenseRules = SenseRules()
    counters: Annotated[dict[Label, CounterRule], FEW] = Field(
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
        if len(actions) >= MOST_ENTRIES or spelling(actions, _ADD_TARGET):
            return given
        return given | {"actions": actions | {_ADD_TARGET: {"ap": 1, "steps": 1}}}

    def beneath(self, changes: Mapping[str, object]) -> dict[str, object]:
        """A house rule that prices its own Add Target wins whole, as it did before the book's."""
        base, actions = self.model_dump(mode="json"), changes.get("actions")
        own = actions.get(spelling(actions, _ADD_TARGET)) if isinstance(actions, dict) else None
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

    @property
    def listed_counters(self) -> dict[str, CounterRule]:
        """Endurance, Resolve and Passion."""
        return self.counters


Ruleset = Annotated[Majesty | Reclaimers, Field(discriminator="game")]
RULESET: TypeAdapter[Majesty | Reclaimers] = TypeAdapter(Ruleset)


@cache
def preset(game: Game) -> Majesty | Reclaimers:
    """The game as its book has it."""
    return RULESET.validate_python(preset_table(game))


def extend(game: Game, changes: Mapping[str, object]) -> Majesty | Reclaimers:
    """A preset with only the named keys changed. Raises pydantic's ValidationError."""
    return with_changes(preset(game), changes)
