"""Looking at the local table from Discord's side, and making trouble there."""

from fnmatch import fnmatch

import discord
import pytest
from simcord.actors import _component_interaction
from simcord.backend.models import Overwrite

from bot.local.exchange import LineError

POST = ("POST", "/channels/*/messages")
EDIT = ("PATCH", "/channels/*/messages/*")
PIN = ("PUT", "/channels/*/messages/pins/*")
DELETE = ("DELETE", "/channels/*/messages/*")
CALLBACK = ("POST", "/interactions/*/callback")


def asked(table, route):
    """How many requests the bot has made on a route."""
    method, path = route
    return sum(r.method == method and fnmatch(r.path, path) for r in table.env.http_requests)


def fail(table, route, status, code=0, times=None):
    table.env.inject_error(*route, status=status, code=code, times=times)


async def lose_reply(table, line):
    """Run a line whose reply Discord turns away, so that any card is left to the outbox."""
    fail(table, CALLBACK, 404, 10062)
    with pytest.raises(LineError, match=r"^The bot did not answer\.$") as lost:
        await table.run(line)
    table.env.backend.faults.pop()
    return lost.value.exchange


async def press_late(table, who, message, label):
    """Press a button of an exchange's message, as a client that has missed later edits can."""
    [control] = (
        control
        for text, control in zip(message.buttons, message.custom_ids, strict=True)
        if text.startswith(label)
    )
    stored = table.env.backend.get_message(message.channel_id, message.id)
    data = {"custom_id": control, "component_type": discord.ComponentType.button.value}
    await _component_interaction(table.member(who), stored, data)
    return await table.collect()


def mend(table):
    table.env.backend.faults.clear()


def withhold(table, *permissions):
    """Deny the bot just these in the current channel."""
    backend, denied = table.env.backend, discord.Permissions(**dict.fromkeys(permissions, True))
    allowed = discord.Permissions(pin_messages=True).value & ~denied.value
    backend.set_overwrite(
        table.channel.id, Overwrite(backend.bot_user.id, 1, allow=allowed, deny=denied.value)
    )


def public_messages(table):
    return [m for m in table.env.backend.messages[table.channel.id].values() if not m.is_ephemeral]


def text_of(message):
    return "\n".join([message.content, *(embed["description"] for embed in message.embeds)])


def boards(table):
    """The running boards in the current channel: only they have a Log button."""
    return [m for m in public_messages(table) if ":log:" in str(m.components)]


def pins(table):
    return [message for message in public_messages(table) if message.pinned]


def posts(exchange):
    """The new public messages."""
    return [message for message in exchange.messages if not (message.edit or message.private)]


def pings(exchange):
    return [name for message in exchange.messages for name in message.pings]


async def stored(table, name):
    """How many rows a table of the database has."""
    [(count,)] = await table.bot.database.read(f"SELECT COUNT(*) FROM {name}")
    return count


async def stop(table):
    """Take the bot down until a `restart` line."""
    await table.bot.release()
    for name in list(table.bot.cogs):
        await table.bot.remove_cog(name)


async def downtime(table, duration):
    """Stop the bot for so long, and return what it does when it starts again."""
    await stop(table)
    await table.run(f"wait {duration}")
    return await table.run("restart")
