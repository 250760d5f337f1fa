"""One party from fight to fight, through the cogs and the database."""

import re

import pytest

from bot.encounter.state import Counter
from bot.games import GAMES
from bot.store.audit import find_damage
from tests.playing import ROOT


async def counters(game, name):
    return [(each.value, each.most) for each in (await game.character(name)).counters]


async def again(game, kind="majesty"):
    await game.play(f"host: /encounter end\nhost: /encounter start game:{kind}")


async def test_the_guides_second_fight_takes_one_command_and_no_figure(game):
    script = (ROOT / "data/campaign.txt").read_text("utf-8")
    preparing, first, second = (
        [line for line in part.splitlines() if line and line[0] != "#"]
        for part in re.split(r"# The \w+ evening", script)
    )
    typed = [line.removeprefix("host: ") for line in preparing[1:]]
    assert "\n".join(typed) in (ROOT / "docs/hosts-guide.md").read_text("utf-8")
    assert [line for line in second if "/" in line] == ["host: /encounter start game:majesty"]
    for player in ("ana", "ben"):
        own = [line for line in second if line.startswith(player)]
        assert own == [f"{player}: click Join"]
    said = [(await game.run(line)).text for line in (*preparing, *first, "restart", *second)]
    assert "comes back rested" in "".join(said)
    state = await game.state()
    assert [(c.name, c.speed, c.swiftness, c.counters) for c in state.characters.values()] == [
        (name, 7, swiftness, (Counter(name="Endurance", value=value, most=most),))
        for name, swiftness, value, most in (
            ("Kandor", 5, 46, 60),
            ("Sera", 4, 40, 40),
            *((f"Ghoul {n}", 0, 20, 20) for n in (1, 2, 3)),
        )
    ]
    assert {a.name: state.characters[a.on].name for a in state.areas.values()} == {
        "Radiance": "Kandor",
        **{f"Stench {n}": f"Ghoul {n}" for n in (1, 2, 3)},
    }
    assert await game.up() == ["Kandor"]
    await game.play("ana: click Rested")
    assert await counters(game, "Kandor") == [(60, 60)]


@pytest.mark.parametrize("kind", GAMES)
async def test_every_game_takes_hp_by_taps_and_remembers_it(game, kind):
    counter = GAMES[kind].preset.first_counter
    await game.play(f"host: /encounter start game:{kind}\nhost: click Add foes")
    if counter in game.last.form:
        await game.play(f"host: fill Name:Imp {counter}:47")
    else:
        await game.play(f"host: fill Name:Imp\nhost: click More figures…\nhost: fill {counter}:47")
    assert await counters(game, "Imp") == [(47, 47)]
    assert not any("47" in each.text for each in game.last.messages if not each.private)
    await game.play(f"ana: /join name:Vex hp:30\nana: /track name:{counter} amount:-4")
    await again(game, kind)
    assert f"{counter} 26/30" in await game.play("ana: /join")
    assert "Only its player" in await game.ask("ben: click Rested")
    await game.play("ana: click Rested")
    assert await counters(game, "Vex") == [(30, 30)]


@pytest.mark.parametrize(
    "ending",
    [
        "ana: /leave",
        "host: /host remove name:Kandor",
        "ana: /track name:Endurance amount:-9\nana: /undo",
        "host: /host hide character:Kandor",
        "host: /encounter delete\nhost: click Delete",
        "restart",
    ],
)
async def test_counters_and_areas_come_back_however_the_fight_ended(duel, ending):
    await duel.play(
        "ana: /track name:Endurance amount:46/60\nana: /area add name:Light size:4 on:Kandor"
    )
    for line in (*ending.splitlines(), "channel next"):
        await duel.run(line)
    said = await duel.play("host: /encounter start game:majesty\nana: /join")
    assert "Endurance 46/60" in said
    assert "Light: a sphere" in said


