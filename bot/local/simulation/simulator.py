"""The simulated Discord. It leans on simcord's private parts, and so on its exact version."""

import copy
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar, cast
from unittest.mock import patch

import discord
from simcord import (
    BackendError,
    ChannelHandle,
    Env,
    InteractionResult,
    MemberActor,
    ResponseMessage,
    SetupError,
)
from simcord._runtime import _CLOCK_SCOPE
from simcord.backend import Backend
from simcord.backend.models import Interaction
from simcord.backend.models import Message as StoredMessage
from simcord.http import router

from bot.local.protocol import limits, payloads, slash_commands
from bot.local.protocol.payloads import Json

REFUSALS = (SetupError, BackendError)
"""Raised for what Discord's own client would not let a person do."""

T = TypeVar("T")

_SETTLE_TIMEOUT = 60.0  # real seconds for the bot to go quiet
_POLL = 0.01  # how soon a task is seen to have gone to sleep; one that ends is seen at once
_LONGEST_REAL_TIMER = 2.5
_RUN_BITS = 10
_OF_A_RESET = {"components", "allowed_mentions", "tts"}
_NOTICES = (discord.MessageType.pins_add.value, discord.MessageType.thread_created.value)


@dataclass(frozen=True)
class SentMessage:
    """A request that made or changed a message, with a copy of the message just after."""

    message: StoredMessage
    body: Json
    edit: bool
    notifies: bool
    token: str | None


