"""What format 1 stored opens whole.

The folder holds a database and two exports, saved part-way through the example fights.
`waiting.db` has offers and priced buttons waiting in a dozen channels, and `waiting.json` lists
each button with what that release said when it was pressed. Never remake them.
"""

import pytest

from tests.releases.stored import (
    RELEASES,
    check_fresh_controls,
    press_each,
    read,
    reopened,
    said,
    undo_to_the_start,
)

RELEASE = RELEASES / "format-1"
BUTTONS = read(RELEASE / "waiting.json")
CHANNELS = [*dict.fromkeys(button["channel"] for button in BUTTONS), "saved"]
WORKING = {"Pass", "End turn", "Undo"}


@pytest.fixture
async def waiting(tmp_path):
    async with reopened(RELEASE / "waiting.db", tmp_path) as game:
        yield game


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


async def test_its_database_plays_on(tmp_path):
    async with reopened(RELEASE / "cubit.db", tmp_path) as game:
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


async def test_a_waiting_button_does_what_it_did_or_nothing(waiting, tmp_path):
    async for button, exchange, changed in press_each(waiting, tmp_path / "waiting.db", BUTTONS):
        works = button["label"] in WORKING
        if works:
            for phrase in button["phrases"]:
                assert phrase in said(exchange), button
            assert exchange.reply.private == button["private"], button
        else:
            check_fresh_controls(exchange)
        assert changed == (works and not button["stale"]), button


async def board(game):
    return (await game.run("host: /board")).reply.text


@pytest.mark.parametrize("channel", CHANNELS)
async def test_a_fight_undoes_to_its_start_and_redoes(waiting, channel):
    await waiting.run(f"channel {channel}")
    saved, steps = await board(waiting), 0
    while not (undo := await waiting.run("host: /undo")).reply.private:
        steps += 1
    assert "nothing to undo" in undo.text
    assert await board(waiting) != saved
    for _ in range(steps):
        assert not (await waiting.run("host: /host redo")).reply.private
    assert await board(waiting) == saved


@pytest.mark.parametrize(
    ("game", "who", "phrases"),
    [
        ("majesty", "ana", ["Kandor", "Speed 11", "Swiftness 6", "Horse x1.5"]),
        ("reclaimers", "eve", ["Osk", "Agility 4", "range Short", "Boots +1"]),
    ],
)
async def test_a_saved_character_comes_back(waiting, game, who, phrases):
    await waiting.run("channel new")
    await waiting.run(f"host: /encounter start game:{game}")
    joined = said(await waiting.run(f"{who}: /join"))
    for phrase in phrases:
        assert phrase in joined
