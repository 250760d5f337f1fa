"""Turn SIGTERM and Ctrl+C into a request to stop. Quick to import, so that it is in place early."""

import signal
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Self

# SIGBREAK is Ctrl+Break, on Windows only.
_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, n)]
_Handler = Callable[[int, FrameType | None], object] | int | None


class StopRequest:
    """Inside `with`, a signal is remembered instead of killing the process."""

    def __init__(self) -> None:
        self.made = False
        self._wake: Callable[[], object] | None = None
        self._previous: dict[int, _Handler] = {}

    def __enter__(self) -> Self:
        self._previous = {number: signal.signal(number, self._receive) for number in _SIGNALS}
        return self

    def __exit__(self, *_: object) -> None:
        # Once stopping, a second signal must not spoil the exit status.
        for number, handler in self._previous.items():
            signal.signal(number, signal.SIG_IGN if self.made else handler)

    async def wait(self) -> None:
        """Return once a signal has come, at once if it already has."""
        import asyncio

        loop, received = asyncio.get_running_loop(), asyncio.Event()
        # On Unix this wakes an idle loop whichever thread is signalled; Windows does so itself.
        with suppress(NotImplementedError):
            for number in _SIGNALS:
                loop.add_signal_handler(number, self._receive)
        self._wake = lambda: loop.call_soon_threadsafe(received.set)
        try:
            if not self.made:
                await received.wait()
        finally:
            self._wake = None

    def _receive(self, *_: object) -> None:
        self.made = True
        if self._wake is not None:
            self._wake()
