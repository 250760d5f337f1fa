"""`cubit play`: a script, a prompt or a chat page at the local table."""

import asyncio
import io
import logging
import os
import signal
import sys
from collections.abc import AsyncIterator, Coroutine
from contextlib import suppress
from pathlib import Path

from bot.local import prompt, sources
from bot.local.exchange import LineError
from bot.local.sample_fights import DEFAULT_SAMPLE, go_to_sample, note_sample
from bot.local.screen import Screen, print_error, print_line
from bot.local.script import is_blank_or_comment
from bot.local.sources import ScriptError, Source, open_source
from bot.local.table import MakeBot, Table, make_cubit, open_table
from bot.local.web import PageError, serve
from bot.store.database import StoreError

_INTERRUPTED = 130


def play(
    script: str | None,
    *,
    as_json: bool,
    web: bool,
    out: Path | None,
    database: str | None,
    port: int | None = None,
    make_bot: MakeBot = make_cubit,
) -> int:
    """Play at the local table, and return the exit status."""
    _prepare_output()

    async def session() -> int:
        # Read first, so that a mistyped path leaves the database alone.
        source = None if script is None else open_source(script)
        async with open_table(database, out, make_bot) as table:
            sample = _sample_name(script)
            if web:
                return await _in_browser(table, source, sample, port, as_json=as_json)
            if sample is not None:
                note_sample(table, sample)
            if source is None:
                return await _at_prompt(table, as_json=as_json)
            return await _script(table, source, Screen(table, as_json=as_json))

    try:
        return asyncio.run(_until_signalled(session(), 0 if web else _INTERRUPTED))
    except (PageError, ScriptError, StoreError) as error:
        print_error(str(error))
        return 1
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would flush once more on exit and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _sample_name(script: str | None) -> str | None:
    if script is None or not script.startswith(sources.SAMPLE):
        return None
    return script.removeprefix(sources.SAMPLE)


def _prepare_output() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    # Its warnings are about voice support and intents, which mean nothing here.
    logging.getLogger("discord").setLevel(logging.ERROR)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


async def _until_signalled(session: Coroutine[None, None, int], stopped: int) -> int:
    task = asyncio.create_task(session)

    def stop() -> None:
        # A second signal must not cut the clean-up short.
        if not task.cancelling():
            task.cancel()

    for number in (signal.SIGINT, signal.SIGTERM):
        # Windows has no such handlers; there, asyncio turns Ctrl-C into a cancellation itself.
        with suppress(NotImplementedError, RuntimeError):
            asyncio.get_running_loop().add_signal_handler(number, stop)
    try:
        return await task
    except asyncio.CancelledError:
        return stopped


async def _script(table: Table, source: Source, screen: Screen | None) -> int:
    table.base = source.base
    return await _run(table, source.lines, screen, keep_going=False)


async def _at_prompt(table: Table, *, as_json: bool) -> int:
    if as_json or not (sys.stdin.isatty() and sys.stdout.isatty()):
        lines = open_source(sources.STDIN).lines
        return await _run(table, lines, Screen(table, as_json=as_json), keep_going=True)
    print_line(prompt.GREETING)
    screen = Screen(table, as_json=False, echo=False)
    await _run(table, prompt.typed_lines(table), screen, keep_going=True, numbered=False)
    return 0


async def _in_browser(
    table: Table, source: Source | None, sample: str | None, port: int | None, *, as_json: bool
) -> int:
    if source is None:
        sample = next(iter(table.store.world.samples), DEFAULT_SAMPLE)
    if sample is not None:
        # An earlier run may have left a fight of its own in the first channel.
        is_new = await go_to_sample(table, sample, channel_is_free=table.store.run == 0)
        source = (source or open_source(sources.SAMPLE + sample)) if is_new else None
    screen = Screen(table, as_json=True) if as_json else None
    if source is not None and (status := await _script(table, source, screen)):
        return status
    await serve(table, port, print_error if as_json else print_line)
    return 0


async def _run(
    table: Table,
    lines: AsyncIterator[str],
    screen: Screen | None,
    *,
    keep_going: bool,
    numbered: bool = True,
) -> int:
    """Run lines to the end or, unless `keep_going`, to the first that cannot be run."""
    status = number = 0
    async for line in lines:
        number += 1
        if is_blank_or_comment(line):
            continue
        fault = None
        try:
            exchange = await table.run(line)
        except LineError as error:
            status, fault = 1, f"Line {number}: {error}" if numbered else str(error)
            if error.exchange is None:
                print_error(fault)
                if keep_going:
                    continue
                return status
            exchange = error.exchange
        if screen is not None:
            screen.show(exchange)
        if fault is not None:
            print_error(fault)
    try:
        # With no line to carry them, faults from the bot's start would go unreported.
        await table.collect()
    except LineError as error:
        print_error(str(error))
        return 1
    return status
