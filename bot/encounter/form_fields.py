"""The fields of a form, which are named like the options of the command that it gives."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.language.amounts import read_whole
from bot.rules import limits


@dataclass(frozen=True, slots=True)
class FormField:
    """One line to type in. `key` is the option's name."""

    key: str
    label: str
    hint: str = ""
    required: bool = False
    value: str = ""
    whole: bool = False  # it takes a whole number

    def read(self, typed: Mapping[str, str]) -> str | int | None:
        """What was typed here, or None. The command checks a number's range."""
        text = typed.get(self.key, "").strip()
        if text and self.whole:
            return read_whole(text, self.label, -limits.LENGTH, limits.LENGTH)
        return text or None
