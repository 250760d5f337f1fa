"""Reads `/command option:value` against the commands that the bot registered with Discord."""

import difflib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from discord import AppCommandOptionType as OptionType

from bot.local.exchange import LineError
from bot.local.protocol.payloads import Json

SlashOption = Json
"""An option in Discord's own JSON."""

_NESTING = (OptionType.subcommand.value, OptionType.subcommand_group.value)
_YES = ("yes", "y", "true", "on", "1")
_NO = ("no", "n", "false", "off", "0")


@dataclass(frozen=True)
class SlashCommand:
    """A command that can be sent, under its whole name, such as `turn end`."""

    name: str
    description: str
    options: Mapping[str, SlashOption]


def flatten(tree: Iterable[Json], above: str = "") -> dict[str, SlashCommand]:
    """Flatten a registered command tree, by whole name."""
    commands: dict[str, SlashCommand] = {}
    for node in tree:
        name = above + node["name"]
        options = node.get("options") or []
        if any(option["type"] in _NESTING for option in options):
            commands |= flatten(options, f"{name} ")
        else:
            by_name = {option["name"]: option for option in options}
            commands[name] = SlashCommand(name, node.get("description", ""), by_name)
    return commands


def find(text: str, commands: Mapping[str, SlashCommand]) -> tuple[SlashCommand, str]:
    """The command that `text` begins with, and the rest of the text."""
    text = text.removeprefix("/")
    for depth in (1, 2, 3):
        words = text.split(maxsplit=depth)
        if command := commands.get(" ".join(words[:depth])):
            return command, "".join(words[depth:])
    words = text.split()[:2] or [""]
    words[1:] = [word for word in words[1:] if ":" not in word]
    near = difflib.get_close_matches(" ".join(words), commands, n=1)
    near = [name for name in commands if name.startswith(f"{words[0]} ")] or near
    hint = f" Try {', '.join(f'/{name}' for name in near)}." if near else ""
    raise LineError(f"There is no command /{' '.join(words)}.{hint}")


def read(text: str, commands: Mapping[str, SlashCommand]) -> tuple[SlashCommand, dict[str, str]]:
    """A command and its options in the order given. A value runs up to its next `option:`."""
    command, text = find(text, commands)
    names = "|".join(map(re.escape, command.options))
    stray, *parts = re.split(rf"(?<!\S)({names}):", text) if names else [text]
    if stray.strip():
        known = ", ".join(f"{name}:" for name in command.options) or "no options"
        raise LineError(f"/{command.name} takes {known}, so `{stray.strip()}` fits nowhere.")
    given: dict[str, str] = {}
    for name, value in zip(parts[::2], parts[1::2], strict=True):
        if name in given:
            raise LineError(f"`{name}:` is given twice.")
        given[name] = value.strip()
    return command, given


def convert(option: SlashOption, text: str) -> object:
    """The value that Discord's client would send for a text, number, yes-or-no or choice."""
    if choices := option.get("choices"):
        for key in ("value", "name"):
            for choice in choices:
                if str(choice[key]).casefold() == text.casefold():
                    return choice["value"]
        raise _mismatch(option, text, " or ".join(str(choice["value"]) for choice in choices))
    match OptionType(option["type"]):
        case OptionType.boolean:
            if text.lower() not in _YES + _NO:
                raise _mismatch(option, text, "yes or no")
            return text.lower() in _YES
        case OptionType.integer:
            return _number(option, text, int, "a whole number")
        case OptionType.number:
            return _number(option, text, float, "a number")
        case _:
            return text


def _number(option: SlashOption, text: str, kind: type[int | float], wanted: str) -> int | float:
    try:
        return kind(text.replace("−", "-"))
    except ValueError:
        raise _mismatch(option, text, wanted) from None


def _mismatch(option: SlashOption, text: str, wanted: str) -> LineError:
    return LineError(f"`{option['name']}:` takes {wanted}, not `{text}`.")
