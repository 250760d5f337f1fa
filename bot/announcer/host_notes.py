"""Telling Hosts what a player or a timer did in secret: by direct message, or in a later reply."""

import logging
from contextlib import suppress

import discord

from bot.announcer import messages
from bot.announcer.sender import FAULTS
from bot.present import markup
from bot.referee.encounter_store import EncounterStore
from bot.store import notices
from bot.store.records import DamagedError, Record

log = logging.getLogger(__name__)


class HostNotes:
    """A note is kept until one Host has had it."""

    def __init__(self, client: discord.Client, store: EncounterStore) -> None:
        self._client, self._store, self._database = client, store, store.database

    async def waiting(self, record: Record) -> dict[str, str]:
        """The notes that no Host has had, by their keys."""
        return await notices.secrets(self._database, record.id)

    async def told(self, record: Record, notes: dict[str, str]) -> None:
        """A Host has had these."""
        await self._database.write([notices.remove(record.id, key) for key in notes])

    async def send_new(self, channel: int) -> None:
        """Send what a step in this channel has just left, if one has."""
        if channel in self._store.untold:
            self._store.untold.discard(channel)
            with suppress(DamagedError):
                if record := await self._store.peek(channel):
                    await self.send(record)

    async def send(self, record: Record) -> None:
        """Send what is waiting to each Host who takes direct messages."""
        if not (notes := await self.waiting(record)):
            return
        users = record.seating.users
        text = markup.fit([*notes.values()], users, markup.CONTENT_LIMIT)
        link = f"https://discord.com/channels/{record.guild_id}/{record.channel_id}"
        content = markup.extended(text, link)
        hosts = [users[seat] for seat in sorted(record.seating.hosts) if seat in users]
        if any([await self._reached(host, content) for host in hosts]):
            await self.told(record, notes)

    async def _reached(self, user: int, content: str) -> bool:
        try:
            channel = await self._client.create_dm(discord.Object(user))
            await channel.send(content, allowed_mentions=messages.NO_MENTIONS)
        except FAULTS as fault:
            log.info("Could not send a Host a direct message: %s", fault)
            return False
        return True
