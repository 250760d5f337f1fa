"""Scheduling the purge of a server that removed the bot, or of a deleted channel, and ending it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord.ext import commands

from bot.announcer.clock import now
from bot.referee.erasure import PURGE_AFTER
from bot.store import purges
from bot.store.database import StoreError
from bot.store.outbox import Shards
from cogs.base import RunnerCog
from cogs.runner import InteractionRunner

log = logging.getLogger(__name__)


@contextmanager
def _or_at_next_start() -> Iterator[None]:
    try:
        yield
    except StoreError as fault:
        log.warning("Could not update the purges; the next start catches up: %s", fault)


class Purges(RunnerCog):
    """Listens to the gateway. Each start checks the servers again, which mends a missed event."""

    def __init__(self, runner: InteractionRunner, client: discord.Client) -> None:
        super().__init__(runner)
        self._client, self._database = client, runner.store.database
        # Every place that may have a purge ahead, so that a command elsewhere costs no query.
        self._ahead: set[tuple[int, int]] = set()

    async def cog_load(self) -> None:
        """Learn of the purges that earlier runs scheduled."""
        self._ahead = await purges.ahead(self._database, self.runner.announcer.shards)

    async def _schedule(self, places: list[tuple[int, int]]) -> None:
        """Start the wait for each (server, channel), afresh if it was only suspected before."""
        if places:
            due = now() + PURGE_AFTER
            cancel = [purges.cancel(*place) for place in places]
            left = [guild for guild, channel in places if channel == purges.WHOLE_SERVER]
            schedule = [purges.schedule(*place, due) for place in places]
            try:
                await self._database.write([*map(purges.leave, left), *cancel, *schedule])
            finally:  # a write that failed may have been committed all the same
                self._ahead.update(places)
            self.runner.announcer.wake_at(due)
            for guild in left:
                log.info("Server %d is purged in 30 days, unless Cubit is used there again.", guild)

    async def _deleted(self, guild: int, channel: int) -> None:
        with _or_at_next_start():
            if await purges.holds_anything(self._database, guild, channel):
                await self._schedule([(guild, channel)])

    async def _check_channels(self, shards: Shards, only: int | None = None) -> None:
        """An unlisted channel may be only an archived thread; the purge asks Discord first."""
        await self._schedule(
            [
                (guild, channel)
                for guild, channel in await purges.channels(self._database, shards, only)
                if (server := self._client.get_guild(guild))
                and not server.get_channel_or_thread(channel)
            ]
        )

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """Catch up on the servers and channels that went or came back while the bot was down."""
        shards = Shards(self._client.shard_count or 1, [shard])
        with _or_at_next_start():
            known = await purges.memberships(self._database, shards)
            joined = {guild.id for guild in self._client.guilds if guild.shard_id == shard}
            if new := joined - known:
                await self._database.write([s for guild in new for s in purges.join(guild)])
            await self._schedule([(gone, purges.WHOLE_SERVER) for gone in known - joined])
            await self._check_channels(shards)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """A place in use isn't gone. A server may keep the commands after the bot has left."""
        channel = interaction.channel
        parent = channel.parent_id if isinstance(channel, discord.Thread) else None
        parts = (purges.WHOLE_SERVER, interaction.channel_id, parent)
        if in_use := self._ahead & {(interaction.guild_id, part) for part in parts}:
            try:
                await self._database.write([purges.cancel(*place) for place in in_use])
            except StoreError as fault:
                log.warning("Could not cancel a purge; the next command tries again: %s", fault)
            else:
                self._ahead -= in_use

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Purges that fell due while the bot was down have waited for the list of servers."""
        self.runner.announcer.wake_at(now())

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """The bot was removed."""
        with _or_at_next_start():
            await self._schedule([(guild.id, purges.WHOLE_SERVER)])

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """The bot is added, or back in time."""
        with _or_at_next_start():
            await self._database.write(purges.join(guild.id))
            await self._check_channels(self.runner.announcer.shards, guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """A channel went, and its threads with it."""
        await self._deleted(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """A thread went."""
        await self._deleted(event.guild_id, event.thread_id)
