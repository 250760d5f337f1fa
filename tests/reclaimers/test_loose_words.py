"""What people type before they read the manual, through the real cogs."""

import pytest


@pytest.fixture
async def yard(game):
    """The party is up. Vex is at the Door, and two Gangers are Short, in cover."""
    await game.play("""
        host: /encounter start game:reclaimers
        host: /host place name:Door
        host: /host place name:Crates at:close from Door
        host: /host place name:Forklift at:short from Door
        host: /host place name:Roof at:reach from Crates obstacle:Ladder
        ana: /join name:Vex agility:4 weapon:short at:Door
        ben: /join name:Ash
        host: /host add name:Ganger count:2 at:Forklift
        host: /effect add name:In Cover character:Ganger
        host: /turn begin
    """)
    return game


async def test_a_hidden_attack_tells_nobody_who_was_targeted(yard):
    await yard.play("host: /host add name:Sniper weapon:far at:Roof hidden:yes\nana: /turn end")
    await yard.play("host: /act what:Shoot target:Ash character:Sniper")
    assert (await yard.state()).turn.targeted == ()


async def test_a_pack_has_one_attack_of_opportunity(yard):
    await yard.play("""
        host: /host put character:Vex at:Forklift
        ana: /move to:Door
        host: click Attack of Opportunity
    """)
    for member in ("Ganger 1", "Ganger 2"):
        assert "opportunity" not in [o.kind for o in (await yard.character(member)).openings]


async def test_a_pack_may_be_named_in_the_plural(yard):
    text = await yard.play("ana: /turn end\nhost: /move to:Door character:the gangers")
    assert "Ganger 1 and Ganger 2 move" in text


async def test_the_far_side_of_an_obstacle_is_said_to_be_close(yard):
    placed = await yard.play("host: /host place name:Pit at:reach from Door obstacle:Rail")
    assert "Close from Door, past Rail" in placed


async def test_a_placing_behind_somebody_needs_a_distance(yard):
    asked = await yard.ask("host: /host add name:Boss at:behind the party")
    assert "short from the party" in asked


async def test_a_shove_may_go_just_away(yard):
    await yard.play("""
        host: /host put character:Vex at:Forklift
        ana: /act what:Shove target:Ganger 1
        ana: click Shove to
    """)
    assert "knocked back Close from Vex" in await yard.play("ana: fill To:away")


async def test_a_new_area_names_those_in_doubt(yard):
    text = await yard.play("host: /area add name:Smoke size:massive at:Crates")
    assert "within Short of Crates" in text
    await yard.play("host: /area remove name:Smoke")
    text = await yard.play("host: /area add name:Smoke size:close at:Crates")
    assert "Ganger 1 and Ganger 2 could be that near too" in text
