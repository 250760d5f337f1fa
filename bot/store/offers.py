"""The commands behind buttons that are too long for a button's id."""

import json
import logging
from dataclasses import asdict, dataclass, replace
from typing import Any, get_args

from pydantic import TypeAdapter

from bot.encounter.offers import Offered, Option
from bot.store.database import Database, Statement

log = logging.getLogger(__name__)

_COMMANDS: dict[str, TypeAdapter[Any]] = {
    kind.__name__: TypeAdapter(kind) for kind in get_args(Offered)
}


@dataclass(frozen=True, kw_only=True)
class Offer:
    """Buttons that were shown once. Each person has one private offer and one public at a time."""

    token: int
    user: int
    public: bool
    as_host: bool
    answered_by: str
    movers: tuple[int, ...]
    stamp: str
    options: tuple[Option, ...]


_OFFER = TypeAdapter(Offer)


def save(encounter: int, offer: Offer) -> Statement:
    """Keep an offer, in place of the person's last one of its kind."""
    body = asdict(offer)
    for written, option in zip(body["options"], offer.options, strict=True):
        written["kind"] = type(option.command).__name__
    sql = (
        "INSERT INTO offers (encounter_id, user_id, slot, token, body) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (encounter_id, user_id, slot) "
        "DO UPDATE SET token = excluded.token, body = excluded.body"
    )
    slot = "public" if offer.public else "private"
    return sql, (encounter, offer.user, slot, offer.token, json.dumps(body))


async def find(database: Database, encounter: int, token: int) -> Offer | None:
    """An offer that is neither used, replaced nor damaged. Its command can be given again."""
    sql = "SELECT body FROM offers WHERE encounter_id = ? AND token = ?"
    rows = await database.read(sql, (encounter, token))
    try:
        return _read(rows[0][0]) if rows else None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        log.warning("An offer of encounter %d is damaged, and is passed over.", encounter)
        return None


def _read(text: str) -> Offer:
    body = json.loads(text)
    # Commands share their fields, so each is read by the kind that was written beside it.
    commands = [
        None if fields is None else _COMMANDS[each["kind"]].validate_python(fields)
        for each in body["options"]
        for fields in [each.pop("command")]
    ]
    offer = _OFFER.validate_python(body)
    options = zip(offer.options, commands, strict=True)
    return replace(offer, options=tuple(replace(each, command=c) for each, c in options))


def use_up(encounter: int, token: int) -> Statement:
    """An offer can be taken once."""
    return "DELETE FROM offers WHERE encounter_id = ? AND token = ?", (encounter, token)


def clear(encounter: int) -> Statement:
    """Drop all of an encounter's offers."""
    return "DELETE FROM offers WHERE encounter_id = ?", (encounter,)
