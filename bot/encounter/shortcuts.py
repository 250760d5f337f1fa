"""Priced buttons and menu entries: what the rules offer, before anybody commits to it."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.encounter.control import Control
from bot.encounter.state import Character


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A button or a menu's entry that plays a likely move."""

    label: str
    control: Control
    primary: bool = False
    note: str = ""  # beneath the label, in a menu
    aside: str = ""  # ends the label in a menu; a button has no room for it
    spare: bool = False  # a card shows it only in a menu, and only if there is room


def spare(offered: Iterable[Shortcut]) -> Iterator[Shortcut]:
    """The same, as what a card can do without."""
    return (replace(each, spare=True) for each in offered)


def fingerprint(*facts: object) -> str:
    """A checksum for a button's id.

    Give it numbers and text, never a part of the state whole: a field added to that part would
    make every posted button stale.
    """
    return f"{zlib.crc32(repr(facts).encode()):x}"


def price_stamp(*facts: object) -> str:
    """The fingerprint of what a question or a waiting move rests on, as it is stored."""
    return "v" + fingerprint(*facts)


def end_label(cast: Iterable[Character]) -> str:
    """A turn with nothing done is passed, so a second tap on End turn can't end the next one."""
    return "End turn" if any(character.deeds for character in cast) else "Pass"


class Suggestion(NamedTuple):
    """What autocomplete shows, and the text that choosing it sends."""

    label: str
    value: str
