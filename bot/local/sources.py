"""Where a script's lines come from: a file, a packaged sample or standard input."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path

from bot.language.files import ENCODINGS, WESTERN_ENCODINGS, decode
from bot.language.refusal import Refusal
from bot.language.text import listed

STDIN = "-"
SAMPLE = "sample:"
_SAMPLES = Path(__file__).with_name("samples")
_LARGEST_SCRIPT = 64 * 1024 * 1024
_CHUNK = 64 * 1024


class ScriptError(Exception):
    """A script cannot be read. The message says why."""


@dataclass(frozen=True)
class Source:
    """A script's lines, the folder that its files are relative to, and a sample's name."""

    lines: AsyncIterator[str]
    base: Path
    sample: str | None = None


def open_source(name: str) -> Source:
    """Open a path, `sample:NAME` or `-`. Only standard input is left to be read later."""
    if name == STDIN:
        return Source(_stdin(), Path())
    sample = name.removeprefix(SAMPLE) if name.startswith(SAMPLE) else None
    path = Path(name) if sample is None else _sample(sample)
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_SCRIPT + 1)
    except OSError as error:
        raise ScriptError(f"Cannot read {name}: {error.strerror}.") from None
    return Source(_each(_lines(data, name)), path.parent, sample)


def _sample(name: str) -> Path:
    samples = {path.stem: path for path in sorted(_SAMPLES.glob("*.txt"))}
    if name not in samples:
        known = " or ".join(SAMPLE + sample for sample in samples)
        raise ScriptError(f"There is no {SAMPLE}{name}. Try {known}.")
    return samples[name]


def _lines(data: bytes, name: str, encodings: Sequence[str] = ENCODINGS) -> list[str]:
    if len(data) > _LARGEST_SCRIPT:
        raise ScriptError(f"Cannot read {name}: it is too large to be a script.")
    try:
        text, guessed = decode(data, encodings)
    except Refusal as refusal:
        raise ScriptError(f"Cannot read {name}: {refusal}") from None
    if guessed and (words := dict.fromkeys(word for word in text.split() if not word.isascii())):
        sys.stderr.write(
            f"Some letters of {name} are a guess, since it isn't Unicode: "
            f"{listed(words, most=25)}. If one is wrong, save it as UTF-8.\n"
        )
    # Not `splitlines`, which also breaks at characters that a value may hold.
    return text.split("\n")


async def _each(lines: list[str]) -> AsyncIterator[str]:
    for line in lines:
        yield line


async def _stdin() -> AsyncIterator[str]:
    pending = b""
    while len(pending) <= _LARGEST_SCRIPT and (chunk := await _read_stdin()):
        pending += chunk
        # UTF-16 cannot be cut at a newline byte, so it is read to its end.
        while b"\n" in pending and b"\0" not in pending:
            whole, _, pending = pending.partition(b"\n")
            for line in _stdin_lines(whole.removesuffix(b"\r")):
                yield line
    for line in _stdin_lines(pending):
        yield line


def _stdin_lines(data: bytes) -> list[str]:
    # One line is too little to tell code pages apart.
    return _lines(data, "standard input", WESTERN_ENCODINGS)


async def _read_stdin() -> bytes:
    # A daemon thread on the unbuffered stream is the one kind of read that cannot hold up exit.
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    chunk: Future[bytes] = Future()
    chunk.set_running_or_notify_cancel()

    def read() -> None:
        try:
            chunk.set_result(stream.read(_CHUNK) or b"")
        except OSError as error:
            chunk.set_exception(ScriptError(f"Cannot read standard input: {error}."))

    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(chunk)
