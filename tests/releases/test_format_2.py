"""What format 2 stored opens whole: areas, counters, Songs, pictures, a library and Reactions.

The folder was saved part-way through the church and the warehouse. Never remake it.
"""

import pytest

from tests.releases.stored import RELEASES, reopened, undo_to_the_start

RELEASE = RELEASES / "format-2"


@pytest.fixture
async def stored(tmp_path):
    async with reopened(RELEASE / "cubit.db", tmp_path) as game:
        await game.run("channel general")
        yield game


async def check_majesty(game):
    board = await game.ask("host: /board")
    for fact in (
        "Selah is up with 6 AP",
        "hears Winds of Heaven 3 · Endurance 42/60",
        "hidden · in Church and Barrier",
        "hidden turns pass",
        "until Cycle 3",
    ):
        assert fact in board
    assert "through 1 wall" in await game.ask("host: /distance from:Selah to:Tirzaiel")
    assert (await game.character("Kandor")).portrait
    assert (await game.run("host: /map")).reply.files[0].suffix == ".jpg"
    assert 'Selah moves 1" west' in await game.play("host: /host redo")


async def check_reclaimers(game):
    board = await game.ask("host: /board")
    for fact in ("waiting at Ladder", "−2 to every action"):
        assert fact in board
    inside = [row.split(" · ")[0] for row in board.splitlines() if " · in Fire" in row]
    assert inside == ["Ganger 2", "Ganger 3"]
    assert [skill.bonus for skill in (await game.character("Ash")).skills] == [4]


async def test_its_database_plays_on(stored):
    await check_majesty(stored)
    await undo_to_the_start(stored)
    await stored.run("channel warehouse")
    await check_reclaimers(stored)
    await undo_to_the_start(stored)


async def test_its_library_is_used(stored):
    await stored.play("channel new\nhost: /encounter start game:majesty")
    await stored.play("host: /library use name:Vespers\nhost: /library use name:Shade")
    state = await stored.state()
    assert (len(state.characters), len(state.areas), state.has_map) == (15, 1, True)


async def test_its_saved_characters_come_back_and_its_scene_is_laid_around_them(stored):
    before = await stored.character("Kandor")
    await stored.play("channel new\nhost: /encounter start game:majesty")
    assert "Kandor is back" in await stored.play("ana: click Join")
    await stored.play("host: /library use name:Vespers")
    back = await stored.character("Kandor")
    assert (back.speed, back.tier, back.portrait) == (before.speed, before.tier, before.portrait)


@pytest.mark.parametrize(
    ("name", "check"), [("majesty", check_majesty), ("reclaimers", check_reclaimers)]
)
async def test_its_export_imports(game, name, check):
    game.table.base = RELEASE
    await game.play(f"host: /encounter import file:{name}.json")
    await check(game)
    await undo_to_the_start(game)


async def test_its_fights_keep_waiting_for_hidden_turns_and_a_fresh_one_does_not(stored):
    await stored.run("channel warehouse")
    assert (await stored.state()).settings.secret_turns == "wait"
    for fresh, setting in (("no", "wait"), ("yes", "pass")):
        await stored.play(
            f"channel {fresh}\nhost: /encounter import file:reclaimers.json fresh:{fresh}"
        )
        assert (await stored.state()).settings.secret_turns == setting
