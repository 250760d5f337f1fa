"""Saying which words of a move or a spot were not understood."""

from collections.abc import Callable, Iterable

from bot.language.names import UnknownName
from bot.language.routes import CLOSING
from bot.language.text import code, echo, fold, listed

_ARTICLES = {"the", "a", "an"}
_LONGEST_RUN = 4  # words; a longer name is still known by some of its own


def explained(
    unknown: UnknownName,
    typed: str,
    meant_by: Callable[[str], str | None],
    forms: Callable[[str], Iterable[str]],
) -> UnknownName | None:
    """A better refusal, if part of an unknown name is known. `forms` are ways to use that part."""
    words = [word for each in typed.split() if (word := each.strip(CLOSING))]
    for size in range(min(len(words) - 1, _LONGEST_RUN), 0, -1):
        for at in range(len(words) - size + 1):
            if (known := meant_by(" ".join(words[at : at + size]))) is None:
                continue
            strays = [run for run in map(_bare, (words[:at], words[at + size :])) if run]
            # `Imp 9` and `Imp Lrod` are names that have gone wrong, not `Imp` and a stray word.
            longer = any(len(near.split()) > len(known.split()) for near in unknown.near[:1])
            if longer or all(run.isdigit() for run in strays):
                return None
            return UnknownName(
                f"I don't understand {listed(map(echo, strays), 'or')} in {echo(typed)}. "
                f"Try {listed(map(code, forms(known)), 'or')}.",
                unknown.near,
            )
    return None


def _bare(words: list[str]) -> str:
    return " ".join(words[:-1] if words and fold(words[-1]) in _ARTICLES else words)
