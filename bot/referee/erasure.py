"""/forgetme, and how long a server or a channel that is gone is remembered."""

from dataclasses import dataclass
from functools import partial

from bot.language.text import code, counted
from bot.present.post import private
from bot.referee.callers import Answer, Caller
from bot.referee.encounter_store import EncounterStore
from bot.store import people

PURGE_AFTER = 30 * 86_400.0


@dataclass(slots=True)
class Erasure(Answer):
    """The one answer that changes other channels, whose boards may show the erased words."""

    channels: frozenset[int] = frozenset()


async def forget(store: EncounterStore, caller: Caller) -> Answer:
    """Erase what is held about a person, in every server. Their characters pass to the Host."""
    database = store.database

    async def unseat(encounter: int, channel: int, seat: int) -> None:
        erasure = await people.unseat(database, encounter, seat, caller.now)
        # The channel may be another process's, which must redraw its board.
        await store.commit(channel, [*erasure, *database.notice()], None)

    # Pictures go first, so that no board is redrawn with one.
    await database.write(people.forget(caller.user, await people.guilds_of(database, caller.user)))
    seats = await people.seats_of(database, caller.user)
    for encounter, channel, seat in seats:
        await store.exclusively(channel, None, partial(unseat, encounter, channel, seat))
    await database.write(people.forget(caller.user))  # a Host's step may have saved a character
    await database.scrub()
    return Erasure(
        [
            private(
                "Erased: your saved characters, your pictures and library, your narration and "
                f"notes, and your place in {counted(len(seats), 'encounter')}.",
                "The Host now runs your characters, under their names. Where you were the only "
                f"Host, someone with Manage Server can name another with {code('/host cohost')}.",
                "Messages already posted in Discord stay there.",
            )
        ],
        channels=frozenset(channel for _, channel, _ in seats),
    )
