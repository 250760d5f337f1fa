"""An export's bytes: putting a history into one upload, and getting the text out of one."""

import gzip
import io
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Literal

from bot.language.refusal import Refusal
from bot.rules import limits

GZIP_MAGIC = b"\x1f\x8b"
MOST_UNPACKED_BYTES = 256 * 1024 * 1024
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


def _packed(pieces: Iterable[bytes]) -> bytes:
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=_LEVEL, mtime=0) as file:
        file.writelines(pieces)
    return packed.getvalue()


@dataclass(frozen=True, slots=True)
class _Run:
    """Some lines, compressed apart. In one stream with the others they take less."""

    packed: bytes
    size: int
    counted: bytes  # for each line, whether it is a step that was played

    @classmethod
    def of(cls, lines: list[bytes], counted: bytes) -> "_Run":
        text = _BETWEEN.join(lines)
        return cls(gzip.compress(text, _LEVEL), len(text) + len(_BETWEEN), counted)


class NewestSteps:
    """The lines of the newest steps that one file can hold, kept compressed."""

    def __init__(self) -> None:
        self.left_out = 0
        self.limit: Limit | None = None  # that the newest of those was left out for
        self._runs: deque[_Run] = deque()
        self._lines: list[bytes] = []
        self._counted, self._size = bytearray(), 0

    @property
    def kept(self) -> int:
        """How many steps it holds."""
        return sum(self._counted) + sum(sum(run.counted) for run in self._runs)

    def add(self, line: bytes, *, counted: bool) -> None:
        """Take the next step."""
        self._lines.append(line)
        self._counted.append(counted)
        self._size += len(line)
        if self._size >= _RUN_BYTES:
            self._close_run()
            while limit := _limit_passed(list(self._runs)[1:]):
                self._leave_out(self._runs.popleft().counted, limit)

    def cut(self) -> None:
        """Leave out a step that no import could read, and those that undo reaches through it."""
        self._close_run()
        self._leave_out(b"\1" + b"".join(run.counted for run in self._runs), "step")
        self._runs.clear()

    def file(self, opening: list[bytes]) -> bytes:
        """The whole file: plain while that fits the upload limit, and gzipped after."""
        self._close_run()
        size = sum(map(len, opening)) + len(_END)
        plain = size + sum(run.size for run in self._runs) <= limits.EXPORT_BYTES
        rest = _Run(b"" if plain else _packed([*opening, _END]), size, b"")
        while self._runs and (limit := _limit_passed([rest, *self._runs])):
            oldest = self._runs.popleft()
            cut = len(oldest.counted) // 8 + 1
            self._leave_out(oldest.counted[:cut], limit)
            if lines := gzip.decompress(oldest.packed).split(_BETWEEN)[cut:]:
                self._runs.appendleft(_Run.of(lines, oldest.counted[cut:]))
        pieces = chain(opening, self._texts(), [_END])
        return b"".join(pieces) if plain else _packed(pieces)

    def _texts(self) -> Iterator[bytes]:
        for place, run in enumerate(self._runs):
            yield _BETWEEN if place else b""
            yield gzip.decompress(run.packed)

    def _close_run(self) -> None:
        if self._lines:
            self._runs.append(_Run.of(self._lines, bytes(self._counted)))
            self._lines, self._counted, self._size = [], bytearray(), 0

    def _leave_out(self, counted: bytes, limit: Limit) -> None:
        self.left_out, self.limit = self.left_out + sum(counted), limit


def _limit_passed(runs: list[_Run]) -> Limit | None:
    if sum(len(run.packed) for run in runs) > limits.EXPORT_BYTES:
        return "upload"
    if sum(run.size for run in runs) > MOST_UNPACKED_BYTES:
        return "unpacked"
    return "count" if sum(len(run.counted) for run in runs) > MOST_STEPS else None
