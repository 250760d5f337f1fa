"""Uploaded and local files as text."""

import codecs
import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain

from bot.language.refusal import Refusal

WESTERN_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
ENCODINGS = (*WESTERN_ENCODINGS, "cp1251", "cp932")

_NOT_TEXT = "That file isn't text that I can read. Save it as UTF-8 and try again."
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


def encoding_of(data: bytes, encodings: Sequence[str] = ENCODINGS) -> str:
    """The likeliest of the encodings. For a short file that isn't Unicode, it is often wrong."""
    import chardet  # its models take 37 MiB, so they wait until a file comes

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=encodings)
    return found["encoding"] or "utf-8"  # it names none for text that begins "BM", like a bitmap


def decode(data: bytes, encodings: Sequence[str] = ENCODINGS) -> tuple[str, bool]:
    """A file's text, and whether its letters beyond ASCII are only a guess."""
    encoding = encoding_of(data, encodings)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(_NOT_TEXT) from None
    if "\0" in text:
        raise Refusal(_NOT_TEXT)
    return as_lines(text), not encoding.lower().startswith("utf")


def unicode_pieces(pieces: Iterator[bytes]) -> Iterator[str]:
    """The text of JSON or TOML, which must be Unicode, from a file that comes in pieces."""
    first = next(pieces, b"")
    try:
        yield from codecs.iterdecode(chain([first], pieces), json.detect_encoding(first))
    except UnicodeError:
        raise Refusal("That file isn't Unicode text. Save it as UTF-8 and try again.") from None


def as_lines(text: str) -> str:
    """With LF endings, and without the code fence that text copied from a chat keeps."""
    return _CODE_FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
