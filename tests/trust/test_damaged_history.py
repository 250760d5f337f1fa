"""Damage to a history or to any other row is named, and leaves a way out."""

import json
import tracemalloc
from dataclasses import replace

import pytest

from bot.formats.exports import packing
from bot.parts.budgets.points.state import PointsEffect
from bot.rules import limits
from bot.store.audit import find_damage
from tests.files import whole_exports
from tests.playing import as_read

# Steps 0 to 3 set the duel up, 4 to 6 are moves, and 7 takes the last of them back.
STEP = "UPDATE steps SET {} WHERE version = {}"
GONE = {
    "cut short": (STEP.format("body = substr(body, 1, 40)", 4), "step 4 can't be read"),
    "not UTF-8": (STEP.format("body = CAST(X'FFFE' AS TEXT)", 4), "step 4 can't be read"),
    "misnumbered": (STEP.format("body = json_set(body, '$.version', 9)", 4), "step 4 can't be"),
    "missing": ("DELETE FROM steps WHERE version = 4", "step 4 is missing"),
}


@pytest.fixture
async def fight(duel):
    await duel.play("""
        ana: /move to:1 north
        ana: /move to:1 west
        ana: /move to:1 south say:a
        ana: /undo
    """)
    return duel


async def spoil(game, sql):
    await game.table.bot.database.write([(sql, ())])
    game.table.bot.runner.store.drop()


async def damage(game):
    found = []
    await find_damage(f"sqlite:///{game.table.base}/cubit.db", found.append)
    return found


async def carry_over(game, channel="copy"):
    """Export, and import elsewhere to the same state, with no damage. Returns both replies."""
    state, before = await game.state(), await damage(game)
    reply = (await game.run("host: /encounter export")).reply
    (game.table.base / "fight.json").write_bytes(reply.files[0].read_bytes())
    await game.run(f"channel {channel}")
    imported = await game.play("host: /encounter import file:fight.json")
    assert await game.state() == state
    assert await damage(game) == before
    return as_read(reply.text), imported


@pytest.mark.parametrize("case", GONE)
async def test_a_step_that_is_gone_stops_only_undo(fight, case):
    sql, named = GONE[case]
    await spoil(fight, sql)
    [found] = await damage(fight)
    assert named in found
    await fight.play("host: /undo")
    assert ("missing" if case == "missing" else "damaged") in await fight.ask("host: /undo")
    log = await fight.ask("ana: /log")
    assert ("missing" if case == "missing" else "can't be read") in log
    assert "has started" in log

    exported, imported = await carry_over(fight)
    assert "8 steps of history" in exported
    assert "damaged or missing: 1 step." in exported
    assert "isn't in the file" in imported
    assert "left out of the export" in await fight.ask("host: /undo")
    assert (await fight.ask("ana: /log character:Kandor")).count("part of the history") == 1
    await fight.play("host: /host redo\nhost: /host redo")


@pytest.mark.parametrize(
    ("which", "count"), [("version >= 5", 3), ("version < 3", 3), ("version >= 0", 8)]
)
async def test_either_end_of_a_history_may_be_missing(fight, which, count):
    await spoil(fight, f"DELETE FROM steps WHERE {which}")
    assert "missing" in (await damage(fight))[0]
    assert "missing" in await fight.ask("ana: /log")
    assert f"damaged or missing: {count} steps" in (await carry_over(fight))[0]
    for _ in range(4):
        reply = await fight.run("host: /undo")
    assert "left out of the export" in reply.text
    await fight.play("host: /host add name:Imp\nhost: /undo")


@pytest.mark.parametrize("head", ["NULL", "99", "4", "7", "0", "-1", "'x'", "1 << 40"])
async def test_a_bad_head_replays_nothing_and_an_export_mends_it(fight, head):
    await spoil(fight, f"UPDATE encounters SET head = {head}")
    [found] = await damage(fight)
    assert "its head" in found
    assert "damaged" in await fight.ask("host: /undo")
    await fight.play("ana: /move to:1 east\nana: /undo")
    assert "damaged" in await fight.ask("host: /undo")
    exported, _ = await carry_over(fight)
    assert "worked out again" in exported
    assert "Left out" not in exported
    await fight.play("host: /undo\n" * 5)
    assert "start of the encounter" in await fight.ask("host: /undo")


@pytest.mark.parametrize("redo", ["NULL", "99", "5"])
async def test_a_bad_redo_replays_nothing_and_an_export_mends_it(fight, redo):
    await spoil(fight, f"UPDATE encounters SET redo = {redo}")
    assert "its redo" in (await damage(fight))[0]
    assert "damaged" in await fight.ask("host: /host redo")
    await carry_over(fight)
    assert "Redone" in await fight.play("host: /host redo")


