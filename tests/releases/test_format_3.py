"""What format 3 stored opens whole: seven games, a campaign, live maps and what was still due.

The folder was saved with a fight of each game in the channel of its name, and with their exports.
The other channels hold waiting buttons. Never remake it.
"""

import json

import aiohttp
import pytest

from bot.encounter.background import doors_of, fixed_walls
from bot.formats.stored import documents
from bot.formats.stored.upgrades import FORMAT
from bot.games import GAMES
from bot.store.audit import find_damage
from tests.playing import as_read
from tests.releases.stored import RELEASES, read, reopened, undo_to_the_start
from tests.web.visiting import Tab

RELEASE = RELEASES / "format-3"
BOARDS = {
    "majesty": (
        'leeway 0.25", remind after 12h, skip after 2d',
        "7 AP left · sings Winds of Heaven 3 · Endurance 42/60 · Flying",
        "following each of Imp 1 and Imp 2 · steps x0.5",
        "a Dominion",
        "· hidden",
    ),
    "reclaimers": ("waiting at Barricade", "each of Raider 1 and Raider 2", "at Keep · hidden"),
    "5e": (
        "25 ft left · Flying 30 ft",
        "▶ Mira (19), Goblin ×2 (12)",
        "Goblin 2 · A8 · 30 ft away · in Stench · HP 10/10",
        "Rubble · B5-C6 · Difficult",
    ),
    "three-action": ("1 action left", "Mira · F2 · HP 20/20"),
    "hexes": ("Mira (18), ▶ Drone (8)", "1 hex around E5 · Difficult"),
    "inches": ('Mira is up · 4" left', 'Trooper 1 · 10" east'),
    "zones": ("Smoke · in Wharf", "Deck – Wharf, past Ropes", "Hold · not linked"),
}
NEXT_LINES = {
    "majesty": ("/host redo", "9 AP left"),
    "reclaimers": ("/turn end", "The foes are up"),
    "5e": ("/move to:E3 character:Mira", "20 ft left"),
    "three-action": ("/move to:G2 character:Mira", "Mira moves"),
    "hexes": ("/move to:I2", "3 hexes left"),
    "inches": ("/move to:3 east character:Mira", '1" left'),
    "zones": ("/move to:Wharf character:Mira", "Mira moves 1 zone"),
}


@pytest.fixture
async def stored(tmp_path):
    async with reopened(RELEASE / "cubit.db", tmp_path, live_map=True) as game:
        game.last = await game.table.collect()
        yield game


async def play_on_and_undo(game, name):
    board, state = await game.ask("host: /board"), await game.state()
    for fact in BOARDS[name]:
        assert fact in board
    if name == "5e":
        assert [door.closed for door in doors_of(state.background)] == [True, True, False]
        assert len(fixed_walls(state.background)) == 3
    if name == "majesty":
        assert (await game.character("Selah")).portrait
        assert (await game.run("host: /map")).reply.files[0].suffix == ".jpg"
    line, answer = NEXT_LINES[name]
    assert answer in await game.play(f"host: {line}")
    await undo_to_the_start(game)


async def test_its_database_plays_on(stored):
    for name in BOARDS:
        await stored.run(f"channel {name}")
        await play_on_and_undo(stored, name)


@pytest.mark.parametrize("name", BOARDS)
async def test_its_export_imports(game, name):
    game.table.base = RELEASE
    await game.play(f"host: /encounter import file:{name}.json")
    await play_on_and_undo(game, name)


async def test_every_row_is_read(stored, tmp_path):
    damage = []
    await find_damage(f"sqlite:///{tmp_path}/cubit.db", damage.append)
    assert damage == []


@pytest.mark.skipif(FORMAT != 3, reason="A later format writes a state in its own way.")
async def test_no_field_has_changed_without_a_new_format(stored):
    for (text,) in await stored.table.bot.database.read("SELECT state FROM encounters"):
        state = documents.read_state(GAMES[json.loads(text)["game"]], text)
        assert json.loads(documents.write_state(state)) == json.loads(text)


async def test_what_was_due_is_done(stored):
    for post in ("Mira moves 10 ft to F2", "Drone is up"):
        assert post in as_read(stored.last.text)
    assert "Reminder: Selah is up" in as_read((await stored.run("wait 13h")).text)
    assert "Selah skipped" in as_read((await stored.run("wait 36h")).text)
    assert not await stored.table.bot.database.read("SELECT 1 FROM erasures")


async def test_its_live_maps_stay_open(stored):
    kept, address = read(RELEASE / "live-map.json"), stored.table.live_map.url
    async with aiohttp.ClientSession() as http:
        linked = await Tab.open(http, f"{address}#{kept['link']}")
        for tab in (linked, Tab(http, address, kept["session"])):
            assert set(await tab.tokens()) == {"Mira", "Ogre"}


async def test_its_campaign_goes_on(stored):
    await stored.play("channel new\nhost: /encounter start game:majesty")
    back = await stored.play("ana: /join name:Kandor")
    assert "Endurance 42/60" in back
    assert "Halo" in back
    assert "1 character, 1 place and a map" in await stored.play("host: /library use name:Vespers")
    assert all(each.portrait for each in (await stored.state()).characters.values())
    assert "Speed 8, Swiftness 4" in await stored.play("host: /library use name:Bogworm")
    assert "44 foes and 2 scenes" in await stored.ask("host: /library list")


async def test_what_it_saved_in_metres_stays_in_metres(stored, tmp_path):
    stored.table.base = tmp_path
    (tmp_path / "metres.toml").write_text('extends = "5e"\nspace.unit = "m"', "utf-8")
    await stored.play("channel new\nhost: /encounter start game:5e rules:metres.toml")
    assert "Speed 9 m" in await stored.play("ben: /join")
    assert "Speed 12 m" in await stored.play("host: /library use name:Wolf")
