from datetime import UTC, datetime

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from bot.local.prompt import LineCompleter, typed_lines
from bot.local.protocol.markdown import Markdown
from bot.local.screen import terminal_text
from bot.local.table import open_table
from tests.local.toy import Toy


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("**Kandor** moves *far*\n__now__", "Kandor moves far\nnow"),
        (r"**a\*\*b** \_x\_ snake_case_name 2 * 3 * 4", "a**b _x_ snake_case_name 2 * 3 * 4"),
        ("`**as is**`\n```text\n a\n b\n```", "**as is**\n a\n b"),
        ("## Cycle 2\n-# small\n> said", "Cycle 2\nsmall\n▏said"),
        ("<@1> in <#2>, <@3>: </turn end:9>", "@ana in #duel, @unknown: /turn end"),
        ("<t:7200:R> <t:60:f>", "in 2 hours 1970-01-01 00:01 UTC"),
        (
            "[**a**](https://a.test/x_y_) https://a.test/_b_.",
            "a (https://a.test/x_y_) https://a.test/_b_.",
        ),
        ("[red]x\x1b[2J", "[red]x[2J"),
    ],
)
def test_markdown_reads_as_on_discord(source, shown):
    markdown = Markdown({1: "ana", 2: "duel"}, datetime.fromtimestamp(0, UTC))
    assert terminal_text(markdown.parse(source)).plain == shown


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("an", ["ana: "]),
        ("wa", ["wait "]),
        ("ana: cl", ["click "]),
        ("ana: /tu", ["/turn end "]),
        ("ana: type /ec", ["/echo "]),
        ("ana: /turn end ", ["note:"]),
        ("ana: /echo to:3 north from:x ", ["count:", "ready:", "game:"]),
        ("ana: /echo game:", ["majesty"]),
        ("ana: /echo to:x ready:y", ["yes"]),
        ("ana: /who member:", ["ana"]),
        ("ana: click u", ["Undo"]),
        ("stranger: click u", []),
        ("ana: pi", ["pick "]),
        ("ana: pick a", ["Altar", "Alley"]),
        ("ana: fill ", ["Name:", "Speed:", "Last name:", "Side:", "Sheet:"]),
        ("ana: fill last n", ["Last name:"]),
        ("ana: fill Speed:3 s", ["Side:", "Sheet:"]),
        ("ana: fill Name:Kandor Side:f", ["Foes"]),
        ("stranger: fill ", []),
    ],
)
async def test_completion(typed, offered):
    async with open_table(make_bot=Toy) as table:
        await table.run("ana: /buttons labels:Undo,Go")
        for line in ("/menu labels:Altar,Door;Alley", "/join", "click Join"):
            await table.run(f"ana: {line}")
        completions = LineCompleter(table).get_completions(Document(typed), CompleteEvent())
        assert [completion.text for completion in completions] == offered


async def test_ctrl_c_drops_a_line_and_ctrl_d_leaves():
    async with open_table(make_bot=Toy) as table:
        with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
            keys.send_text("oops\x03ana: /who\r\x04")
            assert [line async for line in typed_lines(table)] == ["ana: /who"]
