"""A chase's rounds and gaps, through the real cogs."""

import pytest


@pytest.fixture
async def chase(game):
    """Round 1. Vex and Ash stand together, and the Courier is Close."""
    await game.play("""
        host: /encounter start game:reclaimers
        ana: /join name:Vex
        ben: /join name:Ash
        host: /host add name:Courier at:close from Vex
        host: /encounter set order:free
        host: /turn begin
    """)
    return game


async def test_a_round_ends_when_everybody_has_gone(chase):
    assert "Round 1, in free order. Yet to go: Vex and Courier." in await chase.play(
        "ben: /turn end"
    )
    await chase.play("host: /act what:Sprint")
    assert "Round 2, in free order. Yet to go: Vex, Ash and Courier." in await chase.play(
        "ana: /turn end"
    )
    assert "Round 1, in free order. Yet to go: Vex." in await chase.play("host: /undo")


async def test_a_second_go_is_noted_and_allowed(chase):
    assert "second go" not in await chase.play("ana: /move to:reach\nana: /act what:Shout")
    assert "already gone in round 1" in await chase.play("ana: /move to:close")


async def test_each_runners_gap_is_to_the_quarry(chase):
    await chase.play("host: /move to:short away from Vex\nhost: /turn end")
    text = await chase.play("ana: /move to:short toward Courier\nana: /turn end")
    assert "Gap to Courier: Close for Vex · Short for Ash." in text
    await chase.play("host: /encounter set quarry:Ash")
    assert "Gap to Ash: Short for Vex and Courier." in await chase.ask("ana: /board")


async def test_the_hidden_and_the_fallen_hold_no_round_up(chase):
    await chase.play(
        "host: /host add name:Lurker hidden:yes\nana: /turn end\nhost: /turn end character:Courier"
    )
    assert "Round 2" in await chase.play("host: /effect add name:Unconscious character:Ash")
    assert "reveal" in await chase.ask("host: /encounter set quarry:Lurker")


async def test_the_stunned_miss_one_round(chase):
    await chase.play("host: /effect add name:Stunned character:Ash\nana: /turn end")
    text = await chase.play("host: /turn end")
    assert "Stunned has ended for Ash" in text
    assert "Yet to go: Vex, Ash and Courier" in text


async def test_leaving_and_coming_back_gives_no_go(chase):
    await chase.play("ana: /turn end\nana: /leave\nana: /join")
    assert "Yet to go: Ash and Courier" in await chase.ask("ana: /board")


async def test_a_pack_ends_its_go_with_one_tap(chase):
    await chase.play("host: /host add name:Dog count:3\nhost: /move to:close character:Dog")
    assert "Yet to go: Vex, Ash and Courier." in await chase.play("host: click End turn")


async def test_a_quarry_that_is_caught_runs_on_and_not_back(chase):
    await chase.play("ana: /move to:Courier\nana: /turn end")
    await chase.play("host: /move to:close away from Vex")
    assert "Vex · at most Short for Ash" in await chase.play("host: /turn end")


async def test_a_chase_that_has_not_begun_says_how_it_starts(game):
    await game.play("host: /encounter start game:reclaimers\nana: /join name:Vex")
    assert "The chase starts with Begin" in await game.play("host: /encounter set order:free")


@pytest.mark.parametrize(
    "before", [[], ["/turn pause"], ["/turn pause", "/encounter set order:free"]]
)
async def test_a_quarry_outside_a_chase_offers_to_start_one(raid, before):
    for line in before:
        await raid.play(f"host: {line}")
    assert "only in a chase" in await raid.play("host: /encounter set quarry:Raider")
    assert "Only" in await raid.ask("ana: click Start the chase")
    assert "Gap to Raider" in await raid.play("host: click Start the chase")
    assert (await raid.state()).in_chase
