"""Discord's markdown as styled terminal text. CommonMark would join lines and misread `__`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from rich.text import Text

_STYLES = {
    "***": "bold italic",
    "**": "bold",
    "__": "underline",
    "~~": "strike",
    "||": "reverse",
    "*": "italic",
    "_": "italic",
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
            r"^(?P<prefix>#{1,3}|-#|>) (?P<line>[^\n]*)",
            rf"(?P<mark>\*\*\*|\*\*|__|~~|\|\||\*(?=\S))(?P<inner>{_ESCAPE_OR_ANY}+?)(?P=mark)",
            rf"(?<!\w)_(?P<slanted>{_ESCAPE_OR_ANY}+?)_(?!\w)",
        ]
    ),
    re.DOTALL | re.MULTILINE,
)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SPANS = ((86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second"))


@dataclass(frozen=True)
class Markdown:
    """Renders text, given the names of people and channels by id, and the table's clock."""

    names: Mapping[int, str]
    now: datetime

    def render(self, source: str) -> Text:
        """The text as Discord would show it."""
        source = _CONTROLS.sub("", source)
        text, position = Text(), 0
        for token in _TOKEN.finditer(source):
            text.append(source[position : token.start()])
            text.append(self._token(token))
            position = token.end()
        return text.append(source[position:])

    def _token(self, token: re.Match[str]) -> Text:
        if token["escaped"]:
            return Text(token["escaped"])
        if code := token["block"] or token["code"]:
            return Text(code, "cyan")
        if token["id"]:
            return Text(token["sigil"] + self.names.get(int(token["id"]), "unknown"), "blue")
        if token["time"]:
            return Text(self._time(int(token["time"]), relative=token["format"] == "R"))
        if token["command"]:
            return Text(f"/{token['command']}", "blue")
        if token["prefix"] == ">":
            return Text.assemble(("▏", "dim"), self.render(token["line"]))
        if token["prefix"]:
            return self._styled(token["line"], "dim" if token["prefix"] == "-#" else "bold")
        return self._styled(token["inner"] or token["slanted"], _STYLES[token["mark"] or "_"])

    def _styled(self, source: str, style: str) -> Text:
        text = self.render(source)
        text.stylize(style)
        return text

    def _time(self, timestamp: int, *, relative: bool) -> str:
        if not relative:
            return f"{datetime.fromtimestamp(timestamp, UTC):%Y-%m-%d %H:%M} UTC"
        ahead = round(timestamp - self.now.timestamp())
        size, unit = next((span for span in _SPANS if abs(ahead) >= span[0]), _SPANS[-1])
        count = round(abs(ahead) / size)
        words = f"{count} {unit}{'' if count == 1 else 's'}"
        return f"in {words}" if ahead > 0 else f"{words} ago"
