"""Telling who has entered and left an area."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

from bot.encounter.draft import Draft
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import Character
from bot.encounter.wording import roll, verb
from bot.language.text import listed

Verb = Literal["enters", "leaves", "enters and leaves", "is on"]
Crossing = tuple[Character, Verb, str]  # who, did, and what
_ENTERING = ("enters", "enters and leaves")
_PLURALS = {
    "enters": "enter",
    "leaves": "leave",
    "enters and leaves": "enter and leave",
    "is on": "are on",
}


def crossed(who: Character, what: str, inside: Sequence[bool]) -> list[Crossing]:
    """What somebody did, from whether they were inside at each point of the way."""
    entered = [now for was, now in pairwise(inside) if was != now][-2:]
    if entered == [True, False]:
        return [(who, "enters and leaves", what)]
    return [(who, "enters" if now else "leaves", what) for now in entered]


def tell(draft: Draft, edges: Iterable[tuple[bool, list[Crossing]]]) -> None:
    """Tell the crossings of each edge, which come with whether that edge is secret."""
    shown: list[Crossing] = []
    for secret, crossings in edges:
        if secret:
            _tell_host(draft, crossings)
        else:
            shown += crossings
    _tell_table(draft, shown)


def _tell_table(draft: Draft, crossings: list[Crossing]) -> None:
    """Those who did alike share a sentence."""
    deeds: dict[int, dict[str, list[str]]] = {}
    for each, does, what in crossings:
        deeds.setdefault(each.id, {}).setdefault(does, []).append(what)
    alike: dict[tuple[tuple[str, str], ...], list[Character]] = {}
    for key, done in deeds.items():
        told = tuple((does, listed(what, most=4)) for does, what in done.items())
        alike.setdefault(told, []).append(draft.state.characters[key])
    for hidden in (False, True):
        sentences = [
            _sentence(part, told)
            for told, cast in alike.items()
            for part in by_secrecy(cast)
            if part[0].hidden is hidden
        ]
        if sentences:
            draft.tell(" ".join(sentences), secret=hidden)


def _sentence(cast: list[Character], told: tuple[tuple[str, str], ...]) -> str:
    clauses = (f"{verb(cast, does, _PLURALS[does])} {what}" for does, what in told)
    return f"{'The hidden ' if cast[0].hidden else ''}{roll(cast)} {', and '.join(clauses)}."


def _tell_host(draft: Draft, crossings: list[Crossing]) -> None:
    """Say who has entered something hidden."""
    if entries := [c for c in crossings if c[1] in _ENTERING and not c[0].hidden]:
        cast, what = [each for each, _, _ in entries], entries[0][2]
        draft.tell(
            f"{roll(cast)} {verb(cast, 'enters')} {what}, which is hidden and changed no price.",
            secret=True,
        )
