"""The commands behind buttons that are too long for a button's id."""

import json
from dataclasses import asdict, dataclass
from typing import Any, get_args

from pydantic import TypeAdapter

from bot.encounter.commands import Measure
from bot.encounter.offers import Offered, Option
from bot.store.database import Database, Statement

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


def save(encounter: int, offer: Offer) -> Statement:
    """Keep an offer, in place of the person's last one of its kind."""
    body = asdict(offer)
    for written, option in zip(body["options"], offer.options, strict=True):
        written["kind"] = type(option.command).__name__
    sql = (
        "INSERT INTO offers (encounter_id, user_id, slot, token, body) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (encounter_id, user_id, slot) DO UPDATE SET token = excluded.token, body = excluded.body"
    )
    return sql, (
        encounter,
        offer.user,
        "public" if offer.public else "private",
        offer.token,
        json.dumps(body),
    )


async def find(database: Database, encounter: int, token: int) -> Offer | None:
    """An offer that has been neither used nor replaced."""
    sql = "SELECT body FROM offers WHERE encounter_id = ? AND token = ?"
    rows = await database.read(sql, (encounter, token))
    if not rows:
        return None
    body = json.loads(rows[0][0])
    options = tuple(
        Option(
            label=each["label"],
            command=each["command"] and _COMMANDS[each["kind"]].validate_python(each["command"]),
            measure=each["measure"] and Measure(**each["measure"]),
            ask=each["ask"],
            verdict=each["verdict"],
        )
        for each in body["options"]
    )
    return Offer(**body | {"options": options, "movers": tuple(body["movers"])})


def use_up(encounter: int, token: int) -> Statement:
    """An offer can be taken once."""
    return "DELETE FROM offers WHERE encounter_id = ? AND token = ?", (encounter, token)


def clear(encounter: int) -> Statement:
    """Drop all of an encounter's offers."""
    return "DELETE FROM offers WHERE encounter_id = ?", (encounter,)
