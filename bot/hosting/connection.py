"""Reach Discord, or the proxy that the settings name.

discord.py has no option for a proxy's address, nor for giving up on a first connection. What is
patched here instead is pinned by tests/hosting/test_discord_internals.py.
"""

import asyncio
from urllib.parse import urlsplit

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.hosting.exits import EXIT_CONFIG, RunError
from bot.hosting.faults import NETWORK_ERRORS, unreachable

_FIRST_CONNECTION_SECONDS = 30


def api_base(url: str) -> str:
    """A URL with a path is the base as it stands; a bare host gets Discord's own path."""
    parts = urlsplit(url)
    path = parts.path.rstrip("/") or "/api/v10"
    return f"{parts.scheme}://{parts.netloc}{path}"


async def log_in(bot: discord.AutoShardedClient, token: str, api_url: str | None) -> None:
    """Log in, run the bot's set-up, and ask where the gateway is."""
    if api_url is not None:
        # Webhooks and interaction callbacks are built on the same class.
        Route.BASE = api_base(api_url)
    try:
        await bot.login(token)
        shards, gateway, _ = await bot.http.get_bot_gateway()
    except NETWORK_ERRORS as error:
        raise unreachable(_place(Route.BASE), error) from error
    except (TypeError, KeyError) as error:
        if bot.user is not None:
            raise
        sentence = f"What answers at {_place(Route.BASE)} is not Discord; check CUBIT_API_URL."
        raise RunError(sentence, EXIT_CONFIG) from error
    # Left alone, discord.py would ignore the answer whenever the shard count is set.
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
    bot.shard_count = bot.shard_count or shards


async def stay_connected(bot: discord.AutoShardedClient, gateway_url: str | None) -> None:
    """Hold the shards open. Only a gateway that was never reached is given up on."""
    dial = bot.http.ws_connect
    first: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    # Every connection passes here, also a resume at the address that Discord named.
    async def ws_connect(url: str, *, compress: int = 0) -> aiohttp.ClientWebSocketResponse:
        if gateway_url is not None:
            url = str(yarl.URL(gateway_url).update_query(yarl.URL(url).query))
        if first.done():
            return await dial(url, compress=compress)
        try:
            async with asyncio.timeout(_FIRST_CONNECTION_SECONDS):
                socket = await dial(url, compress=compress)
        except NETWORK_ERRORS as error:
            first.set_exception(unreachable(_place(url), error))
            # discord.py answers any other exception by logging it and trying for ever.
            raise asyncio.CancelledError from None
        first.set_result(None)
        return socket

    bot.http.ws_connect = ws_connect  # type: ignore[method-assign]
    try:
        await bot.connect()
    except asyncio.CancelledError:
        if first.done():
            first.result()
        raise


def _place(url: str) -> str:
    """The host and port, without any password."""
    return urlsplit(url).netloc.rpartition("@")[2]
