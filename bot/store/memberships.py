"""The servers where Cubit is a member, as against those that have only its commands."""

from bot.store import people
from bot.store.database import Database, Statement
from bot.store.outbox import Shards


async def guilds(database: Database, shards: Shards) -> set[int]:
    """The servers where it was a member when it last looked."""
    sql = f"SELECT guild_id FROM memberships WHERE {shards.only_mine()}"
    return {guild for (guild,) in await database.read(sql)}


def begin(guild: int) -> list[Statement]:
    """Cubit is a member, so the server's purge is off."""
    sql = "INSERT INTO memberships (guild_id) VALUES (?) ON CONFLICT DO NOTHING"
    return [(sql, (guild,)), people.cancel_purge(guild)]


def end(guild: int) -> Statement:
    """Cubit has left. The same write must schedule the purge, since no later start will."""
    return "DELETE FROM memberships WHERE guild_id = ?", (guild,)
