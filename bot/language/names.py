"""Finding what a typed name means."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from bot.language.refusal import Refusal
from bot.language.text import echo, fold, listed

T = TypeVar("T")
_SMALL_WORD = 3  # letters: `of` and `the` point to nobody
# Letters that Unicode doesn't take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ð": "d", "đ": "d", "þ": "th", "ł": "l", "ħ": "h", "ı": "i"}
)


class UnknownName(Refusal):
    """Nothing has that name. `near` holds the near misses, which are only ever suggested."""

    def __init__(self, message: str, near: list[str]) -> None:
        super().__init__(message)
        self.near = near


@lru_cache(maxsize=4096)
def _loose(folded: str) -> str:
    """Forgive accents, a closing full stop, quotes, `the`, and `imp2` for `imp 2`."""
    # Keyboards differ on whether an emoji is followed by its variation selector.
    apart = unicodedata.normalize("NFD", folded).replace("\ufe0f", "")
    letters = "".join(c for c in apart if not unicodedata.combining(c)).translate(_PLAIN_LETTERS)
    bare = letters.strip("\"'.!?,@ ").removeprefix("the ")
    return re.sub(r"(?<=[^\W\d]) ?#?(?=\d)", " ", bare)


def _has_word(name: str, typed: str) -> bool:
    return f" {typed}" in name or f"-{typed}" in name


def _fit(name: str, typed: str) -> int:
    """The lower, the better: all of a name, whole words of it, its start, a word's start."""
    if name == typed:
        return 0
    if re.search(rf"(?:^|[ -]){re.escape(typed)}(?![\w'])", name):
        return 1
    return 2 if name.startswith(typed) else 3


class Names(Generic[T]):
    """Named things. Of those that match, the best fit is meant, and several as good are asked."""

    def __init__(self, entries: Iterable[tuple[str, T]], packs: Mapping[str, str] = {}) -> None:
        """`packs` maps each member's name to its pack's, which stands for them when all match."""
        self._entries = {fold(name): (name, thing) for name, thing in entries}
        self._packs = packs

    def whole(self, typed: str) -> T | None:
        """The thing with exactly this name, in any case."""
        entry = self._entries.get(fold(typed))
        return entry[1] if entry else None

    def pack_in_plural(self, typed: str) -> T | None:
        """The pack that `dogs`, `foxes` or `harpies` means."""
        text = fold(typed).removeprefix("the ")
        for stem in (text.removesuffix("s"), text.removesuffix("es"), re.sub("ies$", "y", text)):
            entry = self._entries.get(stem)
            if entry and entry[0] in self._packs.values():
                return self.whole(stem)
        return None

    def matching(self, typed: str) -> list[tuple[str, T]]:
        """Everything that half-typed text could become, the best matches first."""
        wanted = _loose(fold(typed)) or fold(typed)
        if not wanted:
            return list(self._entries.values())
        found = [(key, _loose(key) or key) for key in self._entries]
        ranked = [
            (_fit(loose, wanted), index, key)
            for index, (key, loose) in enumerate(found)
            if loose.startswith(wanted) or _has_word(loose, wanted)
        ]
        return [self._entries[key] for _, _, key in sorted(ranked)]

    def find(self, typed: str, kind: str = "anyone or anything") -> T:
        """The one thing meant. Refuses, naming the choices, when there are several or none."""
        if (exact := self.whole(typed)) is not None:
            return exact
        wanted = _loose(fold(typed)) or fold(typed)
        found = self.matching(typed) if wanted else []
        if wanted[-1:].isdigit():  # Imp 1 is not the beginning of Imp 12
            found = [e for e in found if not re.search(rf"{re.escape(wanted)}\d", fold(e[0]))]
        fits = [_fit(_loose(fold(name)) or fold(name), wanted) for name, _ in found]
        best = [entry for entry, fit in zip(found, fits, strict=True) if fit == fits[0]]
        names = {name for name, _ in best}
        best = [entry for entry in best if self._packs.get(entry[0]) not in names]
        if len(best) == 1:
            return best[0][1]
        if best:
            choices = listed((name for name, _ in best), "or")
            raise Refusal(f"{echo(typed)} could be {choices}. Type more of the name.")
        raise self._unknown(typed, kind)

    def meant_by(self, words: str) -> str | None:
        """The name that these words are, or else the only one that has them as whole words."""
        if entry := self._entries.get(fold(words)):
            return entry[0]
        wanted = f" {fold(words)} "
        found = [name for key, (name, _) in self._entries.items() if wanted in f" {key} "]
        return found[0] if len(found) == 1 and len(words) > _SMALL_WORD else None

    def _unknown(self, typed: str, kind: str) -> UnknownName:
        close = difflib.get_close_matches(fold(typed), self._entries, n=3, cutoff=0.7)
        near = [self._entries[key][0] for key in close]
        known = [name for name, _ in self._entries.values() if name not in self._packs]
        message = f"I don't know {kind} called {echo(typed)}."
        if near:
            message += f" Did you mean {listed(near, 'or')}?"
        elif known:
            message += f" There is {listed(known)}."
        return UnknownName(message, near)
