"""The example fights play from start to finish, with no line refused by accident."""

import pytest

from tests.playing import ROOT

SCRIPTS = [
    *sorted((ROOT / "data").glob("*.txt")),
    *sorted((ROOT / "bot/local/samples").glob("*.txt")),
]
# The questions and refusals that the scripts show on purpose.
ASKS = ("Too far", "How far?", "nobody can arrive", "nearest first")


def lines_of(script):
    return [line for line in script.read_text("utf-8").splitlines() if line and line[0] != "#"]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: f"{path.parent.name}/{path.name}")
async def test_every_line_plays(game, script):
    for line in lines_of(script):
        before = await game.record()
        exchange = await game.run(line)
        looking = "type /" in line or "/map" in line or any(ask in exchange.text for ask in ASKS)
        looking = looking or exchange.form or line.endswith("…")
        waiting = exchange.messages and {"Allow", "Cleared"} & set(exchange.reply.buttons)
        assert looking or waiting or await game.record() != before, f"{line}: {exchange.text}"


def test_the_host_types_at_most_thirty_commands_for_two_cycles():
    typed = [line for line in lines_of(ROOT / "data/majesty.txt") if line.startswith("host: /")]
    assert len(typed) <= 30
