"""What may come next in a line: people, commands, options, values, buttons, entries, fields."""

import re
from collections.abc import Iterable, Iterator

from discord import AppCommandOptionType
from prompt_toolkit.completion import Completion

from bot.language.text import clean
from bot.local.exchange import LineError
from bot.local.protocol import forms, menus, payloads, slash_commands
from bot.local.protocol.slash_commands import SlashCommand, SlashOption
from bot.local.table import Table

PEOPLE = ("ana", "ben", "host", "admin")
"""Those who are offered before anybody has named them."""

_DIRECTIVES = {
    "channel ": "Go to a channel",
    "thread ": "Go to a thread",
    "wait ": "Let time pass, as in 13h",
    "restart": "Stop the bot and start it again",
}
_VERBS = {
    "type ": "Ask for suggestions",
    "click ": "Press a button",
    "pick ": "Choose from a menu",
    "fill ": "Submit the open form",
}
_VERB = re.compile(r"(?:(type|click|pick|fill)\s+)?(.*)", re.DOTALL)


def complete_line(table: Table, text: str) -> Iterator[Completion]:
    """Complete a script's line."""
    who, colon, action = text.lstrip().partition(":")
    if colon:
        yield from complete_action(table, who, action.lstrip())
    else:
        people = dict.fromkeys([*table.servers.names().values(), *PEOPLE])
        yield from _offer(who, [*((f"{name}: ", "") for name in people), *_DIRECTIVES.items()])


def complete_action(table: Table, who: str, text: str) -> Iterator[Completion]:
    """Complete what follows `who:`."""
    match = _VERB.fullmatch(text)
    assert match is not None
    verb, rest = match.groups()
    if verb is None:
        yield from _offer(rest, _VERBS.items())
    if verb in (None, "type"):
        yield from _command(table, rest)
    elif table.servers.knows(who.strip()):
        if verb == "fill":
            yield from _fields(table, who.strip(), rest)
        else:
            labels = dict.fromkeys(map(clean, _labels(table, who.strip(), buttons=verb == "click")))
            yield from _offer(rest, ((label, "") for label in labels))


def _labels(table: Table, who: str, *, buttons: bool) -> Iterator[str]:
    for message in table.env.seen_by(table.member(who), table.channel):
        if buttons:
            for button in payloads.usable(payloads.buttons_of(message.components)):
                yield button.get("label") or ""
        else:
            for menu in payloads.usable(payloads.menus_of(message.components)):
                yield from (entry.label for entry in menus.entries_of(menu, table.servers.names()))


def _fields(table: Table, who: str, text: str) -> Iterator[Completion]:
    opener = table.env.open_form(table.member(who))
    fields = forms.fields_of(opener.modal or {}) if opener else []
    try:
        given = forms.split(fields, text)
    except LineError:
        given = {}
    by_id = {field.custom_id: field for field in fields}
    if given and (field := by_id[next(reversed(given))]).kind == "menu" and text == text.rstrip():
        entries = menus.entries_of(field.component, table.servers.names())
        yield from _offer(given[field.custom_id], ((it.label, it.description) for it in entries))
    left = [(f"{it.label}:", it.description) for it in fields if it.custom_id not in given]
    yield from _offer(text.rpartition(" ")[2] if given else text, left)


def _command(table: Table, text: str) -> Iterator[Completion]:
    known = table.env.commands()
    yield from _offer(text, ((f"/{each.name} ", each.description) for each in known.values()))
    try:
        command, rest = slash_commands.find(text, known)
    except LineError:
        return
    if rest or text.endswith(" "):
        yield from _options(table, command, rest)


def _options(table: Table, command: SlashCommand, text: str) -> Iterator[Completion]:
    word = text.rpartition(" ")[2]
    name, colon, typed = word.partition(":")
    if not colon:
        for name, option in command.options.items():
            if f" {name}:" not in f" {text}":
                yield from _offer(word, [(f"{name}:", option.get("description", ""))])
    elif name in command.options:
        yield from _offer(typed, _values(table, command.options[name]))


def _values(table: Table, option: SlashOption) -> list[tuple[str, str]]:
    match AppCommandOptionType(option["type"]):
        case AppCommandOptionType.boolean:
            return [("yes", ""), ("no", "")]
        case AppCommandOptionType.user:
            return [(name, "") for name in table.servers.names().values()]
        case _:
            return [(str(each["value"]), each["name"]) for each in option.get("choices") or []]


def _offer(typed: str, candidates: Iterable[tuple[str, str]]) -> Iterator[Completion]:
    for text, meaning in candidates:
        if text.casefold().startswith(typed.casefold()) and text != typed:
            yield Completion(text, -len(typed), display_meta=meaning)
