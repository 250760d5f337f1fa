"""/forgetme through one process redraws the boards of another, with no command there."""

import asyncio
import os
import signal

import pytest

from tests import postgres
from tests.store.rows import opened
from tests.trust.fights import Fight, patient_discord
from tests.trust.test_processes import processes

pytestmark = pytest.mark.skipif(not postgres.ENABLED, reason=postgres.SKIP_REASON)
_CUT_OFF_THE_REST = (
    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
    "WHERE datname = current_database() AND pid <> pg_backend_pid()"
)


@pytest.fixture(scope="module")
def server():
    with postgres.PostgresServer() as started:
        yield started


@pytest.mark.parametrize("other", ["listening", "cut off", "stopped"])
async def test_erased_words_leave_the_other_process_s_board(server, tmp_path, other):
    url = server.new_database()
    async with patient_discord(shards=2) as discord, processes(discord, tmp_path, url) as pair:
        await asyncio.gather(*(process.start() for process in pair))
        here, there = Fight(discord, url, shard=0), await Fight(discord, url, shard=1).begin()
        await there.play(there.ana, "turn end", ready=True, note="Zarquon")
        [board] = await discord.until(lambda: there.channel.pins)
        await discord.until(lambda: "Zarquon" in board.text)
        # Longer than the board's delay, so that no edit is left to come of that command.
        await asyncio.sleep(2.5)

        if other == "stopped":
            await pair[1].stop()
        elif other == "cut off":
            os.kill(pair[1].pid, signal.SIGSTOP)  # so that it can't reconnect before the notice
            async with opened(url) as database:
                assert await database.read(_CUT_OFF_THE_REST)
        assert "1 encounter" in await here.ask(there.ana, "forgetme")
        if other == "stopped":
            await pair[1].start()
        elif other == "cut off":
            os.kill(pair[1].pid, signal.SIGCONT)

        discord.patience = 20
        await discord.until(lambda: "Zarquon" not in board.text)
        assert there.channel.pins == [board]
