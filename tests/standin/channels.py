"""The routes for a channel's own messages and pins."""

import time

from tests.standin.world import ApiError, Message

_MOST_PINS = 250
_NONCE_SECONDS = 180


def get_channel(discord, call):
    return _channel(discord, call).payload()


def post(discord, call):
    channel = _channel(discord, call)
    _need(channel, "send_messages_in_threads" if channel.parent else "send_messages")
    if channel.locked:
        raise ApiError(403, 160005, "Thread is locked")
    _need_for_contents(channel, call)
    key = (channel.id, call.body.get("nonce"))
    if call.body.get("enforce_nonce") and key in discord.nonces:
        earlier, when = discord.nonces[key]
        if time.monotonic() - when < _NONCE_SECONDS:
            return earlier.payload()
    message = Message(discord.new_id(), channel, discord.bot)
    message.fill(call.body, call.files)
    channel.messages[message.id] = message
    channel.archived = False
    if call.body.get("nonce") is not None:
        discord.nonces[key] = (message, time.monotonic())
    return message.payload()


def get_message(discord, call):
    message = _message(discord, call)
    _need(message.channel, "read_message_history")
    return message.payload()


def edit(discord, call):
    message = _message(discord, call, changing=True)
    _need_for_contents(message.channel, call)
    message.edit(call.body, call.files)
    return message.payload()


def delete(discord, call):
    message = _message(discord, call)
    del message.channel.messages[message.id]


def pin(discord, call):
    message = _message(discord, call, changing=True)
    _need(message.channel, "pin_messages")
    if not message.pinned and len(message.channel.pins) >= _MOST_PINS:
        raise ApiError(400, 30003, f"Maximum number of pins reached ({_MOST_PINS})")
    message.pinned = True


def unpin(discord, call):
    message = _message(discord, call, changing=True)
    _need(message.channel, "pin_messages")
    message.pinned = False


def _channel(discord, call):
    channel = call.channel
    if channel is None:
        raise ApiError(404, 10003, "Unknown Channel")
    present = channel.guild.id in discord.guilds and channel.has_bot
    if not present or not channel.app_permissions.view_channel:
        raise ApiError(403, 50001, "Missing Access")
    return channel


def _message(discord, call, *, changing=False):
    message = _channel(discord, call).messages.get(int(call.path["message"]))
    if message is None or message.private:
        raise ApiError(404, 10008, "Unknown Message")
    if changing and message.channel.archived:
        raise ApiError(400, 50083, "Thread is archived")
    return message


def _need(channel, permission):
    if not getattr(channel.app_permissions, permission):
        raise ApiError(403, 50013, "Missing Permissions")


def _need_for_contents(channel, call):
    if call.files:
        _need(channel, "attach_files")
    channel.check_uploads(call.files)
    if call.body.get("embeds"):
        _need(channel, "embed_links")
