"""Erasing the servers and channels whose time has come, once it is certain that they are gone."""

import logging

import discord

from bot.announcer.clock import now
from bot.announcer.sender import FAULTS
from bot.referee.encounter_store import EncounterStore
from bot.store import people, staging
from bot.store.outbox import Shards

log = logging.getLogger(__name__)

_ASK_AGAIN_AFTER = 3_600.0


async def purge_due(client: discord.Client, store: EncounterStore, shards: Shards) -> float | None:
    """Carry out or call off each purge that is due. Returns when to come back, if one must wait."""
    # Until the gateway has listed the servers, one that took the bot back looks gone.
    if not client.is_ready():
        return None
    database, erased = store.database, False
    try:
        for guild, channel in await people.purges_due(database, shards, now()):
            if await _is_gone(client, guild, channel):
                for encounter in await people.purged_encounters(database, guild, channel):
                    await database.write(staging.withdraw(encounter))
                    store.drop()
                    await staging.discard(database, encounter, guild)
                await database.write(people.purge(guild, channel))
                store.drop()
                erased = True
            else:
                await database.write([people.cancel_purge(guild, channel)])
    except FAULTS as fault:
        log.warning("Could not ask Discord about a channel that is due a purge: %s", fault)
        return now() + _ASK_AGAIN_AFTER
    finally:
        if erased:
            await database.scrub()
    return None


async def _is_gone(client: discord.Client, guild: int, channel: int) -> bool:
    if channel == people.WHOLE_SERVER:
        return client.get_guild(guild) is None
    try:
        # The gateway lists an archived thread no more than a deleted one, so only asking tells.
        await client.http.get_channel(channel)
    except (discord.NotFound, discord.Forbidden) as refusal:
        return isinstance(refusal, discord.NotFound)
    return False
