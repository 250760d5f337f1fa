import json
import sys

import pytest

from benchmarks import crowd, latency
from benchmarks.__main__ import ROWS
from benchmarks.fights import new_fight
from benchmarks.report import TARGETS, Report, p99
from benchmarks.rig import CUBIT, BenchmarkError, running
from benchmarks.sizes import Limits, Sizes
from benchmarks.watch import Hold, longest
from tests.playing import SOAK

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads /proc")

TINY = Sizes(
    turns=1,
    crowd=21,
    steps=(50, 60),
    maps=5,
    channels=2,
    encounters=(2, 4),
    pause=0.1,
    tables=1,
    watched=2,
    pack=3,
    pack_turns=1,
    areas=3,
    walls=10,
    exported=(20, 30),
    largest=Limits(
        characters=6,
        effects=2,
        counters=1,
        places=24,
        links=30,
        areas=2,
        walls=10,
        pixels=200,
        foes=3,
        large_steps=2,
    ),
)
SLOW = {"hold", "export", "turn"}


@pytest.mark.parametrize(
    "key", [pytest.param(key, marks=[pytest.mark.soak] * (key in SLOW)) for key in ROWS]
)
async def test_each_row_still_plays(key, monkeypatch):
    if key in SLOW and not SOAK:
        pytest.skip("It is slow at any size, so `make soak` runs it.")
    for module in (crowd, latency):
        monkeypatch.setattr(module, "WARM_TURNS", 1)
    report = Report()
    await ROWS[key](TINY, report)
    assert list(json.loads(report.lines()[-1])) == [key] * (key in TARGETS)
    assert report.timings or report.notes


async def test_a_refused_move_gives_no_figure():
    async with running(CUBIT) as cubit:
        fight = await new_fight(cubit, "majesty", 3)
        await fight.as_player("turn end")
        with pytest.raises(BenchmarkError, match="refused"):
            await fight.move()


def test_a_miss_and_a_late_reply_are_shown_as_such():
    *table, last = Report(ratios={"load": None, "map": 1.9, "move": 1.6}).lines()
    assert json.loads(last) == {"move": 1.6, "map": 1.9, "load": None}
    assert [row.split("|")[-2].strip() for row in table[2:5]] == ["yes", "NO", "NO"]


def test_p99_is_the_nearest_rank():
    assert p99(list(range(1, 201))) == 198


def test_each_case_gets_its_longest_hold_and_the_start_gets_none():
    log = ["1 4 4", "10 1 1", "12 2 0.5", "21 3 3", "31 1.5 1"]
    found = longest(log, [(10, "move"), (20, "map"), (30, "move")])
    assert found == [Hold(3, 3, "map"), Hold(2, 0.5, "move")]
