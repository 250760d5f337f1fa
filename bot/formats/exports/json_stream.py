"""Reading an export's JSON a value at a time, so that memory holds one and no parse is long."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate

from bot.language.refusal import Refusal
from bot.language.text import code

TOO_INVOLVED = "That file is nested too deeply or has too many parts to be an export."
# Parsing costs memory by the value, and pydantic finds every mistake. The fullest scene has fewer.
_MOST_PARTS = 250_000
_MOST_CHARACTERS = 16 * 1024 * 1024
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+(?:"|\\?\Z)')
_SPACE = re.compile(r"[ \t\n\r]*")
_LONGEST_TOKEN = 16  # so near the end of what is at hand, a fault may be only the cut
# The hook keeps nothing, and lets other threads run in the middle of a long parse.
_DECODER = json.JSONDecoder(object_pairs_hook=lambda _: None)


def _parts(text: str) -> int:
    return 2 * (text.count("[") + text.count("{")) + text.count(",")


def too_involved(text: str) -> bool:
    """Whether a value, or its beginning, is too much to read. A comma in a name is no part."""
    if len(text) > _MOST_CHARACTERS:
        return True
    excess = _parts(text) - _MOST_PARTS if 2 * len(text) > _MOST_PARTS else 0
    in_strings = accumulate(_parts(string[0]) for string in _STRING.finditer(text))
    return excess > 0 and all(total < excess for total in in_strings)


class JsonStream:
    """A place in a JSON text that comes in pieces. Whatever isn't JSON is a Refusal."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces = pieces
        self._text, self._at, self._ended = "", 0, False
        self._line, self._column = 1, 1  # of the start of `_text`
        self._hint = ""
        if self.peek() != "{":
            self._hint = f" A roster's name ends in {code('.csv')}."

    def peek(self) -> str:
        """The next character that isn't a space, or nothing at the end."""
        while True:
            self._at = space.end() if (space := _SPACE.match(self._text, self._at)) else self._at
            if self._at < len(self._text) or self._ended:
                return self._text[self._at : self._at + 1]
            self._read_more()

    def value(self) -> str:
        """The text of the next value."""
        self.peek()
        while (end := self._end_of_value()) is None:
            if too_involved(self._text[self._at :]):
                raise Refusal(TOO_INVOLVED)
            self._read_more()
        text, self._at = self._text[self._at : end], end
        if too_involved(text):
            raise Refusal(TOO_INVOLVED)
        return text

    def keys(self) -> Iterator[str]:
        """Each key of the object that is next. Read its value before asking for another."""
        for _ in self._entries("{", "}"):
            if self.peek() != '"':
                raise self._fault("Expecting property name enclosed in double quotes", self._at)
            key = json.loads(self.value())
            self._pass(":", "Expecting ':' delimiter")
            yield key

    def items(self) -> Iterator[str]:
        """The text of each item of the list that is next."""
        return (self.value() for _ in self._entries("[", "]"))

    def finish(self) -> None:
        """Refuse whatever is left."""
        if self.peek():
            raise self._fault("Extra data", self._at)

    def _entries(self, opening: str, closing: str) -> Iterator[None]:
        self._pass(opening, "Expecting value")
        more = self.peek() != closing
        while more:
            yield
            if more := self.peek() != closing:
                self._pass(",", "Expecting ',' delimiter")
        self._at += 1

    def _pass(self, mark: str, otherwise: str) -> None:
        if self.peek() != mark:
            raise self._fault(otherwise, self._at)
        self._at += 1

    def _end_of_value(self) -> int | None:
        """None if more of the text is needed to tell."""
        sure = len(self._text) - _LONGEST_TOKEN
        try:
            end: int = _DECODER.raw_decode(self._text, self._at)[1]
        except json.JSONDecodeError as error:
            if self._ended or (error.pos < sure and not error.msg.startswith("Unterminated")):
                raise self._fault(error.msg, error.pos) from None
            return None
        except RecursionError:
            raise Refusal(TOO_INVOLVED) from None
        except ValueError:
            raise Refusal("That file has too long a number to be an export.") from None
        return end if self._ended or end < sure else None

    def _read_more(self) -> None:
        """Double what is at hand, so that a long value is parsed only a few times."""
        self._line, self._column = self._place(self._at)
        pieces = [self._text[self._at :]]
        wanted, parts = len(pieces[0]), 0
        while wanted >= 0 and parts < _MOST_PARTS // 4 and not self._ended:
            piece = next(self._pieces, None)
            self._ended = piece is None
            pieces.append(piece or "")
            wanted, parts = wanted - len(pieces[-1]), parts + _parts(pieces[-1])
        self._text, self._at = "".join(pieces), 0

    def _place(self, at: int) -> tuple[int, int]:
        lines = self._text.count("\n", 0, at)
        column = at - self._text.rfind("\n", 0, at) if lines else self._column + at
        return self._line + lines, column

    def _fault(self, cause: str, at: int) -> Refusal:
        line, column = self._place(at)
        return Refusal(
            f"Line {line} of that export isn't valid JSON at column {column}: {cause}.{self._hint}"
        )
