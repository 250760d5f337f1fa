"""Which message is an encounter's newest card, kept among the notices."""

from bot.store.database import Database, Statement

_PREFIX = "card "


def note(encounter: int, message: int) -> list[Statement]:
    """A card has gone out. Its encounter may have been erased meanwhile."""
    key = f"{_PREFIX}{message:020}"
    add = (
        "INSERT INTO notices (encounter_id, kind) SELECT id, ? FROM encounters WHERE id = ? "
        "ON CONFLICT (encounter_id, kind) DO NOTHING"
    )
    drop = "DELETE FROM notices WHERE encounter_id = ? AND kind LIKE ? AND kind < ?"
    return [(add, (key, encounter)), (drop, (encounter, f"{_PREFIX}%", key))]


async def newest(database: Database, channel: int) -> dict[int, int]:
    """The newest card of each of a channel's encounters that has had one."""
    sql = (
        "SELECT e.id, n.kind FROM notices n JOIN encounters e ON e.id = n.encounter_id "
        "WHERE e.channel_id = ? AND n.kind LIKE ? ORDER BY n.kind"
    )
    rows = await database.read(sql, (channel, f"{_PREFIX}%"))
    found = {encounter: key.removeprefix(_PREFIX) for encounter, key in rows}
    return {encounter: int(digits) for encounter, digits in found.items() if digits.isdecimal()}
