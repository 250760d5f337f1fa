"""Distances that can be believed, through the real cogs."""

import pytest


@pytest.fixture
async def warehouse(game):
    """Calm. The Forklift is Short from the Door, and the Office Far from it."""
    await game.play("""
        host: /encounter start game:reclaimers
        host: /host place name:Door
        ana: /join name:Vex at:Door
        host: /host place name:Forklift at:short from Door
        host: /host place name:Office at:far from Door
    """)
    return game


async def spots(game, *names):
    return {(await game.character(name)).spot for name in names}


async def test_a_chain_gives_the_most_and_the_least_and_one_tap_settles_it(warehouse):
    asked = warehouse.last.reply
    assert "it counts as **Impossible**" in asked.text
    assert asked.buttons == ["Short", "Far", "Impossible"]
    assert "Only a Host" in await warehouse.ask("ana: click Short")
    await warehouse.run("restart")
    assert "Office to Forklift is Short" in await warehouse.play("host: click Short")
    assert ": Short (" in await warehouse.ask("ana: /distance from:Forklift to:Office")
    await warehouse.play("host: /undo")
    assert "at most Impossible" in await warehouse.ask("ana: /distance from:Forklift to:Office")


async def test_a_guess_is_never_impossible_without_the_offer_to_settle_it(warehouse):
    await warehouse.play("ana: /move to:Forklift\nhost: /host add name:Boss at:Office")
    for command, said in (("distance", "could be as near as Short"), ("move", "may be too far")):
        assert said in await warehouse.ask(f"ana: /{command} to:Office")
        assert "Ask the Host" in warehouse.last.reply.buttons
    asked = (await warehouse.run("ana: click Ask the Host")).reply
    assert (asked.private, asked.pings, asked.buttons) == (
        False,
        ["host"],
        ["Short", "Far", "Impossible"],
    )
    assert "Vex moves Far to Office" in await warehouse.play("host: click Far")
    await warehouse.play("host: /undo\nhost: /undo\nana: /act what:Shoot target:Boss")
    assert {"Short", "Far", "Impossible"} <= set(warehouse.last.reply.buttons)


async def test_two_foes_far_from_one_player_are_not_stated_to_be_apart(raid):
    await raid.play("host: /host remove name:Tower\nhost: /host add name:Thug at:far from Vex")
    text = await raid.play("host: /host add name:Goon at:far from Vex")
    assert "how far is Goon from Thug?" in text
    assert raid.last.reply.buttons == ["Reach", "Close", "Short", "Far", "Impossible"]
    assert "80 m" not in await raid.ask("host: /distance from:Goon to:Thug")


async def test_a_settling_button_is_stale_once_either_has_moved(raid):
    await raid.play("host: /host remove name:Tower\nhost: /host add name:Thug at:far from Vex")
    await raid.play("host: /host add name:Goon at:far from Vex")
    await raid.play("host: /host put character:Thug at:Yard")
    assert "has moved since" in await raid.ask("host: click Reach")


async def test_a_question_about_the_hidden_is_for_the_host_alone(warehouse):
    exchange = await warehouse.run("host: /host add name:Sniper at:far from Door hidden:yes")
    assert [message.private for message in exchange.messages] == [True]
    assert all(m.private for m in (await warehouse.run("host: click Close")).messages)
    assert "at most Impossible" in await warehouse.ask("ana: /distance from:Forklift to:Office")


@pytest.mark.parametrize(
    "at", ["short from Door, close to Office", "short from the door and close to the office"]
)
async def test_a_placing_takes_several_anchors(warehouse, at):
    await warehouse.play(f"host: /host add name:Boss at:{at}")
    assert ": Short" in await warehouse.ask("ana: /distance from:Boss to:Door")
    assert ": Close" in await warehouse.ask("ana: /distance from:Boss to:Office")


