"""Priced buttons and menu entries: what the rules offer, before anybody commits to it."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.encounter.commands import Tap
from bot.encounter.control import Control
from bot.encounter.scene import Scene
from bot.encounter.state import Character, Thing

WHOLE_PACK = "pack"  # ends the verb of a button for its character's whole pack


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A button or a menu's entry that plays a likely move."""

    label: str
    control: Control | Tap
    primary: bool = False
    note: str = ""  # beneath the label, in a menu


@dataclass(frozen=True, slots=True)
class Preview:
    """A move that is not yet made: its price in words and as a number, and its map."""

    lines: tuple[str, ...]
    cost: int
    sketch: Scene | None


def fingerprint(*facts: object) -> str:
    """A checksum for a button's id.

    Give it numbers and text, never a part of the state whole: a field added to that part would
    make every posted button stale.
    """
    return f"{zlib.crc32(repr(facts).encode()):x}"


def price_stamp(*facts: object) -> str:
    """The fingerprint of what a question or a waiting move rests on, as it is stored."""
    return "v" + fingerprint(*facts)


def priced_tap(verb: str, cast: Sequence[Character], target: Thing | None, stamp: str) -> Tap:
    """The tap for a character, or for its whole pack."""
    return Tap(
        verb=verb + WHOLE_PACK if len(cast) > 1 else verb,
        character=cast[0].id,
        target=target.id if target else 0,
        stamp=stamp,
    )


def end_label(cast: Iterable[Character]) -> str:
    """A turn with nothing done is passed, so a second tap on End turn can't end the next one."""
    return "End turn" if any(character.deeds for character in cast) else "Pass"


class Suggestion(NamedTuple):
    """What autocomplete shows, and the text that choosing it sends."""

    label: str
    value: str
