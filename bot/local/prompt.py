"""The prompt at a terminal, which completes names, commands, options and choices."""

import re
from collections.abc import AsyncIterator, Iterable, Iterator

from discord import AppCommandOptionType
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.local import payloads, slash_commands
from bot.local.exchange import LineError
from bot.local.slash_commands import SlashCommand
from bot.local.table import Table

GREETING = (
    "Type a line such as `host: /encounter start game:majesty`, then `ana: /join` or "
    "`ana: /help`. Tab completes, and Ctrl-D leaves."
)
_DIRECTIVES = {
    "channel ": "Go to a channel",
    "thread ": "Go to a thread",
    "wait ": "Let time pass, as in 13h",
    "restart": "Stop the bot and start it again",
}
_ACTION = re.compile(r"(?P<who>[^:]+):\s*(?P<verb>type\s+|click\s+)?(?P<rest>.*)")


class LineCompleter(Completer):
    """Completes a script line from the table's people, command tree and buttons."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterator[Completion]:
        """Offer what may come next at the cursor."""
        text = document.text_before_cursor.lstrip()
        action = _ACTION.fullmatch(text)
        if action is None:
            people = dict.fromkeys([*self._table.names().values(), "host", "ana", "ben", "admin"])
            yield from _offer(text, [*((f"{name}: ", "") for name in people), *_DIRECTIVES.items()])
        elif (action["verb"] or "").strip() == "click":
            yield from _offer(
                action["rest"], ((label, "") for label in self._labels(action["who"]))
            )
        else:
            yield from self._command(action["rest"], typing=bool(action["verb"]))

    def _labels(self, who: str) -> Iterable[str]:
        table = self._table
        # Looking a stranger up would make them a member.
        if who.casefold() not in (name.casefold() for name in table.names().values()):
            return []
        return dict.fromkeys(
            button.get("label") or ""
            for message in table.env.seen_by(table.member(who), table.channel)
            for button in payloads.buttons_of(message.components)
        )

    def _command(self, text: str, *, typing: bool) -> Iterator[Completion]:
        known = self._table.commands()
        if not typing:
            yield from _offer(
                text, [("type ", "Ask for suggestions"), ("click ", "Press a button")]
            )
        yield from _offer(text, ((f"/{each.name} ", each.description) for each in known.values()))
        try:
            command, rest = slash_commands.find(text, known)
        except LineError:
            return
        if rest or text.endswith(" "):
            yield from self._options(command, rest)

    def _options(self, command: SlashCommand, text: str) -> Iterator[Completion]:
        word = text.rpartition(" ")[2]
        name, colon, typed = word.partition(":")
        if not colon:
            for name, option in command.options.items():
                if f" {name}:" not in f" {text}":
                    yield from _offer(word, [(f"{name}:", option.get("description", ""))])
        elif name in command.options:
            yield from _offer(typed, self._values(command.options[name]))

    def _values(self, option: slash_commands.SlashOption) -> list[tuple[str, str]]:
        match AppCommandOptionType(option["type"]):
            case AppCommandOptionType.boolean:
                return [("yes", ""), ("no", "")]
            case AppCommandOptionType.user:
                return [(name, "") for name in self._table.names().values()]
            case _:
                return [(str(each["value"]), each["name"]) for each in option.get("choices") or []]


def _offer(typed: str, candidates: Iterable[tuple[str, str]]) -> Iterator[Completion]:
    for text, meaning in candidates:
        if text.casefold().startswith(typed.casefold()) and text != typed:
            yield Completion(text, -len(typed), display_meta=meaning)


async def typed_lines(table: Table) -> AsyncIterator[str]:
    """Lines from the terminal until Ctrl-D, `quit` or `exit`. Ctrl-C drops the line."""
    session: PromptSession[str] = PromptSession(completer=LineCompleter(table))
    while True:
        try:
            line = await session.prompt_async(f"#{table.channel.name}> ")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if line.strip() in ("quit", "exit"):
            return
        for pasted in line.split("\n"):
            yield pasted
