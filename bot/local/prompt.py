"""The prompt at a terminal."""

from collections.abc import AsyncIterator, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.local.completion import complete_line
from bot.local.table import Table

GREETING = (
    "Type a line such as `host: /encounter start game:majesty`, then `ana: /join` or "
    "`ana: /help`. Tab completes, and Ctrl-D leaves."
)


class LineCompleter(Completer):
    """Completes a script line at the prompt."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterator[Completion]:
        return complete_line(self._table, document.text_before_cursor)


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
