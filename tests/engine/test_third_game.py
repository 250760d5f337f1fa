"""The engine plays a game that it has never heard of."""

import pytest

from bot.games import GAMES, register
from bot.local.table import open_table
from tests.engine.track import Ran, TrackGame
from tests.playing import Game


@pytest.fixture
def _quick_start():
    """A new game changes the commands."""


@pytest.fixture
async def race(tmp_path):
    register(TrackGame())
    try:
        async with open_table(f"sqlite:///{tmp_path}/cubit.db", out=tmp_path) as table:
            table.base, game = tmp_path, Game(table)
            await game.play("""
                host: /encounter start game:track
                ana: /join name:Hare
                host: /host add name:Tortoise at:4
                host: /turn begin
            """)
            yield game
    finally:
        del GAMES["track"]


async def test_it_moves_ends_turns_undoes_and_shows_a_board(race):
    start = await race.state()
    assert "Hare runs to square 2." in await race.play("ana: /move to:2")
    assert "1 too far" in await race.ask("ana: /move to:2")
    assert "Tortoise" in await race.play("ana: /turn end")
    await race.run("restart")
    assert "Tortoise runs to square 5." in await race.play("host: click Step")
    assert "Hare · square 2\nFoes\n▶ Tortoise · square 5" in await race.ask("ana: /board")
    assert "Tortoise 3" in await race.ask("ana: /distance to:Tort")
    await race.play("host: /undo\nhost: /undo\nhost: /undo")
    assert await race.state() == start


async def test_the_host_rules_on_its_budget(race):
    await race.play("ana: /move to:3")
    assert "That run counts as 1." in await race.play("host: /host rule cost:1")
    assert "Hare runs to square 5." in await race.play("ana: /move to:2")


async def test_it_exports_and_imports_with_its_own_events(race):
    await race.play("ana: /move to:2")
    state = await race.state()
    file = (await race.run("host: /encounter export")).reply.files[0]
    await race.play(f"channel copy\nhost: /encounter import file:{file}")
    assert await race.state() == state
    assert await race.events() == (Ran(character=1, path=(0, 2)),)
    await race.play("host: /undo")
    assert (await race.state()).first_there == {}


async def test_its_stats_reach_rosters_house_rules_and_saved_characters(race, tmp_path):
    (tmp_path / "more.csv").write_text("name,pace\nFox,7\n")
    assert "Pace 7" in await race.play("host: /encounter import file:more.csv")
    (tmp_path / "quick.toml").write_text('extends = "track"\npace = 5\n')
    await race.play("channel next\nhost: /encounter start game:track rules:quick.toml")
    assert "Pace 5 assumed" in await race.play("ben: /join")
    assert "Hare is back, and joins the party on square 0.\nPace 3." in await race.play(
        "ana: /join"
    )


async def test_what_it_lacks_is_refused_by_naming_the_games_that_have_it(race):
    said = await race.ask("ben: /join speed:3")
    assert "speed is for Allies of Majesty and some other games, and this is Track" in said
    said = await race.ask("ana: /act what:Jump")
    assert "for Allies of Majesty, Reclaimers and some other games" in said
    assert "Run up to 3 squares" in await race.ask("ana: /help")
