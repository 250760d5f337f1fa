"""/forgetme, and purging a server or a channel that is gone."""

from functools import partial

from bot.language.text import code, counted
from bot.present.post import private
from bot.referee.ledger import Answer, Caller, Ledger
from bot.store import people
from bot.store.outbox import Shards

PURGE_AFTER = 30 * 86_400.0


async def forget(ledger: Ledger, caller: Caller) -> Answer:
    """Erase what is held about a person, in every server. Their characters pass to the Host."""
    database = ledger.database

    async def unseat(encounter: int, channel: int, seat: int) -> None:
        await ledger.commit(
            channel, await people.unseat(database, encounter, seat, caller.now), None
        )

    seats = await people.seats_of(database, caller.user)
    for encounter, channel, seat in seats:
        await ledger.exclusively(channel, None, partial(unseat, encounter, channel, seat))
    await database.write(people.forget(caller.user))
    await database.scrub()
    return Answer(
        [
            private(
                "Erased: your saved characters, your narration and notes, and your place in "
                f"{counted(len(seats), 'encounter')}.",
                "The Host now runs your characters, under their names. Where you were the only "
                f"Host, someone with Manage Server can name another with {code('/host cohost')}.",
                "Messages already posted in Discord stay there.",
            )
        ]
    )


async def purge_due(ledger: Ledger, shards: Shards, now: float) -> None:
    """Erase the servers and channels whose time has come."""
    due = await people.purges_due(ledger.database, shards, now)
    for guild, channel in due:
        await ledger.database.write(people.purge(guild, channel))
    if due:
        ledger.drop()
        await ledger.database.scrub()
