"""Suggestions, and the pieces from which each space completes a half-typed route."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from bot.encounter.protocols.game import game_of
from bot.encounter.shortcuts import Suggestion
from bot.encounter.state import C, Character, P, is_out
from bot.encounter.view import EncounterView
from bot.language.labels import LABEL_BREAK, IsFact, unlabelled
from bot.language.names import Names
from bot.language.refusal import Refusal
from bot.language.routes import THEN
from bot.language.text import clean, fold

MOST_SUGGESTIONS = 25
LONGEST_SUGGESTION = 100
_LAST_THEN = re.compile(r"(?i)(?<=\S) then$")


def typed_so_far(text: str, is_fact: IsFact | None = None) -> str:
    """Half-typed text, less the facts of any suggestion that was picked on the way."""
    text = clean(text[: 3 * LONGEST_SUGGESTION])
    try:
        return unlabelled(text, is_fact)
    except Refusal:  # somebody is still typing or deleting
        return text.split(LABEL_BREAK, 1)[0]


def among(values: Iterable[str], typed: str) -> list[Suggestion]:
    """The values that half-typed text could become."""
    found = Names((value, value) for value in values).matching(typed_so_far(typed))
    return [Suggestion(value, value) for value, _ in found]


def split_typed(text: str, is_fact: IsFact) -> tuple[str, str]:
    """Half-typed text as its finished waypoints, with their `then`, and the part being typed."""
    typed = _LAST_THEN.sub(" then ", typed_so_far(text, is_fact))
    breaks = list(THEN.finditer(typed))
    at = breaks[-1].end() if breaks else 0
    return typed[:at], typed[at:]


def completions(part: str, phrases: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Ways to read a part as `lead`, then the start of a name: `4 tow` leads with `4 toward `."""
    words = part.split()
    for at in range(min(len(words), 6) + 1):
        lead = f" {fold(' '.join(words[:at]))}"
        if any(lead.endswith(f" {phrase}") for phrase in phrases):
            return  # the rest is a name
        before, rest = words[:at], words[at:]
        for phrase in phrases:
            size = len(phrase.split())
            begun = fold(" ".join(rest[:size]))
            if begun == phrase or (len(rest) <= size and phrase.startswith(begun)):
                yield " ".join([*before, phrase, ""]), " ".join(rest[size:])


def after_leads(part: str, leads: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each lead that a part begins, or begins with, and the start of a name that follows it."""
    typed = fold(part)
    for lead in leads:
        if lead.startswith(typed) or typed.startswith(f"{lead} "):
            yield lead, typed[len(lead) + 1 :]


def begun_by(part: str, phrases: Iterable[str]) -> Iterator[str]:
    """The phrases that a part is the start of, or the start of a word in."""
    typed = fold(part)
    for phrase in phrases:
        if any(word.startswith(typed) for word in (fold(phrase), *fold(phrase).split())):
            yield phrase


def likely_places(view: EncounterView[C, P]) -> list[P]:
    """Places and the centres of areas. A pack's areas would only repeat its members."""
    cast = view.state.characters
    borne = {key for key, area in view.state.areas.items() if area.on and cast[area.on].pack}
    centres = (place for place in view.state.area_places() if place.id not in borne)
    return [*view.visible.places.values(), *centres]


def likeliest_first(
    view: EncounterView[C, P],
    mover: Character,
    typed: str,
    apart: Callable[[C | P], float] | None = None,
) -> list[C | P]:
    """What a half-typed name could be: foes, then places, then friends, each nearest first."""
    if typed:
        things = [found[0] for text, found in view.names.matching(typed) if text == found[0].name]
    else:
        things = [*view.visible.characters.values(), *likely_places(view)]

    rules, exact = view.rules, fold(typed)
    apart = apart or partial(game_of(view).space.apart, view, mover)

    def rank(thing: C | P) -> tuple[bool, int, float]:
        inexact = bool(typed) and fold(thing.name) != exact
        if not isinstance(thing, Character):
            return inexact, 1, apart(thing)
        if is_out(rules, thing):
            return inexact, 3, apart(thing)
        if thing.side == "bystanders":
            return inexact, 4, apart(thing)
        return inexact, 2 if thing.side == mover.side else 0, apart(thing)

    return sorted((thing for thing in things if thing.id != mover.id), key=rank)


def with_names(
    view: EncounterView, mover: Character, lead: str, typed: str, most: int = 6
) -> list[str]:
    """A lead such as `behind`, with each of the first things that a half-typed name could be."""
    return [f"{lead.rstrip()} {each.name}" for each in likeliest_first(view, mover, typed)[:most]]