async def test_a_secret_of_the_hosts_is_not_saved_with_a_players_character(duel):
    await duel.play("""
        host: /area add name:Curse size:1 on:Kandor hidden:yes
        host: /host hide character:Kandor
        host: /host edit character:Kandor speed:3 hp:12/60
    """)
    await again(duel)
    await duel.play("ana: /join")
    assert ((await duel.character("Kandor")).speed, (await duel.state()).areas) == (11, {})
    assert await counters(duel, "Kandor") == [(12, 60)]


async def test_join_names_the_last_to_have_joined_whoever_was_hurt_last(duel):
    await duel.play("ana: /join name:Owl\nana: /track name:Endurance amount:5 character:Kandor")
    await again(duel)
    assert "Owl is back" in await duel.play("ana: click Join")
    assert "Kandor is back" in await duel.play("ana: click Join\nana: fill")


async def test_somebody_else_takes_the_place_of_a_character_who_stays_saved(duel):
    await duel.play(
        "ana: /track name:Endurance amount:46/60\nana: /area add name:Light size:4 on:Kandor"
    )
    await again(duel)
    await duel.play("ana: click Join")
    assert "isn't yours" in await duel.ask("ben: click Play somebody else…")
    await duel.run("ana: click Play somebody else…")
    assert "whole number" in await duel.ask("ana: fill Name:Owl Speed:fast")
    assert [c.name for c in (await duel.state()).characters.values()] == ["Kandor"]
    said = await duel.play("ana: click Try again\nana: fill Speed:4")
    state = await duel.state()
    assert ([c.name for c in state.characters.values()], state.areas) == (["Owl"], {})
    assert said.startswith("Owl joins")
    await again(duel)
    assert "Owl is back" in await duel.play("ana: click Join")
    said = await duel.play("ana: click Play somebody else…\nana: fill")
    assert all(part in said for part in ("Kandor is back", "Endurance 46/60", "Light: a sphere"))


@pytest.mark.parametrize("taking", ["host: /host place name:Kandor", "ben: /join name:Kandor"])
async def test_join_opens_its_form_if_the_saved_name_is_taken(duel, taking):
    await again(duel)
    await duel.play(taking)
    assert "Name" in (await duel.run("ana: click Join")).form


async def test_an_old_rested_button_heals_no_new_wound(duel):
    await duel.play("ana: /track name:Endurance amount:46/60")
    await again(duel)
    await duel.play("ana: /join\nana: /track name:Endurance amount:-1")
    assert "stale" in await duel.ask("ana: click Rested")


async def test_forgetme_takes_counters_and_areas_too(duel):
    await duel.play(
        "ana: /track name:Endurance amount:60\nana: /area add name:Light size:4 on:Kandor"
    )
    await duel.run("ana: /forgetme")
    await again(duel)
    await duel.play("ana: /join name:Kandor")
    assert (await counters(duel, "Kandor"), (await duel.state()).areas) == ([], {})


async def test_hundreds_of_foes_import_whole_and_are_found_again(duel, tmp_path):
    block = "Bite. It hits for 7 (1d8 + 3).\n" * 30
    rows = (f'Beast {n:03},yes,9 (on foot),{n} (6d10+12),"{block}"\n' for n in range(1, 401))
    (tmp_path / "all.csv").write_text(f"Name,Legendary,Speed,Hit Points,Actions\n{''.join(rows)}")
    assert "/library import" in await duel.ask("host: /encounter import file:all.csv")
    assert "gains 400 foes" in await duel.ask("host: /library import file:all.csv")
    assert (await duel.run("host: type /library use name:377")).values == ["Beast 377"]
    await duel.run("host: click From library")
    await duel.run("host: pick Page 13: Beast 301 – Beast 325")
    await duel.play("host: pick Beast 310")
    assert await counters(duel, "Beast 310") == [(310, 310)]


