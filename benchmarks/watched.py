"""`cubit run` on an event loop that notes each time it was kept from its sockets."""

import asyncio
import runpy
import selectors
import time
from typing import TextIO

LOG = "holds.txt"
# The loop never sleeps longer, so a thread that keeps the interpreter from it shows too.
_LONGEST_SLEEP = 0.001
_WORTH_NOTING = 0.002


class _Selector(selectors.DefaultSelector):
    """Writes a line for each long pass: its start, its length and the loop's own CPU time."""

    def __init__(self, log: TextIO) -> None:
        super().__init__()
        self._log, self._since, self._cpu = log, time.monotonic(), time.thread_time()

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        ready = super().select(_LONGEST_SLEEP if timeout is None else min(timeout, _LONGEST_SLEEP))
        since, cpu = self._since, self._cpu
        self._since, self._cpu = time.monotonic(), time.thread_time()
        if self._since - since > _WORTH_NOTING:
            self._log.write(f"{since} {self._since - since} {self._cpu - cpu}\n")
        return ready


class Policy(asyncio.DefaultEventLoopPolicy):
    """Makes loops that write to this log."""

    def __init__(self, log: TextIO) -> None:
        super().__init__()
        self._log = log

    def new_event_loop(self) -> asyncio.AbstractEventLoop:
        """The usual loop, but for its selector."""
        return asyncio.SelectorEventLoop(_Selector(self._log))


if __name__ == "__main__":
    with open(LOG, "a", buffering=1, encoding="ascii") as file:  # noqa: PTH123
        asyncio.set_event_loop_policy(Policy(file))
        runpy.run_module("bot", run_name="__main__")
