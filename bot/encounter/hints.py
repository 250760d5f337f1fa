"""Priced buttons and suggestions: what the rules offer, before anybody commits to it."""

import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.encounter.commands import Tap
from bot.encounter.state import Character, Encounter, Thing
from bot.encounter.table import Table
from bot.language.routes import THEN
from bot.language.text import clean, fold, unlabelled

WHOLE_PACK = "pack"  # ends the verb of a button for its character's whole pack
MOST_SUGGESTIONS = 25
LONGEST_SUGGESTION = 100


class Suggestion(NamedTuple):
    """What autocomplete shows, and the text that choosing it sends."""

    label: str
    value: str


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A button that plays a likely move."""

    label: str
    tap: Tap
    primary: bool = False


def _fingerprint(facts: object) -> str:
    return f"{zlib.crc32(repr(facts).encode()):x}"


def stamp(state: Encounter, cast: list[Character], target: Thing | None = None) -> str:
    """A fingerprint of all that a button's price rests on. When it changes, the button is stale."""
    facts = (
        state.turn_number if state.settings.order == "strict" else 0,
        state.pressured,
        state.settings.leeway,
        [(c.id, c.at, c.spot, c.budget, c.travel, c.effects, c.agility, c.tally) for c in cast],
        target and (target.at, target.spot if isinstance(target, Character) else 0),
    )
    return _fingerprint(facts)


def turn_stamp(state: Encounter, character: Character | None = None) -> str:
    """A fingerprint of one turn, which lasts through the moves made in it."""
    turn = state.turn
    if state.settings.order == "free" and character:
        facts: object = (state.pressured, character.tally.turns)
    else:
        up = turn and (turn.up if state.game == "majesty" else turn.side)
        facts = (state.pressured, state.turn_number, up)
    return _fingerprint(facts)


def end_label(cast: list[Character]) -> str:
    """A turn with nothing done is passed, so a second tap on End turn can't end the next one."""
    return "End turn" if any(character.deeds for character in cast) else "Pass"


def split_typed(text: str) -> tuple[str, str]:
    """Half-typed text as its finished waypoints, with their `then`, and the part being typed."""
    typed = unlabelled(clean(text[: 3 * LONGEST_SUGGESTION]))
    typed = re.sub(r"(?i)(?<=\S) then$", " then ", typed)
    breaks = list(THEN.finditer(typed))
    at = breaks[-1].end() if breaks else 0
    return typed[:at], typed[at:]


def completions(part: str, phrases: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Ways to read a part as `lead`, then the start of a name: `4 tow` leads with `4 toward `."""
    words = part.split()
    for at in range(min(len(words), 6) + 1):
        if at and any(fold(" ".join(words[:at])).endswith(f" {phrase}") for phrase in phrases):
            return  # the rest is a name
        before, rest = words[:at], words[at:]
        for phrase in phrases:
            size = len(phrase.split())
            begun = fold(" ".join(rest[:size]))
            if begun == phrase or (len(rest) <= size and phrase.startswith(begun)):
                yield " ".join([*before, phrase, ""]), " ".join(rest[size:])


def likeliest_first(
    table: Table[Any],
    mover: Character,
    typed: str,
    apart: Callable[[Thing], float],
    out: Callable[[Character], bool],
) -> list[Thing]:
    """What a half-typed name could be: foes, then places, then friends, each nearest first."""
    view = table.view
    things = view.things
    if typed:
        things = [found[0] for text, found in table.names.matching(typed) if text == found[0].name]

    def rank(thing: Thing) -> tuple[bool, int, float]:
        inexact = bool(typed) and fold(thing.name) != fold(typed)
        if not isinstance(thing, Character):
            return inexact, 1, apart(thing)
        return inexact, 3 if out(thing) else 2 * (thing.side == mover.side), apart(thing)

    return sorted((thing for thing in things if thing.id != mover.id), key=rank)