@pytest.mark.parametrize(
    ("button", "names"),
    [("Replace", {"Kandor", "Echthra"}), ("Keep", {"Kandor", "Echthra", "Ogre"})],
)
async def test_a_scene_asks_before_it_goes_over_what_the_host_has_added(duel, button, names):
    await duel.ask("host: /library save what:scene as:Hall")
    await again(duel)
    await duel.play("ana: /join\nhost: /host add name:Ogre\nhost: /host place name:Gate")
    await duel.run("host: click From library")
    assert "this has Ogre and Gate" in await duel.ask("host: pick Hall")
    assert "Gate" in await duel.play(f"host: click {button}")
    assert {thing.name for thing in (await duel.state()).things} == names
    await duel.play("host: /undo")
    assert {thing.name for thing in (await duel.state()).things} == {"Kandor", "Ogre", "Gate"}


async def test_a_bestiarys_sound_foes_can_be_kept_without_the_others(duel, tmp_path):
    rows = "Imp,9,5,2\nOgre,fast,5,1\nBat,9,5,1\nBat,9,varies,1\nRat,9,5,1,stray\nElk,9,5,1\n"
    (tmp_path / "all.csv").write_text(f"Name,Speed,HP,Qty\n{rows}")
    said = await duel.ask("host: /library import file:all.csv")
    assert [said.count(name) for name in ("Ogre", "Bat", "Rat", "Imp")] == [1, 1, 1, 0]
    assert "is empty" in await duel.ask("host: /library list")
    await duel.ask("host: click Import the other 2 foes")
    said = await duel.ask("host: click Read Qty")
    assert "gains 2 foes" in said
    assert "Left out: “Ogre”, “Bat” and “Rat”." in said


async def test_a_rosters_advice_names_no_other_games_figures(game, tmp_path):
    (tmp_path / "foes.csv").write_text("Name,AC\nImp,12\n")
    said = await game.play("host: /encounter start game:5e\nhost: /encounter import file:foes.csv")
    assert "hidden, speed, initiative, size, reach, fly and hp." in said


async def test_what_was_saved_in_metres_is_never_read_in_feet(game, tmp_path):
    for name, unit in (("m", "m"), ("metres", "Metres"), ("feet", "feet")):
        rules = f'extends = "5e"\nspace.unit = "{unit}"'
        (tmp_path / f"{name}.toml").write_text(rules, "utf-8")
    (tmp_path / "foes.csv").write_text("name,speed,size\nRat,6,Tiny", "utf-8")
    await game.play("""
        host: /encounter start game:5e rules:m.toml
        ana: /join name:Mira speed:9
        host: /host add name:Wolf speed:12
    """)
    for line in ("save what:Wolf", "save what:scene as:Den", "import file:foes.csv"):
        await game.run(f"host: /library {line}")
    await again(game, "5e")
    assert "Speed 30 ft" in (await game.run("ana: /join name:Mira")).text
    for name in ("Wolf", "Den", "Rat"):
        refusal = (await game.run(f"host: /library use name:{name}")).text
        assert re.search(rf"{name} is for .* in m\b", refusal)
    await again(game, "5e rules:metres.toml")
    await game.play("ana: /join\nhost: /library use name:Wolf\nhost: /library use name:Rat")
    assert [c.speed for c in (await game.state()).characters.values()] == [9, 12, 6]
    await again(game, "5e rules:feet.toml")
    assert "is back" in (await game.run("ana: /join")).text
    assert (await game.character("Mira")).speed == 30


async def test_foes_for_several_games_or_another_unit_are_no_damage(game, tmp_path):
    (tmp_path / "m.toml").write_text('extends = "5e"\nspace.unit = "m"', "utf-8")
    (tmp_path / "foes.csv").write_text("name,speed,size,hp\nRat,6,Tiny,\nBat,,,3", "utf-8")
    await game.play("host: /encounter start game:5e rules:m.toml\nana: /join name:Mira")
    assert "2 foes" in (await game.run("host: /library import file:foes.csv")).text
    found = []
    await find_damage(f"sqlite:///{tmp_path}/cubit.db", found.append)
    assert found == []
