"""Taking a database to play on, which on SQLite only one process may do."""

import os
import socket
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.store.database import UnavailableError
from bot.store.engines.opening import engine_for, stored_version
from bot.store.engines.sqlite import OWNER_ONLY, SqliteEngine


async def claim_database(url: str, command: str) -> ExitStack:
    """Refuse a database that is read-only or in play. The claim lasts until the stack is closed.

    The lock is the operating system's, so it also ends when the process is killed.
    """
    engine, claim = engine_for(url), ExitStack()
    await engine.require_writable()
    if isinstance(engine, SqliteEngine):
        await stored_version(engine)  # a file that is refused gets no lock beside it
        _lock(engine, command, claim)
    return claim


def _lock(engine: SqliteEngine, command: str, claim: ExitStack) -> None:
    # A file of its own, since Windows lets nobody else read the locked one.
    owner = Path(f"{engine.path}-owner")
    try:
        lock = FileLock(engine.lock_path, mode=OWNER_ONLY, blocking=False, fallback_to_soft=False)
        claim.enter_context(lock)
    except Timeout:
        raise UnavailableError(
            f"{engine.name} is in use by {_read_owner(owner)}; "
            "stop that first, or give this one a database of its own."
        ) from None
    except OSError as error:
        raise UnavailableError(f"{engine.name} cannot be locked: {error.strerror}.") from error
    with suppress(OSError):  # on a full disk, the bot still answers questions
        owner.touch(OWNER_ONLY)
        owner.write_text(f"`{command}` (process {os.getpid()} on {socket.gethostname()})", "utf-8")
    claim.callback(_remove_owner, owner)


def _read_owner(owner: Path) -> str:
    with suppress(OSError):
        if name := owner.read_text("utf-8", "replace"):
            return name
    return "another Cubit"


def _remove_owner(owner: Path) -> None:
    with suppress(OSError):
        owner.unlink()
