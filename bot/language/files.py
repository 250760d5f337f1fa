"""Uploaded and local files as text."""

import re
from collections.abc import Sequence

from bot.language.refusal import Refusal

SAVE_AS_CSV = "That is a workbook or a document, not text. Save a roster as CSV and try again."
# With every encoding to choose from, chardet garbles the names in short Windows-1252 files.
WESTERN_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
ENCODINGS = (*WESTERN_ENCODINGS, "cp1251", "cp932")

_NOT_TEXT = "That file isn't text that I can read. Save it as UTF-8 and try again."
_OFFICE_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_OPENING_FENCE = re.compile(r"\A(\n*)```\w*(?=\n)")


def encoding_of(data: bytes, encodings: Sequence[str] = ENCODINGS) -> str:
    """The likeliest of the encodings, judged on every byte."""
    import chardet  # its models take 37 MiB, so they wait until a file comes

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=encodings)
    return found["encoding"] or "utf-8"  # it names none for text that begins "BM", like a bitmap


def decode(data: bytes, encodings: Sequence[str] = ENCODINGS) -> str:
    """Read a file as a Windows editor or a spreadsheet saves it, with LF endings."""
    if data.startswith(_OFFICE_MAGIC):
        raise Refusal(SAVE_AS_CSV)
    try:
        text = data.decode(encoding_of(data, encodings))
    except UnicodeDecodeError:
        raise Refusal(_NOT_TEXT) from None
    if "\0" in text:
        raise Refusal(_NOT_TEXT)
    return _unfenced(text.replace("\r\n", "\n").replace("\r", "\n"))


def _unfenced(text: str) -> str:
    """Text copied from a chat keeps its code fence. The lines keep their numbers without it."""
    if _OPENING_FENCE.match(text) and text.rstrip().endswith("\n```"):
        return _OPENING_FENCE.sub(r"\1", text).rstrip().removesuffix("```")
    return text
