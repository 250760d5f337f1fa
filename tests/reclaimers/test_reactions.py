"""Reactions, Cautious Step, Shove, rolls and obstacles, through the real cogs."""

import pytest

from tests.watching import press_late

SURE = 99  # a bonus that fails only on double 1


@pytest.fixture(autouse=True)
def _dice_show_three_and_four(monkeypatch):
    monkeypatch.setattr("bot.rules.bands.roll", lambda _: (3, 4))


@pytest.fixture
async def melee(raid):
    """The party is up. Vex, ben's Ash and the Raider are at the Gate."""
    await raid.play("ben: /join name:Ash\nhost: /host put character:Raider at:Gate")
    return raid


@pytest.fixture
async def chasm(raid):
    """Vex's move to the Yard waits at a Chasm."""
    await raid.play("""
        ben: /join name:Ash
        host: /host link from:Gate to:Yard distance:close obstacle:Chasm
        ana: /move to:Yard
    """)
    return raid


async def turn(game):
    state = await game.state()
    return state.turn.side, await game.up(), state.turn_number


async def place_of(game, name):
    place = (await game.state()).places.get((await game.character(name)).spot)
    return place and place.name


@pytest.mark.parametrize(
    "line",
    [
        "click Attack of Opportunity",
        "/act what:Club target:Vex",
        "/act what:Club target:Vex reaction:yes",
    ],
)
async def test_whoever_is_left_attacks_out_of_turn(melee, line):
    await melee.play("ana: /move to:Yard")
    offer, before = melee.last.reply, await turn(melee)
    assert "not for you" in await melee.ask("ben: click Attack of Opportunity")
    assert "Raider reacts" in await melee.play(f"host: {line}")
    assert await turn(melee) == before
    late = await press_late(melee.table, "host", offer, "Attack of Opportunity")
    assert "has been taken" in late.text
    await melee.play("host: /undo\nhost: click Attack of Opportunity")


async def test_each_player_who_is_left_has_an_attack_of_their_own(melee):
    await melee.play("ana: /turn end\nhost: /move to:Keep\nhost: /turn end")
    assert "Ash reacts" in await melee.play("ben: click Attack of Opportunity")
    assert "Vex reacts" in await melee.play("ana: click Attack of Opportunity")
    assert (await turn(melee))[:2] == ("party", [])


@pytest.mark.parametrize("line", ["click Avoid", "/act what:Defend", "/act what:dodge bonus:2"])
async def test_whoever_is_hit_avoids_and_keeps_the_turn(melee, line):
    text = await melee.play(f"ana: /turn end\nhost: /act what:Club target:Vex bonus:{SURE}")
    assert "Vex is hit, and may Avoid" in text
    before = await turn(melee)
    assert "not for you" in await melee.ask("ben: click Avoid")
    assert "Vex reacts: Avoid" in await melee.play(f"ana: {line}")
    assert await turn(melee) == before


async def test_a_miss_offers_no_avoid_and_the_prone_have_no_reactions(melee):
    await melee.play("ana: /act what:Punch target:Raider bonus:-9")
    assert "Avoid" not in melee.last.reply.buttons
    await melee.play(f"ana: /effect add name:Prone\nhost: /act what:Club target:Vex bonus:{SURE}")
    assert "Avoid" not in melee.last.reply.buttons
    assert "no Reactions" in await melee.ask("ana: /act what:Avoid")


async def test_a_reaction_takes_conditions_and_no_movement_penalty(raid):
    await raid.play("ana: /effect add name:Disoriented\nana: /move to:far")
    assert "Avoid, at −2" in await raid.play("ana: /act what:Avoid")
    assert "Defend, at −5" in await raid.play("ana: /act what:Defend reaction:no")


async def test_move_to_cover_is_a_reaction(raid):
    await raid.play("ana: /turn end")
    assert "In Cover on Vex" in await raid.play("ana: /act what:Move to Cover")
    assert (await turn(raid))[0] == "foes"


async def test_an_action_out_of_turn_may_be_called_a_reaction(raid):
    await raid.play("ana: /turn end")
    assert "isn't Vex's turn" in await raid.ask("ana: /act what:Overwatch")
    assert "Vex reacts: Overwatch" in await raid.play("ana: click It is a Reaction")


