"""The real `cubit run`, as a child process that can reach only the stand-in."""

import asyncio
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

from tests.standin.forks import Fork

_ROOT = Path(__file__).parents[2]


def free_port():
    """A loopback port on which nothing listens."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class BotProcess:
    """The bot, with `folder` as its working directory and so the home of its database.

    `async with` starts it and in the end kills it; in between it may be stopped and started at
    will. Keywords are environment variables, and None unsets one. `arguments` go to Python, to
    run another bot. `output` holds both streams of every run so far.
    """

    forks = False
    """Whether a start is a `Fork`, unless it must be `fresh`. Only `make test` turns it on."""

    def __init__(
        self, discord, folder, *, arguments=("-m", "bot", "run"), fresh=False, **variables
    ):
        self._discord, self.folder, self._arguments = discord, Path(folder), arguments
        self.variables = {
            "PYTHONPATH": _ROOT,
            "DISCORD_TOKEN": discord.token,
            "CUBIT_API_URL": discord.api_url,
            "CUBIT_GATEWAY_URL": discord.gateway_url,
            **variables,
        }
        self.output, self._fresh = "", fresh
        self._child = self._reader = None

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def pid(self):
        return self._child.pid

    @property
    def running(self):
        return self._child is not None and self._child.returncode is None

    async def spawn(self):
        """Start the process without waiting for anything."""
        if self.running:
            raise RuntimeError("the process is already running")
        options = {"cwd": self.folder, "env": self._environment(), "limit": 2**24}
        if self.forks and not self._fresh and self._arguments[0] == "-m":
            self._child = await Fork.start(self._arguments[1:], **options)
        else:
            self._child = await asyncio.create_subprocess_exec(
                sys.executable,
                *self._arguments,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
                **options,
            )
        self._reader = asyncio.create_task(self._read())

    async def start(self):
        """Start it, and wait until its shards can take commands (5 s for each after the first)."""
        gateway = self._discord.gateway
        old, shards = set(gateway.sessions), self._shards()

        def connected():
            return shards <= {s.shard for key, s in gateway.sessions.items() if key not in old}

        await self.spawn()
        await self._discord.until(lambda: connected() or not self.running)
        if not self.running:
            raise RuntimeError(f"the bot exited with {await self.wait()}:\n{self.output}")

    async def run(self):
        """Start it, and return the status with which it ends by itself."""
        await self.spawn()
        return await self.wait()

    async def wait(self):
        """The exit status. A process that outlasts the stand-in's patience is killed."""
        try:
            async with asyncio.timeout(self._discord.patience):
                await asyncio.shield(self._reader)
                return await self._child.wait()
        finally:
            await self.kill()

    async def stop(self, number=signal.SIGTERM):
        """Signal it, and return its exit status."""
        self._child.send_signal(number)
        return await self.wait()

    async def kill(self):
        """SIGKILL, if it is still running."""
        if self._child is None:
            return
        with suppress(ProcessLookupError):
            if self.running:
                self._child.kill()
        await self._child.wait()
        await self._reader

    async def _read(self):
        async for line in self._child.stdout:
            self.output += line.decode(errors="replace")

    def _shards(self):
        count = int(self.variables.get("CUBIT_SHARD_COUNT") or self._discord.shards)
        ranges = str(self.variables.get("CUBIT_SHARD_IDS") or f"0-{count - 1}").split(",")
        ends = [part.split("-") for part in ranges]
        return {shard for each in ends for shard in range(int(each[0]), int(each[-1]) + 1)}

    def _environment(self):
        for name, start in (("CUBIT_API_URL", "http"), ("CUBIT_GATEWAY_URL", "ws")):
            if not str(self.variables[name]).startswith(f"{start}://127.0.0.1:"):
                raise ValueError(f"{name} must stay on loopback")
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.upper().startswith(("CUBIT_", "DISCORD_", "PYTHONPATH"))
            and not name.upper().endswith("_PROXY")
        }
        chosen = {name: str(value) for name, value in self.variables.items() if value is not None}
        return inherited | chosen