class Simulator(Env):
    """simcord's environment, made quick, with ids that never repeat and a record of requests."""

    def __init__(self, bot: discord.Client, *, run: int, clock: float) -> None:
        shards = 1 if isinstance(bot, discord.AutoShardedClient) else None
        super().__init__(
            bot, shard_count=shards, settle_timeout=_SETTLE_TIMEOUT, check_errors=False
        )
        self.sent: list[SentMessage] = []
        self.recorded = 0  # how many were ever added to `sent`
        self.breaches: list[str] = []
        self.command_names: dict[int, str] = {}
        """The whole name of the command behind an interaction, by its id."""
        self._run = run % (1 << _RUN_BITS)
        self._serial = 0
        self._reused_id: int | None = None
        self._thinking: set[int] = set()
        self._tapped: dict[int, int] = {}  # for a message that a tap changed, the newest id by then
        self._controls: dict[int, list[str]] = {}
        self._picked: dict[int, dict[tuple[int, str], Sequence[str]]] = {}
        self._prefilled: dict[tuple[int, str, str], str | None] = {}  # by user, form and field
        self.backend.bot_user.name = "Cubit"
        self.backend.advance_clock(clock)
        self.backend.snowflake = self._new_id  # type: ignore[method-assign]

    @property
    def clock(self) -> float:
        """Simulated seconds since the first run began."""
        return self.backend.clock.elapsed

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[None]:
        """Log the bot in, and watch its requests until the block ends."""
        dispatch = router.dispatch

        def watched(backend: Backend, method: str, path: str, **request: Any) -> object:  # noqa: ANN401
            body = request.get("json")
            files = [_read_file(file) for file in request.get("files") or []]
            self.breaches += limits.breaches(method, path, body, files)
            response = dispatch(backend, method, path, **request)
            if method in ("POST", "PATCH") and isinstance(response, dict):
                self._record(method, path, body or {}, response)
            return response

        with patch.object(router, "dispatch", watched):
            await self.start()
            # Gives the caller the simulated `utcnow` until shutdown. Unlike `time_context`, this
            # lets the block end in another task, as a pytest fixture's does.
            _CLOCK_SCOPE.set(self)
            try:
                yield
            finally:
                await self.shutdown()

    @contextmanager
    def reuse_id(self, old_id: int | None) -> Iterator[None]:
        """Give the first thing made in the block the id that it had in an earlier run."""
        self._reused_id = old_id
        try:
            yield
        finally:
            self._reused_id = None

    def as_the_bot(self, work: Callable[[T], None], given: T) -> None:
        """Do what no interaction asked for, so that `settle` and `wait` see what it sets off."""
        with self._bot_scope():
            work(given)

    def create_thread(self, parent: ChannelHandle, name: str) -> ChannelHandle:
        """Open a public thread."""
        assert parent.guild is not None
        thread = self.backend.create_thread(parent.id, name, parent.guild.owner.id)
        return ChannelHandle(self, parent.guild, thread)

    def commands(self) -> dict[str, slash_commands.SlashCommand]:
        """The commands that the bot has registered, by whole name."""
        return slash_commands.flatten(self.backend.commands.get(None, {}).values())

    def newest_interaction(self) -> Interaction:
        """The interaction that was sent last."""
        return next(reversed(self.backend.interactions.values()))

    def is_answered(self, interaction: Interaction) -> bool:
        """Whether there is more to see than "did not respond" or an endless "thinking"."""
        if interaction.loading:
            return interaction.message_id not in self.backend.messages[interaction.channel_id]
        return interaction.responded

    def seen_by(self, member: MemberActor, channel: ChannelHandle) -> Iterator[ResponseMessage]:
        """The messages with controls that someone can see in a channel, newest first.

        One that a tap has changed counts as new, since that is where its reader is looking.
        """
        messages = self.backend.messages.get(channel.id, {}).values()
        for message in sorted(messages, key=lambda m: self._tapped.get(m.id, m.id), reverse=True):
            if message.components and message.visible_to(member.id):
                yield ResponseMessage(self, message)

    def choose(self, member: MemberActor, message: int, menu: str, values: Sequence[str]) -> bool:
        """Note a pick. False if the menu shows it still, as it does until its message is edited."""
        shown = self._picked.setdefault(message, {})
        before, shown[member.id, menu] = shown.get((member.id, menu)), values
        return before != values

    def history(self, member: MemberActor, channel: ChannelHandle) -> list[StoredMessage]:
        """What someone can read in a channel and in their direct messages, oldest first."""
        sources = (channel.id, self.backend.dm_channels.get(member.id, 0))
        messages = [
            message
            for source in sources
            for message in self.backend.messages.get(source, {}).values()
            if message.visible_to(member.id)
            and message.type not in _NOTICES
            and message.id not in self._thinking
        ]
        return sorted(messages, key=lambda message: message.id)

    def contents(self, attachment: Json) -> bytes:
        """The bytes of a file on a message."""
        return self.backend.cdn.get(attachment["url"]) or b""

    def direct_reader(self, channel_id: int) -> int | None:
        """The id of the person whose direct messages a channel holds, if it does."""
        channel = self.backend.channels.get(channel_id)
        return next(iter(channel.recipient_ids), None) if channel else None

    def open_form(self, member: MemberActor) -> Interaction | None:
        """The interaction that last opened a form for someone, until they submit it."""
        for interaction in reversed(self.backend.interactions.values()):
            if interaction.modal is not None and interaction.user_id == member.id:
                return None if interaction.modal_consumed else interaction
        return None

    async def submit_form(
        self, member: MemberActor, opener: Interaction, answers: dict[str, object]
    ) -> None:
        """Submit the form that an interaction opened, with answers by custom id."""
        await member.submit_modal(InteractionResult(self, opener), answers)

    def _new_id(self) -> int:
        # The low bits name the run, so ids differ even if a killed run left a stale clock.
        if self._reused_id is not None:
            old_id, self._reused_id = self._reused_id, None
            return old_id
        self._serial = max(self._serial, discord.utils.time_snowflake(self.now()) >> _RUN_BITS) + 1
        return self._serial << _RUN_BITS | self._run

    def _show_form(self, opener: Interaction) -> None:
        """As on a phone, a form whose id repeats opens with the values that it first had."""
        if opener.type == discord.InteractionType.modal_submit.value:
            self.breaches.append("a form in answer to a form")
        opener.message_id = opener.source_message_id  # what its token can edit
        form = opener.modal or {}
        for _, field in payloads.form_parts(form):
            if field["type"] == discord.ComponentType.text_input.value:
                key = (opener.user_id, form["custom_id"], field["custom_id"])
                first = self._prefilled.setdefault(key, field.get("value"))
                cast(dict[str, Any], field)["value"] = first

    def _record(self, method: str, path: str, body: Json, response: Json) -> None:
        edit = method == "PATCH"
        route, _, token, *_ = *path.strip("/").split("/"), "", ""
        if route == "interactions":
            if response["interaction"]["response_message_loading"]:
                self._thinking.add(int(response["interaction"]["response_message_id"]))
            if body["type"] == discord.InteractionResponseType.modal.value:
                self._show_form(self.backend.interactions[int(response["interaction"]["id"])])
            edit = body["type"] == discord.InteractionResponseType.message_update.value
            body = body.get("data") or {}
            response = response.get("resource", {}).get("message", {})
        if "author" not in response:
            return
        message = self.backend.get_message(int(response["channel_id"]), int(response["id"]))
        # What replaces "thinking" reads as a new message, but like any edit it notifies nobody.
        replaces = message.id in self._thinking
        self._thinking.discard(message.id)
        self._picked.pop(message.id, None)
        before, self._controls[message.id] = self._controls.get(message.id), _controls(message)
        if edit and before == _controls(message) and body.keys() <= _OF_A_RESET:
            return
        if route != "channels" and edit and "components" in body:
            self._tapped[message.id] = self._new_id()
        private = message.is_ephemeral or self.direct_reader(message.channel_id) is not None
        self.recorded += 1
        self.sent.append(
            SentMessage(
                copy.copy(message),
                body,
                edit=edit and not replaces,
                notifies=not (edit or replaces or private),
                token=None if route == "channels" else token,
            )
        )

    async def _settle_internal(self, **options: Any) -> None:  # noqa: ANN401
        options.update(timeout=_SETTLE_TIMEOUT, idle=_POLL)
        await super()._settle_internal(**options)

    def _schedule_timer(self, record: Any, *rest: Any, **options: Any) -> None:  # noqa: ANN401
        # simcord sits through every timer shorter than its timeout. Leaving the longer ones to
        # `wait` lets that timeout be generous, and keeps a script's outcome off the wall clock.
        if record.when - self.clock <= _LONGEST_REAL_TIMER:
            super()._schedule_timer(record, *rest, **options)


def _controls(message: StoredMessage) -> list[str]:
    """What a reader can tell a message's controls by."""
    return [
        f"{each.get('label')} {each.get('custom_id')} {each.get('value')}"
        for control in payloads.controls_of(message.components)
        for each in (control, *control.get("options", ()))
    ]


def _read_file(file: discord.File) -> limits.NamedFile:
    start = file.fp.tell()
    data = file.fp.read()
    file.fp.seek(start)
    return file.filename, data
