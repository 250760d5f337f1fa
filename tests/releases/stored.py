"""Opening what a release stored, and using the controls that it left under its messages."""

import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.local.table import open_table
from tests.playing import Game, as_read

RELEASES = Path(__file__).parent


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


@asynccontextmanager
async def reopened(database, folder, **options):
    """A table on a copy of a database. A line's files are those beside the original."""
    copy = shutil.copy(database, folder)
    async with open_table(f"sqlite:///{copy}", out=folder, **options) as table:
        table.base = database.parent
        yield Game(table)


async def press_each(game, database, buttons):
    """(button, exchange, whether the encounter changed). Each finds the database as it is now."""
    with closing(sqlite3.connect(database)) as live, closing(sqlite3.connect(":memory:")) as saved:
        await game.table.collect()
        live.backup(saved)
        for button in buttons:
            await game.run(f"channel {button['channel']}")
            before = await game.record()
            exchange = await press(game.table, button)
            yield button, exchange, await game.record() != before
            saved.backup(live)
            game.table.bot.runner.store.drop()


def said(exchange):
    """The reply and the summary as Discord shows them, without the board; or a form's labels."""
    texts = (m.text for at, m in enumerate(exchange.messages) if not at or "Map" not in m.buttons)
    return as_read("\n".join([*texts, *exchange.form]))


async def press(table, button):
    """A database keeps no messages, so a new one carries the old id."""
    backend, old = table.env.backend, button["custom_id"]
    control = {"type": 2, "style": 2, "label": "Old", "custom_id": old}
    if "menu" in button:
        entries = [{"label": "Old", "value": old}]
        control = {"type": 3, "custom_id": button["menu"], "options": entries}
    message = backend.create_message(table.channel.id, backend.bot_user.id, "A message.")
    backend.edit_message(
        table.channel.id, message.id, {"components": [{"type": 1, "components": [control]}]}
    )
    await table.env.settle()
    return await table.run(f"{button['who']}: {'pick' if 'menu' in button else 'click'} Old")


def check_fresh_controls(exchange):
    assert "stale" in said(exchange)
    assert exchange.reply.private
    assert exchange.reply.custom_ids


async def undo_to_the_start(game):
    while (await game.record()).head is not None:
        await game.play("host: /undo")
    state = await game.state()
    assert (state.characters, state.places, state.areas, state.turn) == ({}, {}, {}, None)
    assert getattr(state, "links", {}) == {}
