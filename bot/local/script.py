"""The grammar of a script's lines."""

import re
from dataclasses import dataclass

from bot.local.exchange import LineError

LONGEST_NAME = 32
LONGEST_CHANNEL_NAME = 100
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_LONGEST_WAIT = 3650 * _UNITS["d"]
_SPAN = re.compile(r"([0-9]+(?:\.[0-9]+)?)\s*([smhdw])\s*")
_ACTION = re.compile(r"(?:(type|click|pick|fill)(?:\s+|$)|(?=/))(.*)", re.DOTALL)
_SENDER = re.compile(r"([^:/][^:]*):\s*(.*)", re.DOTALL)


@dataclass(frozen=True)
class MemberLine:
    """What someone does: `type`, `click`, `pick`, `fill` or, with no verb, send a command."""

    who: str
    verb: str | None
    text: str


def is_blank_or_comment(text: str) -> bool:
    """Whether a line is blank or a comment."""
    return text.lstrip()[:1] in ("", "#")


def is_action(text: str) -> bool:
    """Whether text begins as a member's action does: with a slash, or a word such as `click`."""
    return _ACTION.fullmatch(text) is not None


def sender_and_action(text: str) -> tuple[str, str] | None:
    """The two halves of `ana: /move`, if the text has that shape."""
    match = _SENDER.fullmatch(text)
    return (match[1].strip(), match[2]) if match and is_action(match[2]) else None


def unreadable(text: str) -> LineError:
    """The fault of a line that has none of the shapes."""
    if text.startswith("/"):
        return LineError(f"Say who sends it, as in `ana: {text}`.")
    return LineError(
        "A line is one of `ana: /command option:value`, `ana: type /command option:text`, "
        "`ana: click Label`, `ana: pick Label`, `ana: fill Label:value`, `channel NAME`, "
        "`thread NAME`, `wait 13h` or `restart`."
    )


def channel_name(kind: str, name: str) -> str:
    """Check that a channel or thread could have this name, and drop its `#`."""
    name = name.removeprefix("#")
    if not 1 <= len(name) <= LONGEST_CHANNEL_NAME:
        raise LineError(f"A {kind}'s name has 1 to {LONGEST_CHANNEL_NAME} characters.")
    return name


def person(name: str) -> str:
    """Check that a member could have this display name."""
    if not 1 <= len(name) <= LONGEST_NAME:
        raise LineError(f"A member's name has 1 to {LONGEST_NAME} characters.")
    return name


def parse_action(who: str, text: str) -> MemberLine:
    """Read what follows `who:`, which `is_action` has accepted."""
    match = _ACTION.fullmatch(text)
    assert match is not None
    verb, rest = match.groups()
    if verb == "click" and not rest:
        raise LineError("Say which button, as in `click Undo`.")
    if verb == "pick" and not rest:
        raise LineError("Say which entry of a menu, as in `pick Altar`.")
    if verb == "type" and not rest.startswith("/"):
        raise LineError("`type` takes a command, as in `type /move to:Ech`.")
    return MemberLine(person(who), verb, rest)


def seconds_in(span: str) -> float:
    """Read the time that follows `wait`."""
    span = span.lower()
    if _SPAN.sub("", span):
        raise LineError("`wait` takes a time like 90s, 30m, 13h, 2d, 1w or 1h30m.")
    seconds = sum(float(number) * _UNITS[unit] for number, unit in _SPAN.findall(span))
    if seconds > _LONGEST_WAIT:
        raise LineError("`wait` takes ten years at most.")
    return seconds
