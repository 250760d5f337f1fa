"""Tell Discord about the slash commands, but only when they have changed."""

import hashlib
import json
import logging
from contextlib import suppress

from discord import Client, app_commands

from bot.store.database import Database, UnavailableError

log = logging.getLogger(__name__)

_MARK = "commands"


async def sync_commands(
    tree: app_commands.CommandTree[Client], database: Database, *, always: bool
) -> bool:
    """Sync the tree unless this application already has it. Returns whether it was sent."""
    digest = _digest(tree)
    rows = await database.read("SELECT value FROM marks WHERE name = ?", (_MARK,))
    known = any(value == digest for (value,) in rows)
    if known and not always:
        log.info("The slash commands have not changed.")
        return False
    commands = await tree.sync()
    if not known:
        upsert = (
            "INSERT INTO marks (name, value) VALUES (?, ?) "
            "ON CONFLICT (name) DO UPDATE SET value = excluded.value"
        )
        with suppress(UnavailableError):  # on a full disk, the next start sends them again
            await database.write([(upsert, (_MARK, digest))])
    log.info("Sent %d slash commands to Discord.", len(commands))
    return True


def _digest(tree: app_commands.CommandTree[Client]) -> str:
    commands = sorted(json.dumps(c.to_dict(tree), sort_keys=True) for c in tree.get_commands())
    return hashlib.sha256(json.dumps([tree.client.application_id, commands]).encode()).hexdigest()