@pytest.mark.parametrize(
    "lines",
    [
        "ana: /move to:Yard action:Cautious Step",
        "ana: click Do…\nana: pick Cautious Step\nana: fill To:Yard",
    ],
)
async def test_a_cautious_step_provokes_nothing_and_is_the_action(melee, lines):
    for line in lines.splitlines():
        exchange = await melee.run(line)
    assert "Attack of Opportunity" not in [b for m in exchange.messages for b in m.buttons]
    assert ((await turn(melee))[0], await place_of(melee, "Vex")) == ("foes", "Yard")


async def test_a_shove_sends_somebody_to_a_spot_that_is_close(melee):
    await melee.play("ana: /act what:Shove target:Raider\nana: click Shove to")
    assert "Name a nearer spot" in await melee.ask("ana: fill To:Keep")
    await melee.play("ana: click Shove to\nana: fill To:the yard")
    assert await place_of(melee, "Raider") == "Yard"
    await melee.play("host: /host push character:Vex to:Yard")
    assert await place_of(melee, "Vex") == "Yard"


async def test_a_shove_reaches_no_further_than_reach(raid):
    assert "out of reach" in await raid.ask("ana: /act what:Shove target:Raider")


async def test_a_push_says_what_it_lacks(raid):
    assert "to" in await raid.ask("host: /host push character:Vex")


async def test_majestys_push_needs_a_length_and_a_source(duel):
    assert "how far and from what" in await duel.ask("host: /host push character:Kandor")


async def test_roll_asks_the_bonus_once(melee):
    await melee.play("ana: /act what:Knife target:Raider")
    assert "not for you" in await melee.ask("ben: click Roll")
    assert (await melee.run("ana: click Roll")).form == ["Bonus"]
    assert "bonus +3, modifier +1, total 11" in await melee.play("ana: fill Bonus:+3")
    await melee.play("host: /turn end\nana: /act what:Knife target:Raider")
    attack = melee.last.reply
    assert "bonus +3, modifier +1, total 11" in await melee.play("ana: click Roll")
    assert "has been taken" in (await press_late(melee.table, "ana", attack, "Roll")).text


async def test_an_attack_is_rolled_from_under_the_move(raid):
    await raid.play("ana: /move to:Raider\nana: click Roll attack")
    assert "bonus +4, penalty −2, total 9" in await raid.play("ana: fill Bonus:4")
    await raid.play("host: /turn end")
    assert "stale" in await raid.ask("ana: click Roll attack")
    await raid.run("ana: click Do…")
    await raid.run("ana: click Roll attack")
    assert "total 11" in raid.last.text


@pytest.mark.parametrize(("bonus", "place"), [(4, "Yard"), (3, None)])
@pytest.mark.parametrize("how", ["ana: /act what:Jump bonus:", "ana: click Roll\nana: fill Bonus:"])
async def test_the_action_at_an_obstacle_crosses_or_stops_short(chasm, how, bonus, place):
    assert "penalty −1" in await chasm.play(f"{how}{bonus}")
    assert (await place_of(chasm, "Vex"), (await turn(chasm))[0]) == (place, "foes")
    assert "nothing changed" in await chasm.ask("ana: click Cleared")


async def test_a_waiting_move_holds_the_turn_through_a_restart_and_an_export(chasm):
    assert "Vex has taken this turn" in await chasm.ask("ben: /act what:Search")
    await chasm.run("restart")
    (file,) = (await chasm.run("host: /encounter export")).reply.files
    before = await chasm.state()
    await chasm.run("channel copy")
    await chasm.play(f"host: /encounter import file:{file}")
    assert await chasm.state() == before
    assert "to Yard" in await chasm.play(f"host: /act what:Jump bonus:{SURE}")


async def test_a_waiting_move_lapses_when_its_mover_is_put_elsewhere(chasm):
    assert "does not go on past Chasm" in await chasm.play("host: /host put character:Vex at:Keep")
    assert "waits no longer" in await chasm.ask("ana: click Cleared")


async def test_flying_passes_over_obstacles(chasm):
    await chasm.play("ana: /effect add name:Flying")
    assert "Flies over Chasm" in await chasm.play("ana: /move to:Yard")


async def test_a_foes_agility_may_be_a_band_and_its_threat_counts(raid):
    text = await raid.play("host: /host add name:Ogre agility:short threat:3 at:Gate")
    assert "Agility 4 (Movement Distance Short), Threat 3" in text
    assert "at −3" in await raid.play("ana: /act what:Shoot target:Raider range:far")
    assert "Ogre (Threat 3)" in await raid.ask("ana: /log")
    assert "Close" in await raid.ask("host: /host edit character:Ogre agility:quick")
