"""Giving names: which are allowed, and keeping them apart without betraying a hidden one."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import count

from bot.encounter.draft import Draft
from bot.encounter.protocols.game import game_of
from bot.encounter.state import Character, Encounter
from bot.encounter.view import EncounterView
from bot.encounter.wording import name
from bot.language.labels import LABEL_BREAK
from bot.language.refusal import Refusal
from bot.language.routes import THEN
from bot.language.text import clean, echo, fold, is_visible
from bot.rules import limits
from bot.rules.common import SIDES

# A whole name wins over the move language, so these only look like moves.
_HARMLESS = re.compile(r"[a-z]{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|half")
NUMBERED = re.compile(r"(.+) ([0-9]{1,4})")
_RENAMED = "The hidden {} is now {}, since its name was wanted."


def label(text: str, what: str = "name") -> str:
    """Clean text that is fit to name something."""
    cleaned = clean(text[: limits.TEXT])
    if not is_visible(cleaned):
        raise Refusal(f"That {what} is empty. Type at least one letter.")
    if len(cleaned) > limits.NAME:
        raise Refusal(f"That {what} is too long; the limit is {limits.NAME} characters.")
    if LABEL_BREAK in f" {cleaned} ":
        raise Refusal(
            f"That {what} can't hold a lone “·”, which I use in suggestions. Leave it out."
        )
    return cleaned


def _reads_as_move(view: EncounterView, text: str) -> bool:
    if _HARMLESS.fullmatch(fold(text)) and fold(text) != "up":
        return False
    return bool(THEN.search(f" {text} ")) or game_of(view).phrasing.reads_as_move(view.rules, text)


def checked(view: EncounterView, text: str) -> str:
    """A name for a character or a place."""
    cleaned = label(text)
    if fold(cleaned) in SIDES:
        raise Refusal(f"{echo(cleaned)} already means a whole side. Choose another name.")
    if _reads_as_move(view, cleaned):
        raise Refusal(f"{echo(cleaned)} would read as a move. Choose another name.")
    return cleaned


def taken(state: Encounter, but: Collection[int] = ()) -> set[str]:
    """Every name in use, folded."""
    cast = [c for c in state.characters.values() if c.id not in but]
    names = [thing.name for thing in (*state.things, *state.areas.values()) if thing.id not in but]
    return {fold(text) for text in (*names, *(c.pack for c in cast if c.pack))}


def _rivals(view: EncounterView, *, hidden: bool) -> Encounter:
    """A visible name competes only with visible ones, or a refusal would give a secret away."""
    return view.state if hidden else view.state.public()


def claim(draft: Draft, text: str, *, hidden: bool = False, but: Collection[int] = ()) -> None:
    """Refuse a name that is in use. A hidden namesake gives way and is renumbered."""
    if fold(text) in taken(_rivals(draft, hidden=hidden), but):
        raise Refusal(f"The name {echo(text)} is taken, in any letter case. Choose another.")
    _give_way(draft, {fold(text)}, but)


def claim_pack(
    draft: Draft, pack: str, size: int, *, hidden: bool, but: Collection[int] = ()
) -> tuple[str, list[str]]:
    """The pack's spelling and its next free names. A pack that is already here grows."""
    rivals = _rivals(draft, hidden=hidden)
    cast = [c for c in rivals.characters.values() if c.id not in but]
    grown = next((c.pack for c in cast if c.pack and fold(c.pack) == fold(pack)), None)
    used = taken(rivals, but)
    if not grown and fold(pack) in used:
        raise Refusal(f"The name {echo(pack)} is taken, in any letter case. Choose another.")
    pack = grown or pack
    free = (f"{pack} {n}" for n in count(1) if fold(f"{pack} {n}") not in used)
    names = [next(free) for _ in range(size)]
    if not hidden:
        _give_way(draft, {fold(text) for text in (pack, *names)}, but, joining=pack)
    return pack, names


def _give_way(
    draft: Draft, wanted: set[str], but: Collection[int], joining: str | None = None
) -> None:
    for area in draft.state.areas.values():
        if draft.state.is_secret(area) and fold(area.name) in wanted and area.id not in but:
            renamed = replace(area, name=numbered(draft.state, area.name, wanted))
            draft.state = replace(draft.state, areas={**draft.state.areas, area.id: renamed})
            draft.tell(_RENAMED.format(area.name, renamed.name), secret=True)
    for character in list(draft.state.characters.values()):
        if not character.hidden or character.id in but:
            continue
        pack = character.pack
        if pack and fold(pack) in wanted:
            pack = joining if joining and fold(joining) == fold(pack) else None
        draft.put(replace(character, pack=pack))
        if fold(character.name) in wanted:
            _renumber(draft, replace(character, pack=pack), wanted)


def numbered(state: Encounter, text: str, wanted: Collection[str] = ()) -> str:
    """The next name that is neither in use nor `wanted`: `Mud 2` after Mud, and then `Mud 3`."""
    used, match = {*taken(state), *wanted}, NUMBERED.fullmatch(text)
    stem, number = (match[1], int(match[2])) if match else (text, 1)
    names = (f"{stem[: limits.NAME]} {n}" for n in count(number + 1))
    return next(each for each in names if fold(each) not in used)


def _renumber(draft: Draft, character: Character, wanted: set[str]) -> None:
    text = numbered(draft.state, character.pack or character.name, wanted)
    draft.put(replace(character, name=text))
    draft.tell(_RENAMED.format(name(character), text))
