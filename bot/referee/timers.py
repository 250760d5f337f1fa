"""What happens when a stored time falls due: reminders and skips."""

import json
from contextlib import suppress
from dataclasses import replace

from bot.encounter.commands import SkipTurn
from bot.language.refusal import Refusal
from bot.play import absences
from bot.play.decide import decide
from bot.present import summary
from bot.referee import commits
from bot.referee.callers import context_for, public_view
from bot.referee.encounter_store import EncounterStore
from bot.referee.work import workers
from bot.store import outbox
from bot.store.outbox import Item
from bot.store.records import DamagedError, Record

# Later than this, the bot was down or couldn't post, so nobody could have played.
LATE = 120.0


async def fire(store: EncounterStore, channel: int, item: Item, now: float) -> None:
    """Run a timer once. Whatever it has to say goes to the outbox in the same transaction."""

    async def work() -> None:
        if item not in await outbox.items(store.database, channel):
            return  # a command got the lock first, and the turn has moved on
        with suppress(Refusal, DamagedError):
            record = await store.load(channel)
            if record and record.id == item.encounter and not record.ended:
                await _fire(store, record, item, now)
                return
        await store.database.write([outbox.remove(item.id)])

    await store.exclusively(channel, None, work)


async def _fire(store: EncounterStore, record: Record, item: Item, now: float) -> None:
    settings, view = record.state.settings, public_view(record, now)
    skippable = bool(settings.skip) and absences.may_be_skipped(view)
    if item.kind == "skip" and (not skippable or now - json.loads(item.body) <= LATE):
        context = replace(context_for(record.seating, now), host=True)

        def skipped() -> commits.Prepared:
            outcome = decide(record.rules, record.state, context, SkipTurn())
            return commits.prepare_play(record, record, outcome, None, [outbox.remove(item.id)])

        await commits.write(store, await workers.compute(record, skipped))
        return
    # A reminder, or a skip that nobody could have avoided: warn, and give the full notice.
    statements, skip_at = [outbox.remove(item.id)], None
    if settings.skip and skippable:
        skip_at = now + settings.skip - (settings.remind or 0)
        statements += [
            *outbox.clear_timers(record.id, "skip"),
            outbox.set_timer(record, "skip", skip_at),
        ]
    post = await workers.compute(record, lambda: summary.reminder(record.id, view, skip_at))
    statements.append(outbox.add_post(record, post, now, tag=f"w{int(now) % 0xFFFF:x}"))
    await store.database.write(statements)
