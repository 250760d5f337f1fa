"""The commands behind buttons that are too long for a button's id."""

import logging

from bot.encounter.prompts import Offer
from bot.formats.stored import documents
from bot.store.database import Database, Statement
from bot.store.records import Record

log = logging.getLogger(__name__)


def save(encounter: int, offer: Offer) -> Statement:
    """Keep an offer, in place of the person's last one of its kind."""
    sql = (
        "INSERT INTO offers (encounter_id, user_id, slot, token, body) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (encounter_id, user_id, slot) "
        "DO UPDATE SET token = excluded.token, body = excluded.body"
    )
    slot = "public" if offer.public else "private"
    return sql, (encounter, offer.user, slot, offer.token, documents.write_offer(offer))


async def find(database: Database, record: Record, token: int) -> Offer | None:
    """An offer that is neither used, replaced nor damaged. Its command can be given again."""
    sql = "SELECT body FROM offers WHERE encounter_id = ? AND token = ?"
    rows = await database.read(sql, (record.id, token))
    try:
        return documents.read_offer(record.game, rows[0][0]) if rows else None
    except (ValueError, TypeError):
        log.warning("An offer of encounter %d is damaged, and is passed over.", record.id)
        return None


async def public(database: Database, record: Record) -> list[Offer]:
    """The offers that the table was shown, and that are not damaged."""
    sql = "SELECT token FROM offers WHERE encounter_id = ? AND slot = 'public'"
    found = [await find(database, record, row[0]) for row in await database.read(sql, (record.id,))]
    return [offer for offer in found if offer]


def use_up(encounter: int, token: int) -> Statement:
    """An offer can be taken once."""
    return "DELETE FROM offers WHERE encounter_id = ? AND token = ?", (encounter, token)


def clear(encounter: int) -> Statement:
    """Drop all of an encounter's offers."""
    return "DELETE FROM offers WHERE encounter_id = ?", (encounter,)
