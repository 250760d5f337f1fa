"""The websocket: sessions, heartbeats, shards, and resuming with replay."""

import asyncio
import json
import secrets
from collections import deque

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME = 0, 1, 2, 6
RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 7, 9, 10, 11
_REPLAY = 10_000


class Link:
    """One socket. Its queue lets events be sent in order from code that does not await."""

    def __init__(self, socket, transport):
        self.socket, self.transport = socket, transport
        self.queue = asyncio.Queue()

    def send(self, op, data=None):
        self.queue.put_nowait(json.dumps({"op": op, "d": data, "s": None, "t": None}))

    async def pump(self):
        try:
            while True:
                await self.socket.send_str(await self.queue.get())
        except ConnectionError:
            return


class Session:
    """What one IDENTIFY began. While it has no link, its events wait for a RESUME."""

    def __init__(self, shard, count, intents, link):
        self.id = secrets.token_hex(16)
        self.shard, self.count, self.intents, self.link = shard, count, intents, link
        self.sequence = 0
        self.sent = deque(maxlen=_REPLAY)

    def serves(self, guild):
        return guild.shard(self.count) == self.shard

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        if self.link:
            self.link.queue.put_nowait(frame)


class Gateway:
    """The sessions, and counts of `identifies`, `resumes` and `heartbeats`.

    `url` is the address that /gateway/bot and READY name. `refusal` is a close code with which
    every IDENTIFY is answered, such as 4011.
    """

    def __init__(self, discord):
        self._discord = discord
        self._links = set()
        self.sessions = {}
        self.identifies = self.resumes = self.heartbeats = 0
        self.heartbeat_ms = 41_250
        self.url = self.refusal = None

    @property
    def connected(self):
        """The shards that have a live socket."""
        return {session.shard for session in self.sessions.values() if session.link}

    def dispatch(self, guild, event, data):
        """Send an event to the guild's shard. As on Discord, it is lost if there is no session."""
        for session in self.sessions.values():
            if session.serves(guild):
                session.dispatch(event, data)

    def drop(self, shard=None, *, resumable=True):
        """Cut a shard's socket, or all, with no goodbye."""
        for session in self._live(shard):
            session.link.transport.abort()
            session.link = None
            if not resumable:
                del self.sessions[session.id]

    def ask_to_reconnect(self, shard=None):
        """Send RECONNECT, as Discord does every few hours."""
        for session in self._live(shard):
            session.link.send(RECONNECT)

    async def close(self, code, shard=None):
        """Close with a code, such as 4004 for a token that has been reset."""
        for link in [session.link for session in self._live(shard)]:
            await link.socket.close(code=code)

    def shut(self):
        for link in self._links:
            link.transport.abort()

    async def handle(self, request):
        # Plain text frames are valid whatever compression the client offers.
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        link = Link(socket, request.transport)
        self._links.add(link)
        pump = asyncio.create_task(link.pump())
        link.send(HELLO, {"heartbeat_interval": self.heartbeat_ms})
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                if code := self._receive(link, **json.loads(frame.data)):
                    await socket.close(code=code)
            if frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001):
                self.sessions = {k: s for k, s in self.sessions.items() if s.link is not link}
        finally:
            pump.cancel()
            self._links.discard(link)
            for session in self.sessions.values():
                if session.link is link:
                    session.link = None
        return socket

    def _live(self, shard):
        return [s for s in self.sessions.values() if s.link and shard in (None, s.shard)]

    def _receive(self, link, op, d):
        """Act on one frame, and return a close code if it earns one."""
        if op == HEARTBEAT:
            self.heartbeats += 1
            link.send(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME):
            if d["token"] != self._discord.token:
                return 4004
            return self._identify(link, d) if op == IDENTIFY else self._resume(link, d)
        return None

    def _identify(self, link, data):
        shard, count = data.get("shard", (0, 1))
        if self.refusal or not 0 <= shard < count:
            return self.refusal or 4010
        # A dead process's session goes. A live one on this shard stays, and both get every event.
        self.sessions = {k: s for k, s in self.sessions.items() if s.link or s.shard != shard}
        session = Session(shard, count, data["intents"], link)
        self.sessions[session.id] = session
        self.identifies += 1
        bot = self._discord.bot
        guilds = [guild for guild in self._discord.guilds.values() if session.serves(guild)]
        ready = {
            "v": 10,
            "user": bot.payload(),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
            "application": {"id": str(bot.id), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", {**guild.payload(bot), "unavailable": False})
        return None

    def _resume(self, link, data):
        session, seen = self.sessions.get(data["session_id"]), data["seq"] or 0
        if session is None or session.sent[0][0] > seen + 1:
            link.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.link = link
        for sequence, frame in session.sent:
            if sequence > seen:
                link.queue.put_nowait(frame)
        session.dispatch("RESUMED", {})
