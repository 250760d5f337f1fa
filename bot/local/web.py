"""The chat page: the table's current channel in a browser, served on loopback."""

import asyncio
import os
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import AsyncExitStack

from bot.local.exchange import LineError
from bot.local.screen import print_error
from bot.local.simulator import REFUSALS
from bot.local.table import Table

_VIEWERS = ("ana", "ben", "host", "admin")
_ADVICE = (
    "You are ana: type /board or /move in the message box, or press a button. "
    "Switch viewer to play as ben or host. Ctrl-C stops."
)


class PageError(Exception):
    """The page cannot be served. The message says why."""


async def serve(table: Table, port: int | None, announce: Callable[[str], None]) -> None:
    """Serve the page until it is closed from the browser or this task is cancelled."""
    members = [table.member(name) for name in (*_VIEWERS, *table.names().values())]
    viewers = list({member.id: member for member in members}.values())
    await table.save()
    async with AsyncExitStack() as stack:
        try:
            page = await stack.enter_async_context(
                table.env.preview(table.channel, viewers=viewers, layout="channel", port=port)
            )
        except (*REFUSALS, OSError) as error:
            raise PageError(f"Cannot serve the chat page: {error}") from None
        announce(f"The table is at {page.url}")
        announce(_ADVICE)
        if _has_display():
            # Some browsers keep `open` waiting until they exit.
            threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
        closed = asyncio.create_task(page.wait_closed())
        stack.callback(closed.cancel)
        while not closed.done():
            await asyncio.wait([closed], timeout=0.5)
            try:
                table.drain()
            except LineError as error:
                print_error(str(error))


def _has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
