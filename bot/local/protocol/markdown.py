"""Reads Discord's markdown for the screen and the page. CommonMark would misread `__` and lines."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

_STYLES = {
    "**": "bold",
    "__": "underline",
    "~~": "strike",
    "||": "spoiler",
    "*": "italic",
    "_": "italic",
    ">": "quote",
    "-#": "small",
}
_ESCAPE_OR_ANY = r"(?:\\.|[^\\])"
_TOKEN = re.compile(
    "|".join(
        [
            r"\\(?P<escaped>[^\w\s]|_)",
            r"```(?:\w*\n)?(?P<block>.+?)\n?```",
            r"`(?P<code>[^`]+)`",
            r"<(?P<sigil>[@#])!?(?P<id>[0-9]{1,20})>",
            r"<t:(?P<time>[0-9]{1,11})(?::(?P<format>\w))?>",
            r"</(?P<command>[-\w ]+):[0-9]+>",
            r"\[(?P<title>[^\[\]\n]+)\]\(<?(?P<target>https?://[^\s<>()]+)>?\)",
            r"(?P<url>https?://[^\s<>]*[^\s<>.,:;!?)])",
            r"^(?P<prefix>#{1,3}|-#|>) (?P<line>[^\n]*)",
            rf"(?P<mark>\*\*\*|\*\*|__|~~|\|\||\*(?=\S))(?P<inner>{_ESCAPE_OR_ANY}+?)(?P=mark)",
            rf"(?<!\w)_(?P<slanted>{_ESCAPE_OR_ANY}+?)_(?!\w)",
        ]
    ),
    re.DOTALL | re.MULTILINE,
)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_UNITS = ((86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second"))


@dataclass(frozen=True)
class StyledText:
    """Text in one style, such as `bold` or `code`. A `link` has a `url`."""

    style: str
    parts: "list[str | StyledText]"
    url: str = ""


@dataclass(frozen=True)
class Markdown:
    """Reads text, given the names of people and channels by id, and the table's clock."""

    names: Mapping[int, str]
    now: datetime

    def parse(self, source: str) -> list[str | StyledText]:
        """The text as Discord would show it."""
        source = _CONTROLS.sub("", source)
        parts: list[str | StyledText] = []
        position = 0
        for token in _TOKEN.finditer(source):
            parts += [source[position : token.start()], self._token(token)]
            position = token.end()
        return [part for part in (*parts, source[position:]) if part]

    def _token(self, token: re.Match[str]) -> str | StyledText:
        if token["escaped"]:
            return token["escaped"]
        if code := token["block"] or token["code"]:
            return StyledText("block" if token["block"] else "code", [code])
        if token["id"]:
            name = self.names.get(int(token["id"]), "unknown")
            return StyledText("mention", [token["sigil"] + name])
        if token["time"]:
            return self._time(int(token["time"]), relative=token["format"] == "R")
        if token["command"]:
            return StyledText("mention", [f"/{token['command']}"])
        if url := token["target"] or token["url"]:
            return StyledText("link", self.parse(token["title"]) if token["title"] else [url], url)
        if token["prefix"]:
            return StyledText(_STYLES.get(token["prefix"], "heading"), self.parse(token["line"]))
        inner = self.parse(token["inner"] or token["slanted"])
        if token["mark"] == "***":
            return StyledText("bold", [StyledText("italic", inner)])
        return StyledText(_STYLES[token["mark"] or "_"], inner)

    def _time(self, timestamp: int, *, relative: bool) -> str:
        if not relative:
            return f"{datetime.fromtimestamp(timestamp, UTC):%Y-%m-%d %H:%M} UTC"
        ahead = round(timestamp - self.now.timestamp())
        size, unit = next((each for each in _UNITS if abs(ahead) >= each[0]), _UNITS[-1])
        count = round(abs(ahead) / size)
        words = f"{count} {unit}{'' if count == 1 else 's'}"
        return f"in {words}" if ahead > 0 else f"{words} ago"
