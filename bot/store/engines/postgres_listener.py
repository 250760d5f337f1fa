"""Hearing other processes' notices on PostgreSQL, over a connection of its own."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import asyncpg

log = logging.getLogger(__name__)

_TOPIC = "cubit"
NOTIFY = f"SELECT pg_notify('{_TOPIC}', '')"
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 30.0


class Listener:
    """Runs no task and no timer while it is connected. `faults` are how `dial` may fail."""

    def __init__(
        self,
        dial: Callable[[], Awaitable[asyncpg.Connection]],
        faults: tuple[type[Exception], ...],
    ) -> None:
        self._dial, self._faults = dial, faults
        self._heard: Callable[[], None] | None = None
        self._connection: asyncpg.Connection | None = None
        self._connecting: asyncio.Task[None] | None = None

    def start(self, heard: Callable[[], None]) -> None:
        """Call `heard` at each notice, and on each connection, since none is kept for later."""
        self._heard = heard
        self.reconnect()

    def reconnect(self) -> None:
        """Replace the connection, which is lost or may be."""
        if self._heard and (self._connecting is None or self._connecting.done()):
            self._hang_up()
            self._connecting = asyncio.create_task(self._connect(self._heard))

    async def close(self) -> None:
        """Stop listening for good."""
        self._heard = None
        if self._connecting:
            self._connecting.cancel()
            await asyncio.wait([self._connecting])
        self._hang_up()

    async def _connect(self, heard: Callable[[], None]) -> None:
        wait = _FIRST_WAIT
        while True:
            try:
                self._connection = await self._dial()
                await self._connection.add_listener(_TOPIC, lambda *_: heard())
                if not self._connection.is_closed():
                    break
            except self._faults as fault:
                log.warning("Could not listen for other processes' changes: %s", fault)
            self._hang_up()
            await asyncio.sleep(wait)
            wait = min(_LONGEST_WAIT, 2 * wait)
        self._connection.add_termination_listener(self._lost)
        heard()

    def _lost(self, connection: object) -> None:
        if connection is self._connection:
            self.reconnect()

    def _hang_up(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.terminate()
