"""Which step undo or redo comes to next. A stored pointer is followed only if the log agrees."""

import logging
from functools import partial

from bot.encounter.history.steps import Step
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.referee.work import workers
from bot.store import records
from bot.store.database import Database
from bot.store.records import DamagedStepError, Record

log = logging.getLogger(__name__)


class HistoryGap(Refusal):
    """A step that is needed is unreadable, missing, or was left out of an export."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"I can't go any further through the history: {cause}. Play can go on, and new steps "
            "can be undone."
        )


def _out_of_order(record: Record) -> Refusal:
    log.warning("Encounter %d has a damaged order of undo or redo.", record.id)
    return Refusal(
        "I can't tell which step is next: my note of the place in the history is damaged. Play "
        f"can go on. A Host can mend it with {code('/encounter export')}, "
        f"{code('/encounter end')} and {code('/encounter import')}."
    )


async def _read(record: Record, version: int, body: str) -> Step:
    job = partial(records.read_step, record, body, version)
    is_long = isinstance(body, str) and len(body) >= records.LONG_DOCUMENT
    return await workers.run(record.channel_id, job) if is_long else job()


async def _step(database: Database, record: Record, version: int) -> Step:
    rows = await records.steps_before(database, record.id, version + 1, 1)
    try:
        step = await _read(record, *rows[0]) if rows else None
    except DamagedStepError:
        log.warning("Step %s of encounter %d can't be read.", rows[0][0], record.id)
        raise HistoryGap("a step is damaged and can't be read") from None
    if step and step.kind == "lost":
        raise HistoryGap("that part was left out of the export that this encounter came from")
    if step is None or step.version != version:
        raise HistoryGap("a step is missing")
    return step


async def _change_before(database: Database, record: Record, version: int) -> Step | None:
    """The newest step before a version that is more than a note."""
    for older in reversed(range(version)):
        if (step := await _step(database, record, older)).kind != "note":
            return step
    return None


async def _standing_before(database: Database, record: Record, version: int) -> Step | None:
    """The newest step or redo before a version that has not been undone."""
    step = await _change_before(database, record, version)
    while step and step.kind == "undo":
        step = await _change_before(database, record, step.target or 0)
    return step


async def to_undo(database: Database, record: Record, above: Step | None = None) -> Step | None:
    """The step that undo comes to first, or next after `above`. None only at the very start."""
    stored, limit = (above.previous, above.version) if above else (record.head, record.version + 1)
    try:
        step = await _standing_before(database, record, limit)
    except HistoryGap:
        # What is gone may have been only a note, so the pointer is all there is to go by.
        if stored is None or stored >= limit:
            raise
        step = await _step(database, record, stored)
    else:
        expected = step and (step.target if step.kind == "redo" else step.version)
        if stored != expected:
            raise _out_of_order(record)
        if step and stored is not None and step.version != stored:
            step = await _step(database, record, stored)
    if step and step.kind != "do":
        raise _out_of_order(record)
    return step


async def to_redo(database: Database, record: Record) -> tuple[Step, Step] | None:
    """The undo that redo would reverse, and the step that it took back."""
    try:
        newest = await _change_before(database, record, record.version + 1)
    except HistoryGap:
        if record.redo is None:
            return None
    else:
        expected = newest.version if newest and newest.kind == "undo" else None
        if record.redo != expected and not (newest and newest.kind == "redo"):
            raise _out_of_order(record)
    if record.redo is None:
        return None
    if record.redo > record.version:
        raise _out_of_order(record)
    undone = await _step(database, record, record.redo)
    if undone.kind != "undo" or undone.target is None:
        raise _out_of_order(record)
    return undone, await _step(database, record, undone.target)
