"""One process plays on a SQLite file at a time."""

import os

import pytest

from bot.store.database import UnavailableError
from bot.store.engines.claim import claim_database
from tests.standin import BotProcess

URL = "sqlite:///data/cubit.db"


def command(discord, folder, *words):
    return BotProcess(discord, folder, arguments=("-m", "bot", *words))


async def test_a_second_run_names_the_first_and_a_kill_frees_the_file(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as first:
        for second in (
            BotProcess(discord, tmp_path),
            command(discord, tmp_path, "play", "-", "--database", URL),
        ):
            assert await second.run() == 1
            [sentence] = second.output.splitlines()
            assert f"in use by `cubit run` (process {first.pid} on " in sentence
        assert discord.counts["login"] == 1
        await first.kill()
        await first.start()
        assert await first.stop() == 0


async def test_the_operators_jobs_work_beside_a_running_bot_and_every_file_is_private(
    discord, tmp_path
):
    async with BotProcess(discord, tmp_path):
        for words in (["check"], ["backup", "saved.db"], ["copy", URL, "sqlite:///other.db"]):
            job = command(discord, tmp_path, *words)
            assert await job.run() == 0, job.output
        modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.rglob("*.db*")}
    assert {"cubit.db-wal", "cubit.db-shm", "cubit.db-lock", "other.db"} <= modes.keys()
    assert set(modes.values()) == {0o600} or os.name == "nt", modes


async def test_a_claim_holds_under_any_name_for_the_file_until_it_is_closed(folder):
    with await claim_database(URL, "cubit play"):
        with pytest.raises(UnavailableError, match="in use by `cubit play`"):
            await claim_database(f"sqlite:///{folder}/data/../data/cubit.db", "cubit run")
        (await claim_database("sqlite:///data/other.db", "cubit run")).close()
    (await claim_database(URL, "cubit run")).close()
