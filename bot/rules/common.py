"""What every game's ruleset has, and laying house rules over one."""

import re
import tomllib
from collections.abc import Mapping
from functools import cached_property
from importlib import resources
from typing import Annotated, Any, Literal, Protocol, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from bot.rules import limits

Side = Literal["party", "foes"]
SIDES: tuple[Side, ...] = ("party", "foes")
CastSide = Literal["party", "foes", "bystanders"]  # bystanders take no turns, and oppose nobody
CAST_SIDES: tuple[CastSide, ...] = (*SIDES, "bystanders")
# Controls, line breaks, what reorders text, and the marks of Cubit's own sentences. Not
# `isprintable`, which turns away joined emoji and any that are newer than this Python.
UNUSUAL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ue000-\ue002]")


def _printable(text: str) -> str:
    if not text.strip() or UNUSUAL.search(text) or " · " in text:
        raise ValueError("expected a name of ordinary characters")
    return text


Label = Annotated[str, Field(max_length=limits.NAME), AfterValidator(_printable)]
Count = Annotated[int, Field(ge=0, le=limits.SPEED, strict=True)]
Positive = Annotated[int, Field(ge=1, le=limits.SPEED, strict=True)]
Rank = Annotated[int, Field(ge=0, le=limits.SPEED)]
Length = Annotated[float, Field(ge=0.01, le=limits.LENGTH, strict=True)]
Factor = Annotated[float, Field(ge=limits.LEAST_RATE, le=limits.MOST_RATE, strict=True)]
Leeway = Annotated[float, Field(ge=0, le=limits.LENGTH, strict=True)]
MOST_ENTRIES = 100
FEW = Field(max_length=limits.COUNTERS)


class Section(BaseModel):
    """A table of a ruleset file."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class CounterRule(Section):
    """A counter that the book knows. At 0 or less, Defeated is put on, or only offered."""

    least: Annotated[int, Field(ge=-limits.COUNTER, le=0, strict=True)] = -limits.COUNTER
    at_zero: Literal["defeat", "offer", "nothing"] = "nothing"


class ListedEffect(Protocol):
    """What every game says of an effect."""

    @property
    def also(self) -> tuple[str, ...]:
        """Its other names."""

    @property
    def out(self) -> bool:
        """Whether it takes its bearer out of the fight."""


class Rules(Section):
    """Every number of one game."""

    game: str
    title: Label

    @property
    def unit(self) -> str:
        """What lengths are in, if house rules can change that. Each unit has one spelling."""
        return ""

    @property
    def listed_effects(self) -> Mapping[str, ListedEffect]:
        """The effects that the ruleset knows."""
        return {}

    @property
    def effect_names(self) -> dict[str, tuple[str, ...]]:
        """The listed effects, each with its other names."""
        return {name: effect.also for name, effect in self.listed_effects.items()}

    @cached_property
    def out_effects(self) -> list[str]:
        """The listed effects that take a character out of the fight."""
        return [name for name, effect in self.listed_effects.items() if effect.out]

    @property
    def defeat_effect(self) -> str | None:
        """The one of those that means being beaten."""
        return next(iter(self.out_effects), None)

    @property
    def listed_counters(self) -> Mapping[str, CounterRule]:
        """The counters that the ruleset knows."""
        return {}

    @property
    def first_counter(self) -> str:
        """The counter that `hp` sets, and that a token's bar shows."""
        return next(iter(self.listed_counters), "HP")

    def beneath(self, changes: Mapping[str, object]) -> dict[str, object]:
        """These rules as the table that some changes are laid over."""
        return self.model_dump(mode="json")


R = TypeVar("R", bound=Rules)


def preset_names() -> list[str]:
    """The games that have a preset, in alphabetical order."""
    files = (resources.files("bot.rules") / "presets").iterdir()
    return sorted(file.name.removesuffix(".toml") for file in files if file.name.endswith(".toml"))


def preset_table(game: str) -> dict[str, Any]:
    """A game's preset, as its file has it."""
    return tomllib.loads(
        (resources.files("bot.rules") / "presets" / f"{game}.toml").read_text("utf-8")
    )


def spelling(table: Mapping[str, object], name: str) -> str | None:
    """How a table spells a name, if it has it."""
    return next((key for key in table if key.casefold() == name.casefold()), None)


def with_changes(rules: R, changes: Mapping[str, object]) -> R:
    """A ruleset with only the named keys changed. Raises pydantic's ValidationError."""
    return rules.model_validate(_overlay(rules.beneath(changes), changes))


def _overlay(base: Mapping[str, object], changes: Mapping[str, object]) -> dict[str, object]:
    merged = dict(base)
    spellings = {key.casefold(): key for key in base}
    for given, value in changes.items():
        key = spellings.setdefault(given.casefold(), given)
        old = merged.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            merged[key] = _overlay(old, value)
        elif value is False and key in merged and not isinstance(old, bool):
            del merged[key]  # `Charge = false` drops an action; so too an effect, a range or a Tier
        else:
            merged[key] = value
    return merged
