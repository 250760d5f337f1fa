"""Marked sentences into Discord's markdown, within its limits. All escaping happens here."""

import re
from collections.abc import Iterable, Mapping, Sequence

from bot.language.labels import width
from bot.language.text import CLOSE, OPEN, SPAN, SPLIT, plain

CONTENT_LIMIT = 2_000
EMBED_LIMIT = 4_096
LABEL_LIMIT = 80
CHOICE_LIMIT = 100
_MORE = "…"
_ZERO_WIDTH = "\u200b"
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_RIGHT_TO_LEFT = (
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
# What is isolated already, or else words that run from right to left.
_UNISOLATED = re.compile(
    f"{_ISOLATE}[^{_END_ISOLATE}]*|{_RIGHT_TO_LEFT}+(?:[ '\"\u200c\u200d-]+{_RIGHT_TO_LEFT}+)*"
)

_MARKDOWN = re.compile(
    r"[\\*_~|`\[\]<]"  # formatting, masked links, mentions, timestamps and custom emoji
    r"|:(?=//|[\w+-]+:)"  # links and :emoji:
    r"|(?<=\w)\.(?=[^\W\d_]{2})"  # discord.gg/invite, example.com
    r"|&(?=#?\w+;)"  # HTML entities
)
# Quotes, headings and lists, with the backslash going before the last character of the match.
_LINE_START = re.compile(
    r"^( *|(?: *[0-9]{1,9})(?=[.)](?: |$)))([>#+-]|(?<=[0-9])[.)]|=(?==* *$))", re.MULTILINE
)
# A backslash changes how these look, but Discord's server still finds them.
_PING = re.compile("@(?=everyone|here|[!&]?[0-9]{15})")
_LINE_OR_BLOCK = re.compile(r"^```.*?```$|^[^\n]*$", re.MULTILINE | re.DOTALL)
_MENTION = re.compile(r"<@\d+>")
_STRAY_MARKS = re.compile(f"[{OPEN}{SPLIT}{CLOSE}]")
# Most text has nothing that any of those could match.
_SPECIAL = re.compile(
    rf"[\\*_~|`\[\]<&@\n{OPEN}{SPLIT}{CLOSE}]|:\S|\.\w\w|^ *(?:[>#+=-]|[0-9]+[.)])"
)


def _isolated(text: str) -> str:
    """Keep each right-to-left name apart, or `1–2 AP` after it would show as `2–1`."""
    return text if text.isascii() else _UNISOLATED.sub(_isolate, text)


def _isolate(found: re.Match[str]) -> str:
    return found[0] if found[0][0] == _ISOLATE else f"{_ISOLATE}{found[0]}{_END_ISOLATE}"


def _isolated_span(span: re.Match[str]) -> str:
    """A character's name or a person's words are kept together, figures and commas included."""
    kind, number, text = span.groups()
    if kind in "nsq" and re.search(_RIGHT_TO_LEFT, text):
        return f"{OPEN}{kind}{number}{SPLIT}{_ISOLATE}{text}{_END_ISOLATE}{CLOSE}"
    return span[0]


def escape(text: str) -> str:
    """Text that Discord shows exactly as it is."""
    if not _SPECIAL.search(text):
        return text
    escaped = _MARKDOWN.sub(r"\\\g<0>", _STRAY_MARKS.sub("", text))
    return _PING.sub(f"@{_ZERO_WIDTH}", _LINE_START.sub(r"\1\\\2", escaped))


def _inert(text: str) -> str:
    """Inside code there are no escapes, so break up whatever could end it or ping."""
    return re.sub(r"`|@(?=everyone|here|[!&]?\d)|\](?=\()|:(?=//)", rf"\g<0>{_ZERO_WIDTH}", text)


def _styled(span: re.Match[str], users: Mapping[int, int]) -> str | None:
    """A span's markdown, or None when it is only text, or is in no shape to be styled."""
    kind, number, text = span.groups()
    match kind:
        case "b" | "s" if _fits_between_marks(text):
            return f"**{escape(text)}**"
        case "c" if _fits_between_marks(text) and "`" not in text:
            return f"`{_inert(text)}`"
        case "p" if span[0] == span.string:
            return f"```\n{_inert(text)}\n```"
        case "m" if number and int(number) in users:
            return f"<@{users[int(number)]}>"
        case "t" if number:
            return f"<t:{number}:R>"
    return None


def _fits_between_marks(text: str) -> bool:
    return bool(text) and text == text.strip() and "\n" not in text


def render(sentence: str, users: Mapping[int, int]) -> str:
    """One sentence as markdown. `users` maps seats to Discord ids."""
    if re.search(_RIGHT_TO_LEFT, sentence):
        sentence = _isolated(SPAN.sub(_isolated_span, sentence))
    # Unstyled text is escaped as one run: the name `1` and the `. ` after it would begin a list.
    parts: list[str] = []
    run, at = "", 0
    for span in SPAN.finditer(sentence):
        run += sentence[at : span.start()]
        styled = _styled(span, users) if run or not parts or span[1] in "mt" else None
        if styled is None:  # marks that touch would run together
            run += span[3]
        else:
            parts += [escape(run), styled]
            run = ""
        at = span.end()
    return "".join(parts) + escape(run + sentence[at:])


def clip(text: str, limit: int) -> str:
    """Plain text for a label, cut to a limit."""
    text = _isolated(text)
    if width(text) <= limit:
        return text
    return (
        text.encode("utf-16-le", "replace")[: 2 * limit - 2].decode("utf-16-le", "ignore") + _MORE
    )


def fit(sentences: Sequence[str], users: Mapping[int, int], limit: int) -> str:
    """Sentences as one text. If they don't all fit, the last stays and the middle gives way."""
    lines = [render(sentence, users) for sentence in sentences]
    text = "\n".join(lines)
    if width(text) <= limit:
        return text
    longest = limit // 2 - 2
    lines = [
        line if width(line) <= longest else escape(clip(plain(sentence), longest // 2))
        for sentence, line in zip(sentences, lines, strict=True)
    ]
    kept, room = [], limit - width(lines[-1]) - 2
    for line in lines[:-1]:
        room -= width(line) + 1
        if room < 0:
            kept.append(_MORE)
            break
        kept.append(line)
    return "\n".join([*kept, lines[-1]])


def extended(earlier: str, text: str) -> str:
    """Markdown that was sent before, and then more. The oldest lines give way if they must."""
    parts = _LINE_OR_BLOCK.findall(earlier) if earlier else []
    while parts and width("\n".join([*parts, text])) > CONTENT_LIMIT:
        del parts[0]
    return "\n".join([*parts, text])


def rewritten(earlier: str, text: str) -> str:
    """A card with new words below its gap, the first line of which takes over its mentions.

    A message with no gap, such as a typed move's reply, is all about this turn, so none stays.
    """
    head, gap, old = earlier.partition("\n\n")
    if not text.startswith("\n"):
        return extended(head, text)
    if not gap:
        return text
    first, *rest = text[1:].split("\n")
    return extended(head, "\n".join(["", " ".join([first, *_MENTION.findall(old)]), *rest]))


def pages(sentences: Iterable[str], limit: int) -> list[tuple[str, ...]]:
    """Sentences in pages, each of which fits a limit once rendered."""
    split: list[list[str]] = [[]]
    room = limit
    for sentence in sentences:
        needed = width(render(sentence, {})) + 1
        if needed > room and split[-1]:
            split.append([])
            room = limit
        split[-1].append(sentence)
        room -= needed
    return [tuple(page) for page in split]
