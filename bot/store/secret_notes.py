"""What a Host must hear of a player's step, kept among the notices until it has reached one."""

from collections.abc import Iterable

from bot.store.database import Database, Statement

_PREFIX = "secret "


def add(encounter: int, version: int, sentences: Iterable[str]) -> list[Statement]:
    """Keep a step's secret sentences."""
    sql = "INSERT INTO notices (encounter_id, kind) VALUES (?, ?)"
    return [
        (sql, (encounter, f"{_PREFIX}{version:09}.{index:03} {sentence}"))
        for index, sentence in enumerate(sentences)
    ]


async def waiting(database: Database, encounter: int) -> dict[str, str]:
    """Each sentence by its key, oldest first."""
    sql = "SELECT kind FROM notices WHERE encounter_id = ? AND kind LIKE ? ORDER BY kind"
    rows = await database.read(sql, (encounter, f"{_PREFIX}%"))
    return {key: key.split(" ", 2)[-1] for (key,) in rows}


def remove(encounter: int, keys: Iterable[str]) -> list[Statement]:
    """These have been told."""
    sql = "DELETE FROM notices WHERE encounter_id = ? AND kind = ?"
    return [(sql, (encounter, key)) for key in keys]
