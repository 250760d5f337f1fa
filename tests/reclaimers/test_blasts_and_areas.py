"""Area attacks and lingering areas, through the real cogs."""

import pytest


@pytest.fixture
async def fire(raid):
    """A Fire covers the Yard, and costs those inside −2."""
    await raid.play("host: /area add name:Fire size:reach at:Yard amount:-2")
    return raid


@pytest.mark.parametrize("area", ["close", "Explosion", "10 m"])
async def test_a_grenade_catches_friends_too(raid, area):
    await raid.play("ben: /join name:Ash at:Yard\ncy: /join name:Moth at:short from Keep")
    text = await raid.play(f"ana: /act what:Grenade target:Raider area:{area}")
    assert "catches Raider and Ash." in text
    assert "Vex could be that near too" in text
    assert "Ash reacts" in await raid.play("ben: click Avoid")


async def test_the_hidden_are_caught_for_the_host_alone(raid):
    await raid.play("host: /host add name:Lurker at:Keep hidden:yes")
    exchange = await raid.run("ana: /act what:Grenade target:Raider area:reach")
    assert [m.to for m in exchange.messages if "Lurker" in m.text] == ["host"]


@pytest.mark.parametrize(
    ("options", "cause"), [("area:close", "target"), ("target:Raider area:huge", "Explosion")]
)
async def test_an_area_attack_needs_a_centre_and_a_size(raid, options, cause):
    assert cause in await raid.ask(f"ana: /act what:Grenade {options}")


async def test_a_grenade_and_what_it_leaves_can_be_tapped(raid):
    await raid.run("ana: click Do…")
    await raid.play("ana: pick An area attack\nana: fill Target:Yard")
    assert "Only a Host" in await raid.ask("ana: click It lingers")
    text = await raid.play("host: click It lingers\nhost: fill Name:Smoke")
    assert "Smoke: within Close of Yard" in text


async def test_an_area_stays_in_its_place_and_acts_on_those_inside(fire):
    assert "Vex enters Fire" in await fire.play("ana: /move to:Fire")
    assert "Vex · at Yard · in Fire" in await fire.ask("ana: /board")
    text = await fire.play("ana: /act what:Search")
    assert "at −3" in text
    assert "−2 for Fire" in await fire.ask("ana: /log")
    assert "still inside Fire" in text
    assert "Vex leaves Fire" in await fire.play("host: /turn end\nana: /move to:Gate")
    await fire.play("host: /area remove name:Fire")
    assert "Fire" not in await fire.ask("ana: /board")


async def test_passing_through_is_told(fire):
    assert "enters and leaves Fire" in await fire.play("ana: /move to:Keep")


async def test_slow_ground_lengthens_a_move_from_inside(raid):
    await raid.play("host: /area add name:Mud size:reach at:Gate amount:x0.5")
    assert "Yard · Close · −2" in (await raid.run("ana: type /move to:Yard")).choices
    assert "−2" in await raid.play("ana: /move to:Yard")


async def test_an_area_follows_a_character_and_ends_with_its_turns(raid):
    await raid.play(
        "ana: /area add name:Aura size:close on:Vex effect:Disoriented affects:foes turns:2"
    )
    assert "Raider enters Aura" in await raid.play("ana: /move to:Yard")
    await raid.play("ana: /act what:Wait")
    assert "at −2" in await raid.play("host: /act what:Search")
    assert "for being Disoriented" in await raid.ask("host: /log")
    assert "Aura has ended" in await raid.play("ana: /act what:Wait")


async def test_a_hidden_area_changes_no_price_and_tells_the_host(raid):
    await raid.play("host: /area add name:Trap size:reach at:close from Yard amount:-2 hidden:yes")
    await raid.play("host: /area add name:Gas size:reach at:Yard amount:-2 hidden:yes")
    exchange = await raid.run("ana: /move to:Yard")
    assert [m.to for m in exchange.messages if "Gas" in m.text] == ["host"]
    assert "at −1" in await raid.play("ana: /act what:Search")
    await raid.play("host: /host reveal character:Trap")
    assert ": Close" in await raid.ask("ana: /distance to:Trap")


async def test_several_characters_counters_and_passengers_work_here_too(fire):
    await fire.play("""
        host: /host add name:Mule side:bystanders at:Gate
        ana: /move to:Yard with:Mule
        host: /track name:Wounds amount:3 character:everyone in Fire
        host: /effect add name:Prone character:foes within close of Yard
    """)
    board = await fire.ask("host: /board")
    assert (board.count("Wounds 3"), board.count("Prone")) == (2, 1)


async def test_an_area_is_exported_and_undone(fire):
    (file,) = (await fire.run("host: /encounter export")).reply.files
    before = await fire.state()
    await fire.run("channel copy")
    await fire.play(f"host: /encounter import file:{file}")
    assert await fire.state() == before
    await fire.play("host: /undo")
    assert (await fire.state()).areas == {}
