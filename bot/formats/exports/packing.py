"""An export's bytes: putting a history into one upload, and getting the text out of one."""

import gzip
import io
import zlib
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from bot.language.refusal import Refusal
from bot.rules import limits

GZIP_MAGIC = b"\x1f\x8b"
MOST_UNPACKED_BYTES = 128 * 1024 * 1024
# Ending, resuming and undoing may each add a few entries to a history that is full.
MOST_STEPS = limits.HISTORY + 1_000
_READ_BYTES = 32 * 1024
_RUN_BYTES = 512 * 1024
_LEVEL = 6
_BETWEEN, _END = b",\n", b"\n]}\n"

Limit = Literal["upload", "unpacked", "count", "step"]


def unpacked(data: bytes) -> Iterator[bytes]:
    """A file in pieces, gzipped or not."""
    stream = io.BytesIO(data)
    source = gzip.GzipFile(fileobj=stream) if data.startswith(GZIP_MAGIC) else stream
    try:
        for piece in iter(partial(source.read, _READ_BYTES), b""):
            if source.tell() > MOST_UNPACKED_BYTES:
                raise Refusal(
                    f"That file unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 20} MiB."
                )
            yield piece
    except EOFError:
        raise Refusal("That compressed file is cut short. Export the encounter again.") from None
    except (zlib.error, gzip.BadGzipFile):
        raise Refusal("That compressed file is damaged. Export the encounter again.") from None


def _packed(text: bytes) -> bytes:
    """Gzipped pieces that are joined make one gzip file."""
    return gzip.compress(text, _LEVEL, mtime=0)


_PACKED_BETWEEN, _PACKED_END = _packed(_BETWEEN), _packed(_END)


@dataclass(frozen=True, slots=True)
class _Run:
    """Some lines of the file, compressed."""

    packed: bytes
    size: int
    counted: bytes  # for each line, whether it is a step that was played

    @classmethod
    def of(cls, lines: list[bytes], counted: bytes) -> "_Run":
        text = _BETWEEN.join(lines)
        return cls(_packed(text), len(text) + len(_BETWEEN), counted)


class NewestSteps:
    """The lines of the newest steps that one file can hold, kept compressed."""

    def __init__(self) -> None:
        self.kept, self.left_out = 0, 0  # of the steps that were played
        self.limit: Limit | None = None  # that the newest of those was left out for
        self._runs: deque[_Run] = deque()
        self._lines: list[bytes] = []
        self._counted, self._size = bytearray(), 0

    def add(self, line: bytes, *, counted: bool) -> None:
        """Take the next step."""
        self._lines.append(line)
        self._counted.append(counted)
        self._size += len(line)
        self.kept += counted
        if self._size >= _RUN_BYTES:
            self._close_run()
            while limit := _limit_passed(list(self._runs)[1:]):
                self._leave_out(self._runs.popleft().counted, limit)

    def cut(self) -> None:
        """Leave out a step that no import could read, and those that undo reaches through it."""
        self._close_run()
        self.kept += 1
        self._leave_out(b"\1" + b"".join(run.counted for run in self._runs), "step")
        self._runs.clear()

    def file(self, opening: bytes) -> bytes:
        """The whole file: plain while that fits the upload limit, and gzipped after."""
        self._close_run()
        size = len(opening) + len(_END)
        plain = size + sum(run.size for run in self._runs) <= limits.EXPORT_BYTES
        opening = opening if plain else _packed(opening)
        rest = _Run(b"" if plain else opening + _PACKED_END, size, b"")
        while self._runs and (limit := _limit_passed([rest, *self._runs])):
            oldest = self._runs.popleft()
            cut = len(oldest.counted) // 8 + 1
            self._leave_out(oldest.counted[:cut], limit)
            if lines := gzip.decompress(oldest.packed).split(_BETWEEN)[cut:]:
                self._runs.appendleft(_Run.of(lines, oldest.counted[cut:]))
        file = io.BytesIO()
        file.write(opening)
        while self._runs:  # each is let go as it is written, so the history is in memory once
            piece = self._runs.popleft().packed + (_PACKED_BETWEEN if self._runs else b"")
            file.write(gzip.decompress(piece) if plain else piece)
        file.write(_END if plain else _PACKED_END)
        return file.getvalue()

    def _close_run(self) -> None:
        if self._lines:
            self._runs.append(_Run.of(self._lines, bytes(self._counted)))
            self._lines, self._counted, self._size = [], bytearray(), 0

    def _leave_out(self, counted: bytes, limit: Limit) -> None:
        self.kept -= sum(counted)
        self.left_out, self.limit = self.left_out + sum(counted), limit


def _limit_passed(runs: list[_Run]) -> Limit | None:
    if sum(len(run.packed) + len(_PACKED_BETWEEN) for run in runs) > limits.EXPORT_BYTES:
        return "upload"
    if sum(run.size for run in runs) > MOST_UNPACKED_BYTES:
        return "unpacked"
    return "count" if sum(len(run.counted) for run in runs) > MOST_STEPS else None
