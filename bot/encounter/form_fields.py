"""What a form is made of. Its fields are named like the options of the command that it gives."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from bot.encounter import commands as c
from bot.encounter.control import Control, ForCast
from bot.encounter.state import Character
from bot.encounter.stats import Stat
from bot.encounter.view import EncounterView
from bot.encounter.wording import group
from bot.language.amounts import read_whole
from bot.language.refusal import Refusal
from bot.language.text import echo, plain
from bot.rules import limits
from bot.rules.common import Rules

MOST_FIELDS = 5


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
            if not any(map(str.isdigit, text)):
                raise Refusal(f"{self.label} must be a whole number, not {echo(text)}.")
            return read_whole(text, self.label, -limits.LENGTH, limits.LENGTH)
        return text or None


WITH = FormField("with_", "With", "Somebody at hand, to take along")


class Answers:
    """What was typed in a form, by the option's name."""

    def __init__(self, fields: tuple[FormField, ...], typed: Mapping[str, str]) -> None:
        self._values = {field.key: field.read(typed) for field in fields}
        for field in fields:
            if field.required and self._values[field.key] is None:
                raise Refusal(f"{field.label} is empty, so nothing changed. Fill it in.")

    def text(self, key: str) -> str | None:
        """A text field, unless it was left empty."""
        return value if isinstance(value := self._values.get(key), str) else None

    def whole(self, key: str) -> int | None:
        """A number field, unless it was left empty."""
        return value if isinstance(value := self._values.get(key), int) else None

    def options(self, fields: tuple[FormField, ...]) -> c.Options:
        """Those of some fields that were filled in."""
        return {f.key: value for f in fields if (value := self._values[f.key]) is not None}

    def stats(self, stats: Iterable[Stat[Rules]]) -> dict[str, int | str]:
        """The stats that were filled in."""
        given = {stat.name: self._values.get(stat.name) for stat in stats}
        return {key: value for key, value in given.items() if value is not None}


@dataclass(frozen=True, slots=True)
class Request:
    """Who opened a form, and for whom."""

    view: EncounterView
    cast: list[Character]
    display_name: str = ""

    @property
    def who(self) -> str:
        """Whom it is for, in words."""
        return plain(group(self.cast)) if self.cast else "nobody"

    @property
    def others(self) -> FormField:
        """The field that names others in their place."""
        return FormField("character", "Character", f"{self.who}; or several, or a side")


@dataclass(frozen=True, slots=True)
class CommandForm:
    """A form's title and fields, and how its answers become a command. With no fields, at once."""

    title: str
    fields: tuple[FormField, ...]
    command: Callable[[Answers], c.Command]


class OpensForm(Control):
    """A control that opens a form. The form, once it is sent, carries the same."""

    def form(self, request: Request) -> CommandForm:
        """The form as it is now."""
        raise NotImplementedError


class MoverForm(ForCast, OpensForm):
    """A form for those whom the asker may move just now. One for nobody is a Host's."""


class CastForm(ForCast, OpensForm):
    """A form for any character or pack."""

    on_panel: bool = False
