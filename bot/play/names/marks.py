"""The two or three letters that stand for a character on its token."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, product
from string import ascii_lowercase

from bot.encounter.view import EncounterView

_NUMBERED = re.compile(r"(.*[^0-9])([0-9]{1,3})")
_PLAIN = re.compile(r"[a-zα-ωа-я]")  # what any font has
# In a letter's Unicode name, such as LATIN SMALL LETTER O WITH STROKE.
_SPELLED = re.compile(r"(?:LETTER|SYLLABLE) (?:\w+ )*?([A-Z]+)(?: WITH |$)")


def marks_of(view: EncounterView) -> Mapping[str, str]:
    """A different mark for each name. The first to come choose first, and the hidden last."""
    # Those who have left keep theirs, or else somebody's would change in mid-fight.
    left = (each for each in view.state.departed.values() if not each.hidden)
    cast = sorted((*view.visible.characters.values(), *left), key=lambda c: (c.hidden, c.id))
    return _marks(tuple(dict.fromkeys(each.name for each in cast)))


@lru_cache(maxsize=64)
def _marks(names: tuple[str, ...]) -> Mapping[str, str]:
    """`Kandor` is `Ka`. `Imp 3` is `i3`, and all that are numbered after `Imp` share the `i`."""
    marks: dict[str, str] = {}
    prefixes: dict[str, str] = {}
    for name in names:
        if numbered := _NUMBERED.fullmatch(name):
            stem, number = numbered.groups()
            if stem not in prefixes:
                prefixes[stem] = next(p for p in _prefixes(stem) if p not in prefixes.values())
            marks[name] = prefixes[stem] + number
        else:
            taken = set(marks.values())
            marks[name] = next(mark for mark in _pairs(name) if mark not in taken)
    return marks


def _prefixes(stem: str) -> Iterator[str]:
    letters = chain("".join(_words(stem)), ascii_lowercase)
    pairs = map("".join, product(ascii_lowercase, repeat=2))
    # A small L would read as a 1.
    return (prefix.replace("l", "L") for prefix in chain(letters, pairs))


def _pairs(name: str) -> Iterator[str]:
    """The initials of two words, the first letter with each other one, and then any two."""
    words = _words(name) or ["x"]
    first, *rest = list("".join(words))
    if len(words) > 1:
        yield (first + words[-1][0]).upper()
    yield from (first.upper() + second for second in (*(rest or [""]), *ascii_lowercase))
    yield from (a.upper() + b for a, b in product(ascii_lowercase, repeat=2))


def _words(name: str) -> list[str]:
    """A name's words in plain small letters. Those of other scripts are spelled out: `ل`, `lam`."""
    letters = []
    for char in unicodedata.normalize("NFKD", name).lower():
        if char.isspace() or _PLAIN.match(char):
            letters.append(char)
        elif char.isalpha() and (spelled := _SPELLED.search(unicodedata.name(char, ""))):
            letters.append(spelled[1].lower())
    return "".join(letters).split()
