"""The stand-in as a test sees it."""

import asyncio
import secrets
from collections import Counter

from aiohttp import web
from discord import Permissions

from tests.standin.api import ROUTES, web_app
from tests.standin.commands import command_data
from tests.standin.faults import Fault, RateLimits
from tests.standin.gateway import Gateway
from tests.standin.interactions import AUTOCOMPLETE, BUTTON, COMMAND, SUBMIT, Interaction
from tests.standin.world import MEMBER, Channel, Guild, Snowflakes, User


class StandIn:
    """Discord on 127.0.0.1, for as long as `async with` lasts.

    `shards` is the count it recommends, and `base` the API's path. `rate_limits` holds each
    channel to five posts in five seconds and so on; `per_second=50` adds the global limit.
    `deadline` is the time for a first response, and `patience` how long any wait lasts.
    `skew` is how far its clock is ahead, and `lag` may be set to how old interactions arrive.

    It records `commands` (the synced tree), `counts` by route, `requests` (unless
    `keep_requests` is off), `interactions` by token, and each channel's `messages`. A request
    that breaks one of Discord's limits is served all the same, and noted in `violations`.
    """

    def __init__(
        self,
        *,
        shards=1,
        base="/api/v10",
        rate_limits=True,
        per_second=None,
        deadline=3.0,
        patience=60.0,
        keep_requests=True,
        skew=0,
    ):
        self.shards, self.base, self.keep_requests = shards, base, keep_requests
        self.deadline, self.patience = deadline, patience
        self.new_id, self.lag = Snowflakes(skew), 0
        self.token = f"stand-in.{secrets.token_hex(20)}"
        self.bot = User(self.new_id(), "Cubit", Permissions.none(), bot=True)
        self.gateway = Gateway(self)
        self.rate_limits = RateLimits(rate_limits, per_second)
        self.guilds, self.channels, self.interactions = {}, {}, {}
        self.uploads, self.nonces, self.prefilled = {}, {}, {}
        self.commands, self.faults, self.requests, self.violations = [], [], [], []
        self.counts = Counter()
        self._guild_ids = set()

    async def __aenter__(self):
        self._runner = web.AppRunner(web_app(self), access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        port = self._runner.addresses[0][1]
        self.origin = f"http://127.0.0.1:{port}"
        self.api_url = self.origin + self.base
        self.gateway.url = self.gateway_url = f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *_):
        self.gateway.shut()
        await self._runner.cleanup()

    def add_user(self, name, **permissions):
        """Make a user, with further permissions such as `manage_guild=True`."""
        granted = Permissions(MEMBER.value)
        granted.update(**permissions)
        return User(self.new_id(), name, granted)

    def add_guild(self, *, shard=None):
        """Add the bot to a new guild, on that one of `shards` if it matters."""
        guild = Guild(self.new_id())
        while guild.id in self._guild_ids or shard not in (None, guild.shard(self.shards)):
            if not 0 <= (shard or 0) < self.shards:
                raise ValueError(f"there are only {self.shards} shards")
            guild.id -= 1 << 22
        self._guild_ids.add(guild.id)
        return self.rejoin(guild)

    def install_commands(self):
        """Make a guild with the commands scope alone. `rejoin` adds the bot to it."""
        return Guild(self.new_id())

    def add_channel(self, guild=None, **permissions):
        """Make a channel, by default in a new guild. `pin_messages=False` withholds that."""
        channel = Channel(self.new_id(), guild or self.add_guild())
        channel.app_permissions.update(**permissions)
        return self._add(channel, "CHANNEL_CREATE")

    def add_thread(self, parent, *, private=False):
        """Open a thread. The bot hears nothing of a private one until `mention_bot`."""
        thread = Channel(self.new_id(), parent.guild, parent, parent.app_permissions)
        thread.private, thread.has_bot = private, not private
        return self._add(thread, "THREAD_CREATE")

    def mention_bot(self, thread):
        """Add the bot to a private thread."""
        thread.has_bot = True
        self.gateway.dispatch(thread.guild, "THREAD_CREATE", thread.payload())

    def set_thread(self, thread, *, archived, locked):
        """Close, lock or reopen a thread, and tell the bot."""
        thread.archived, thread.locked = archived, locked
        self.gateway.dispatch(thread.guild, "THREAD_UPDATE", thread.payload())

    def delete_channel(self, channel):
        """Delete a thread, or a channel and its threads."""
        for gone in [each for each in channel.guild.channels if channel in (each, each.parent)]:
            channel.guild.channels.remove(gone)
            del self.channels[gone.id]
        event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        self.gateway.dispatch(channel.guild, event, channel.payload())

    def remove_guild(self, guild, *, outage=False):
        """Remove the bot from a guild, or with `outage` only mark the guild unavailable."""
        data = {"id": str(guild.id)}
        if outage:
            data["unavailable"] = True
        else:
            del self.guilds[guild.id]
        self.gateway.dispatch(guild, "GUILD_DELETE", data)

    def rejoin(self, guild):
        """Add the bot to a guild again, or end the guild's outage."""
        known = {"unavailable": False} if guild.id in self.guilds else {}
        self.guilds[guild.id] = guild
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.payload(self.bot) | known)
        return guild

    def slash(self, user, channel, command, /, **options):
        """Send a command such as "turn end". Write the options `from` and `for` with a last `_`."""
        data = command_data(self, command, _named(options))
        return self._send(Interaction(self, COMMAND, user, channel, data))

    def autocomplete(self, user, channel, command, /, **options):
        """Ask for suggestions for the last option."""
        values = _named(options)
        data = command_data(self, command, values, focus=list(values)[-1])
        return self._send(Interaction(self, AUTOCOMPLETE, user, channel, data))

    def click(self, user, message, label=None, *, custom_id=None, channel=None):
        """Press the button whose label begins so. `custom_id` and `channel` forge a press."""
        if custom_id is None:
            ids = [id_ for text, id_ in message.buttons.items() if text.startswith(label)]
            if not ids:
                raise ValueError(f"{label} is not among {list(message.buttons)}")
            custom_id = ids[0]
        data = {"custom_id": custom_id, "component_type": 2}
        place = channel or message.channel
        return self._send(Interaction(self, BUTTON, user, place, data, message))

    def pick(self, user, message, label):
        """Choose the first entry of a message's menus whose label begins so."""
        found = [ids for text, ids in message.options.items() if text.startswith(label)]
        if not found:
            raise ValueError(f"{label} is not among {list(message.options)}")
        menu, value = found[0]
        if message.picked.get((user.id, menu)) == value:
            raise ValueError(f"the menu still shows {label}, so a client sends nothing")
        message.picked[user.id, menu] = value
        data = {"custom_id": menu, "component_type": 3, "values": [value]}
        return self._send(Interaction(self, BUTTON, user, message.channel, data, message))

    def submit(self, form, **typed):
        """Send a form, with fields by their labels. Those left out keep what they opened with."""
        opener, data = form.opener, form.filled(typed)
        return self._send(
            Interaction(self, SUBMIT, opener.user, opener.channel, data, opener.source)
        )

    def fail(self, route, **how):
        """Inject a `Fault` on one of `api.ROUTES`, and return it."""
        if route not in ROUTES:
            raise ValueError(f"{route} is not among {list(ROUTES)}")
        self.faults.append(Fault(route, **how))
        return self.faults[-1]

    async def until(self, condition):
        """Wait for `condition()` to be true, and return it."""
        async with asyncio.timeout(self.patience):
            while not (result := condition()):  # noqa: ASYNC110 - it may look at anything
                await asyncio.sleep(0.01)
        return result

    def _add(self, channel, event):
        self.channels[channel.id] = channel
        channel.guild.channels.append(channel)
        if channel.has_bot and channel.guild.id in self.guilds:
            self.gateway.dispatch(channel.guild, event, channel.payload())
        return channel

    def _send(self, interaction):
        self.interactions[interaction.token] = interaction
        return interaction.deliver()


def _named(options):
    return {name.removesuffix("_"): value for name, value in options.items()}
