"""Erasing a server that Cubit has left, or a deleted channel, and knowing which those are."""

from bot.store import pictures
from bot.store.database import Database, Row, Statement
from bot.store.outbox import Shards
from bot.store.records import NO_CHANNEL

WHOLE_SERVER = 0


async def memberships(database: Database, shards: Shards) -> set[int]:
    """The servers where Cubit was last seen to be a member, and not to have only its commands."""
    sql = f"SELECT guild_id FROM memberships WHERE {shards.only_mine()}"
    return {guild for (guild,) in await database.read(sql)}


def join(guild: int) -> list[Statement]:
    """Cubit is a member, so the server's purge is off."""
    sql = "INSERT INTO memberships (guild_id) VALUES (?) ON CONFLICT DO NOTHING"
    return [(sql, (guild,)), cancel(guild)]


def leave(guild: int) -> Statement:
    """Cubit has left. The same write must schedule the purge, since no later start will."""
    return "DELETE FROM memberships WHERE guild_id = ?", (guild,)


async def channels(database: Database, shards: Shards, guild: int | None = None) -> list[Row]:
    """(guild, channel) of each channel with an encounter and no purge ahead, or one server's."""
    sql = (
        "SELECT DISTINCT e.guild_id, e.channel_id FROM encounters e WHERE NOT EXISTS ("
        "SELECT 1 FROM purges p WHERE p.guild_id = e.guild_id AND p.channel_id = e.channel_id"
        f") AND e.channel_id <> {NO_CHANNEL} AND {shards.only_mine('e.guild_id')}"
    )
    if guild is None:
        return await database.read(sql)
    return await database.read(f"{sql} AND e.guild_id = ?", (guild,))


def schedule(guild: int, channel: int, when: float) -> Statement:
    """Erase a server's or a channel's data when the time comes."""
    return (
        "INSERT INTO purges (guild_id, channel_id, due) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        (guild, channel, when),
    )


def cancel(guild: int, channel: int = WHOLE_SERVER) -> Statement:
    """The bot is back in a server, or the purge is done."""
    return "DELETE FROM purges WHERE guild_id = ? AND channel_id = ?", (guild, channel)


async def due(database: Database, shards: Shards, now: float) -> list[Row]:
    """(guild, channel) of each purge whose time has come."""
    return await database.read(
        f"SELECT guild_id, channel_id FROM purges WHERE due <= ? AND {shards.only_mine()}", (now,)
    )


async def ahead(database: Database, shards: Shards) -> set[tuple[int, int]]:
    """(guild, channel) of each purge, due or not."""
    sql = f"SELECT guild_id, channel_id FROM purges WHERE {shards.only_mine()}"
    return {(guild, channel) for guild, channel in await database.read(sql)}


async def holds_anything(database: Database, guild: int, channel: int) -> bool:
    """Whether a channel or its threads have an encounter."""
    sql = (
        "SELECT 1 FROM encounters WHERE guild_id = ? AND (channel_id = ? OR parent_id = ?) LIMIT 1"
    )
    return bool(await database.read(sql, (guild, channel, channel)))


async def encounters(database: Database, guild: int, channel: int) -> list[int]:
    """The encounters that a purge would erase."""
    sql, values = "SELECT id FROM encounters WHERE guild_id = ?", [guild]
    if channel != WHOLE_SERVER:
        sql, values = f"{sql} AND (channel_id = ? OR parent_id = ?)", [guild, channel, channel]
    return [key for (key,) in await database.read(sql, values)]


def purge(guild: int, channel: int) -> list[Statement]:
    """Erase a server's data, or a channel's with its threads', but for withdrawn encounters."""
    sql = f"DELETE FROM encounters WHERE guild_id = ? AND channel_id <> {NO_CHANNEL}"
    if channel == WHOLE_SERVER:
        tables = ("sheets", "library", "pictures", "purges")
        rest = [(f"DELETE FROM {table} WHERE guild_id = ?", (guild,)) for table in tables]
        return [(sql, (guild,)), *rest]
    return [
        (f"{sql} AND (channel_id = ? OR parent_id = ?)", (guild, channel, channel)),
        pictures.sweep(guild),
        cancel(guild, channel),
    ]
