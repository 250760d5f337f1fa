"""What the message box offers while a line is typed: names, and the bot's own suggestions."""

from dataclasses import dataclass

from bot.local import script
from bot.local.completion import complete_action
from bot.local.exchange import LineError
from bot.local.protocol import slash_commands
from bot.local.table import Table

_MOST = 60


@dataclass(frozen=True)
class TypeaheadRow:
    """A row of the list, and the line that taking it leaves."""

    label: str
    detail: str
    line: str


async def typeahead(table: Table, person: str, line: str) -> list[TypeaheadRow]:
    """The rows for a line so far, which may begin with another person's name."""
    who, action = script.sender_and_action(line.lstrip()) or (person, line.lstrip())
    if not action:
        return []
    rows = []
    for each in complete_action(table, who, action):
        whole = line[: len(line) + each.start_position] + _ending(table, each.text)
        rows.append(TypeaheadRow(each.text.strip(), each.display_meta_text, whole))
    if table.servers.knows(who):
        values = await _suggestions(table, who, action.removeprefix("type").lstrip(), line)
        rows = values + rows if line.endswith(" ") else rows + values
    return rows[:_MOST]


def _ending(table: Table, text: str) -> str:
    """A completion with what must follow it: a command's first required option, or a space."""
    if text.startswith("/") and (command := table.env.commands().get(text[1:].strip())):
        required = (f"{name}:" for name, it in command.options.items() if it.get("required"))
        return text + next(required, "")
    return text if text.endswith((":", " ")) else f"{text} "


async def _suggestions(table: Table, who: str, text: str, line: str) -> list[TypeaheadRow]:
    try:
        command, given = slash_commands.read(text, table.env.commands())
    except LineError:
        return []
    if not given or not text.startswith("/"):
        return []
    name, typed = given.popitem()
    if not command.options[name].get("autocomplete"):
        return []
    client = table.client(who, _no_file)
    exchange = await table.report(line, client.perform(script.MemberLine(who, "type", text)))
    # A whole value and a space: the next option is wanted, not this one again.
    if line.endswith(" ") and typed in map(str, exchange.values):
        return []
    start = line.rstrip().removesuffix(typed)
    return [
        TypeaheadRow(label, "", f"{start}{value} ")
        for label, value in zip(exchange.choices, exchange.values, strict=True)
    ]


def _no_file(name: str) -> tuple[str, bytes]:
    raise LineError(f"{name} is not sent until the command is.")
