"""What the two games' move languages share: waypoints, filler words, and the words of heading."""

import re

from bot.language.refusal import Refusal
from bot.language.text import bounded, code, unlabelled
from bot.rules import limits

THEN = re.compile(r"(?:[,;] ?| )(?:and )?then(?:,? |$)| ?(?:->|→) ?", re.IGNORECASE)
TOWARD = r"(?:towards?|closer to|nearer to)"
AWAY = r"(?:away from|back from|away|from)"
FILLER = re.compile(r"(?:i )?(?:go|move|walk|run|fly|head|step|ride)s? ", re.IGNORECASE)


def waypoints(text: str) -> list[str]:
    """The parts of a route between each `then`, as typed."""
    parts = [part.strip() for part in THEN.split(unlabelled(bounded(text, "move")))]
    if len(parts) > limits.WAYPOINTS:
        raise Refusal(f"That route has {len(parts)} waypoints; the limit is {limits.WAYPOINTS}.")
    if not all(parts):
        where = f"after {code('then')}" if len(parts) > 1 else "to go"
        raise Refusal(f"Say where {where}: a name, or a distance.")
    return parts


def without_filler(text: str) -> str:
    """`go to the Gate` is `to the Gate`."""
    filler = FILLER.match(text)
    return text[filler.end() :] if filler else text


def as_typed(part: str, folded_tail: str) -> str:
    """The last words of a part in the case that they were typed in, given their folded form."""
    return " ".join(part.split()[-len(folded_tail.split()) :])
