"""An import that is stored in many short writes, in no channel until the last one.

One write of a long history would hold up every other table's.
"""

from dataclasses import replace

from bot.store import pictures, records
from bot.store.database import Database, Statement
from bot.store.outbox import Shards
from bot.store.records import NO_CHANNEL, Record

_STAGED = f"id = ? AND channel_id = {NO_CHANNEL}"
_STEPS_AT_ONCE = 100


def begin(record: Record) -> Statement:
    """Store an encounter where nobody can reach it. Its steps and pictures may follow."""
    return records.insert(replace(record, channel_id=NO_CHANNEL, parent_id=None, serial=record.id))


def finish(record: Record) -> list[Statement]:
    """Put it in its channel. If it has been erased meanwhile, its board is a conflict."""
    sql = f"UPDATE encounters SET channel_id = ?, parent_id = ?, serial = ? WHERE {_STAGED}"
    where = (record.channel_id, record.parent_id, record.serial, record.id)
    return [(sql, where), *records.belongings(record)]


async def discard(database: Database, encounter: int, guild: int) -> None:
    """Erase what an import has stored, unless it was finished."""
    its = f"encounter_id IN (SELECT id FROM encounters WHERE {_STAGED})"
    oldest = f"SELECT version FROM steps WHERE {its} ORDER BY version LIMIT {_STEPS_AT_ONCE}"
    # This waits for a `finish` that is still being committed, so that it can't lose its steps.
    await database.write([(f"UPDATE encounters SET ended = 1 WHERE {_STAGED}", (encounter,))])
    while rows := await database.read(oldest, (encounter,)):
        sql = f"DELETE FROM steps WHERE {its} AND version <= ?"
        await database.write([(sql, (encounter, rows[-1][0]))])
    row = f"DELETE FROM encounters WHERE {_STAGED}"
    await database.write([(row, (encounter,)), pictures.sweep(guild)])


async def discard_all(database: Database, shards: Shards) -> None:
    """At a start, erase the imports that the last run left unfinished."""
    sql = f"SELECT id, guild_id FROM encounters WHERE channel_id = ? AND {shards.only_mine()}"
    for encounter, guild in await database.read(sql, (NO_CHANNEL,)):
        await discard(database, encounter, guild)
