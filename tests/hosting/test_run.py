"""The unmodified `cubit run` process, against the stand-in."""

import re
import signal
import socket
from urllib.parse import parse_qs, urlsplit

import aiohttp
import pytest
from discord import Intents, Permissions

from tests.standin import BotProcess, free_port


async def first_move(discord):
    host, ana, table = discord.add_user("host"), discord.add_user("ana"), discord.add_channel()
    await discord.slash(host, table, "encounter start", game="majesty")
    await discord.slash(ana, table, "join", name="Kandor")
    await discord.slash(host, table, "turn begin")
    return await discord.slash(ana, table, "move", to="3 north")


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def only_sentence(cubit, status):
    assert await cubit.run() == status, cubit.output
    [sentence] = cubit.output.splitlines()
    return sentence


async def test_it_logs_in_answers_a_move_and_stops(discord, tmp_path):
    async with BotProcess(discord, tmp_path, fresh=True, CUBIT_LOG_LEVEL="debug") as cubit:
        reply = await first_move(discord)
        [session] = discord.gateway.sessions.values()
        assert await cubit.stop() == 0

    assert "for 3 AP" in reply.text
    assert not reply.private
    assert session.intents == Intents(guilds=True).value
    assert not discord.gateway.sessions  # it said goodbye
    assert not re.search("WARNING|ERROR|Traceback|Unclosed", cubit.output), cubit.output
    assert not any(token in cubit.output for token in (discord.token, *discord.interactions))

    link = parse_qs(urlsplit(re.search(r"https://\S+/authorize\S+", cubit.output)[0]).query)
    assert link["client_id"] == [str(discord.bot.id)]
    assert link["scope"] == ["bot applications.commands"]
    assert Permissions(int(link["permissions"][0])) == Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        embed_links=True,
        attach_files=True,
        pin_messages=True,
    )


async def test_commands_are_synced_once_across_two_starts(discord, tmp_path):
    async with BotProcess(discord, tmp_path, fresh=True) as cubit:
        assert await cubit.stop(signal.SIGINT) == 0
        await cubit.start()
    assert discord.gateway.identifies == 2
    assert discord.counts["sync"] == 1


async def test_a_process_takes_only_its_shards_and_leaves_syncing_to_shard_0(discord, tmp_path):
    async with BotProcess(discord, tmp_path, CUBIT_SHARD_COUNT=2, CUBIT_SHARD_IDS=1):
        assert discord.gateway.connected == {1}
    assert discord.counts["sync"] == 0


async def test_the_proxy_is_used_whatever_address_discord_names(discord, tmp_path):
    discord.gateway.url = f"ws://127.0.0.1:{free_port()}"
    async with BotProcess(discord, tmp_path, CUBIT_API_URL=discord.origin):
        discord.gateway.ask_to_reconnect()
        await discord.until(lambda: discord.gateway.resumes)
        assert "for 3 AP" in (await first_move(discord)).text


async def test_metrics_and_health(discord, tmp_path):
    port = free_port()
    async with BotProcess(discord, tmp_path, CUBIT_METRICS_PORT=port) as cubit:
        await discord.until(lambda: "Ready as" in cubit.output)
        await first_move(discord)
        assert await get(port, "/health") == await get(port, "/healthz") == (200, "ok\n")
        _, figures = await get(port, "/metrics")
    assert re.search(r'cubit_interactions_total\{name="[^"]*join",outcome="done"\} 1', figures)
    assert 'cubit_shard_up{shard="0"} 1' in figures
    assert "cubit_guilds 1" in figures


@pytest.mark.parametrize("route", ["login", "sync"])
async def test_while_starting_it_is_unhealthy_and_stops_cleanly(discord, tmp_path, route):
    stall, port = discord.fail(route, delay=600), free_port()
    cubit = BotProcess(discord, tmp_path, fresh=True, CUBIT_METRICS_PORT=port)
    await cubit.spawn()
    try:
        await discord.until(lambda: stall.hits)
        assert await get(port, "/health") == (503, "not connected to Discord\n")
    finally:
        status = await cubit.stop()
    assert status == 0
    assert not re.search("WARNING|ERROR|Traceback", cubit.output), cubit.output


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "an.old.secret", "fresh": True}, "refused DISCORD_TOKEN"),
        ({"CUBIT_SHARD_COUNT": "many"}, "CUBIT_SHARD_COUNT must be"),
        ({"CUBIT_DATABASE_URL": "sqlite:///notes.txt"}, "not a database"),
    ],
)
async def test_what_a_restart_cannot_mend_exits_78(discord, tmp_path, variables, words):
    (tmp_path / "notes.txt").write_text("The imps flee at dawn.\n" * 50)
    sentence = await only_sentence(BotProcess(discord, tmp_path, **variables), 78)
    assert words in sentence
    assert "secret" not in sentence
    assert discord.counts["login"] == ("refused" in words)


async def test_a_busy_metrics_port_is_found_before_logging_in(discord, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        cubit = BotProcess(discord, tmp_path, CUBIT_METRICS_PORT=taken.getsockname()[1])
        assert "already in use" in await only_sentence(cubit, 78)
    assert not discord.counts


@pytest.mark.parametrize(("name", "scheme"), [("API", "http"), ("GATEWAY", "ws")])
async def test_discord_out_of_reach_is_worth_a_restart(discord, tmp_path, name, scheme):
    place = f"127.0.0.1:{free_port()}"
    cubit = BotProcess(
        discord, tmp_path, fresh=True, **{f"CUBIT_{name}_URL": f"{scheme}://{place}"}
    )
    assert await cubit.run() == 1
    assert cubit.output.splitlines()[-1].startswith(f"Can't reach Discord at {place};")
    assert not re.search("WARNING|ERROR|Traceback", cubit.output), cubit.output


async def test_a_token_reset_while_running_ends_it(discord, tmp_path):
    async with BotProcess(discord, tmp_path, fresh=True) as cubit:
        # A close in the middle of the handshake can reach the bot as a mere lost connection.
        await first_move(discord)
        await discord.gateway.close(4004)
        assert await cubit.wait() == 78
    assert "refused DISCORD_TOKEN" in cubit.output.splitlines()[-1]
    assert "Traceback" not in cubit.output


async def test_it_loads_nothing_of_the_play_extra(discord, tmp_path):
    arguments = ("-X", "importtime", "-m", "bot", "start")
    async with BotProcess(discord, tmp_path, arguments=arguments) as cubit:
        await first_move(discord)
        assert await cubit.stop() == 0
    loaded = set(re.findall(r"^import time:.*\| +(\w+)", cubit.output, re.MULTILINE))
    assert "discord" in loaded
    assert not loaded & {"simcord", "rich", "prompt_toolkit"}


async def test_it_warns_of_an_unknown_setting_and_runs(discord, tmp_path):
    async with BotProcess(discord, tmp_path, CUBIT_DB_URL="sqlite:///secret.db") as cubit:
        assert await cubit.stop() == 0
    assert "The nearest is CUBIT_DATABASE_URL" in cubit.output
    assert "secret" not in cubit.output
