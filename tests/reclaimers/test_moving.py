"""Reclaimers: bands, penalties and the scene, through the real cogs."""

import pytest


async def test_scale_changes_metres_and_no_band(raid):
    await raid.play("host: /encounter set scale:10")
    assert "Close (about 100 m)" in await raid.ask("ana: /distance to:Yard")
    assert "moves Close" in await raid.play("ana: /move to:100 m")


async def test_a_chain_of_links_is_the_most_that_a_distance_can_be(raid):
    assert "at most Short" in await raid.ask("ana: /distance to:Keep from:Gate")
    assert "at most" not in await raid.ask("ana: /distance to:Yard from:Gate")


async def test_impossible_offers_milestones_and_part_of_the_way_is_priced(raid):
    await raid.play("host: /host edit character:Vex agility:3")
    await raid.play("host: /host link from:Keep to:Tower distance:70 m")
    assert "Impossible" in await raid.ask("ana: /move to:Tower")
    assert raid.last.reply.buttons == [
        "Keep · −1 · then Impossible (70 m)",
        "Far toward Tower · −2 · then Far",
        "Short toward Tower · −1 · then Impossible (60 m)",
        "Close toward Tower · no penalty · then Impossible (70 m)",
    ]
    for line in ("ana: click Short", "ana: /undo\nana: /move to:short toward Tower"):
        text = await raid.play(line)
        assert "−1" in text
        assert "Tower is still Impossible (60 m)" in text
    assert "at most" not in await raid.ask("ana: /distance to:Tower from:Gate")


async def test_a_new_name_with_a_band_becomes_a_place_and_a_declared_distance_stands(raid):
    assert "Door is now a place" in await raid.play("ana: /move to:short to Door")
    assert "Short" in await raid.ask("ana: /distance to:Gate from:Door")
    assert "moves Short to Gate" in await raid.play("ana: /move to:close to Gate")


async def test_a_near_miss_never_becomes_a_place_unasked(raid):
    assert "Did you mean Tower" in await raid.ask("ana: /move to:Towr")
    assert "Did you mean Tower" in await raid.ask("ana: /move to:short to Towr")
    assert "Towr is now a place" in await raid.play("ana: click It's a new place")


async def test_how_far_is_asked_once_and_finishes_the_command(game):
    await game.play("""
        host: /encounter start game:reclaimers
        ana: /join name:Vex
        ben: /join name:Ash
        host: /host add name:Raider
        host: /turn begin
    """)
    assert "How far?" in await game.ask("ana: /move to:Raider")
    assert [label.split()[0] for label in game.last.reply.buttons] == [
        "Reach",
        "Close",
        "Short",
        "Far",
        "Impossible",
        "Ask",
    ]
    await game.run("restart")
    assert "moves Short to Raider: −2" in await game.play("ana: click Short")
    assert "Short" in await game.ask("ben: /distance to:Raider")


@pytest.mark.parametrize(
    ("line", "answer", "expected"),
    [
        ("/distance to:Well", "Far", "Vex to Well: Far"),
        ("/act what:Throw target:Well range:close", "Far", "−2"),
        ("/move to:Well", "Impossible", "nobody can arrive"),
    ],
)
async def test_how_far_finishes_any_command_and_is_remembered(raid, line, answer, expected):
    await raid.play("host: /host place name:Well")
    assert "How far?" in await raid.ask(f"ana: {line}")
    assert expected in await raid.play(f"ana: click {answer}")
    assert answer in await raid.ask("ana: /distance to:Well")


async def test_an_obstacle_waits_for_its_owner_or_the_host(raid):
    await raid.play(
        "host: /host link from:Gate to:Yard distance:short obstacle:Wall\nben: /join name:Ash"
    )
    before = await raid.character("Vex")
    asked = (await raid.run("ana: /move to:Yard")).reply
    assert (asked.private, asked.buttons) == (
        False,
        ["Cleared", "Failed", "Roll", "Undo", "Target…"],
    )
    assert (await raid.character("Vex")).spot == before.spot
    assert "Vex" in await raid.ask("ben: click Cleared")
    assert "moves Close toward Yard: −1" in await raid.play("host: click Failed")
    assert await raid.up() == ["Vex"]
    await raid.run("ana: /move to:Yard")
    assert "to Yard: −2" in await raid.play("ana: click Cleared")


async def test_stopping_at_or_short_of_an_obstacle_asks_nothing_and_nor_does_going_back(raid):
    await raid.play("""
        host: /host link from:Gate to:Yard distance:short obstacle:Wall
        ana: /move to:close toward Yard
    """)
    assert "Wall" not in await raid.play("ana: /move to:Gate")
    assert "past Wall" in await raid.ask("ana: /distance to:Yard")


async def test_each_obstacle_on_the_way_is_asked_in_turn(raid):
    await raid.play("""
        host: /host link from:Gate to:Yard distance:close obstacle:Wall
        host: /host link from:Yard to:Keep distance:close obstacle:Moat
    """)
    await raid.run("ana: /move to:Keep")
    assert "Moat" in (await raid.run("ana: click Cleared")).text
    assert "Failed at Moat" in await raid.play("ana: click Failed")
    assert "about 5 m" in await raid.ask("ana: /distance to:Keep")


async def test_a_link_warns_of_a_shorter_chain_and_names_it(raid):
    text = await raid.play("host: /host link from:Gate to:Keep distance:far")
    assert "Gate → Yard → Keep is at most Short" in text


async def test_a_link_is_corrected_or_removed_with_a_walker_on_it(raid):
    await raid.play(
        "ana: /move to:short toward Tower\nhost: /host link from:Tower to:Gate distance:far"
    )
    assert "about 40 m" in await raid.ask("ana: /distance to:Tower from:Gate")
    assert "about 10 m" in await raid.ask("ana: /distance to:Gate")
    await raid.play("host: /host link from:Gate to:Tower distance:none")
    assert "How far?" in await raid.ask("ana: /distance to:Tower")


async def test_a_push_costs_nothing_and_a_ruling_sets_the_penalty(raid):
    await raid.play("host: /host push character:Vex distance:short from:Raider")
    assert "−1" in await raid.play("ana: /move to:close\nhost: /host rule cost:-1")
    await raid.play("host: /host rule cost:3")
    assert "at −3" in await raid.play("ana: /act what:Shove")


async def test_a_near_miss_offers_the_name_that_was_probably_meant(raid):
    await raid.ask("ana: /move to:close to Yrad")
    assert "to Yard" in await raid.play("ana: click Yard")


async def test_the_penalty_stands_through_a_pause(raid):
    await raid.play("ana: /move to:far\nhost: /turn pause\nana: /move to:reach")
    assert "−3 so far" in await raid.play("host: /turn begin")
    assert "Search, at −3" in await raid.play("ana: /act what:Search")


async def test_a_link_between_characters_says_what_else_it_changes(raid):
    await raid.play("host: /host add name:Dog\nana: /move to:close toward Tower")
    assert "Dog too" in await raid.play("host: /host link from:Vex to:Raider distance:close")
    assert "longer link" in await raid.play("host: /host link from:Vex to:Tower distance:far")
