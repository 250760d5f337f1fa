"""Packs' steps are stored compactly, and a history is exported and imported a part at a time."""

import asyncio
import gzip
import json
import threading
import tracemalloc
from dataclasses import replace

import pytest

from bot.formats.exports import packing
from bot.formats.stored import documents
from bot.language.refusal import Refusal
from bot.local.simulation import simulator
from bot.referee.files import imports
from bot.referee.work.long_work import LongWork
from bot.rules import limits
from bot.store import records
from tests.files import whole_exports
from tests.files.test_exports import exported, load, whole
from tests.playing import SOAK


@pytest.fixture
async def imps(game):
    """Four heroes and eight imps, each of whom has moved. The pack's step is the newest."""
    await game.play("host: /encounter start game:majesty")
    for name in ("Kandor", "Zoë", "Mira", "Oren"):
        await game.play(f"ana: /join name:{name}\nana: /move character:{name} to:2.3 ne")
    await game.play("host: /host add name:Imp count:8\nhost: /move character:Imp to:3.7 sw")
    return game


async def newest_body(game):
    record = await game.record()
    return (await records.steps_before(game.table.bot.database, record.id, 10**6, 1))[0][1]


async def lengthened(game, steps, channel):
    """Go to a copy of the fight, in which its newest step is repeated up to so many."""
    short = whole_exports.read(await exported(game))
    last = short.steps[-1]
    more = (replace(last, version=n, previous=n - 1) for n in range(len(short.steps), steps))
    data, left_out = whole_exports.write(
        replace(short, steps=(*short.steps, *more), head=steps - 1)
    )
    assert left_out == 0
    await load(game, data, channel=channel)
    await game.play("gm: /host cohost member:host")


@pytest.mark.soak
@pytest.mark.parametrize("name", ["majesty", "reclaimers"])
async def test_steps_that_change_199_characters_with_25_effects_are_short_and_kept(game, name):
    await game.play(f"host: /encounter start game:{name}")
    await game.set_up([f"host: /host add name:Imp count:{count}" for count in (50, 50, 50, 49)])
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXY"
    await game.set_up([f"host: /effect add character:Imp name:Sigil{each * 4}" for each in letters])
    full = await game.state()
    assert {len(c.effects) for c in full.characters.values()} == {limits.EFFECTS}
    for step in range(111 if SOAK else 3):
        await game.play(f"host: /effect {('remove', 'add')[step % 2]} character:Imp name:SigilAAAA")
        assert len(await newest_body(game)) < 600
    original = await whole(game)
    await load(game, await exported(game))
    assert await whole(game) == original
    await game.play("gm: /undo\n" * (111 if SOAK else 3))
    assert await game.state() == full


async def test_what_a_pack_shares_is_written_once(imps):
    before = await imps.state()
    await imps.play("host: /track character:Imp name:Endurance amount:12")
    assert list(json.loads(await newest_body(imps))["patch"]["characters"]) == ["5-12"]
    await imps.play("host: /undo")
    assert await imps.state() == before


@pytest.mark.parametrize(
    ("ids", "cause"),
    [("1-999999999", "at most 200 ids"), ("12-5", "like 5-12"), ("5,5", "id 5 twice")],
)
async def test_an_edited_list_of_ids_is_refused_with_its_step(imps, ids, cause):
    data = (await exported(imps)).replace(b'"5-12"', f'"{ids}"'.encode())
    with pytest.raises(Refusal, match=rf"steps\.\d+.*{cause}"):
        whole_exports.read(data)


