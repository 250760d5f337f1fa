"""What a button, a menu's entry or a form stands for, and that as the text of its id."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import ClassVar, Self

from pydantic import ValidationError

from bot.encounter.commands import Command, Frozen
from bot.encounter.shapes import adapter, field_names
from bot.encounter.state import C, Character, ids
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal

GONE = "That is no longer here, so nothing changed. Open the controls again."
_PACK_BITS = 24  # as many as an id has room for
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
    """A control for a character, or for some or all of a pack."""

    character: int = 0
    pack: int = 0  # a bit for each id from the character's on; if they are too many, 1 for all

    def of(self, cast: Sequence[Character]) -> Self:
        """The same control for these."""
        if len(cast) < 2:
            return replace(self, character=cast[0].id, pack=0) if cast else self
        first, *_, last = sorted(ids(cast))
        fits = last - first < _PACK_BITS
        bits = sum(1 << (each.id - first) for each in cast) if fits else 1
        return replace(self, character=first, pack=bits)

    def among(self, pack: Iterable[C]) -> list[C]:
        """Those of its character's pack whom it is for."""
        if self.pack == 1:
            return list(pack)
        chosen = {self.character + bit for bit in range(_PACK_BITS) if self.pack >> bit & 1}
        return [member for member in pack if member.id in chosen]

    def named(self, view: EncounterView) -> list[Character]:
        """The character, or those of its pack who are still as hidden as it is."""
        one = view.visible.characters.get(self.character)
        if one is None:
            raise Refusal(GONE)
        if not self.pack or one.pack is None:
            return [one]
        cast = view.visible.characters.values()
        return self.among(c for c in cast if (c.pack, c.hidden) == (one.pack, one.hidden)) or [one]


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