async def test_between_is_half_way_and_a_side_is_an_anchor(warehouse):
    await warehouse.play("host: /host place name:Pit at:between Door and Office")
    assert "Short (about 20 m)" in await warehouse.ask("ana: /distance from:Pit to:Office")
    assert "Far from Vex" in await warehouse.play("host: /host add name:Boss at:far from the party")


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 2, 0), (2, 0, 1)])
async def test_an_undercut_is_told_in_whichever_order_and_the_pair_has_one_row(game, order):
    links = [
        "Door to:Office distance:far",
        "Door to:Crates distance:close",
        "Crates to:Office distance:short",
    ]
    await game.play("host: /encounter start game:reclaimers")
    await game.play("\n".join(f"host: /host place name:{n}" for n in ("Door", "Office", "Crates")))
    told = await game.play("\n".join(f"host: /host link from:{links[at]}" for at in order))
    assert "Door to Office was declared Far" in told
    assert (await game.ask("host: /board")).count("Door – Office") == 1
    await game.play("host: click Short · correct")
    assert "Door – Office: Short\n" in await game.ask("host: /board")


async def test_how_far_reaches_the_host_and_the_answer_the_table(raid):
    await raid.play("ben: /join name:Ash\nhost: /host place name:Well")
    assert "Ash stands with Vex" in await raid.ask("ana: /move to:Well")
    assert (await raid.run("ana: click Ask the Host")).reply.pings == ["host"]
    assert "Host" in await raid.ask("ben: click Short")
    text = await raid.play("host: click Short")
    assert "Vex to Well is Short, says the Host" in text
    assert "Vex moves Short to Well: −2" in text


@pytest.mark.parametrize(
    "lines", [["/distance to:Well", "click Reach"], ["/move to:reach to Well"]]
)
async def test_a_players_answer_is_announced_and_a_host_corrects_it(raid, lines):
    await raid.play("host: /host place name:Well")
    for line in lines:
        exchange = await raid.run(f"ana: {line}")
    (told,) = (m for m in exchange.messages if not m.private and "says <@" in m.text)
    assert "Far instead" in told.buttons
    assert "Only a Host" in await raid.ask("ana: click Far instead")
    assert "Far, not Reach" in await raid.play("host: click Far instead")
    assert ": Far" in await raid.ask("ana: /distance from:Gate to:Well")


async def test_a_correction_reprices_the_move_that_was_made_on_it(raid):
    await raid.play("host: /host place name:Well\nana: /move to:reach to Well")
    assert "Vex's move is now Short: −2" in await raid.play("host: click Short instead")
    assert "Vex moved Short to Well" in await raid.play("ana: /act what:Search")


async def test_those_who_retreat_together_stay_together(game):
    await game.play("""
        host: /encounter start game:reclaimers
        ana: /join name:Vex
        ben: /join name:Ash
        host: /host add name:Hound at:close from Vex
    """)
    await game.play(
        "ana: /move to:short away from Hound\nben: /move to:short away from Hound\n" * 2
    )
    assert len(await spots(game, "Vex", "Ash")) == 1
    assert ": Far" in await game.ask("ana: /distance to:Hound")


async def test_two_who_fail_at_a_chasm_from_opposite_sides_are_close(raid):
    await raid.play("""
        host: /host link from:Gate to:Yard distance:close obstacle:Chasm
        ana: /move to:Raider
        ana: click Failed
        ana: /turn end
        host: /move to:Vex
        host: click Failed
    """)
    assert ": Close" in await raid.ask("ana: /distance to:Raider")
    assert "in melee" not in await raid.ask("ana: /board")
    assert "out of reach" in await raid.ask("host: /act what:Club target:Vex")


async def test_chasing_somebody_out_of_range_offers_milestones(raid):
    await raid.play("host: /host add name:Courier at:Tower")
    await raid.ask("ana: /move to:chase the courier")
    assert "toward Courier" in await raid.play("ana: click Far toward")


@pytest.mark.parametrize("typed", ["jump the gap", "climb the gap", "over the gap", "past Gap"])
async def test_an_obstacle_is_named_to_get_past_it(raid, typed):
    await raid.play("host: /host place name:Roof at:close from Gate obstacle:Gap")
    assert "meets an obstacle on the way to Roof: Gap" in await raid.play(f"ana: /move to:{typed}")
    assert "to Roof" in await raid.play("ana: click Cleared")
