"""A throwaway PostgreSQL server on loopback, for the tests that ask for one."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

ENABLED = os.environ.get("CUBIT_TEST_POSTGRES") == "1"
SKIP_REASON = "set CUBIT_TEST_POSTGRES=1 to test on PostgreSQL"
USER = "cubit"
PASSWORD = "throwaway-password"


def find_binaries():
    """The folder with initdb: from PATH, or else the newest where distributions put it."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    installed = [*Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    installed += Path("/usr").glob("pgsql-*/bin/initdb")
    if not installed:
        raise RuntimeError("CUBIT_TEST_POSTGRES=1 needs a PostgreSQL server, but found no initdb.")
    return max(installed, key=lambda path: (len(str(path)), path)).parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class PostgresServer:
    """Use as a context manager. Every method blocks until the server has done it."""

    def __init__(self):
        self._binaries = find_binaries()
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self.running = False

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="cubit-postgres-"))
        try:
            self._create()
            self.start()
        except BaseException:
            shutil.rmtree(self._folder)
            raise
        return self

    def __exit__(self, *_):
        self.stop("immediate")
        shutil.rmtree(self._folder)

    def start(self):
        if not self.running:
            self._run("pg_ctl", "start", "--wait", "-D", "data", "-l", "server.log")
            self.running = True

    def stop(self, mode="fast"):
        """Stop the server: "fast" is an orderly shutdown, "immediate" a crash."""
        if self.running:
            self._run("pg_ctl", "stop", "--wait", "-D", "data", "-m", mode)
            self.running = False

    def restart(self, mode="fast"):
        self.stop(mode)
        self.start()

    def url(self, name):
        return f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """Make an empty database, and return its URL."""
        self.start()
        name = f"test_{next(self._numbers)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", USER, name)
        return self.url(name)

    def _create(self):
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
            shutil.chown(self._folder / "password", self._user)
        login = ["-U", USER, "--auth=scram-sha-256", "--pwfile=password"]
        self._run("initdb", "-D", "data", "-E", "UTF8", "--no-locale", "--no-sync", *login)
        self.port = free_port()
        with (self._folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(
                f"listen_addresses = '127.0.0.1'\nport = {self.port}\n"
                "unix_socket_directories = ''\nshared_buffers = 32MB\n"
            )

    def _run(self, program, *arguments):
        environment = {key: value for key, value in os.environ.items() if key[:2] != "PG"}
        result = subprocess.run(
            [self._binaries / program, *arguments],
            cwd=self._folder,
            env=environment | {"PGPASSWORD": PASSWORD, "LC_ALL": "C"},
            user=self._user,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )
        if result.returncode:
            log = self._folder / "server.log"
            said = log.read_text()[-2000:] if log.exists() else ""
            raise RuntimeError(f"{program} failed:\n{result.stdout}{result.stderr}{said}")