@pytest.mark.soak
@pytest.mark.usefixtures("prompt_collection")
async def test_a_history_ten_times_as_long_exports_whole_in_no_more_memory(imps, monkeypatch):
    most = limits.HISTORY if SOAK else 600
    if not SOAK:  # in proportion, so that the longer file is gzipped too
        monkeypatch.setattr(limits, "EXPORT_BYTES", 250_000)
        monkeypatch.setattr(packing, "_RUN_BYTES", 16_000)
    monkeypatch.setattr(simulator, "_SETTLE_TIMEOUT", 600.0)  # tracing memory is slow
    peaks, home = [], imps.table.channel.id
    for steps in (most // 10, most):
        await lengthened(imps, steps, f"copy{steps}")
        tracemalloc.start()
        try:
            reply = (await imps.run("host: /encounter export")).reply
            peaks.append(tracemalloc.get_traced_memory()[1])
        finally:
            tracemalloc.stop()
        assert f"{steps + 1:,} steps of history" in reply.text
        imps.table.servers.go_to_id(home)
    assert peaks[1] < 1.5 * peaks[0]
    assert reply.files[0].name.endswith(".json.gz")
    data = reply.files[0].read_bytes()
    assert len(json.loads(gzip.decompress(data))["steps"]) == most + 1
    await load(imps, data)
    assert (await imps.record()).version == most


@pytest.mark.parametrize(
    ("module", "limit", "size", "reason"),
    [
        (limits, "EXPORT_BYTES", 6_000, "didn't fit the upload limit"),
        (packing, "MOST_UNPACKED_BYTES", 30_000, "that an import reads"),
        (packing, "MOST_STEPS", 20, "didn't fit the limit of 20,000 steps"),
    ],
)
async def test_the_reply_gives_the_limit_that_steps_are_left_out_for(
    imps, monkeypatch, module, limit, size, reason
):
    await lengthened(imps, 60, "long")
    original = await whole(imps)
    monkeypatch.setattr(packing, "_RUN_BYTES", 5_000)
    monkeypatch.setattr(module, limit, size)
    reply = (await imps.run("host: /encounter export")).reply
    data = reply.files[0].read_bytes()
    kept = len(whole_exports.read(data).steps)
    assert 0 < kept < 61
    assert f"and {kept} steps of history" in reply.text
    assert f"The oldest {61 - kept} steps" in reply.text
    assert reason in reply.text
    assert "Part of its history isn't in the file" in await load(imps, data)
    copy = await whole(imps)
    assert (copy[:4], copy[4][:kept]) == (original[:4], original[4][:kept])


async def test_a_history_that_is_too_large_to_store_imports_only_fresh(imps, monkeypatch):
    (imps.table.base / "fight.json").write_bytes(await exported(imps))
    monkeypatch.setattr(imports, "_MOST_STORED_BYTES", 2_000)
    await imps.run("channel copy")
    assert "fresh:yes" in await imps.ask("gm: /encounter import file:fight.json")
    await imps.play("gm: /encounter import file:fight.json fresh:yes")


@pytest.mark.parametrize("size", [5, 17, 1_000])
async def test_a_file_reads_the_same_wherever_its_pieces_end(imps, monkeypatch, size):
    data = await exported(imps)
    clean = whole_exports.read(data)
    monkeypatch.setattr(packing, "_READ_BYTES", size)
    steps_first = dict(reversed(json.loads(data).items()))
    text = json.dumps(steps_first, indent=1, ensure_ascii=False)
    assert whole_exports.read(text.replace("\n", "\r\n").encode()) == clean
    for broken in (text[: len(text) // 2], text.replace('"seats":', '"seats"'), text + "]"):
        with pytest.raises(json.JSONDecodeError) as error:
            json.loads(broken)
        with pytest.raises(Refusal, match=f"Line {error.value.lineno} .* {error.value.colno}:"):
            whole_exports.read(broken.encode())


async def test_no_step_is_read_on_the_event_loop(imps, monkeypatch):
    threads, read_step = [], documents.read_step

    def noting(*arguments, **options):
        threads.append(threading.current_thread())
        return read_step(*arguments, **options)

    monkeypatch.setattr(documents, "read_step", noting)
    await load(imps, await exported(imps))
    assert len(threads) == 2 * ((await imps.record()).version + 1)
    assert threading.current_thread() not in threads


async def test_a_short_job_ends_while_a_long_one_goes_on():
    work, done = LongWork(), threading.Event()
    long = asyncio.create_task(work.run(iter(lambda: done.is_set() or None, True)))
    await asyncio.sleep(0)
    assert await work.call(lambda: "short") == "short"
    assert not long.done()
    done.set()
    await long


async def test_eight_jobs_have_a_place_at_once_and_a_channel_has_one():
    work, inside, leave = LongWork(), [], asyncio.Event()

    async def job(channel):
        async with work.place(channel):
            inside.append(channel)
            await leave.wait()

    jobs = [asyncio.create_task(job(channel)) for channel in (0, 0, *range(1, 12))]
    await asyncio.sleep(0)
    assert inside == list(range(8))
    leave.set()
    await asyncio.gather(*jobs)
    assert len(inside) == len(jobs)
