"""Playing script lines in a test, and looking at what they stored."""

import os
import re
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from bot.announcer.boards import Boards
from bot.store import records

SOAK = os.environ.get("CUBIT_SOAK") == "1"
ROOT = Path(__file__).parent.parent


def as_read(markdown):
    """Text as Discord shows it: no bold, code marks or escapes."""
    return re.sub(r"\\(.)|\*\*|`|\u200b", lambda match: match[1] or "", markdown)


def as_played(state):
    """A state without its count of ids, which is the one thing that no undo takes back."""
    return replace(state, next_id=1)


class Game:
    """A local table that says what happened in plain text."""

    def __init__(self, table):
        self.table = table
        self.last = None

    async def run(self, line):
        self.last = await self.table.run(line)
        return self.last

    async def play(self, lines):
        """Run lines that must each make a change. Returns the last one's reply and new posts."""
        for line in filter(None, map(str.strip, lines.splitlines())):
            before = await self.record()
            exchange = await self.run(line)
            if re.match(r"\w+: (/|click|pick(?! More…)|fill)", line) and not exchange.form:
                assert await self.record() != before, f"{line}: {exchange.text}"
        told = (m for at, m in enumerate(self.last.messages) if not (at and m.edit))
        return as_read("\n".join(message.text for message in told))

    async def set_up(self, lines):
        """Play a long list of lines, with the board drawn only after the last."""
        with patch.object(Boards, "refresh"):
            await self.play("\n".join(lines[:-1]))
        await self.play(lines[-1])

    async def ask(self, line):
        """Run a question or a refusal: it must be private and change nothing. Returns its text."""
        before = await self.record()
        exchange = await self.run(line)
        assert [message.private for message in exchange.messages] == [True], exchange.text
        assert await self.record() == before, exchange.text
        return as_read(exchange.text)

    async def record(self):
        """The current channel's encounter as the database has it."""
        return await records.latest(self.table.bot.database, self.table.channel.id)

    async def state(self):
        return (await self.record()).state

    async def events(self):
        """What the newest step stored."""
        record = await self.record()
        return (await stored_step(self.table.bot.database, record, record.version)).events

    async def character(self, name):
        return next(c for c in (await self.state()).characters.values() if c.name == name)

    async def up(self):
        return [character.name for character in (await self.state()).up]


async def stored_step(database, record, version):
    """One step, if the log holds it."""
    sql = "SELECT body FROM steps WHERE encounter_id = ? AND version = ?"
    rows = await database.read(sql, (record.id, version))
    return records.read_step(record, rows[0][0], version) if rows else None
