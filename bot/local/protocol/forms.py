"""Reads the fields of a form that the bot opened, and `Label:value` against them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from discord import ComponentType

from bot.local.exchange import LineError
from bot.local.protocol import menus, payloads
from bot.local.protocol.payloads import Json


@dataclass(frozen=True)
class FormField:
    """A label, and the component under it in Discord's JSON."""

    label: str
    description: str
    component: Json

    @property
    def custom_id(self) -> str:
        """The name that the bot knows the field by."""
        return str(self.component["custom_id"])

    @property
    def kind(self) -> Literal["text", "file", "menu"]:
        """What the field takes. Radio buttons and checkboxes count as menus."""
        if self.component["type"] == ComponentType.text_input.value:
            return "text"
        return "file" if self.component["type"] == ComponentType.file_upload.value else "menu"

    @property
    def required(self) -> bool:
        """Whether the form cannot be sent with this field empty."""
        return bool(self.component.get("required", True))

    @property
    def most(self) -> int:
        """How many entries or files it takes."""
        return menus.most_entries(self.component)

    def defaults(self, names: Mapping[int, str]) -> list[str]:
        """The text or the entries' values that the field opens with."""
        if self.kind == "text":
            return [self.component.get("value") or ""]
        return [each.value for each in menus.entries_of(self.component, names) if each.default]

    def read_entries(self, text: str, names: Mapping[int, str]) -> list[str]:
        """The values of the entries that a text names."""
        entries = menus.entries_of(self.component, names)
        for fold in menus.FOLDS:
            if found := menus.match_entries(entries, text, self.most, fold):
                return [entry.value for entry in found]
        known = " or ".join(entry.label for entry in entries)
        raise LineError(f"`{self.label}:` takes {known}, not `{text}`.")

    def check(self, values: Sequence[object]) -> None:
        """Refuse what Discord's client would not send, naming the field by its label."""
        if not any(values):
            if self.required:
                raise LineError(f"The form needs `{self.label}:`.")
            return
        if self.kind == "text":
            size, unit = len(str(values[0])), "characters"
            least = self.component.get("min_length") or 1
            most = self.component.get("max_length") or 4000
        else:
            size, unit = len(values), "files" if self.kind == "file" else "entries"
            least, most = self.component.get("min_values") or 1, self.most
        if not least <= size <= most:
            raise LineError(f"`{self.label}:` takes {least} to {most} {unit}, not {size}.")


def fields_of(form: Json) -> list[FormField]:
    """A form's fields from top to bottom."""
    return [
        FormField(holder.get("label") or "", holder.get("description") or "", component)
        for holder, component in payloads.form_parts(form)
    ]


def split(fields: Sequence[FormField], text: str) -> dict[str, str]:
    """The values by custom id. Each runs up to the next `Label:` of this form, in any case."""
    labels = "|".join(rf"({re.escape(each.label.removesuffix(':'))})" for each in fields)
    marks = list(re.finditer(rf"(?<!\S)(?:{labels}):", text, re.IGNORECASE)) if fields else []
    starts = [*(mark.start() for mark in marks), len(text)]
    if stray := text[: starts[0]].strip():
        known = ", ".join(f"{each.label}:" for each in fields) or "no fields"
        raise LineError(f"The form has {known}, so `{stray}` fits nowhere.")
    given: dict[str, str] = {}
    for mark, end in zip(marks, starts[1:], strict=True):
        field = fields[(mark.lastindex or 1) - 1]
        if field.custom_id in given:
            raise LineError(f"`{field.label}:` is given twice.")
        given[field.custom_id] = text[mark.end() : end].strip()
    return given
