"""Uploaded and local files as text."""

import codecs
import re

from bot.language.refusal import Refusal

SAVE_AS_CSV = "That is a workbook or a document, not text. Save a roster as CSV and try again."
_OFFICE_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_OPENING_FENCE = re.compile(r"\A(\n*)```\w*(?=\n)")


def decode(data: bytes) -> str:
    """Read a file in any encoding that a Windows editor or a spreadsheet saves, with LF endings."""
    if data.startswith(_OFFICE_MAGIC):
        raise Refusal(SAVE_AS_CSV)
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if utf16 else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return _unfenced(text.replace("\r\n", "\n").replace("\r", "\n"))
    raise Refusal("That file isn't text that I can read. Save it as UTF-8 and try again.")


def _unfenced(text: str) -> str:
    """Text copied from a chat keeps its code fence. The lines keep their numbers without it."""
    if _OPENING_FENCE.match(text) and text.rstrip().endswith("\n```"):
        return _OPENING_FENCE.sub(r"\1", text).rstrip().removesuffix("```")
    return text
