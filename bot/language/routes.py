"""What every move language shares: waypoints, filler words, and the words of heading."""

import re
from collections.abc import Callable, Iterator

from bot.language.labels import IsFact, unlabelled
from bot.language.refusal import Refusal
from bot.language.text import bounded, code, fold
from bot.rules import limits

THEN = re.compile(r"(?:[,;] ?| )(?:and )?then(?:,? |$|(?=[0-9]))| ?(?:->|→) ?", re.IGNORECASE)
TOWARD = r"(?:towards?|closer to|nearer to)"
AWAY = r"(?:away from|back from|away|from)"
TO = r"(?:(?:up |over |back )?to|onto|into|on|at|near)"
DIRECTION = (
    r"(?:(?:straight|due|to the) )?((?:north|south)[ -]?(?:east|west)|north|south|east|west"
    r"|up|down|above|over|below|under|beneath|[ns]\.?[ew]|[nsewud])(?:wards?)?(?![^\W\d])"
)
FILLER = re.compile(
    r"(?:then )?(?:i )?(?:(?:go|goes|moves?|walks?|runs?|fly|flies|heads?|steps?|rides?) "
    r"|(?:retreats?|(?:falls? )?back|backs? off) (?=(?:.* )?from ))?",
    re.IGNORECASE,
)
CLOSING = ".!?,… "
# Read in a whole name's place, so that no word of the name is taken for a keyword. No typed text
# holds it, since `clean` takes it out.
STAND_IN = "\x00"
_QUOTED = re.compile(r"""["“„'‘`]([^"“”„`]*\w[^"“”„`]*)["”“'’`]""")
_MOST_WORDS_IN_A_NAME = limits.NAME // 2 + 1


def waypoints(text: str, is_fact: IsFact | None = None) -> list[str]:
    """The parts of a route between each `then`, as typed."""
    parts = [part.strip() for part in THEN.split(unlabelled(bounded(text, "move"), is_fact))]
    if len(parts) > limits.WAYPOINTS:
        raise Refusal(f"That route has {len(parts)} waypoints; the limit is {limits.WAYPOINTS}.")
    if not all(parts):
        where = f"after {code('then')}" if len(parts) > 1 else "to go"
        raise Refusal(f"Say where {where}: a name, or a distance.")
    return parts


def without_filler(text: str) -> str:
    """`go to the Gate` is `to the Gate`, and quotes around a whole move are no part of it."""
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1].strip()
    filler = FILLER.match(text)
    return text[filler.end() :] if filler else text


def as_typed(part: str, folded_tail: str) -> str:
    """The last words of a part in the case that they were typed in, given their folded form."""
    words = part.split()
    for count in range(min(len(words), folded_tail.count(" ") + 1), 0, -1):
        if fold(tail := " ".join(words[-count:])) == folded_tail:
            return tail
    return folded_tail


def whole_names(part: str, is_name: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    """Each way to cut a part into a lead and somebody's whole name, the longest name first."""
    words = part.split()
    for at in range(max(0, len(words) - _MOST_WORDS_IN_A_NAME), len(words)):
        tail = " ".join(words[at:])
        for name in dict.fromkeys((tail, tail.rstrip(CLOSING))):
            if is_name(name):
                yield " ".join(words[:at]), name
