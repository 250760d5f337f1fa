"""What format 1 stored opens whole.

The folder holds a database and two exports, saved part-way through the example fights. Never
remake it.
"""

import shutil
from pathlib import Path

import pytest

from bot.local.table import open_table
from tests.playing import Game

RELEASE = Path(__file__).parent / "format-1"


async def check_majesty(game):
    state = await game.state()
    assert (state.name, state.settings.leeway, state.settings.remind) == (
        "The Defiled Altar",
        0.25,
        43_200,
    )
    assert (len(state.characters), state.turn.cycle, await game.up()) == (11, 1, ["Kandor"])
    assert (await game.character("Lurker")).hidden
    board = await game.ask("host: /board")
    for fact in (
        "Kandor is up with 4 AP",
        "Horse x1.5",
        "when the imps close in",
        "Defeated",
        "Altar",
    ):
        assert fact in board
    assert "knocked back" in await game.ask("host: /log character:Kandor")
    assert 'Kandor moves 1" up' in await game.play("host: /host redo")


async def check_reclaimers(game):
    assert "Yard · Close · no penalty · past Chain fence" in await game.ask(
        "host: /distance from:Vex"
    )
    assert "Tower · Impossible (75 to 85 m)" in game.last.text
    assert "Slowed (2 left)" in await game.ask("host: /board")
    assert (await game.character("Ash")).weapon.name == "SHORT"
    assert "Sniper" not in await game.ask("ben: /board")


async def undo_to_the_start(game):
    while (await game.record()).head is not None:
        await game.play("host: /undo")
    state = await game.state()
    assert (state.characters, state.places, state.turn) == ({}, {}, None)
    assert state.game == "majesty" or state.links == {}


async def test_its_database_plays_on(tmp_path):
    shutil.copy(RELEASE / "cubit.db", tmp_path)
    async with open_table(f"sqlite:///{tmp_path}/cubit.db", out=tmp_path) as table:
        game = Game(table)
        assert "Reminder" in (await game.run("wait 13h")).text
        await game.play("channel new\nhost: /encounter start game:majesty")
        assert "Speed 12, Swiftness 2, Tier 1, Horse x1.5" in await game.play("cleo: /join")
        await game.run("channel general")
        await check_majesty(game)
        assert "for 1 AP" in await game.play("ana: /move to:1 north")
        await undo_to_the_start(game)
        await game.run("channel tower")
        await check_reclaimers(game)
        await undo_to_the_start(game)


@pytest.mark.parametrize(
    ("name", "check"), [("majesty", check_majesty), ("reclaimers", check_reclaimers)]
)
async def test_its_export_imports(game, name, check):
    game.table.base = RELEASE
    await game.play(f"host: /encounter import file:{name}.json")
    await check(game)
    await undo_to_the_start(game)


async def test_its_rules_gain_the_books_modifiers(game):
    game.table.base = RELEASE
    await game.play("host: /encounter import file:reclaimers.json")
    assert "−2 to melee attacks" in await game.play("host: /effect add name:Prone character:Vex")
