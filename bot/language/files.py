"""Uploaded and local files as text."""

import codecs
import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from bot.language.refusal import Refusal

SAVE_AS_CSV = "That is a workbook or a document, not text. Save a roster as CSV and try again."
# With every encoding to choose from, chardet garbles the names in short Windows-1252 files.
WESTERN_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
ENCODINGS = (*WESTERN_ENCODINGS, "cp1251", "cp932")

_NOT_TEXT = "That file isn't text that I can read. Save it as UTF-8 and try again."
_OFFICE_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_NOT_UNICODE = {
    "cp1252": "Windows-1252 (Western)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp932": "Shift-JIS (Japanese)",
}
# What chardet is shown: the opening, with any byte-order mark, and each word that isn't ASCII.
# It judges by pairs of letters in prose, so a table's commas, figures and keywords mislead it.
_TELLING = re.compile(rb"\A.{0,12}[@-\xff]*|(?<![@-\xff])[@-\x7f]*+[\x80-\xff][@-\xff]*", re.DOTALL)
_AS_PROSE = bytes.maketrans(b",;\t\r\n", b"     ")
_MOST_WORDS = 5_000
_NOT_ASCII = bytes(range(128, 256))
_OPENING_FENCE = re.compile(r"\A(\n*)```\w*(?=\n)")


def encoding_of(data: bytes, encodings: Sequence[str] = ENCODINGS) -> str:
    """The likeliest of the encodings."""
    import chardet  # its models take 37 MiB, so they wait until a file comes

    words = b"".join(word[0] + b" " for word in islice(_TELLING.finditer(data), _MOST_WORDS))
    shown = data if b"\0" in data else words.translate(_AS_PROSE)  # UTF-16 can't be cut by the byte
    found = chardet.detect(shown, max_bytes=len(shown) + 1, include_encodings=encodings)
    return found["encoding"] or "utf-8"  # it names none for text that begins "BM", like a bitmap


def encoding_notes(data: bytes) -> list[str]:
    """What to tell the sender of a file whose encoding could only be guessed."""
    name = None if data.isascii() else _NOT_UNICODE.get(codecs.lookup(encoding_of(data)).name)
    if name is None:
        return []
    return [
        f"That file isn't Unicode, so I read it as {name}. If a name looks wrong, save the file "
        "as UTF-8 (in Excel, “CSV UTF-8”) and use that in its place."
    ]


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


def telling_part(pieces: Iterator[bytes]) -> bytes:
    """Enough of a long file to tell its encoding by: from the first piece that isn't ASCII."""
    for piece in pieces:
        if b"\0" in piece:
            return piece
        if not piece.isascii():  # it must not end in half a letter
            more = next(pieces, b"")
            return (piece + more).rstrip(_NOT_ASCII) if more else piece
    return b" "


def decode_pieces(pieces: Iterator[bytes], telling: bytes) -> Iterator[str]:
    """Like `decode`, for a file that is never whole in memory. `telling` is its telling part."""
    first = next(pieces, b"")
    if first.startswith(_OFFICE_MAGIC):
        raise Refusal(SAVE_AS_CSV)
    letters = codecs.getincrementaldecoder(encoding_of(telling))()
    decoder = io.IncrementalNewlineDecoder(letters, translate=True)
    fenced, held = None, ""
    for piece in chain([first], pieces, [b""]):
        try:
            text = held + decoder.decode(piece, final=not piece)
        except UnicodeError:
            raise Refusal(_NOT_TEXT) from None
        if "\0" in text:
            raise Refusal(_NOT_TEXT)
        if fenced is None:
            text, fenced = _OPENING_FENCE.subn(r"\1", text)
        if fenced and piece:  # its end may turn out to be the closing fence
            text, held = text[:-100], text[-100:]
        yield text.rstrip().removesuffix("```") if fenced and not piece else text


def _unfenced(text: str) -> str:
    """Text copied from a chat keeps its code fence. The lines keep their numbers without it."""
    if _OPENING_FENCE.match(text) and text.rstrip().endswith("\n```"):
        return _OPENING_FENCE.sub(r"\1", text).rstrip().removesuffix("```")
    return text
