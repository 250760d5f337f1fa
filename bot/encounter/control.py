"""What a button, a menu's entry or a form stands for, and that as the text of its id."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, Self

from pydantic import ValidationError

from bot.encounter.commands import Command, Frozen
from bot.encounter.shapes import adapter, field_names
from bot.encounter.state import Character
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal

GONE = "That is no longer here, so nothing changed. Open the controls again."
_KINDS: dict[str, type["Control"]] = {}


class Control(Frozen):
    """Its fields are numbers, flags and words.

    An id holds its `kind`, which is the class's name unless it gives one, and its fields in order.
    Posted ids outlive a release, so add a field only at the end, or else change the kind.
    """

    kind: ClassVar[str]
    # A subclass sets any of these, or makes it a field.
    host_only = False
    apart = False  # on a public message, it is answered by a new one and changes no card
    as_typed = False  # on a private message that names no card, it is answered as if typed
    on_panel = False  # on a private message, it is answered by the Host's panel
    for_newcomers = False  # its answer keeps the controls of those who have just been added

    def __init_subclass__(cls, kind: str | None = None) -> None:
        super().__init_subclass__()
        cls.kind = kind or cls.__name__
        if _KINDS.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"Two controls are of the kind {cls.kind}.")


class Outdated(Control):
    """Any id that this release does not make."""


class Tap(Control):
    """A control that plays a command."""

    def command(self, view: EncounterView) -> Command:
        """What it plays now. Raises Refusal if that is no longer what it offered."""
        raise NotImplementedError


class ForCast(Control):
    """A control for a character, or for that character's whole pack."""

    character: int = 0
    pack: bool = False

    def of(self, cast: Sequence[Character]) -> Self:
        """The same control for a character or a pack."""
        return replace(self, character=cast[0].id, pack=len(cast) > 1) if cast else self

    def named(self, view: EncounterView) -> list[Character]:
        """The character, or all of its pack that are as hidden as it is."""
        one = view.visible.characters.get(self.character)
        if one is None:
            raise Refusal(GONE)
        if not self.pack or one.pack is None:
            return [one]
        cast = view.visible.characters.values()
        return [other for other in cast if (other.pack, other.hidden) == (one.pack, one.hidden)]


def encode(control: Control) -> str:
    """A control as text."""
    values = vars(control).values()
    parts = (f"{value:d}" if isinstance(value, int) else value or "" for value in values)
    return ":".join([control.kind, *parts])


def decode(text: str) -> Control:
    """The control behind a text. Fields that are left empty or left out take their defaults."""
    name, *parts = text.split(":")
    kind = _KINDS.get(name, Outdated)
    names = field_names(kind)
    if any(surplus not in {"", "0"} for surplus in parts[len(names) :]):
        return Outdated()
    try:
        return adapter(kind).validate_python(
            {k: v for k, v in zip(names, parts, strict=False) if v}
        )
    except ValidationError:
        return Outdated()
