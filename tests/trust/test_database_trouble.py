"""The real process with a full disk, a locked database, a newer one, and a backup."""

import asyncio
import random
import re
import resource
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bot.hosting.exits import EXIT_CONFIG
from bot.store.engines.migrate import MIGRATIONS_TABLE
from tests.playing import ROOT
from tests.standin import BotProcess
from tests.store.rows import crash_after, files, mark, opened
from tests.trust.fights import (
    GAMES,
    Fight,
    all_answered,
    cubit_command,
    patient_discord,
    running,
    said,
    succeeded,
)


async def refuses_every_change(fights):
    """Changes are refused, and questions are still answered."""
    before = [await fight.record() for fight in fights]
    refused = [
        fight.send(user, command)
        for fight in fights
        for user, command in ((fight.ana, "turn end"), (fight.host, "encounter end"))
    ]
    assert await all_answered(refused) == []
    assert all("database" in said(each) for each in refused)
    assert "Kandor" in await fights[0].ask(fights[0].ana, "distance", to="Echthra")
    return before


async def play_goes_on(fights, before):
    assert [await fight.record() for fight in fights] == before
    for fight in fights:
        await fight.play(fight.ana, "turn end")
        await fight.check_summaries()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_a_full_disk_and_a_lock_give_refusals_and_play_goes_on(tmp_path):
    async with running(tmp_path) as (discord, cubit, url):
        fights = await asyncio.gather(*(Fight(discord, url, game).begin() for game in GAMES))

        # The process's files can't grow, and the next write to the log is torn part of the way.
        room = (tmp_path / "data" / "cubit.db-wal").stat().st_size + 1_000
        limits = resource.prlimit(cubit.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(cubit.pid, resource.RLIMIT_FSIZE, (room, limits[1]))
        before = await refuses_every_change(fights)
        resource.prlimit(cubit.pid, resource.RLIMIT_FSIZE, limits)
        await play_goes_on(fights, before)

        for fight in fights:
            await fight.play(fight.host, "undo")
        with closing(sqlite3.connect(tmp_path / "data" / "cubit.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            before = await refuses_every_change(fights)
        await play_goes_on(fights, before)

        await cubit.kill()
        assert await fights[0].read("PRAGMA integrity_check") == [("ok",)]
        for fight in fights:
            stored = {key for key, _ in await fight.log()}
            assert stored == {each.id for each in fight.interactions if succeeded(each)}


async def test_a_start_clears_the_bytes_that_a_killed_erasure_left(tmp_path):
    def on_disk():
        return any(b"Zarquon" in data for data in files(tmp_path / "data").values())

    async with opened(f"sqlite:///{tmp_path}/data/cubit.db") as database:
        await database.write([mark("words", "Zarquon")])
    crash_after(tmp_path / "data" / "cubit.db", "PRAGMA secure_delete = ON; DELETE FROM marks")
    assert on_disk()
    async with running(tmp_path):
        assert not on_disk()


async def test_a_newer_database_is_refused_untouched(tmp_path):
    async with opened(f"sqlite:///{tmp_path}/data/cubit.db") as database:
        await database.write([(f"INSERT INTO {MIGRATIONS_TABLE} VALUES (999)", ())])
    before = files(tmp_path / "data")
    async with patient_discord() as discord:
        cubit = BotProcess(discord, tmp_path)
        assert await cubit.run() == EXIT_CONFIG
    assert "newer Cubit" in cubit.output
    assert files(tmp_path / "data") == before
    assert not discord.requests


def documented_restore():
    """The manual's own commands, but for its `cubit check`, and the backup that they name."""
    section = (ROOT / "docs" / "hosting.md").read_text("utf-8").partition("## Restore")[2]
    script = re.search(r"```sh\n(.*?)cubit check\n```", section, re.DOTALL)[1]
    return script, re.search(r"backups/\S+", script)[0]


async def test_a_backup_made_under_load_is_restored_as_the_manual_says(tmp_path):
    script, name = documented_restore()
    async with running(tmp_path) as (discord, cubit, url):
        fight, dice = await Fight(discord, url).begin(), random.Random(5)
        earliest = (await fight.record()).version
        backup = asyncio.create_task(cubit_command(tmp_path, "backup", name))
        while not backup.done():
            await all_answered([fight.at_random(dice, user) for user in (fight.ana, fight.host)])
        assert backup.result().returncode == 0, backup.result().stderr
        await fight.check_replies()
        await fight.play(fight.host, "host add", name="Latecomer", speed=9)
        whole = await fight.log()
        await cubit.kill()  # leaves a log that must not be applied to the restored file

        await asyncio.to_thread(subprocess.run, ["sh", "-ec", script], cwd=tmp_path, check=True)
        checked, _ = await asyncio.gather(cubit_command(tmp_path, "check"), cubit.start())
        assert "Integrity: ok" in checked.stdout
        restored = await fight.log()
        assert earliest < len(restored) < len(whole)
        assert restored == whole[: len(restored)]
        await fight.check_one_at_a_time()
        await fight.play(fight.host, "host add", name="Latecomer", speed=9)
