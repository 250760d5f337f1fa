"""Each Host's library in each server."""

from collections.abc import Iterable

from bot.formats.stored.entries import Listing, StoredEntry
from bot.store.database import Database, Statement

_ONE = "guild_id = ? AND user_id = ? AND name = ? AND game = ?"
# Another person's /forgetme may have erased an entry's pictures.
_LISTINGS = """
SELECT title, game, kind, summary, EXISTS (
    SELECT 1 FROM library_pictures h
    JOIN pictures p ON p.guild_id = h.guild_id AND p.id = h.picture_id
    WHERE h.guild_id = l.guild_id AND h.user_id = l.user_id AND h.name = l.name AND h.game = l.game
) FROM library l WHERE guild_id = ? AND user_id = ?"""


async def listings(database: Database, guild: int, user: int) -> list[Listing]:
    """Scenes, then foes, each by name."""
    found = []
    for *row, has_pictures in await database.read(_LISTINGS, (guild, user)):
        listing = Listing(*map(str, row))
        found.append(listing if has_pictures else listing.without_portrait())
    return sorted(found, key=lambda each: (each.kind != "scene", each.key))


async def body(database: Database, guild: int, user: int, listing: Listing) -> str:
    """What is stored of one entry; nothing if it has just gone."""
    sql = f"SELECT body FROM library WHERE {_ONE}"
    rows = await database.read(sql, (guild, user, *listing.key))
    return rows[0][0] if rows else ""


def add(guild: int, user: int, entries: list[StoredEntry]) -> list[Statement]:
    """Keep entries whose names are free, and hold their pictures."""
    keep = (
        "INSERT INTO library (guild_id, user_id, name, game, kind, title, summary, body) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    )
    hold = (
        "INSERT INTO library_pictures (guild_id, user_id, name, game, picture_id) "
        "VALUES (?, ?, ?, ?, ?)"
    )
    kept: list[Statement] = []
    held: list[Statement] = []
    for entry in entries:
        listing, key = entry.listing, (guild, user, *entry.listing.key)
        kept.append((keep, (*key, listing.kind, listing.title, listing.summary, entry.body)))
        held += [(hold, (*key, picture)) for picture in sorted(entry.pictures)]
    return [*kept, *held]


def remove(guild: int, user: int, gone: Iterable[Listing]) -> list[Statement]:
    """Drop entries. A sweep then takes the pictures that only they held."""
    return [(f"DELETE FROM library WHERE {_ONE}", (guild, user, *each.key)) for each in gone]
