"""Keeping hidden characters out of what the table reads."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.encounter.state import C, Character, Encounter, Thing
from bot.language.text import characters_in


@dataclass(frozen=True, slots=True)
class Line:
    """One sentence about what happened. A secret one is for Hosts alone."""

    text: str
    secret: bool = False


def is_hidden(thing: Thing | None) -> bool:
    """Whether naming this in public would give something away."""
    return isinstance(thing, Character) and thing.hidden


def gives_away(state: Encounter, sentence: str) -> bool:
    """Whether a sentence names a character who is hidden now."""
    return any(map(state.hides, characters_in(sentence)))


def by_secrecy(characters: Iterable[C]) -> list[list[C]]:
    """The visible, then the hidden, so that no sentence mixes the two."""
    everyone = list(characters)
    parts = [[c for c in everyone if c.hidden is hidden] for hidden in (False, True)]
    return [part for part in parts if part]
