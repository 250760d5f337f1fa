"""Buttons that a release left under its messages do what they did, or bring fresh controls.

`waiting.db` was saved with offers and priced buttons waiting in a dozen channels. `waiting.json`
lists each button with what that release said when it was pressed. Only the key phrases must stay.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from bot.local.table import open_table

RELEASE = Path(__file__).parent / "format-1"
BUTTONS = json.loads((RELEASE / "waiting.json").read_text(encoding="utf-8"))
CHANNELS = [*dict.fromkeys(button["channel"] for button in BUTTONS), "saved"]
WORKING = {"Pass", "End turn", "Undo"}


@pytest.fixture
async def table(tmp_path):
    shutil.copy(RELEASE / "waiting.db", tmp_path)
    async with open_table(f"sqlite:///{tmp_path}/waiting.db", out=tmp_path) as opened:
        yield opened


def said(exchange):
    """The reply and the summary as Discord shows them, without the board."""
    text = "\n".join(m.text for m in exchange.messages if "Map" not in m.buttons)
    return re.sub(r"\\(.)|\*\*|`|\u200b", lambda match: match[1] or "", text)


async def press(table, who, custom_id):
    """A database keeps no messages, so a new one carries the old id."""
    backend = table.env.backend
    button = {"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}
    message = backend.create_message(table.channel.id, backend.bot_user.id, "A message.")
    backend.edit_message(
        table.channel.id, message.id, {"components": [{"type": 1, "components": [button]}]}
    )
    await table.env.settle()
    return await table.run(f"{who}: click Old")


async def board(table):
    return (await table.run("host: /board")).reply.text


@pytest.mark.parametrize("button", BUTTONS, ids=lambda b: f"{b['channel']}: {b['label']}")
async def test_a_waiting_button_does_what_it_did_or_nothing(table, button):
    await table.run(f"channel {button['channel']}")
    before = await board(table)
    exchange = await press(table, button["who"], button["custom_id"])
    works = button["label"] in WORKING
    if works:
        for phrase in button["phrases"]:
            assert phrase in said(exchange)
        assert exchange.reply.private == button["private"]
    else:
        assert "stale" in said(exchange)
        assert exchange.reply.private
        assert exchange.reply.custom_ids
    if button["stale"] or not works:
        assert await board(table) == before


@pytest.mark.parametrize("channel", CHANNELS)
async def test_a_fight_undoes_to_its_start_and_redoes(table, channel):
    await table.run(f"channel {channel}")
    saved, steps = await board(table), 0
    while not (undo := await table.run("host: /undo")).reply.private:
        steps += 1
    assert "nothing to undo" in undo.text
    assert await board(table) != saved
    for _ in range(steps):
        assert not (await table.run("host: /host redo")).reply.private
    assert await board(table) == saved


@pytest.mark.parametrize(
    ("game", "who", "phrases"),
    [
        ("majesty", "ana", ["Kandor", "Speed 11", "Swiftness 6", "Horse x1.5"]),
        ("reclaimers", "eve", ["Osk", "Agility 4", "range Short", "Boots +1"]),
    ],
)
async def test_a_saved_character_comes_back(table, game, who, phrases):
    await table.run("channel new")
    await table.run(f"host: /encounter start game:{game}")
    joined = said(await table.run(f"{who}: /join"))
    for phrase in phrases:
        assert phrase in joined
