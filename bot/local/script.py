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
_EXAMPLES = (
    "`ana: /command option:value`, `ana: type /command option:text`, `ana: click Label`, "
    "`ana: pick Label`, `ana: fill Label:value`, `channel NAME`, `thread NAME`, `wait 13h` "
    "or `restart`"
)


@dataclass(frozen=True)
class SlashLine:
    """Someone sends a command."""

    who: str
    text: str


@dataclass(frozen=True)
class TypeLine:
    """Someone is still typing a command's last option."""

    who: str
    text: str


@dataclass(frozen=True)
class ClickLine:
    """Someone presses a button."""

    who: str
    label: str


@dataclass(frozen=True)
class PickLine:
    """Someone chooses from a menu."""

    who: str
    label: str


@dataclass(frozen=True)
class FillLine:
    """Someone submits the form that they opened."""

    who: str
    text: str


@dataclass(frozen=True)
class ChannelLine:
    """The table moves to a channel or thread."""

    name: str
    thread: bool


@dataclass(frozen=True)
class WaitLine:
    """Time passes."""

    seconds: float


@dataclass(frozen=True)
class RestartLine:
    """The bot stops and starts again."""


MemberLine = SlashLine | TypeLine | ClickLine | PickLine | FillLine
ScriptLine = MemberLine | ChannelLine | WaitLine | RestartLine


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


def parse(text: str) -> ScriptLine:
    """Read a line that is neither blank nor a comment."""
    text = text.strip()
    if parts := sender_and_action(text):
        return parse_action(*parts)
    match text.split(maxsplit=1):
        case ["channel" | "thread" as kind, name]:
            name = name.removeprefix("#")
            if not 1 <= len(name) <= LONGEST_CHANNEL_NAME:
                raise LineError(f"A {kind}'s name has 1 to {LONGEST_CHANNEL_NAME} characters.")
            return ChannelLine(name, thread=kind == "thread")
        case ["wait", span]:
            return WaitLine(_seconds(span))
        case ["restart"]:
            return RestartLine()
    if text.startswith("/"):
        raise LineError(f"Say who sends it, as in `ana: {text}`.")
    raise LineError(f"A line is one of {_EXAMPLES}.")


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
    if verb == "click":
        if not rest:
            raise LineError("Say which button, as in `click Undo`.")
        return ClickLine(person(who), rest)
    if verb == "pick":
        if not rest:
            raise LineError("Say which entry of a menu, as in `pick Altar`.")
        return PickLine(person(who), rest)
    if verb == "fill":
        return FillLine(person(who), rest)
    if not rest.startswith("/"):
        raise LineError("`type` takes a command, as in `type /move to:Ech`.")
    return TypeLine(person(who), rest) if verb else SlashLine(person(who), rest)


def _seconds(span: str) -> float:
    span = span.lower()
    if _SPAN.sub("", span):
        raise LineError("`wait` takes a time like 90s, 30m, 13h, 2d, 1w or 1h30m.")
    seconds = sum(float(number) * _UNITS[unit] for number, unit in _SPAN.findall(span))
    if seconds > _LONGEST_WAIT:
        raise LineError("`wait` takes ten years at most.")
    return seconds
