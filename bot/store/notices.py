"""An encounter's small notes, in one table: advice given, its newest card, and secrets to tell."""

from collections.abc import Iterable

from bot.store.database import Database, Statement

_CARD, _SECRET = "card ", "secret "  # how those keys begin


def add(encounter: int, key: str) -> Statement:
    """Keep a note, such as that the Host has had some advice."""
    return "INSERT INTO notices (encounter_id, kind) VALUES (?, ?)", (encounter, key)


def remove(encounter: int, key: str) -> Statement:
    """Drop a note: advice that didn't reach the Host after all, or a secret that has."""
    return "DELETE FROM notices WHERE encounter_id = ? AND kind = ?", (encounter, key)


async def has(database: Database, encounter: int, key: str) -> bool:
    """Whether this note is kept."""
    sql = "SELECT 1 FROM notices WHERE encounter_id = ? AND kind = ?"
    return bool(await database.read(sql, (encounter, key)))


def add_secrets(encounter: int, version: int, sentences: Iterable[str]) -> list[Statement]:
    """Keep what a Host must hear of a player's step, until it has reached one."""
    return [
        add(encounter, f"{_SECRET}{version:09}.{index:03} {sentence}")
        for index, sentence in enumerate(sentences)
    ]


async def secrets(database: Database, encounter: int) -> dict[str, str]:
    """Each secret sentence by its key, oldest first."""
    sql = "SELECT kind FROM notices WHERE encounter_id = ? AND kind LIKE ? ORDER BY kind"
    rows = await database.read(sql, (encounter, f"{_SECRET}%"))
    return {key: key.split(" ", 2)[-1] for (key,) in rows}


def note_card(encounter: int, message: int) -> list[Statement]:
    """A card has gone out. Its encounter may have been erased meanwhile."""
    key = f"{_CARD}{message:020}"
    keep = (
        "INSERT INTO notices (encounter_id, kind) SELECT id, ? FROM encounters WHERE id = ? "
        "ON CONFLICT (encounter_id, kind) DO NOTHING"
    )
    drop = "DELETE FROM notices WHERE encounter_id = ? AND kind LIKE ? AND kind < ?"
    return [(keep, (key, encounter)), (drop, (encounter, f"{_CARD}%", key))]


async def newest_cards(database: Database, channel: int) -> dict[int, int]:
    """The newest card of each of a channel's encounters that has had one."""
    sql = (
        "SELECT e.id, n.kind FROM notices n JOIN encounters e ON e.id = n.encounter_id "
        "WHERE e.channel_id = ? AND n.kind LIKE ? ORDER BY n.kind"
    )
    rows = await database.read(sql, (channel, f"{_CARD}%"))
    found = {encounter: key.removeprefix(_CARD) for encounter, key in rows}
    return {encounter: int(digits) for encounter, digits in found.items() if digits.isdecimal()}
