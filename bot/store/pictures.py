"""Pictures' bytes, kept for as long as an encounter, a saved character or a library holds them."""

from collections.abc import Collection, Iterable, Mapping

from bot.formats.images import id_of
from bot.store.database import Database, Statement

_SWEEP = """
DELETE FROM pictures WHERE guild_id = ? AND (
    id NOT IN (SELECT picture_id FROM picture_senders WHERE guild_id = ?)
    OR id NOT IN (
        SELECT picture_id FROM encounter_pictures
            WHERE encounter_id IN (SELECT id FROM encounters WHERE guild_id = ?)
        UNION ALL SELECT picture_id FROM sheets WHERE guild_id = ? AND picture_id IS NOT NULL
        UNION ALL SELECT picture_id FROM library_pictures WHERE guild_id = ?
    )
)"""


def add(guild: int, sender: int, images: Mapping[str, bytes]) -> list[Statement]:
    """Store pictures by id. The same write must give each a holder, or a sweep takes it."""
    keep = (
        "INSERT INTO pictures (guild_id, id, size, data) VALUES (?, ?, ?, ?) "
        "ON CONFLICT (guild_id, id) DO UPDATE SET data = excluded.data"
    )
    sent = (
        "INSERT INTO picture_senders (guild_id, picture_id, user_id) VALUES (?, ?, ?) "
        "ON CONFLICT DO NOTHING"
    )
    return [
        *((keep, (guild, key, len(data), data)) for key, data in images.items()),
        *((sent, (guild, key, sender)) for key in images),
    ]


def hold(encounter: int, version: int, ids: Iterable[str]) -> list[Statement]:
    """Keep pictures for as long as an encounter."""
    sql = (
        "INSERT INTO encounter_pictures (encounter_id, picture_id, version) VALUES (?, ?, ?) "
        "ON CONFLICT (encounter_id, picture_id) DO UPDATE SET version = excluded.version"
    )
    return [(sql, (encounter, key, version)) for key in sorted(ids)]


def sweep(guild: int) -> Statement:
    """Erase a server's pictures that nothing holds, and those whose senders are all forgotten."""
    return _SWEEP, (guild,) * 5


async def sizes(database: Database, guild: int) -> dict[str, int]:
    """The bytes that each of a server's pictures takes."""
    rows = await database.read("SELECT id, size FROM pictures WHERE guild_id = ?", (guild,))
    return {key: size for key, size in rows if isinstance(size, int)}


async def held_by(database: Database, encounter: int) -> list[str]:
    """The ids of all that an encounter has had, newest first."""
    sql = (
        "SELECT picture_id FROM encounter_pictures WHERE encounter_id = ? "
        "ORDER BY version DESC, picture_id"
    )
    return [key for (key,) in await database.read(sql, (encounter,))]


def is_whole(key: str, data: object) -> bool:
    """Whether a row holds the picture that it is named for."""
    return isinstance(data, bytes) and id_of(data) == key


async def load(database: Database, channel: int, ids: Collection[str]) -> dict[str, bytes]:
    """Those of some pictures that a channel's server still has, undamaged."""
    if not ids:
        return {}
    sql = (
        f"SELECT id, data FROM pictures WHERE id IN ({', '.join('?' * len(ids))}) "
        "AND guild_id = (SELECT guild_id FROM encounters WHERE channel_id = ? LIMIT 1)"
    )
    rows = await database.read(sql, (*ids, channel))
    return {key: data for key, data in rows if is_whole(key, data)}
