"""Processes that skip the imports, which are nine tenths of a start.

Each is forked from one that has only imported Cubit. So they share a hash seed, and they end
without Python's own shutdown: a test of how Cubit starts or ends needs a fresh process.
"""

import asyncio
import multiprocessing
import os
import runpy
import socket
import sys


class Fork:
    """`python -m`, with as much of `asyncio.subprocess.Process` as `BotProcess` uses."""

    def __init__(self, process, stdout, writer):
        self._process, self.pid, self.stdout, self._writer = process, process.pid, stdout, writer

    @classmethod
    async def start(cls, words, *, cwd, env, limit):
        """Run a module with its arguments. `stdout` gets both streams."""
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.standin.preloaded"])
        ours, theirs = socket.socketpair()
        with theirs:
            process = context.Process(target=_run, args=(words, cwd, env, theirs), daemon=True)
            process.start()
        return cls(process, *await asyncio.open_connection(sock=ours, limit=limit))

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def kill(self):
        self._process.kill()

    async def wait(self):
        while self.returncode is None or not self.stdout.at_eof():  # noqa: ASYNC110 - it has no event
            await asyncio.sleep(0.005)
        self._writer.close()
        return self.returncode


def _run(words, cwd, env, output):
    for number in (1, 2):
        os.dup2(output.fileno(), number)
    sys.stdout, sys.stderr = (os.fdopen(number, "w", buffering=1) for number in (1, 2))
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = list(words)
    runpy.run_module(words[0], run_name="__main__", alter_sys=True)
