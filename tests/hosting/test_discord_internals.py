"""What bot/hosting/connection.py relies on inside discord.py. No test here opens a socket."""

import asyncio
import inspect
from unittest.mock import AsyncMock

import discord
import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route
from discord.webhook import async_ as webhooks

GATEWAY = yarl.URL("ws://127.0.0.1:1/")


@pytest.fixture
async def client(monkeypatch):
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", GATEWAY)
    # Never logged in, so it has no session to dial with.
    made = discord.AutoShardedClient(intents=discord.Intents.none(), shard_count=1)
    made.http.ws_connect = AsyncMock(side_effect=asyncio.CancelledError)
    return made


def test_every_request_is_built_on_the_routes_base(monkeypatch):
    monkeypatch.setattr(Route, "BASE", "http://127.0.0.1:1/api")
    assert Route("GET", "/gateway/bot").url == "http://127.0.0.1:1/api/gateway/bot"
    assert webhooks.Route is Route


def test_the_replaced_method_keeps_its_parameters():
    assert list(inspect.signature(HTTPClient.ws_connect).parameters) == ["self", "url", "compress"]


async def test_a_shard_dials_the_default_gateway_and_a_cancellation_ends_the_tries(client):
    with pytest.raises(asyncio.CancelledError):
        await client.connect()
    [call] = client.http.ws_connect.await_args_list
    assert yarl.URL(call.args[0]).with_query(None) == GATEWAY


async def test_a_resume_dials_through_the_same_method(client):
    with pytest.raises(asyncio.CancelledError):
        await DiscordWebSocket.from_client(client, gateway=GATEWAY.with_port(2), resume=True)
    [call] = client.http.ws_connect.await_args_list
    assert yarl.URL(call.args[0]).port == 2
