"""Reading a suggestion's label, which phones send back in place of its value.

A label is the value, then facts, each after a break. People type on after the last fact, so every
fact has to be known to see where it ends: whoever writes one gives its form to `recognise`.
"""

import re
from collections.abc import Callable

from bot.language.refusal import Refusal

LABEL_BREAK = " · "
MORE = "…"
# Whether some text is a whole fact that rests on the scene or the rules, such as a name.
IsFact = Callable[[str], bool]

_FORMS = [re.compile(rf"[0-9]+ in the pack|pack of [0-9]+|hidden|{MORE}")]
_NEXT_WAYPOINT = re.compile(r"[,; ]*(?:(?:and )?then\b|->|→)", re.IGNORECASE)
_LONGEST_FACT = 60


def recognise(*forms: str) -> None:
    """Know the facts that match these patterns. A module that writes any calls it on import."""
    _FORMS.extend(map(re.compile, forms))


def unlabelled(text: str, is_fact: IsFact | None = None) -> str:
    """The value of a label, with whatever was typed after it. Other text is left as it is."""
    if LABEL_BREAK not in text:
        return text
    text = " ".join(text.split()).removesuffix(LABEL_BREAK.rstrip())
    read, *parts = text.split(LABEL_BREAK)
    at = len(read)
    for part in parts:
        at += len(LABEL_BREAK)
        ends = _fact_ends(part, is_fact)
        if facts := [m[0] for form in _FORMS if (m := form.match(text, at, at + len(part)))]:
            ends.add(max(map(len, facts)))
        typed = part[max(ends, default=0) :].strip()
        # After `Imp`, a typed `2 north` looks like `Imp 2` and `north`.
        if not ends or (len(ends) > 1 and typed and not _NEXT_WAYPOINT.match(typed)):
            raise Refusal(
                "I can't tell where the suggestion ends and your own words begin. Delete each "
                "“·” and the note after it, and send it again."
            )
        read += typed if typed[:1] in ",;.!?" else f" {typed}"
        at += len(part)
    return read


def _fact_ends(part: str, is_fact: IsFact | None) -> set[int]:
    ends = range(1, min(len(part), _LONGEST_FACT) + 1)
    return {end for end in ends if is_fact and part[end - 1] != " " and is_fact(part[:end])}


def width(text: str) -> int:
    """Length in UTF-16 units, the strictest way that Discord counts."""
    # Less the byte-order mark: this codec is quicker than utf-16-le, which needs a lookup.
    return len(text) if text.isascii() else len(text.encode("utf-16", "replace")) // 2 - 1


def fitted(label: str, last: str | None, most: int) -> str:
    """A label and one last fact, in so many UTF-16 units. Only whole facts are left out."""
    whole = LABEL_BREAK.join([label, last]) if last else label
    if width(whole) <= most:
        return whole
    value, *facts = label.split(LABEL_BREAK)
    tail = [last] if last else []
    for count in reversed(range(len(facts))):
        text = LABEL_BREAK.join([value, *facts[:count], MORE, *tail])
        if width(text) <= most:
            return text
    return value
