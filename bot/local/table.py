"""Runs a script's lines against the bot on a simulated Discord."""

import logging
import tempfile
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import discord

from bot.local import commands, payloads, script
from bot.local.attachments import Attachments
from bot.local.commands import Command, Option
from bot.local.exchange import Exchange, LineError
from bot.local.ledger import Ledger
from bot.local.simulator import (
    REFUSALS,
    ChannelHandle,
    GuildHandle,
    Interaction,
    MemberActor,
    Simulator,
)
from bot.local.venue import HOME, Venue
from bot.local.witness import Witness
from bot.store.database import StoreError
from bot.store.engines import open_database

MakeBot = Callable[[str], discord.Client]
"""Makes a bot for a database URL. The bot syncs its commands and has an async `release()`."""


def make_cubit(database_url: str) -> discord.Client:
    """The real bot, with none of the operator's settings."""
    # Imported here so that a table for another bot does not load the cogs.
    from bot.app import create_bot
    from bot.settings import Settings

    settings = Settings.model_construct(database_url=database_url)
    return create_bot(settings, board_delay=0, always_sync=True)


class Table:
    """A bot, the people around it and the channel they are in. `open_table` makes one."""

    def __init__(
        self, ledger: Ledger, new_bot: Callable[[], discord.Client], out: Path | None
    ) -> None:
        self.base = Path()
        """The folder that a line's files are relative to."""
        self.ledger = ledger
        self.env = Simulator(new_bot(), run=ledger.run, clock=ledger.world.clock)
        self._new_bot = new_bot
        self._venue = Venue(self.env, ledger.world)
        self._attachments = Attachments(out)
        self._witness = Witness(self.env, self._venue, self._attachments)

    @property
    def bot(self) -> Any:  # noqa: ANN401
        """The running bot, which `restart` replaces."""
        return self.env.bot

    @property
    def guild(self) -> GuildHandle:
        """The current server."""
        return self._venue.guild

    @property
    def channel(self) -> ChannelHandle:
        """The current channel or thread."""
        return self._venue.channel

    def member(self, name: str) -> MemberActor:
        """The member of the current server with that display name, made if new."""
        return self._venue.member(script.person(name))

    def names(self) -> dict[int, str]:
        """Everyone's display name by id."""
        return self._venue.names()

    def commands(self) -> dict[str, Command]:
        """The commands that can be sent, by whole name."""
        return commands.catalogue(self.env.command_tree())

    async def go_to_server(self, name: str = HOME) -> None:
        """Move to a server's first channel, making it if new. With no name, go back home."""
        self._venue.go_to_server(name)
        await self.env.settle()

    async def save(self) -> None:
        """Write down the people, channels and clock, if the database outlasts this run."""
        await self.ledger.save(self.env.clock)

    async def run(self, line: str, *, allow_errors: bool = False) -> Exchange:
        """Run one line and return once the bot is quiet. A comment gives an empty exchange.

        Raises `LineError` if the line cannot be run or goes unanswered, or if the bot breaks a
        limit or (unless `allow_errors`) logs an error.
        """
        line = line.strip()
        if script.is_silent(line):
            return Exchange(line)
        try:
            outcome = await self._perform(script.parse(line))
            await self.save()
        except (*REFUSALS, StoreError, TimeoutError) as error:
            raise LineError(str(error)) from error
        return self._report(line, outcome, allow_errors)

    async def collect(self, *, allow_errors: bool = False) -> Exchange:
        """Let the bot go quiet, and report what it did since the last line, checked as in `run`."""
        await self.env.settle()
        return self._report("", None, allow_errors)

    def drain(self) -> Exchange:
        """Like `collect`, without waiting, for when something else drives the simulator."""
        return self._report("", None, allow_errors=False)

    @asynccontextmanager
    async def _running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            logging.root.addHandler(self._witness)
            stack.callback(logging.root.removeHandler, self._witness)
            await self.save()
            try:
                await stack.enter_async_context(self.env.running())
                yield
            finally:
                # Left open, the database's threads would keep the process alive.
                await self.bot.release()

    async def _perform(self, line: script.Line) -> Interaction | list[payloads.Json] | None:
        """Do what a line says, and return its interaction or the choices that needed none."""
        match line:
            case script.Slash():
                return await self._slash(line)
            case script.Type():
                return await self._type(line)
            case script.Click():
                return await self._click(line)
            case script.Go(name, thread):
                (self._venue.go_to_thread if thread else self._venue.go_to_channel)(name)
                await self.env.settle()
            case script.Wait(seconds):
                # Written first, so that a run killed halfway never sets the clock back.
                await self.ledger.save(self.env.clock + seconds)
                await self.env.advance_time(seconds)
            case script.Restart():
                await self.bot.release()
                await self.env.restart_bot(self._new_bot())
        return None

    async def _slash(self, line: script.Slash) -> Interaction:
        member = self.member(line.who)
        command, rest = commands.find(line.text, self.commands())
        values = {
            name: self._value(command.options[name], text)
            for name, text in commands.split(command, rest).items()
            if text  # Discord's client drops an option left empty
        }
        await self.save()
        await member.slash(self.channel, command.name, **values)
        return self.env.newest_interaction()

    async def _type(self, line: script.Type) -> Interaction | list[payloads.Json]:
        member = self.member(line.who)
        command, rest = commands.find(line.text, self.commands())
        given = commands.split(command, rest)
        if not given:
            raise LineError("`type` needs an option to type in, as in `type /move to:Ech`.")
        focus, typed = given.popitem()
        if choices := command.options[focus].get("choices"):
            # Discord's client filters fixed choices itself.
            return [each for each in choices if typed.casefold() in each["name"].casefold()]
        values = {}
        for name, text in given.items():
            # Nothing is sent yet, so another option may still be empty or wrong.
            with suppress(LineError):
                if text:
                    values[name] = self._value(command.options[name], text)
        await member.autocomplete(self.channel, command.name, focus, typed, **values)
        return self.env.newest_interaction()

    async def _click(self, line: script.Click) -> Interaction:
        member = self.member(line.who)
        await self.save()
        for fold in (str, str.casefold):
            for message in self.env.seen_by(member, self.channel):
                if custom_id := _button(message.components, line.label, fold):
                    await member.click(message, custom_id=custom_id)
                    return self.env.newest_interaction()
        raise LineError(f"{line.who} sees no button here whose label begins `{line.label}`.")

    def _value(self, option: Option, text: str) -> object:
        match discord.AppCommandOptionType(option["type"]):
            case discord.AppCommandOptionType.user | discord.AppCommandOptionType.mentionable:
                return self.member(text.removeprefix("@"))
            case discord.AppCommandOptionType.attachment:
                return self._attachments.load(text, self.base)
            case _:
                return commands.convert(option, text)

    def _report(
        self, line: str, outcome: Interaction | list[payloads.Json] | None, allow_errors: bool
    ) -> Exchange:
        interaction = outcome if isinstance(outcome, Interaction) else None
        choices = outcome.autocomplete_choices if isinstance(outcome, Interaction) else outcome
        exchange = Exchange(
            line,
            choices=[choice["name"] for choice in choices or []],
            values=[choice["value"] for choice in choices or []],
            messages=self._witness.messages(interaction),
        )
        faults, errors = self._witness.breaches(), self._witness.errors()
        if not allow_errors:
            faults += [sentence for sentence, _ in errors]
        if interaction is not None and not self.env.is_answered(interaction):
            faults.append("The bot did not answer.")
        if faults:
            cause = next((error for _, error in errors if error is not None), None)
            raise LineError("\n".join(faults), exchange) from cause
        return exchange


