"""What is kept about a person, and erasing it: saved characters, and /forgetme."""

from collections.abc import Iterable
from contextlib import suppress

from bot.encounter.history.steps import Step
from bot.encounter.state import Sheet
from bot.formats.stored import documents
from bot.language.text import OPEN, SPLIT, fold, without_words_of
from bot.play.cast.saved_keys import saved_game
from bot.store import pictures, records
from bot.store.database import Database, Row, Statement

_MOST_SHEETS = 100
_HOLDINGS = ("sheets", "library", "picture_senders")
# Each table that may hold a person's words, its key within an encounter, and its text.
_WITH_WORDS = (("steps", "version", "body"), ("outbox", "id", "body"), ("notices", "kind", "kind"))


def save_sheet(
    user: int, guild: int, game: str, sheet: Sheet, now: float, *, as_newest: bool = True
) -> Statement:
    """Remember a character for the next encounter."""
    sql = (
        "INSERT INTO sheets (user_id, guild_id, game, name, saved, body, picture_id) "
        "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (user_id, guild_id, game, name) DO UPDATE "
        "SET body = excluded.body, picture_id = excluded.picture_id"
    ) + (", saved = excluded.saved" if as_newest else "")
    name, portrait = fold(sheet.character.name), sheet.character.portrait
    return sql, (user, guild, game, name, now, documents.write_sheet(sheet), portrait)


def drop_sheet(user: int, guild: int, game: str, name: str) -> Statement:
    """Forget a character under a name that it no longer has."""
    sql = "DELETE FROM sheets WHERE user_id = ? AND guild_id = ? AND game = ? AND name = ?"
    return sql, (user, guild, game, fold(name))


async def sheets(database: Database, user: int, guild: int, game: str) -> tuple[Sheet, ...]:
    """A person's characters in one server and game, newest first."""
    sql = (
        "SELECT body FROM sheets WHERE user_id = ? AND guild_id = ? AND game = ? "
        "ORDER BY saved DESC, name LIMIT ?"
    )
    found = []
    for (body,) in await database.read(sql, (user, guild, game, _MOST_SHEETS)):
        # A damaged sheet must not keep its owner from joining.
        with suppress(ValueError, TypeError):
            found.append(documents.read_sheet(saved_game(game), body))
    return tuple(found)


async def seats_of(database: Database, user: int) -> list[Row]:
    """(encounter, channel, seat) for each of a person's seats, in every server."""
    sql = (
        "SELECT e.id, e.channel_id, s.seat FROM seats s "
        "JOIN encounters e ON e.id = s.encounter_id WHERE s.user_id = ?"
    )
    return await database.read(sql, (user,))


async def unseat(database: Database, encounter: int, seat: int, now: float) -> list[Statement]:
    """Empty a seat and erase its words. It works on the text, so a damaged encounter is no bar."""
    sql = (
        "SELECT version, state, (SELECT MAX(version) FROM steps WHERE encounter_id = e.id) "
        "FROM encounters e WHERE id = ?"
    )
    rows = await database.read(sql, (encounter,))
    if not rows:
        return []
    (version, state, logged), pattern = rows[0], f"%{OPEN}q{seat}{SPLIT}%"
    statements: list[Statement] = []
    if isinstance(version, int) and isinstance(logged, int) and version >= logged >= 0:
        # The step turns away a writer that still holds the old seating, in any process.
        version += 1
        note = Step(version=version, kind="note", at=now)
        statements.append(records.add_step(encounter, note, None))
    statements += [
        (
            "UPDATE encounters SET version = ?, state = ? WHERE id = ?",
            (version, _erased(seat, state), encounter),
        ),
        ("DELETE FROM seats WHERE encounter_id = ? AND seat = ?", (encounter, seat)),
    ]
    for table, key, text in _WITH_WORDS:
        found = (
            f"SELECT {key}, {text} FROM {table} "
            f"WHERE encounter_id = ? AND CAST({text} AS TEXT) LIKE ?"
        )
        rewrite = f"UPDATE {table} SET {text} = ? WHERE encounter_id = ? AND {key} = ?"
        statements += [
            (rewrite, (_erased(seat, body), encounter, row))
            for row, body in await database.read(found, (encounter, pattern))
        ]
    return statements


def _erased(seat: int, document: str | bytes) -> str | bytes:
    """A document without a seat's words. Bytes that are not UTF-8 are kept as they are."""
    if isinstance(document, str):
        return without_words_of(seat, document)
    text = without_words_of(seat, document.decode(errors="surrogateescape"))
    return text.encode(errors="surrogateescape")


def forget(user: int, guilds: Iterable[int] = ()) -> list[Statement]:
    """Erase a person's characters, library, waiting commands and maps; in `guilds`, pictures."""
    tables = (*_HOLDINGS, "offers", "map_sessions")
    rows = [(f"DELETE FROM {table} WHERE user_id = ?", (user,)) for table in tables]
    return [*rows, *map(pictures.sweep, guilds)]


def begin_forgetting(user: int) -> Statement:
    """Note a /forgetme, so that it is finished whatever stops it."""
    return "INSERT INTO erasures (user_id) VALUES (?) ON CONFLICT DO NOTHING", (user,)


def end_forgetting(user: int) -> Statement:
    """Erase that note, which is the last of a person's id."""
    return "DELETE FROM erasures WHERE user_id = ?", (user,)


async def being_forgotten(database: Database) -> list[int]:
    """The people whose /forgetme is not finished."""
    return [user for (user,) in await database.read("SELECT user_id FROM erasures")]


async def guilds_of(database: Database, user: int) -> list[int]:
    """The servers where a person has sent a picture, or keeps something that may hold one."""
    sql = " UNION ".join(f"SELECT guild_id FROM {table} WHERE user_id = ?" for table in _HOLDINGS)
    return sorted(guild for (guild,) in await database.read(sql, (user,) * len(_HOLDINGS)))
