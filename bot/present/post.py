"""A message before it meets Discord, and the ids that its buttons carry."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.encounter.pictures import Drawable
from bot.encounter.shortcuts import Shortcut

Style = Literal["plain", "primary", "danger"]
BUTTON_ID = re.compile(r"cubit:(\d{1,20}):([a-z]+):(\d{1,20}):(\d{1,20}):(\w*)")


class Press(NamedTuple):
    """What a button stands for. It names its encounter, so it means nothing anywhere else."""

    encounter: int
    verb: str
    first: int = 0
    second: int = 0
    stamp: str = ""

    @property
    def id(self) -> str:
        """The button's id, which outlives a restart."""
        return ":".join(map(str, ("cubit", *self)))

    @classmethod
    def read(cls, match: re.Match[str]) -> "Press":
        """The press behind a match of BUTTON_ID."""
        return cls(int(match[1]), match[2], int(match[3]), int(match[4]), match[5])


@dataclass(frozen=True, slots=True)
class Button:
    """A label and an id."""

    label: str
    id: str
    style: Style = "plain"


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
    """One message, in marked sentences that are not yet escaped."""

    lines: tuple[str, ...] = ()
    embed: tuple[str, ...] = ()  # a long list
    buttons: tuple[Button, ...] = ()
    private: bool = False
    pings: tuple[int, ...] = ()  # seats
    sketch: Drawable | None = None
    file: tuple[str, bytes] | None = None
    replaces: bool = False  # the private message whose button was pressed


def private(*lines: str, buttons: tuple[Button, ...] = ()) -> Post:
    """An answer or a refusal, for the asker alone."""
    return Post(lines=lines, buttons=buttons, private=True)


def shortcut_buttons(encounter: int, shortcuts: list[Shortcut]) -> tuple[Button, ...]:
    """Priced moves as buttons."""
    return tuple(
        Button(
            each.label,
            Press(encounter, each.tap.verb, each.tap.character, each.tap.target, each.tap.stamp).id,
            "primary" if each.primary else "plain",
        )
        for each in shortcuts
    )
