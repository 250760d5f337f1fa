"""A character's declared stats, which commands, rosters and saved characters all go by."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.language.amounts import in_range
from bot.language.refusal import Refusal
from bot.language.text import listed
from bot.rules import limits
from bot.rules.common import Rules

RS = TypeVar("RS", bound=Rules)
_CHOICES_SHOWN = 12


@dataclass(frozen=True, kw_only=True)
class Stat(Generic[RS]):
    """A number on a character. `name` is its field there, its option and its roster column."""

    name: str
    title: str
    default: Callable[[RS], int]
    least: int = 0
    most: int = limits.SPEED
    choices: Callable[[RS], Collection[int]] | None = None  # where the ruleset lists them
    is_option: bool = True  # otherwise only play sets it, though it is still saved

    def allows(self, rules: RS, value: int) -> bool:
        """Whether these rules have room for a value."""
        return value in self.choices(rules) if self.choices else self.least <= value <= self.most

    def checked(self, rules: RS, value: int) -> int:
        """The value itself, or a refusal that says which are allowed."""
        if self.choices is None:
            return in_range(value, self.title, self.least, self.most)
        if not self.allows(rules, value):
            known = listed(map(str, sorted(self.choices(rules))), "or", _CHOICES_SHOWN)
            raise Refusal(f"{self.title} must be {known}, not {value}.")
        return value
