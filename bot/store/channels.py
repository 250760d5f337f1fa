"""Which channels have something stored, to compare with those that still exist."""

from bot.store.database import Database, Row
from bot.store.outbox import Shards
from bot.store.records import NO_CHANNEL


async def kept(database: Database, shards: Shards, guild: int | None = None) -> list[Row]:
    """(guild, channel) of each channel with an encounter and no purge ahead, or one server's."""
    sql = (
        "SELECT DISTINCT e.guild_id, e.channel_id FROM encounters e WHERE NOT EXISTS ("
        "SELECT 1 FROM purges p WHERE p.guild_id = e.guild_id AND p.channel_id = e.channel_id"
        f") AND e.channel_id <> {NO_CHANNEL} AND {shards.only_mine('e.guild_id')}"
    )
    if guild is None:
        return await database.read(sql)
    return await database.read(f"{sql} AND e.guild_id = ?", (guild,))
