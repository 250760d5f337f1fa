"""One interaction, and the routes on which the bot answers it."""

import asyncio
import base64
import secrets
import time

from tests.standin.world import EPHEMERAL, ApiError, Message

COMMAND, BUTTON, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
REPLY, DEFER, DEFER_UPDATE, UPDATE, SUGGEST, FORM = 4, 5, 6, 7, 8, 9
_CALLBACKS = {
    COMMAND: (REPLY, DEFER),
    BUTTON: (REPLY, DEFER, DEFER_UPDATE, UPDATE, FORM),
    SUBMIT: (REPLY, DEFER, DEFER_UPDATE, UPDATE),
    AUTOCOMPLETE: (SUGGEST,),
}
_TOKEN_SECONDS = 15 * 60


class Form:
    """A form as a phone shows it: with the `values` that its id first had, by their labels."""

    def __init__(self, opener, data, prefilled):
        self.opener, self.id = opener, data["custom_id"]
        self.fields = {each["label"]: each["component"] for each in data["components"]}
        sent = {label: field.get("value", "") for label, field in self.fields.items()}
        self.values = sent | prefilled.setdefault((opener.user.id, self.id), sent)

    def filled(self, typed):
        lines = [
            {"type": 4, "custom_id": self.fields[label]["custom_id"], "value": value}
            for label, value in (self.values | typed).items()
        ]
        return {"custom_id": self.id, "components": [{"type": 18, "component": e} for e in lines]}


class Interaction:
    """Something a user did. Await it for the answer: a `Message`, a `Form` or suggestions.

    A deferred reply counts once it is filled in or deleted, and a deferred update at once. An
    update that only resets a menu is no answer. With no first response by the deadline, or no
    answer in the stand-in's `patience`, awaiting raises TimeoutError. `seconds` is the time to
    the first response, `response` its type, and `messages` the reply and its follow-ups.
    """

    def __init__(self, discord, kind, user, channel, data, source=None):
        self._discord = discord
        self.id = discord.new_id() - (int(discord.lag * 1000) << 22)
        secret = f"interaction:{self.id}:{secrets.token_hex(12)}"
        self.token = base64.urlsafe_b64encode(secret.encode()).decode().rstrip("=")
        self.kind, self.user, self.channel, self.data = kind, user, channel, data
        self.source = source
        self.sent = time.perf_counter() - discord.lag
        self.seconds = self.response = self.original = self.answer = None
        self.messages = []
        self.filled_by_follow_up = False
        self._answered = asyncio.Event()

    def __await__(self):
        return self._wait().__await__()

    def __repr__(self):
        return f"<Interaction {self.data.get('name') or self.data['custom_id']} {self.id}>"

    @property
    def age(self):
        return time.perf_counter() - self.sent

    def deliver(self):
        """Send it down the gateway. Call this again for a duplicate."""
        guild, discord = self.channel.guild, self._discord
        payload = {
            "id": str(self.id),
            "application_id": str(discord.bot.id),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload(),
            "member": self.user.member(),
            "app_permissions": str(self.channel.app_permissions.value),
            "attachment_size_limit": 10 * 1024 * 1024,
            "authorizing_integration_owners": {"0": str(guild.id)},
            "context": 0,
            "locale": "en-US",
            "entitlements": [],
        }
        if self.source:
            payload["message"] = self.source.payload()
        discord.gateway.dispatch(guild, "INTERACTION_CREATE", payload)
        return self

    def new_message(self, body):
        discord = self._discord
        private = bool(body.get("flags", 0) & EPHEMERAL) or self.channel.private_replies
        message = Message(discord.new_id(), self.channel, discord.bot, self, private, loading=True)
        self.channel.messages[message.id] = message
        self.messages.append(message)
        return message

    def settle(self, answer):
        if not self._answered.is_set():
            self.answer = answer
            self._answered.set()

    async def _wait(self):
        for limit in (self._discord.deadline, self._discord.patience):
            try:
                async with asyncio.timeout(max(0, limit - self.age)):
                    await self._answered.wait()
                    return self.answer
            except TimeoutError:
                if self.response is None:
                    break
        raise TimeoutError(f"{self} was {'deferred and ' if self.response else ''}not answered")


def callback(discord, call):
    interaction = discord.interactions.get(call.path["token"])
    if interaction is not None and interaction.response is not None:
        raise ApiError(400, 40060, "Interaction has already been acknowledged.")
    if interaction is None or interaction.age > discord.deadline:
        raise ApiError(404, 10062, "Unknown interaction")
    _check_channel(call)
    kind, data = call.body["type"], call.body.get("data") or {}
    if kind not in _CALLBACKS[interaction.kind]:
        discord.violations.append(f"callback: type {kind} for {interaction}")
        raise ApiError(400, 50035, "Invalid Form Body")
    interaction.response, interaction.seconds = kind, interaction.age
    result = {"id": str(interaction.id), "type": interaction.kind}
    if kind == SUGGEST:
        interaction.settle(data["choices"])
        return {"interaction": result}
    if kind == FORM:
        interaction.original = interaction.source
        interaction.settle(Form(interaction, data, discord.prefilled))
        return {"interaction": result}

    message = interaction.new_message(data) if kind in (REPLY, DEFER) else interaction.source
    interaction.original = message
    if kind in (REPLY, UPDATE):
        message.edit(data, call.files)
    if kind in (REPLY, DEFER_UPDATE) or "content" in data:
        interaction.settle(message)
    result["response_message_id"] = str(message.id)
    result["response_message_loading"] = message.loading
    result["response_message_ephemeral"] = message.private
    return {"interaction": result, "resource": {"type": kind, "message": message.payload()}}


def follow_up(discord, call):
    interaction = _acknowledged(discord, call)
    _check_channel(call)
    message = interaction.original
    # The first follow-up fills a deferred reply, whose visibility stands. That is deprecated.
    if message is None or not message.loading or message.id not in message.channel.messages:
        message = interaction.new_message(call.body)
    else:
        interaction.filled_by_follow_up = True
    message.fill(call.body, call.files)
    interaction.settle(message)
    return message.payload()


def get_reply(discord, call):
    return _reply(discord, call)[1].payload()


def edit_reply(discord, call):
    interaction, message = _reply(discord, call)
    _check_channel(call)
    message.edit(call.body, call.files)
    interaction.settle(message)
    return message.payload()


def delete_reply(discord, call):
    interaction, message = _reply(discord, call)
    del message.channel.messages[message.id]
    interaction.settle(message)


def _check_channel(call):
    if call.channel.archived and call.channel.locked:
        raise ApiError(403, 50083, "Thread is archived")
    call.channel.check_uploads(call.files)


def _acknowledged(discord, call):
    interaction = discord.interactions.get(call.path["token"])
    if interaction is None or interaction.response is None or interaction.age > _TOKEN_SECONDS:
        raise ApiError(404, 10015, "Unknown Webhook")
    return interaction


def _reply(discord, call):
    interaction, wanted = _acknowledged(discord, call), call.path["message"]
    message = interaction.original
    if wanted != "@original" and (message is None or str(message.id) != wanted):
        message = next((each for each in interaction.messages if str(each.id) == wanted), None)
    if message is None or message.id not in message.channel.messages:
        raise ApiError(404, 10008, "Unknown Message")
    return interaction, message
