"""Finishing the erasures and clearing the imports that a kill or the database cut short."""

import asyncio
import logging

from bot.announcer.clock import now
from bot.announcer.service import Announcer
from bot.referee import erasure
from bot.referee.encounter_store import EncounterStore
from bot.store import people, staging
from bot.store.database import StoreError

log = logging.getLogger(__name__)

_FIRST_WAIT, _LONGEST_WAIT = 60.0, 900.0


class Leftovers:
    """Clears them at a start, and after any failure tries again until it can."""

    def __init__(self, store: EncounterStore, announcer: Announcer) -> None:
        self._store, self._announcer = store, announcer
        self._wait, self._waiting = _FIRST_WAIT, False

    async def clear(self) -> None:
        """Try now. A database that refuses stops nothing else."""
        store, database = self._store, self._store.database
        try:
            with store.erasing():
                # These go first, since they make room for the rest.
                for encounter, guild in await staging.staged(database, self._announcer.shards):
                    if encounter not in store.importing:
                        await staging.discard(database, encounter, guild)
                for user in await people.being_forgotten(database):
                    channels = await erasure.finish_forgetting(store, user, now())
                    await self._announcer.after_changes_in(channels)
                await store.scrub()
        except StoreError as fault:
            log.warning("What an erasure or an import left waits for the database: %s", fault)
        self._wait = min(2 * self._wait, _LONGEST_WAIT) if self._waiting else _FIRST_WAIT

    def clear_later(self) -> None:
        """Try after a wait, which grows while the tries fail."""
        if not self._waiting:
            self._waiting = True
            self._announcer.spawn(self._clear_after(self._wait))

    async def _clear_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self._waiting = False
        await self.clear()
