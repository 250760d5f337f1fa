"""Uploaded and local files as text."""

import codecs

from bot.language.refusal import Refusal


def decode(data: bytes) -> str:
    """Read a file in any encoding that a Windows editor or a spreadsheet saves, with LF endings."""
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if utf16 else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal("That file isn't text that I can read. Save it as UTF-8 and try again.")
