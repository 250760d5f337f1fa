"""The servers, channels and people of the simulated Discord, made as they are first named."""

import discord
from simcord import ChannelHandle, GuildHandle, MemberActor, UserHandle

from bot.local.exchange import LineError
from bot.local.simulation.simulator import Simulator
from bot.local.simulation.table_store import SavedChannel, World

HOME = "Local table"
_FIRST_CHANNEL = "general"
_ADMIN = "admin"


class Servers:
    """Rebuilds a world with its old ids, and writes whatever is new into it."""

    guild: GuildHandle
    channel: ChannelHandle
    _parent: ChannelHandle

    def __init__(self, simulator: Simulator, world: World) -> None:
        self._simulator = simulator
        self._world = world
        self._users: dict[str, UserHandle] = {}
        self._guilds: dict[str, GuildHandle] = {}
        self._channels: dict[tuple[int, str], ChannelHandle] = {}
        self._rebuild()
        self.go_to_server(HOME)

    def member(self, name: str) -> MemberActor:
        """The member of this server with that display name, in any case."""
        user = self._users.get(name.casefold())
        if user is None:
            with self._simulator.reuse_id(self._world.people.get(name)):
                user = self._simulator.create_user(name, global_name=name)
            self._users[name.casefold()] = user
            self._world.people[name] = user.id
        if user.id in self._simulator.backend.get_guild(self.guild.id).members:
            return MemberActor(self._simulator, self.guild, user)
        roles = []
        if name.casefold() == _ADMIN:
            manage = discord.Permissions(manage_guild=True)
            roles.append(self.guild.create_role("Admin", permissions=manage))
        return self.guild.add_member(user, roles=roles)

    def names(self) -> dict[int, str]:
        """Everyone's display name by id."""
        return {user.id: user.name for user in self._users.values()}

    def knows(self, name: str) -> bool:
        """Whether somebody has been named before. Unlike `member`, this makes nobody."""
        return name.casefold() in self._users

    def channels(self) -> dict[int, str]:
        """The name of each channel and thread of this server by id, threads after their parent."""
        names: dict[int, str] = {}
        for channel in self._world.rooms:
            if channel.parent_id == self.guild.id:
                names[channel.id] = channel.name
                names |= {it.id: it.name for it in self._world.rooms if it.parent_id == channel.id}
        return names

    def go_to_id(self, channel_id: int) -> None:
        """Move to one of `channels`."""
        if channel_id not in self.channels():
            raise LineError("There is no such channel. Choose another.")
        handles = {handle.id: handle for handle in self._channels.values()}
        parent_id = next(it.parent_id for it in self._world.rooms if it.id == channel_id)
        self.channel = handles[channel_id]
        self._parent = handles.get(parent_id, self.channel)

    def go_to_server(self, name: str) -> None:
        """Move to a server's first channel."""
        self._enter(name)
        self.go_to_channel(_FIRST_CHANNEL)

    def go_to_channel(self, name: str) -> None:
        """Move to a channel of this server."""
        self.channel = self._parent = self._channel(None, name)

    def go_to_thread(self, name: str) -> None:
        """Move to a thread of this channel, or of its parent if it is a thread itself."""
        self.channel = self._channel(self._parent, name)

    def _rebuild(self) -> None:
        saved, self._world.rooms = self._world.rooms, []
        for server in list(self._world.servers):
            self._enter(server)
            parents: dict[int, ChannelHandle | None] = {self.guild.id: None}
            for channel in saved:
                if channel.parent_id in parents:
                    with self._simulator.reuse_id(channel.id):
                        parents[channel.id] = self._channel(
                            parents[channel.parent_id], channel.name
                        )
            for name in list(self._world.people):
                self.member(name)

    def _enter(self, name: str) -> None:
        guild = self._guilds.get(name)
        if guild is None or guild.id not in self._simulator.backend.guilds:
            with self._simulator.reuse_id(self._world.servers.get(name)):
                guild = self._guilds[name] = self._simulator.create_guild(name)
            self._world.servers[name] = guild.id
        self.guild = guild

    def _channel(self, parent: ChannelHandle | None, name: str) -> ChannelHandle:
        parent_id = (parent or self.guild).id
        key = (parent_id, name.casefold())
        channel = self._channels.get(key)
        if channel is None or channel.id not in self._simulator.backend.channels:
            if channel is not None:
                self._world.rooms = [kept for kept in self._world.rooms if kept.id != channel.id]
            if parent is None:
                channel = self.guild.create_text_channel(name)
            else:
                channel = self._simulator.create_thread(parent, name)
            self._channels[key] = channel
            self._world.rooms.append(SavedChannel(id=channel.id, parent_id=parent_id, name=name))
        return channel
