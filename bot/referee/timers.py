"""What happens when a stored time falls due: reminders and skips."""

import json
from contextlib import suppress
from dataclasses import replace

from bot.encounter import running
from bot.encounter.commands import SkipTurn
from bot.encounter.decide import decide
from bot.language.refusal import Refusal
from bot.present import summary
from bot.referee import stepping
from bot.referee.ledger import Ledger, context_for, laid_for_all
from bot.store import outbox
from bot.store.outbox import Item
from bot.store.records import DamagedError, Record

# Later than this, the bot was down or couldn't post, so nobody could have played.
LATE = 120.0


async def fire(ledger: Ledger, channel: int, item: Item, now: float) -> None:
    """Run a timer once. Whatever it has to say goes to the outbox in the same transaction."""

    async def work() -> None:
        if item not in await outbox.items(ledger.database, channel):
            return  # a command got the lock first, and the turn has moved on
        with suppress(Refusal, DamagedError):
            record = await ledger.load(channel)
            if record and record.id == item.encounter and not record.ended:
                await _fire(ledger, record, item, now)
                return
        await ledger.database.write([outbox.remove(item)])

    await ledger.exclusively(channel, None, work)


async def _fire(ledger: Ledger, record: Record, item: Item, now: float) -> None:
    settings, table = record.state.settings, laid_for_all(record, now)
    skippable = bool(settings.skip) and running.may_be_skipped(table)
    if item.kind == "skip" and (not skippable or now - json.loads(item.body) <= LATE):
        context = replace(context_for(record.seating, now), host=True)
        skipped = decide(record.rules, record.state, context, SkipTurn())
        await stepping.commit_play(ledger, record, record, skipped, None, [outbox.remove(item)])
        return
    # A reminder, or a skip that nobody could have avoided: warn, and give the full notice.
    statements, skip_at = [outbox.remove(item)], None
    if settings.skip and skippable:
        skip_at = now + settings.skip - (settings.remind or 0)
        statements += [
            *outbox.clear_timers(record.id, "skip"),
            stepping.timer(record, "skip", skip_at),
        ]
    post = summary.reminder(record.id, table, skip_at)
    statements.append(stepping.queue(record, post, now, tag=f"w{int(now) % 0xFFFF:x}"))
    await ledger.database.write(statements)
