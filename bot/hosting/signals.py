"""Turn SIGTERM and Ctrl+C into a request to stop. Quick to import, so that it is in place early."""

import signal
from collections.abc import Callable, Coroutine
from contextlib import suppress
from types import FrameType
from typing import Self, TypeVar

# SIGBREAK is Ctrl+Break, on Windows only.
_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, n)]
_Handler = Callable[[int, FrameType | None], object] | int | None
T = TypeVar("T")


class StopRequest:
    """Inside `with`, a signal is remembered instead of killing the process."""

    def __init__(self) -> None:
        self.made = False
        self._cancel: Callable[[], object] | None = None
        self._previous: dict[int, _Handler] = {}

    def __enter__(self) -> Self:
        self._previous = {number: signal.signal(number, self._receive) for number in _SIGNALS}
        return self

    def __exit__(self, *_: object) -> None:
        # Once stopping, a second signal must not spoil the exit status.
        for number, handler in self._previous.items():
            signal.signal(number, signal.SIG_IGN if self.made else handler)

    async def run(self, work: Coroutine[None, None, T]) -> T:
        """Do the work. The first signal cancels it, and no later one cuts its clean-up short."""
        import asyncio

        loop, task = asyncio.get_running_loop(), asyncio.create_task(work)
        # On Unix this wakes an idle loop whichever thread is signalled; Windows does so itself.
        with suppress(NotImplementedError):
            for number in _SIGNALS:
                loop.add_signal_handler(number, self._receive)
        self._cancel = lambda: loop.call_soon_threadsafe(task.cancel)
        try:
            if self.made:
                task.cancel()
            return await task
        finally:
            self._cancel = None

    def _receive(self, *_: object) -> None:
        if self._cancel and not self.made:
            self._cancel()
        self.made = True