def _button(rows: list[dict[str, Any]], wanted: str, fold: Callable[[str], str]) -> str | None:
    """The id of the button with that very label, or else of the first whose label begins so."""
    matches: list[Mapping[str, Any]] = [
        button
        for button in payloads.buttons_of(rows)
        if button.get("custom_id")
        and not button.get("disabled")
        and fold(button.get("label") or "").startswith(fold(wanted))
    ]
    matches.sort(key=lambda button: fold(button["label"]) != fold(wanted))
    return matches[0]["custom_id"] if matches else None


@asynccontextmanager
async def open_table(
    database_url: str | None = None, out: Path | None = None, make_bot: MakeBot = make_cubit
) -> AsyncIterator[Table]:
    """Start a bot at a table. With no URL its database is thrown away afterwards.

    Sent files are saved in `out`. What the bot does as it starts is reported with the first line.
    """
    async with AsyncExitStack() as stack:
        if database_url is None:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="cubit-"))
            url, ledger = f"sqlite:///{Path(folder, 'cubit.db').as_posix()}", Ledger()
        else:
            database = await open_database(database_url)
            stack.push_async_callback(database.close)
            url, ledger = database_url, await Ledger.begin(database)
        table = Table(ledger, lambda: make_bot(url), out)
        await stack.enter_async_context(table._running())
        yield table
