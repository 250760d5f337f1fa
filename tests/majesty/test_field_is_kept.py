"""Areas, Songs, counters, weapons and bystanders through undo, restarts, files and erasure."""

import pytest

from bot.rules.band_ruleset import Band
from tests.playing import as_played

SETUP = """
    host: /encounter start game:majesty
    ana: /join name:Kandor swiftness:5 weapon:bow at:(0, 0)
    host: /host add name:Echthra at:(9, 0)
    host: /host add name:Stalker hidden:yes at:(0, 6)
"""
STEPS = """
    host: /host add name:Pastor side:bystanders at:(0, -2)
    host: /area add name:Church size:10 x 20 x 8 at:(0, 0) edge:wall
    host: /area add name:Web size:2 on:Stalker amount:x0.5 affects:party
    host: /area add name:Pit size:1 at:(0, 2) hidden:yes
    ana: /sing song:Winds amount:3
    host: /track name:Endurance amount:60 character:everyone
    host: /encounter set secret_turns:pass
    host: /turn begin
    ana: /area add name:Barrier size:2 on:Kandor edge:dominion cycles:2
    ana: /area add name:Smoke size:1 effect:Dim turns:1
    ana: /move to:4 north with:Pastor
    host: /track name:Endurance amount:-14 character:Kandor and Echthra
"""
ENDINGS = """
    ana: /turn end
    host: /host reveal character:Pit
    host: /area remove name:Church
    host: /track name:Endurance amount:-60 character:Kandor
    host: /host remove name:Kandor and Stalker
"""


@pytest.fixture
async def fight(game):
    await game.play(SETUP + STEPS)
    return game


async def reload(game, options=""):
    """Export the fight, and import it into another channel."""
    [path] = (await game.run("host: /encounter export")).reply.files
    await game.play(f"channel other\nhost: /encounter import file:{path} {options}")


async def start(game, tmp_path, rules):
    (tmp_path / "rules.toml").write_text(f'extends = "majesty"\n{rules}', "utf-8")
    await game.play(SETUP.replace("game:majesty", "game:majesty rules:rules.toml"))


async def test_every_step_is_undone_and_redone_exactly(game):
    await game.play(SETUP)
    states = [await game.state()]
    for line in filter(str.strip, (STEPS + ENDINGS).splitlines()):
        await game.play(line)
        states.append(await game.state())
    for state in states[-2::-1]:
        await game.play("host: /undo")
        assert as_played(await game.state()) == as_played(state)
    for state in states[1:]:
        await game.play("host: /host redo")
        assert as_played(await game.state()) == as_played(state)


async def test_a_restart_changes_nothing(fight):
    questions = ("host: /board", "ana: /board", "ana: /distance to:3 north", "host: /log")
    answers = [await fight.ask(question) for question in questions]
    await fight.run("restart")
    assert [await fight.ask(question) for question in questions] == answers


async def test_an_offer_outlasts_a_restart(fight):
    await fight.ask("ana: /effect add name:Endurance amount:-6")
    assert "40/60" in await fight.play("restart\nana: click Change the counter")


async def test_an_export_keeps_it_all_and_its_history(fight):
    earlier = await fight.state()
    await fight.play(ENDINGS)
    last = await fight.state()
    await reload(fight)
    assert await fight.state() == last
    await fight.play("host: /undo\n" * 5)
    assert await fight.state() == earlier


async def test_fresh_keeps_the_field_and_drops_what_the_fight_timed(fight):
    await reload(fight, "fresh:yes")
    state, kandor = await fight.state(), await fight.character("Kandor")
    assert [area.name for area in state.areas.values()] == ["Church", "Web", "Pit", "Smoke"]
    assert (kandor.song, kandor.weapon, kandor.counters[0].value) == (None, "Ranged", 46)
    assert (await fight.character("Pastor")).side == "bystanders"
    assert "Pit" not in await fight.ask("ana: /board")
    assert "Smoke has ended" in await fight.play("host: /turn begin\nhost: /turn end")


async def test_forgetme_leaves_a_players_areas_and_song_to_the_host(fight):
    await fight.run("ana: /forgetme")
    [path] = (await fight.run("host: /encounter export")).reply.files
    assert str(fight.table.member("ana").id).encode() not in path.read_bytes()
    for person in ("ana", "ben"):
        await fight.play(f"{person}: /join name:New {person}")
        assert "isn't yours" in await fight.ask(f"{person}: /area remove name:Barrier")
    assert (await fight.character("New ana")).weapon == "Melee"
    await fight.play("host: /area remove name:Barrier\nhost: /sing song:stop")
    assert (await fight.character("Kandor")).song is None


async def test_house_rules_for_songs(game, tmp_path):
    await start(game, tmp_path, "[songs]\nap = 2\nrange = 8\nslows_up_to_tier = 0")
    text = await game.play("host: /turn begin\nana: /sing song:Winds amount:1")
    assert "for 2 AP (5 AP left)" in text
    assert "Out of Range: Echthra" in text
    await game.play("host: /host put character:Echthra at:(8, 0)")
    assert "Heard by Echthra" in await game.play("ana: /sing song:Winds amount:2")
    await game.play("ana: /sing song:Winds amount:3")
    assert "Singing costs 2 AP" in await game.ask("ana: /sing song:Hymn")


async def test_house_rules_for_counters(game, tmp_path):
    rules = '[counters]\nEndurance = false\nFaith = { least = -5, at_zero = "defeat" }'
    await start(game, tmp_path, rules)
    assert "Defeated" not in await game.play("ana: /track name:Endurance amount:-99 max:9")
    text = await game.play("ana: /track name:Faith amount:-99 max:9")
    assert "−5/9" in text
    assert "Defeated on Kandor" in text


async def test_house_rules_for_weapons_influence_and_senses(game, tmp_path):
    rules = """
        ranges = { Whip = 5.0 }
        weapons = { lash = "Whip" }
        magnitudes = { 2 = 15 }
        senses = { within = 6.0 }
    """
    await start(game, tmp_path, rules)
    await game.play("host: /host edit character:Kandor weapon:lash tier:2\nhost: /turn begin")
    assert 'within 6" of the hidden' in await game.play("ana: /move to:Echthra action:Strike")
    assert (await game.character("Kandor")).at == (4, 0, 0)
    await game.play("host: /host put character:Kandor at:(7, 0)")
    assert "Melee Influence 3" in await game.play("ana: /act what:Quick Strike target:Echthra")


@pytest.mark.parametrize(
    ("name", "weapon", "stored"), [("majesty", "Bow", "Ranged"), ("reclaimers", "far", Band.FAR)]
)
async def test_a_roster_with_weapons_and_bystanders(game, tmp_path, name, weapon, stored):
    roster = tmp_path / "cast.csv"
    roster.write_text(f"name,side,weapon\nArcher,foes,{weapon}\nPastor,bystander,\n", "utf-8")
    await game.play(f"host: /encounter start game:{name}\nhost: /encounter import file:cast.csv")
    assert (await game.character("Archer")).weapon == stored
    assert (await game.character("Pastor")).side == "bystanders"
    roster.write_text("name,weapon\nImp,\nGunner,cannon\n", "utf-8")
    refusal = await game.ask("host: /encounter import file:cast.csv")
    assert "Line 3" in refusal
    assert "cannon" in refusal
