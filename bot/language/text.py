"""Cleaning what people type, and the marks that Cubit's own sentences carry.

Sentences are plain text with a few private-use marks. Users' text is stripped of those marks on
the way in, and everything but the marks is escaped on the way out, so no sentence has to
remember to escape.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.language.refusal import Refusal
from bot.rules import limits

OPEN, SPLIT, CLOSE = "\ue000", "\ue001", "\ue002"
SPAN = re.compile(f"{OPEN}([a-z])(\\d{{0,12}}){SPLIT}([^{OPEN}{SPLIT}{CLOSE}]*){CLOSE}")

# Controls, our marks, lone surrogates, and the characters that hide or reorder text.
_UNWANTED = re.compile(
    "[\x00-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"
    "\ud800-\udfff\ue000-\ue002]"
)
_UNDRAWN = re.compile("M|Z|Cf")  # Unicode's categories: accents, spaces and joiners
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"  # letters and signs that are drawn as a gap
_PHONE_PUNCTUATION = str.maketrans(
    dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‘’‚′´", "'")
    | dict.fromkeys("−–—‐‑", "-")
    | {"×": "x", "⁄": "/", "。": ".", "、": ","}
)
# Set apart before they become plain digits, or `1½` would be 11/2 and `3²` would be 32.
_SMALL_FIGURES = re.compile("([¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+)")


def clean(text: str) -> str:
    """One line, as typed but for spacing and invisible characters."""
    visible = _UNWANTED.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def is_visible(text: str) -> bool:
    """Whether text has a letter, a figure or a sign that is drawn."""
    return any(not _UNDRAWN.match(unicodedata.category(c)) and c not in _BLANKS for c in text)


def bounded(text: str, what: str) -> str:
    """Clean text that is within the limit for a move or a note."""
    if len(text) > limits.TEXT:
        raise Refusal(f"That {what} has {len(text)} characters; the limit is {limits.TEXT}.")
    return clean(text)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which text is compared: no case, and a keyboard's punctuation."""
    if text.isascii():  # a thousand tables have more names than the cache holds
        return " ".join(text.lower().split())
    spaced = _SMALL_FIGURES.sub(r" \1", text.translate(_PHONE_PUNCTUATION))
    plain = unicodedata.normalize("NFKC", spaced).translate(_PHONE_PUNCTUATION)
    return " ".join(plain.casefold().split())


def _span(kind: str, number: int | str, text: str) -> str:
    return f"{OPEN}{kind}{number}{SPLIT}{plain(text)}{CLOSE}"


def bold(text: str) -> str:
    """Stressed text."""
    return _span("b", "", text)


def code(text: str) -> str:
    """Something to type."""
    return _span("c", "", text)


def block(text: str) -> str:
    """Lines in a fixed-width font."""
    return _span("p", "", text)


def named(character: int, name: str, *, stress: bool = False) -> str:
    """A character's name that knows whose it is, so that hiding it can hide the sentence."""
    return _span("s" if stress else "n", character, name)


def quoted(seat: int, words: str) -> str:
    """A person's own words, marked so that /forgetme finds them."""
    return _span("q", seat, words)


def mention(seat: int) -> str:
    """A person, by seat."""
    return _span("m", seat, "someone")


def moment(when: float) -> str:
    """A time, which Discord shows as `in 3 hours` for each reader."""
    return _span("t", max(0, int(when)), "later")


def plain(text: str) -> str:
    """A sentence without its marks."""
    return SPAN.sub(r"\3", text) if OPEN in text else text


def without_typing(text: str) -> str:
    """For somebody who only taps: less the asides and later sentences that say what to type."""
    first, *later = re.split(r"(?<=[.?]) ", re.sub(f" \\({OPEN}c[^{CLOSE}]*{CLOSE}\\)", "", text))
    return " ".join([first, *(each for each in later if f"{OPEN}c" not in each)])


def characters_in(text: str) -> set[int]:
    """The characters that a sentence names."""
    return {int(number or 0) for kind, number, _ in SPAN.findall(text) if kind in "ns"}


def without_words_of(seat: int, text: str) -> str:
    """Erase a person's own words from a sentence, or from a stored document."""
    return re.sub(f"{OPEN}q{seat}{SPLIT}[^{CLOSE}]*{CLOSE}", "(erased)", text)


def shortened(text: str, most: int) -> str:
    """Text cut to a length, with an ellipsis if anything went."""
    return text if len(text) <= most else text[: most - 1] + "…"


def echo(text: str) -> str:
    """What somebody typed, to quote back in a refusal."""
    return f"“{shortened(clean(text), 60)}”"


def listed(items: Iterable[str], last: str = "and", most: int = 8, of: int = 0) -> str:
    """`A, B and C`, with a count in place of a long tail. They may be the first `of` so many."""
    names = list(items)
    if (count := of or len(names)) > most:
        names[most - 1 :] = [f"{count - most + 1} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def capitalised(text: str) -> str:
    """With a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    """`1 step`, `2 steps`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
