"""Bystanders and taking somebody along, in both games."""

import math

import pytest


@pytest.fixture
async def church(duel):
    await duel.play("host: /host add name:Pastor side:bystanders at:(0, -2)")
    return duel


@pytest.fixture
async def hostage(raid):
    await raid.play("host: /host add name:Pastor side:bystanders at:Gate")
    return raid


@pytest.fixture(params=["church", "hostage"])
def scene(request):
    return request.getfixturevalue(request.param)


async def spot(game, name):
    return (await game.character(name)).spot


async def apart(game, one, other):
    return math.dist((await game.character(one)).at, (await game.character(other)).at)


async def test_joining_says_nothing_of_figures(scene):
    text = await scene.play("host: /host add name:Nun side:bystanders")
    assert text.startswith("Nun joins the bystanders")
    assert len(text.splitlines()) == 1


async def test_they_take_no_turns(scene):
    for _ in range(6):
        assert "Pastor" not in await scene.up()
        await scene.play("host: /turn end")
    for line in ("/turn give character:Pastor", "/act what:Strike character:Pastor"):
        assert "is a bystander" in await scene.ask(f"host: {line}")


async def test_they_are_neither_party_nor_foes(scene):
    for side in ("party", "foes"):
        assert "Pastor" not in await scene.play(f"host: /effect add name:Wet character:{side}")
    for side in ("bystanders", "everyone"):
        assert "Pastor" in await scene.play(f"host: /track name:{side} amount:3 character:{side}")
    assert "Bystanders\nPastor" in await scene.ask("ana: /board")


async def test_one_who_is_up_and_becomes_a_bystander_holds_nobody_up(scene):
    await scene.play("ben: /join name:Uriah\nhost: /turn give character:Uriah")
    await scene.play("host: /host edit character:Uriah side:bystanders")
    assert "Uriah" not in await scene.up()
    assert (await scene.state()).pressured


async def test_the_host_moves_them_at_any_time_for_free(church):
    assert "for free" in await church.play("host: /move to:20 south character:Pastor")
    assert (await church.character("Pastor")).at == (0, -22, 0)
    assert await church.up() == ["Kandor"]
    assert "not yours" in await church.ask("ana: /move to:1 north character:Pastor")
    assert "only moves" in await church.ask("host: /move to:Kandor character:Pastor action:Strike")


async def test_the_host_moves_several(church):
    await church.play("host: /host add name:Nun side:bystanders at:(0, -4)")
    for who in ("bystanders", "Pastor and Nun"):
        assert "Pastor and Nun" in await church.play(f"host: /move to:9 south character:{who}")
    assert "/host put" in await church.ask("host: /move to:1 up character:Pastor and Echthra")


@pytest.mark.parametrize(
    ("way", "place"), [("Keep", "Keep"), ("close toward Keep", "Yard"), ("Yard then Keep", "Keep")]
)
async def test_in_reclaimers_too(hostage, way, place):
    assert "for free" in await hostage.play(f"host: /move to:{way} character:Pastor")
    assert f"{place}: Reach" in await hostage.ask(f"ana: /distance from:Pastor to:{place}")
    assert (await hostage.state()).turn.side == "party"


async def test_a_way_that_nobody_has_measured(hostage):
    await hostage.play("host: /host place name:Moon")
    assert "/host link" in await hostage.ask("host: /move to:toward Moon character:Pastor")


async def test_taking_somebody_along_costs_nothing_more(church):
    text = await church.play("ana: /move to:5 north with:Pastor")
    assert "for 5 AP" in text
    assert "Kandor takes Pastor along." in text
    assert await apart(church, "Kandor", "Pastor") <= 2
    await church.play("ana: /undo")
    assert (await church.character("Pastor")).at == (0, -2, 0)


async def test_who_cant_be_taken(church):
    await church.play("ben: /join name:Uriah\nhost: /host add name:Nun side:bystanders at:(9, 9)")
    for who, cause in [
        ("Echthra", "moves by itself"),
        ("Uriah", "moves by itself"),
        ("Kandor", "the one who moves"),
        ("Nun", "Nun isn't within Melee Range"),
        ("Pastor and Nun", "Nun isn't within Melee Range"),
        ("Zed", "Zed"),
    ]:
        assert cause in await church.ask(f"ana: /move to:1 north with:{who}")


async def test_of_a_side_those_who_are_near_come(church):
    await church.play("host: /host add name:Nun side:bystanders at:(9, 9)")
    assert "takes Pastor along" in await church.play("ana: /move to:2 north with:bystanders")
    assert (await church.character("Nun")).at == (9, 9, 0)


async def test_the_fallen_and_ones_own_can_be_taken(duel):
    await duel.play("""
        ana: /join name:Squire at:(0, 2)
        ben: /join name:Uriah at:(0, -2)
        host: /effect add name:Defeated character:Uriah
        ana: /move to:6 west with:Squire and Uriah
    """)
    assert await apart(duel, "Kandor", "Squire") <= 3
    assert await apart(duel, "Kandor", "Uriah") <= 3


async def test_going_as_far_as_the_ap_allow_still_takes_them(church):
    await church.ask("ana: /move to:30 north with:Pastor")
    await church.play(f"ana: click {church.last.reply.buttons[0]}")
    assert (await church.character("Kandor")).at == (0, 7, 0)
    assert await apart(church, "Kandor", "Pastor") <= 2


async def test_taking_somebody_along_in_reclaimers(hostage):
    text = await hostage.play("ana: /move to:Yard with:Pastor")
    assert "−1" in text
    assert "Vex takes Pastor along." in text
    assert await spot(hostage, "Pastor") == await spot(hostage, "Vex")


async def test_in_reclaimers_they_must_be_within_reach(hostage):
    await hostage.play("host: /move to:Yard character:Pastor")
    assert "isn't within Reach" in await hostage.ask("ana: /move to:Keep with:Pastor")
    assert "moves by itself" in await hostage.ask("ana: /move to:Keep with:Raider")


async def test_they_come_along_past_an_obstacle(hostage):
    await hostage.play("host: /host place name:Roof at:close from Gate obstacle:Ladder")
    await hostage.run("ana: /move to:Roof with:Pastor")
    await hostage.play("ana: click Cleared")
    assert "Roof: Reach" in await hostage.ask("ana: /distance from:Pastor to:Roof")


async def test_a_hidden_carrier_is_not_named(hostage):
    await hostage.play("""
        host: /host add name:Spy hidden:yes at:Gate
        ana: /turn end
        host: /move to:close away from Vex character:Spy with:Pastor
    """)
    assert "Spy" not in await hostage.ask("ana: /log")
    assert "Pastor: Close" in await hostage.ask("ana: /distance to:Pastor")


async def test_a_bystander_gets_no_ap_and_no_row_in_the_recap(duel):
    await duel.play("host: /host add name:Pastor side:bystanders")
    assert "takes no turns" in await duel.ask("host: /host ap character:Pastor amount:2")
    recap = await duel.play("host: /encounter end")
    assert "Kandor" in recap
    assert "• Pastor" not in recap
