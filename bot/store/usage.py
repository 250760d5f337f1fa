"""How many bytes a server keeps, and who holds them."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from bot.present.storage import Kind
from bot.store import pictures
from bot.store.database import Database, Statement, StoreError
from bot.store.records import NO_CHANNEL

NOBODY = 0  # holds an encounter whose Hosts are all forgotten
_STEPS_AT_ONCE = 200
_KEEP_SIZE = (
    "INSERT INTO history_sizes (encounter_id, version, steps, scene) VALUES (?, ?, ?, ?) "
    "ON CONFLICT (encounter_id) DO UPDATE "
    "SET version = excluded.version, steps = excluded.steps, scene = excluded.scene"
)
_ENCOUNTERS = f"""
SELECT id, channel_id, ended, (
    SELECT user_id FROM seats WHERE encounter_id = e.id AND host = 1 ORDER BY seat LIMIT 1
) FROM encounters e WHERE guild_id = ? AND channel_id <> {NO_CHANNEL}"""
_HELD_PICTURES = (
    "SELECT encounter_id, picture_id FROM encounter_pictures "
    "JOIN encounters ON id = encounter_id WHERE guild_id = ?"
)
# The tables of a person's own, each with the table that names its pictures.
_OWN_TABLES: dict[Kind, str] = {"library": "library_pictures", "sheets": "sheets"}


@dataclass(slots=True)
class Holding:
    """All that one person holds of one kind in a server. An encounter is its first Host's."""

    records: int = 0
    pictures: dict[str, int] = field(default_factory=dict)  # the bytes of each
    encounters: dict[int, int] = field(default_factory=dict)  # the channel of each


def reserve(encounter: int, version: int, steps: int, scene: int) -> Statement:
    """Count an import in full from its first write."""
    return _KEEP_SIZE, (encounter, version, steps, scene)


async def total(database: Database, guild: int) -> int:
    """The bytes of a server's encounters, libraries and saved characters, without pictures."""
    used = sum((await _encounter_sizes(database, guild)).values())
    for table in _OWN_TABLES:
        used += sum((await _own_sizes(database, table, guild)).values())
    return used


async def holdings(database: Database, guild: int) -> dict[tuple[int, Kind], Holding]:
    """What each person holds. A picture with several holders counts for each."""
    found: dict[tuple[int, Kind], Holding] = defaultdict(Holding)
    sizes, images = await _encounter_sizes(database, guild), await pictures.sizes(database, guild)
    of_encounter = {}
    for key, channel, ended, host in await database.read(_ENCOUNTERS, (guild,)):
        holding = of_encounter[key] = found[host or NOBODY, "ended" if ended else "running"]
        holding.records += sizes.get(key, 0)
        holding.encounters[key] = channel
    for key, picture in await database.read(_HELD_PICTURES, (guild,)):
        if key in of_encounter:
            of_encounter[key].pictures[picture] = images.get(picture, 0)
    for kind, table in _OWN_TABLES.items():
        for user, size in (await _own_sizes(database, kind, guild)).items():
            found[user, kind].records = size
        sql = f"SELECT DISTINCT user_id, picture_id FROM {table} WHERE guild_id = ?"
        for user, picture in await database.read(sql, (guild,)):
            found[user, kind].pictures[picture] = images.get(picture, 0)
    return dict(found)


def erase_own(guild: int, user: int, kind: Literal["library", "sheets"]) -> list[Statement]:
    """Erase a person's library or saved characters in one server."""
    sql = f"DELETE FROM {kind} WHERE guild_id = ? AND user_id = ?"
    return [(sql, (guild, user)), pictures.sweep(guild)]


async def _own_sizes(database: Database, table: str, guild: int) -> dict[int, int]:
    size = database.bytes_in("body")
    sql = f"SELECT user_id, SUM({size}) FROM {table} WHERE guild_id = ? GROUP BY user_id"
    return {row[0]: row[1] for row in await database.read(sql, (guild,))}


async def _encounter_sizes(database: Database, guild: int) -> dict[int, int]:
    """Each encounter's bytes. They are measured when asked for, so that a move pays nothing."""
    sql = (
        "SELECT e.id, e.version, s.version, s.steps, s.scene FROM encounters e "
        "LEFT JOIN history_sizes s ON s.encounter_id = e.id WHERE e.guild_id = ?"
    )
    sizes, measured = {}, list[Statement]()
    for key, version, *known in await database.read(sql, (guild,)):
        up_to, steps, scene = known if all(isinstance(n, int) for n in known) else (-1, 0, 0)
        if isinstance(version, int) and up_to < version:
            steps += await _steps_size(database, key, up_to, version)
            scene = await _scene_size(database, key)
            measured.append((_KEEP_SIZE, (key, version, steps, scene)))
        sizes[key] = steps + scene
    if measured:
        with suppress(StoreError):  # on a full disk, they are measured again next time
            await database.write(measured)
    return sizes


async def _steps_size(database: Database, encounter: int, after: int, up_to: int) -> int:
    """In short reads, since one long one would hold up every other table's."""
    sql = (
        f"SELECT version, {database.bytes_in('body')} FROM steps "
        "WHERE encounter_id = ? AND version > ? AND version <= ? ORDER BY version LIMIT ?"
    )
    size = 0
    while rows := await database.read(sql, (encounter, after, up_to, _STEPS_AT_ONCE)):
        size, after = size + sum(each for _, each in rows), rows[-1][0]
    return size


async def _scene_size(database: Database, encounter: int) -> int:
    size = f"{database.bytes_in('rules')} + {database.bytes_in('state')}"
    rows = await database.read(f"SELECT {size} FROM encounters WHERE id = ?", (encounter,))
    return sum(each for (each,) in rows)
