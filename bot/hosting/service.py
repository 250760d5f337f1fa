"""`cubit run`: the life of the process, from opening the database to the exit status."""

import asyncio
import gc
import logging
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack

import discord
from discord.ext import commands

from bot.formats.stored import documents
from bot.hosting.connection import log_in, stay_connected
from bot.hosting.exits import EXIT_CONFIG, EXIT_RETRY, RunError
from bot.hosting.faults import explain
from bot.hosting.logs import configure_logging, log_connections
from bot.hosting.monitor import monitoring
from bot.hosting.signals import StopRequest
from bot.metrics import Metrics
from bot.settings import Settings
from bot.store.database import Database
from bot.store.engines.claim import claim_database
from bot.store.engines.opening import open_database

log = logging.getLogger(__name__)

Build = Callable[[Database, Metrics], commands.AutoShardedBot]

# Cubit edits and pins its own messages by id and never reads any, so it needs no history.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)


def run(settings: Settings, build: Build, stop: StopRequest) -> int:
    """Serve the bot that `build` makes until told to stop, and return the exit status."""
    configure_logging(settings)
    try:
        asyncio.run(_run(settings, build, stop))
    except Exception as error:
        fault = explain(error)
        if fault is None:
            log.exception("Cubit stopped on an unexpected error.")
            return EXIT_RETRY
        log.debug("The cause of the fault:", exc_info=error)
        sys.stderr.write(f"{fault}\n")
        return fault.status
    log.info("Stopped.")
    return 0


async def _run(settings: Settings, build: Build, stop: StopRequest) -> None:
    # Closing happens here and not in the task, so that a signal cannot cut it short.
    async with AsyncExitStack() as opened:
        try:
            await stop.run(_serve(settings, build, opened))
        except asyncio.CancelledError:
            log.info("Stopping.")


async def _serve(settings: Settings, build: Build, opened: AsyncExitStack) -> None:
    if settings.token is None:
        sentence = "DISCORD_TOKEN is not set; put it in .env, or try `cubit play` without one."
        raise RunError(sentence, EXIT_CONFIG)
    # Whatever can fail on this machine is tried before Discord hears from us.
    opened.enter_context(await claim_database(settings.database_url, "cubit run"))
    database = await open_database(settings.database_url)
    opened.push_async_callback(database.close)
    metrics = Metrics()
    bot = build(database, metrics)
    log_connections(bot)
    await opened.enter_async_context(bot)
    if settings.metrics_port is not None:
        await opened.enter_async_context(
            monitoring(bot, metrics, database, settings.metrics_host, settings.metrics_port)
        )
    await log_in(bot, settings.token.get_secret_value(), settings.api_url)
    if bot.application_id is not None:
        link = discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS)
        sys.stdout.write(f"Invite Cubit to a server: {link}\n")
        sys.stdout.flush()
    if settings.metrics_port is not None:
        log.info("/metrics and /health: %s port %d.", settings.metrics_host, settings.metrics_port)
    documents.prepare()
    _collect_less_often()
    # After each system call the loop waits this long for a busy worker; Python's default is 5 ms.
    sys.setswitchinterval(0.0005)
    await stay_connected(bot, settings.gateway_url)


def _collect_less_often() -> None:
    """Commands in flight outlive Python's young generation, and so set off full collections."""
    gc.collect()
    gc.freeze()  # what was loaded at the start stays for good, and needn't be looked at again
    # Each collection holds the loop for as long as its generation is large.
    gc.set_threshold(10_000, 1, 300)
