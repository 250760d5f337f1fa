"""Scheduling the purge of a server that removed the bot, or of a deleted channel."""

import logging

import discord
from discord.ext import commands

from bot.announcer.service import now
from bot.referee.forgetting import PURGE_AFTER
from bot.store import people
from bot.store.database import StoreError
from cogs.base import DeskCog
from cogs.desk import Desk

log = logging.getLogger(__name__)


class Housekeeping(DeskCog):
    """Listens to the gateway. Each start checks the servers again, which mends a missed event."""

    def __init__(self, desk: Desk, client: discord.Client) -> None:
        super().__init__(desk)
        self._client, self._database = client, desk.ledger.database

    async def _schedule(self, guild: int, channel: int) -> None:
        due = now() + PURGE_AFTER
        try:
            if channel == people.WHOLE_SERVER or await people.holds_anything(
                self._database, guild, channel
            ):
                await self._database.write([people.schedule_purge(guild, channel, due)])
                self.desk.announcer.wake_at(due)
        except StoreError as fault:
            log.warning("Could not schedule a purge for server %d: %s", guild, fault)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Catch up on servers that were left or rejoined while the bot was down."""
        shards, joined = self.desk.announcer.shards, {guild.id for guild in self._client.guilds}
        leaving = await people.leaving_guilds(self._database, shards)
        for guild in await people.known_guilds(self._database, shards) - joined - leaving:
            await self._schedule(guild, people.WHOLE_SERVER)
        if back := leaving & joined:
            await self._database.write([people.cancel_purge(guild) for guild in back])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """The bot was removed."""
        await self._schedule(guild.id, people.WHOLE_SERVER)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """The bot is back in time."""
        if guild.id in await people.leaving_guilds(self._database, self.desk.announcer.shards):
            await self._database.write([people.cancel_purge(guild.id)])

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """A channel went, and its threads with it."""
        await self._schedule(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """A thread went."""
        await self._schedule(event.guild_id, event.thread_id)
