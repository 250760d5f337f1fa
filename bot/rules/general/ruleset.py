"""The shape of the ruleset file of a game that has no code of its own."""

from functools import cache, cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from bot.rules import limits
from bot.rules.common import (
    FEW,
    MOST_ENTRIES,
    Count,
    CounterRule,
    Label,
    Length,
    Rules,
    Section,
    preset_names,
    preset_table,
    spelling,
)
from bot.rules.rounding import SAME_UNITS, singular, spellings, written

MOST_MOVES = 9  # of each kind, in a turn
_Moves = Annotated[int, Field(ge=0, le=MOST_MOVES, strict=True)]
_Switch = Annotated[bool, Field(strict=True)]
_Across = Annotated[float, Field(ge=0.1, le=10, strict=True)]
EffectKind = Literal["label", "rate", "immobile", "flying", "out", "difficult", "solid"]


class SpaceRules(Section):
    """What is measured, and in what."""

    kind: Literal["cells", "field", "graph"]
    shape: Literal["squares", "hexes"] = "squares"
    diagonals: Literal["equal", "alternating"] = "equal"
    unit: Label
    cell: Length = 1.0  # in that unit
    size: Label | None = None  # of a figure that names none

    @property
    def one_unit(self) -> str:
        """`hex` for `hexes`, and `foot` for `feet`."""
        return singular(self.unit)

    @property
    def unit_words(self) -> tuple[str, ...]:
        """The ways in which people type the unit."""
        return spellings(self.unit)

    def length(self, amount: float) -> str:
        """A length in words: `20 ft`, `1 hex`, `6.5"`."""
        return written(amount, self.unit)


class MoveRules(Section):
    """How far a turn goes. A move is worth the character's Speed."""

    speed: Annotated[float, Field(ge=0.01, le=limits.FIGURE, strict=True)]
    free: _Moves
    extra: _Moves
    name: Label  # of buying one
    split: _Switch
    provokes: Literal["leaving reach", "leaving a cell in reach", "never"]
    safe: Label | None = None  # the action after which the turn's moves provoke nobody
    beyond: Literal["refused", "needs a roll"] = "refused"  # a way that is longer than all that

    @property
    def actions(self) -> tuple[str, ...]:
        """The names of buying a move and of the safe action, as far as the game has them."""
        return tuple(filter(None, (self.name if self.extra else None, self.safe)))


class TurnRules(Section):
    """Who goes when, and how much they do."""

    order: Literal["initiative", "sides", "free"]
    die: Annotated[int, Field(ge=2, le=limits.FIGURE, strict=True)]
    actions: _Moves  # at 0 they are not counted
    attack: Label = "Attack"  # the action that buttons offer on an opponent


class EffectRule(Section):
    """A named effect. `difficult` and `solid` are for areas."""

    kind: EffectKind = "label"
    times: Annotated[float, Field(ge=0, le=limits.MOST_RATE, strict=True)] = 1.0  # its Speed
    plus: Annotated[float, Field(ge=-limits.FIGURE, le=limits.FIGURE, strict=True)] = 0.0
    reacts: _Switch = True  # else nobody provokes its bearer
    turns: Count = 0  # how long it lasts when nobody says; 0 is until it is removed
    also: Annotated[tuple[Label, ...], Field(max_length=10)] = ()
    ended_by: Annotated[tuple[Label, ...], Field(max_length=10)] = ()  # the bearer's actions
    ending_costs: Annotated[float, Field(ge=0, le=1, strict=True)] = 0.0  # of its Speed

    @property
    def out(self) -> bool:
        """Whether it takes its bearer out of the fight."""
        return self.kind == "out"

    @property
    def holds_fast(self) -> bool:
        """Whether it leaves its bearer no Speed."""
        return self.kind in {"immobile", "out"}

    @model_validator(mode="before")
    @classmethod
    def _flags_as_kinds(cls, given: object) -> object:
        """Other rulesets write `out = true` and `flies = true`, which are kinds here."""
        if not isinstance(given, dict):
            return given
        kinds = {"out": "out", "flies": "flying"}
        said = [key for key in kinds if given.get(key) is True]
        rest = {key: value for key, value in given.items() if key not in said[:1]}
        return rest | {"kind": kinds[said[0]]} if said else given


@cache
def _preset_kind(game: str) -> str | None:
    """The state's types go by it, so no house rule can change it."""
    return preset_table(game).get("space", {}).get("kind") if game in preset_names() else None


class GeneralRules(Rules):
    """Every number and word of one such game."""

    space: SpaceRules
    move: MoveRules
    turn: TurnRules
    # Cells across. A figure of less than one takes a cell, and is in nobody's way.
    sizes: Annotated[dict[Label, _Across], Field(max_length=20)] = Field(default_factory=dict)
    effects: Annotated[dict[Label, EffectRule], Field(max_length=MOST_ENTRIES)]
    counters: Annotated[dict[Label, CounterRule], FEW]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.space.kind != (kind := _preset_kind(self.game) or self.space.kind):
            raise ValueError(f"space.kind: expected {kind}; for another, extend another game")
        if self.sizes and not spelling(self.sizes, self.space.size or ""):
            raise ValueError("space.size: expected a size that is listed under sizes")
        if self.space.kind == "graph" and self.move.speed % 1:
            raise ValueError(f"move.speed: expected a whole number of {self.space.unit}")
        if not (self.move.free or self.move.extra):
            raise ValueError("move.free: expected at least 1 while move.extra is 0")
        names = [name.casefold() for name in (self.turn.attack, *self.move.actions)]
        if len(set(names)) < len(names):
            raise ValueError("move.name: expected another word than move.safe and turn.attack")
        return self

    @property
    def usual_size(self) -> str:
        """The size of a figure that names none; empty in a game without sizes."""
        return spelling(self.sizes, self.space.size or "") or ""

    @cached_property
    def size_ranks(self) -> dict[str, int]:
        """Each size's place among them all, from the smallest. Equals go as they are listed."""
        ordered = sorted(self.sizes, key=self.sizes.__getitem__)
        return {name: rank for rank, name in enumerate(ordered)}

    @property
    def moves_take_actions(self) -> bool:
        """Whether every move is paid for in actions."""
        return bool(self.turn.actions) and not self.move.free

    @property
    def area_effects(self) -> list[str]:
        """The listed effects that make ground difficult or solid."""
        return [name for name, rule in self.effects.items() if rule.kind in {"difficult", "solid"}]

    def kind_of(self, effect: str) -> EffectKind:
        """What an effect does. One that is not listed is a label."""
        return rule.kind if (rule := self.effects.get(effect)) else "label"

    @property
    def unit(self) -> str:
        unit = self.space.unit.lower()
        return next((same[0] for same in SAME_UNITS if unit in same), singular(unit))

    @property
    def listed_effects(self) -> dict[str, EffectRule]:
        return self.effects

    @property
    def listed_counters(self) -> dict[str, CounterRule]:
        return self.counters
