"""The shape of Reclaimers' ruleset file."""

from collections.abc import Mapping
from enum import IntEnum
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PlainSerializer, model_validator

from bot.rules import limits
from bot.rules.common import (
    FEW,
    MOST_ENTRIES,
    Count,
    Factor,
    Label,
    Length,
    Positive,
    Rank,
    Rules,
    Section,
    preset_table,
    spelling,
)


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


class BandMovement(Section):
    """What travel costs."""

    scale: Factor
    penalty_per_band: Count
    calm_arrives: bool
    reach_moves: Count = 2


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


Modifier = Annotated[int, Field(ge=-limits.SPEED, le=limits.SPEED, strict=True)]


class Condition(Section):
    """A named effect in Reclaimers."""

    at_most: BandKey = Band.IMPOSSIBLE
    out: bool = False
    shift: Annotated[int, Field(ge=-4, le=4, strict=True)] = 0
    sets: BandKey | None = None
    also: Annotated[tuple[Label, ...], Field(max_length=10)] = ()
    turns: Count = 0  # how long it lasts when nobody says; 0 is until it is removed
    actions: Modifier = 0
    attacks: Modifier = 0
    melee: Modifier = 0
    cover: Modifier = 0  # to attacks on its bearer from beyond Reach
    sees: BandKey = Band.IMPOSSIBLE
    reacts: bool = True
    flies: bool = False
    injury: bool = False  # its amount is taken from every action
    ended_by: Annotated[tuple[Label, ...], Field(max_length=10)] = ()  # the bearer's actions


class AttackRules(Section):
    """What position adds to an attack."""

    outnumbered: Modifier = 1
    severely_outnumbered: Modifier = 2
    severe_odds: Positive = 2  # severely is more than this to one
    unaware: Modifier = 4
    per_threat: Modifier = -1
    shove: BandKey = Band.CLOSE


_Words = Annotated[tuple[Label, ...], Field(max_length=MOST_ENTRIES)]


class ReactionRules(Section):
    """The actions that are Reactions without being told so."""

    avoid: _Words = ("Avoid", "Defend", "Dodge")
    cover: _Words = ("Move to Cover",)
    opportunity: _Words = ("Attack of Opportunity", "Opportunity Attack")


# The conditions that came with `attack`, and those that came to end by themselves then.
_LATER_CONDITIONS = (
    *("In Cover", "Prone", "Disoriented", "Temporarily Deaf", "Temporarily Blind"),
    *("Injured", "Flying"),
)
_LATER_TIMED = ("Slowed", "Stunned")


class GraphRules(Rules):
    """The bands in which a graph's distances are given."""

    movement: BandMovement
    bands: BandTable

    @property
    def cover_effect(self) -> str | None:
        """The effect that a route's `take cover` puts on, in a game that has one."""
        return None


class BandRules(GraphRules):
    """How far a character goes without a penalty, and the conditions that change that."""

    defaults: ReclaimersDefaults
    agility: dict[Rank, BandKey]
    effects: Annotated[
        dict[Label, Condition], Field(max_length=MOST_ENTRIES + len(_LATER_CONDITIONS))
    ]

    @property
    def listed_effects(self) -> dict[str, Condition]:
        return self.effects

    @property
    def defeat_effect(self) -> str | None:
        """Defeated, or under house rules without it, the last that puts a character out."""
        out = self.out_effects
        return "Defeated" if "Defeated" in out else next(reversed(out), None)

    def takes_an_amount(self, effect: str) -> bool:
        """Release 1 had these as a table's own effects, whose amounts must still be taken."""
        return effect in _LATER_CONDITIONS


class Reclaimers(BandRules):
    """Every number of Reclaimers."""

    game: Literal["reclaimers"]
    test: DiceRules
    attack: AttackRules
    reactions: ReactionRules = ReactionRules()
    # Reach marks a striking weapon, which attacks no further.
    weapons: Annotated[dict[Label, BandKey], Field(max_length=MOST_ENTRIES)]
    areas: Annotated[dict[Label, BandKey], FEW]

    @model_validator(mode="before")
    @classmethod
    def _gains_the_books(cls, given: object) -> object:
        """Rules stored before `attack` was a key gain the preset's entries whose names are free."""
        own = given.get("effects") if isinstance(given, dict) else None
        if not isinstance(given, dict) or "attack" in given or not isinstance(own, dict):
            return given
        book = preset_table("reclaimers")
        free = [name for name in _LATER_CONDITIONS if not spelling(own, name)]
        # The table's own come last, so that their names win over the others' `also`.
        effects = {name: book["effects"][name] for name in free} | own
        for name in _LATER_TIMED:
            if isinstance(own.get(name), dict):
                effects[name] = {"turns": book["effects"][name]["turns"]} | own[name]
        gained = {key: book[key] for key in ("attack", "weapons", "areas")}
        return gained | given | {"effects": effects}

    @property
    def cover_effect(self) -> str | None:
        """The first condition that gives cover."""
        return next((name for name, effect in self.effects.items() if effect.cover), None)

    def beneath(self, changes: Mapping[str, object]) -> dict[str, object]:
        """A house rule wins whole over a condition that it may be older than."""
        base, own = self.model_dump(mode="json"), changes.get("effects")
        for name in _LATER_CONDITIONS:
            if isinstance(own, dict) and isinstance(own.get(spelling(own, name)), dict):
                base["effects"].pop(name, None)
        return base

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.defaults.agility not in self.agility:
            raise ValueError("defaults.agility: expected an Agility that is listed under agility")
        if self.defaults.range is Band.NONE:
            raise ValueError("defaults.range: expected reach, close, short, far or impossible")
        lengths = {
            "attack.shove": self.attack.shove,
            **{f"weapons.{name}": band for name, band in self.weapons.items()},
            **{f"areas.{name}": band for name, band in self.areas.items()},
        }
        if key := next((key for key, band in lengths.items() if band is Band.NONE), None):
            raise ValueError(f"{key}: expected reach, close, short, far or impossible")
        return self
