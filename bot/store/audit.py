"""For `cubit check`: try to read every stored row, a batch at a time, changing nothing."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from itertools import chain

from bot.formats.exports.mending import HistoryCheck
from bot.formats.stored import documents, entries
from bot.games import GAMES
from bot.play.cast.saved_keys import saved_game
from bot.store import map_sessions, outbox, pictures, records
from bot.store.database import Row
from bot.store.engines.migrate import BATCH, PICTURE_BATCH, Transaction
from bot.store.engines.opening import engine_for, stored_version
from bot.store.records import DamagedError, DamagedStepError, Record

Report = Callable[[str], object]
_FINISHED = f"channel_id <> {records.NO_CHANNEL}"  # the others are half imported or half erased


async def find_damage(url: str, report: Report) -> int:
    """Report each damage in a sentence as it is found. Returns how many there were."""
    engine, count = engine_for(url), 0

    def counting(sentence: str) -> None:
        nonlocal count
        count += 1
        report(sentence)

    if version := await stored_version(engine):
        async with engine.snapshot() as transaction:
            async with _rows(transaction, f"{records.SELECT} WHERE {_FINISHED}") as rows:
                async for row in rows:
                    await _check_encounter(transaction, row, counting)
            for sql, fault in chain(*_CHECKS_BY_SCHEMA[:version]):
                size = PICTURE_BATCH if fault is _picture_fault else BATCH
                async with _rows(transaction, sql, size) as rows:
                    async for row in rows:
                        if sentence := fault(row):
                            counting(sentence)
    return count


def _rows(
    transaction: Transaction, sql: str, size: int = BATCH
) -> "aclosing[AsyncGenerator[Row, None]]":
    async def each() -> AsyncGenerator[Row, None]:
        async with aclosing(transaction.batches(sql, size)) as batches:
            async for batch in batches:
                for row in batch:
                    yield row

    return aclosing(each())


async def _check_encounter(transaction: Transaction, row: Row, report: Report) -> None:
    if not isinstance(row[0], int):
        report(f"Encounter {row[0]!r} in channel {row[2]} has an id that is not a whole number.")
        return
    its = f"WHERE encounter_id = {row[0]}"
    seats = await transaction.run(f"SELECT seat, user_id, host FROM seats {its}")
    try:
        record = records.from_rows(row, seats)
    except DamagedError as error:
        report(str(error))
        return

    def report_here(fault: str) -> None:
        report(f"Encounter {record.id} in channel {record.channel_id}: {fault}.")

    await _check_history(transaction, record, report_here)
    async with _rows(transaction, f"SELECT token, body FROM offers {its}") as offers:
        async for token, body in offers:
            try:
                documents.read_offer(record.game, body)
            except (ValueError, TypeError):
                report_here(f"the offer with token {token} can't be read")


async def _check_history(transaction: Transaction, record: Record, report: Report) -> None:
    check, after = HistoryCheck(), 0

    def pass_gap(version: int, *, expected: bool = False) -> None:
        if gap := check.gap_before(version):
            check.lose(gap.start)
            if not expected:
                several = f"steps {gap.start} to {gap[-1]} are"
                report(f"{several if len(gap) > 1 else f'step {gap.start} is'} missing")

    sql = (
        "SELECT version, body, interaction_id FROM steps "
        f"WHERE encounter_id = {record.id} ORDER BY version"
    )
    async with _rows(transaction, sql) as rows:
        async for version, body, interaction in rows:
            if not isinstance(version, int) or version < 0:
                report(f"step {version!r} is not numbered with a whole number")
                continue
            # The first release imported a shortened history with nothing to mark the cut.
            pass_gap(version, expected=after == 0 and interaction is None)
            after = version + 1
            try:
                step = records.read_step(record, body, version)
            except DamagedStepError:
                report(f"step {version} can't be read")
                check.skip(version)
            else:
                if check.add(step) is not step:
                    report(f"step {version} names the wrong step as the one before it")
    pass_gap(record.version + 1)
    stored = record.head, record.redo
    right = check.pointers(*stored)
    for name, one, other in zip(("head", "redo"), stored, right, strict=True):
        # A pointer into a lost end of the history is not a second damage.
        if one != other and not (one is not None and after <= one <= record.version):
            report(f"its {name} doesn't match its history")


def _outbox_fault(row: Row) -> str | None:
    if outbox.read_item(row):
        return None
    return f"Outbox row {row[0]!r} of encounter {row[1]} can't be read."


def _sheet_fault(row: Row) -> str | None:
    user, guild, game, name, body = row
    try:
        documents.read_sheet(saved_game(game), body)
    except (KeyError, ValueError, TypeError):
        return f"The saved character {name!r} of user {user} in server {guild} can't be read."
    return None


def _board_fault(row: Row) -> str | None:
    encounter, message, version, digest = row
    if isinstance(message, int | None) and isinstance(version, int) and isinstance(digest, str):
        return None
    return f"The board of encounter {encounter} is missing or can't be read."


def _purge_fault(row: Row) -> str | None:
    guild, channel, due = row
    if isinstance(guild, int) and isinstance(channel, int) and isinstance(due, int | float):
        return None
    return f"The purge of server {guild!r}, channel {channel!r}, can't be read."


def _session_fault(row: Row) -> str | None:
    encounter, user, expires = row
    if map_sessions.is_whole(user, expires):
        return None
    return f"A live map's session in encounter {encounter} can't be read. Close all maps ends it."


def _picture_fault(row: Row) -> str | None:
    guild, key, data = row
    if pictures.is_whole(key, data):
        return None
    return f"The picture {key!r} of server {guild} is damaged."


def _library_fault(row: Row) -> str | None:
    user, guild, game, kind, title, body = row
    try:
        key, *_ = game.split() or GAMES  # a bestiary's foe may suit several games, or any
        entries.read_entry(saved_game(key), kind, body)
    except (KeyError, ValueError, TypeError):
        return f"The library entry {title!r} of user {user} in server {guild} can't be read."
    return None


_Checks = tuple[tuple[str, Callable[[Row], str | None]], ...]
_SINCE_SCHEMA_2: _Checks = (
    ("SELECT guild_id, id, data FROM pictures", _picture_fault),
    ("SELECT user_id, guild_id, game, kind, title, body FROM library", _library_fault),
)
_OTHER_ROWS: _Checks = (
    ("SELECT id, encounter_id, kind, due, attempts, body FROM outbox", _outbox_fault),
    ("SELECT user_id, guild_id, game, name, body FROM sheets", _sheet_fault),
    (
        "SELECT e.id, b.message_id, b.version, b.digest FROM encounters e "
        f"LEFT JOIN boards b ON b.encounter_id = e.id WHERE {_FINISHED}",
        _board_fault,
    ),
    ("SELECT guild_id, channel_id, due FROM purges", _purge_fault),
)
_SINCE_SCHEMA_3: _Checks = (
    ("SELECT encounter_id, user_id, expires FROM map_sessions", _session_fault),
)
_CHECKS_BY_SCHEMA = (_OTHER_ROWS, _SINCE_SCHEMA_2, _SINCE_SCHEMA_3)