async def test_redo_says_that_its_step_is_missing(fight):
    await spoil(fight, "DELETE FROM steps WHERE version = 6")
    assert "missing" in await fight.ask("host: /host redo")


@pytest.mark.parametrize("change", ["state = '{'", "format = 99", "state = '{', ended = 1"])
async def test_a_host_deletes_a_damaged_encounter(duel, change):
    await spoil(duel, f"UPDATE encounters SET {change}")
    assert "/encounter delete" in (await duel.run("host: /encounter export")).text
    assert "Only a Host" in (await duel.run("ana: /encounter delete")).text
    assert "can't export" in (await duel.run("host: /encounter delete")).text
    assert "erased" in (await duel.run("host: click Delete")).text
    assert await duel.record() is None
    assert await duel.table.bot.database.read("SELECT 1 FROM steps") == []


async def test_check_names_every_other_kind_of_row(fight):
    await fight.run("ana: /move to:9 north")
    assert await damage(fight) == []
    rows = {
        "offer": "UPDATE offers SET body = '{'",
        "saved character 'kandor'": "UPDATE sheets SET body = '[]'",
        "Outbox row 'x'": "INSERT INTO outbox SELECT 'x', id, 1, 1, 0, 'post', 1, 0, '{' "
        "FROM encounters",
        "board": "UPDATE boards SET version = 'x'",
        "purge": "INSERT INTO purges VALUES (1, 2, 'soon')",
        "not a whole number": "UPDATE seats SET user_id = 'x' WHERE seat = 1",
    }
    for words, sql in rows.items():
        await spoil(fight, sql)
        assert sum(words in sentence for sentence in await damage(fight)) == 1


@pytest.mark.usefixtures("prompt_collection")
async def test_check_needs_no_more_memory_for_more_damage(duel):
    async def peak(first, last):
        await spoil(
            duel,
            f"WITH RECURSIVE n(i) AS (SELECT {first} UNION ALL SELECT i + 1 FROM n WHERE i < {last}"
            ") INSERT INTO sheets SELECT i, 1, 'majesty', 'a', 0, hex(zeroblob(200)), NULL FROM n",
        )
        tracemalloc.start()
        try:
            assert await find_damage(f"sqlite:///{duel.table.base}/cubit.db", len) == last
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    small = await peak(1, 3_000)
    assert await peak(3_001, 12_000) < 1.3 * small


async def test_an_export_imports_after_forgetme(fight):
    await fight.run("ana: /forgetme")
    await fight.run("host: /forgetme")
    await fight.play("admin: /host cohost member:host")
    exported, imported = await carry_over(fight)
    assert "damaged" not in exported
    assert "bare /join" in imported
    await fight.play("host: /host redo")


async def test_an_export_imports_with_too_few_seats_counted(fight):
    await spoil(fight, "UPDATE encounters SET seats = 0")
    assert "edit" not in (await carry_over(fight))[0]


async def test_a_shortened_history_is_no_damage_and_does_not_pass_for_the_start(fight, monkeypatch):
    size = (await fight.run("host: /encounter export")).reply.files[0].stat().st_size
    monkeypatch.setattr(packing, "MOST_UNPACKED_BYTES", size - 900)
    assert "didn't fit" in (await carry_over(fight))[0]
    for _ in range(6):
        reply = await fight.run("host: /undo")
    assert "left out of the export" in reply.text


async def test_punctuation_in_the_fullest_scene_does_not_stop_its_import(duel):
    small = whole_exports.read(
        (await duel.run("host: /encounter export")).reply.files[0].read_bytes()
    )
    effects = tuple(PointsEffect(name=f"E{n}" + "[" * 28) for n in range(limits.EFFECTS))
    busy = replace(await duel.character("Kandor"), effects=effects)
    cast = {n: replace(busy, id=n, name=f"Imp {n}") for n in range(1, limits.CHARACTERS + 1)}
    full = replace(small, state=replace(small.state, characters=cast, next_id=999))
    assert whole_exports.read(whole_exports.write(full)[0]) == full


async def test_a_step_too_large_to_import_is_left_out_with_those_before_it(duel):
    small = whole_exports.read(
        (await duel.run("host: /encounter export")).reply.files[0].read_bytes()
    )
    *older, large, last = small.steps
    large = replace(large, patch={"news": [[0] * 260_000, None]})
    data, left_out = whole_exports.write(replace(small, steps=(*older, large, last)))
    assert (whole_exports.read(data).steps, left_out) == ((last,), 3)


async def test_a_scene_that_an_import_would_refuse_is_exported_with_the_cause(duel):
    await spoil(duel, "UPDATE encounters SET state = json_set(state, '$.next_id', 999999999)")
    reply = (await duel.run("host: /encounter export")).reply
    assert "too large" in reply.text
    assert json.loads(reply.files[0].read_bytes())["state"]["next_id"] == 999_999_999
