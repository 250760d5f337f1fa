"""Coming and going gives no turn back, and changes no duration or figure."""

from operator import attrgetter

import pytest


@pytest.fixture
async def trio(game):
    """Ash, Crow and Dusk play in that order. In Crow's Turn, Ash is made Immobile for a Cycle."""
    await game.play("""
        host: /encounter start game:majesty
        ana: /join name:Ash speed:7 swiftness:3
        host: /host add name:Crow speed:7 swiftness:2
        host: /host add name:Dusk speed:7 swiftness:1
        host: /turn begin
        host: /turn end
        host: /effect add name:Immobile cycles:1 character:Ash
        host: /turn end
    """)
    return game


@pytest.mark.parametrize(
    "change",
    [
        "/host rule reason:nothing",
        "/host remove name:Crow",
        "/effect add name:Defeated character:Crow",
        "/host hide character:Crow",
        "/host edit character:Crow swiftness:0",
    ],
)
async def test_a_cycle_lasts_to_the_same_point_whatever_becomes_of_whose_turn_it_was(trio, change):
    await trio.play(f"host: {change}\nhost: /turn end")
    while await trio.up() != ["Ash"]:
        await trio.play("host: /turn end")
    assert "Immobile" in await trio.ask("ana: /move to:1 north")
    assert "Immobile has ended" in await trio.play("ana: /turn end")


async def test_a_turn_given_out_of_order_ends_no_effect_early(trio):
    await trio.play("host: /turn end\nhost: /turn give character:Dusk\nhost: /turn end")
    assert "Immobile" in await trio.ask("ana: /move to:1 north")


async def test_leaving_and_joining_again_gives_no_second_turn_and_sheds_no_effect(trio):
    before = await trio.character("Ash")
    await trio.play("ana: /leave\nana: /join")
    after = await trio.character("Ash")
    assert (after.id, after.effects, after.tally) == (before.id, before.effects, before.tally)
    await trio.play("host: /turn end")
    assert ((await trio.state()).turn.cycle, await trio.up()) == (2, ["Ash"])


async def test_leaving_in_mid_turn_brings_no_fresh_ap(duel):
    await duel.play("ana: /move to:7 north\nana: /leave\nana: /join\nhost: /turn end")
    assert ((await duel.state()).turn.segment, await duel.up()) == (2, ["Echthra"])


async def test_leaving_during_a_pause_keeps_the_turn_as_it_was(duel):
    await duel.play("ana: /move to:5 north\nhost: /turn pause\nana: /leave\nana: /join")
    assert "Kandor is up with 2 AP" in await duel.play("host: /turn begin")


async def test_a_foe_added_again_has_had_its_turn(trio):
    await trio.play("host: /host remove name:Crow\nhost: /host add name:Crow\nhost: /turn end")
    assert (await trio.state()).turn.segment == 1  # only its Speed of 10 is left to play


async def test_one_added_to_a_pack_has_its_side_and_figures_and_waits_for_its_turn(duel):
    await duel.play("""
        host: /host add name:Guard count:3 side:party speed:7 tier:2 swiftness:4
        ana: /turn end
        host: /turn end
        host: /host remove name:Guard 2
    """)
    assert "assumed" not in await duel.play("host: /host add name:guard")
    guard = await duel.character("Guard 2")
    assert (guard.side, guard.speed, guard.tier, guard.swiftness) == ("party", 7, 2, 4)
    await duel.play("host: /turn end")
    assert "Guard 2" not in await duel.up()
    await duel.play("host: /host add name:Guard speed:9")
    assert attrgetter("side", "speed", "tier")(await duel.character("Guard 4")) == ("party", 9, 2)


async def test_a_visible_newcomer_takes_nothing_from_a_hidden_pack(raid):
    await raid.play("host: /host add name:Imp count:2 agility:5 hidden:yes side:party")
    assert "Agility 2" in await raid.play("host: /host add name:Imp count:2")


@pytest.mark.parametrize(
    "meanwhile",
    [
        "host: /encounter set order:free",
        "host: /encounter set order:free\nhost: /encounter set order:strict",
        "host: /encounter set order:free\nana: /leave\nana: /join",
        "host: /turn pause\nana: /leave\nana: /join\nhost: /turn begin",
    ],
)
async def test_a_penalty_stands_until_the_turn_ends(raid, meanwhile):
    await raid.play(f"ana: /move to:far\n{meanwhile}")
    assert "Shoot, at −3" in await raid.play("ana: /act what:Shoot")
    assert (await raid.character("Vex")).travel.metres == 0


@pytest.mark.parametrize("friend", ["", "ben: /join name:Ash"])
@pytest.mark.parametrize(("twice", "foes_turns"), [("none", 2), ("party", 1)])
async def test_a_stun_lasts_as_long_with_a_friend_as_alone(raid, friend, twice, foes_turns):
    await raid.play(f"""
        ana: /turn end
        host: /encounter set acts_twice:{twice}
        {friend}
        host: /effect add name:Stunned turns:2 character:Vex
    """)
    played = 0
    while (await raid.character("Vex")).effects:
        played += (await raid.state()).turn.side == "foes"
        await raid.play("host: /turn end")
    assert played == foes_turns


async def test_an_absent_players_effects_run_out_while_a_friend_plays(raid):
    await raid.play("ben: /join name:Ash\nana: /effect add name:Slowed turns:1\nana: /away")
    assert "Slowed has ended for Vex" in await raid.play("ben: /turn end")


async def test_carried_ap_that_no_longer_fit_are_announced(duel):
    await duel.play("""
        ana: /turn end carry:3
        host: /effect add name:Godspeed amount:2 character:Kandor
        host: /turn end
    """)
    card = await duel.play("host: /turn end")
    assert "Kandor loses 2 carried AP" in card
    assert "Kandor is up with 7 AP" in card


@pytest.fixture
async def imported(duel):
    file = (await duel.run("host: /encounter export")).reply.files[0]
    await duel.play(f"channel copy\nhost: /encounter import file:{file}")
    return duel


async def test_after_an_import_a_bare_join_brings_back_ones_own(imported):
    assert "Kandor has a player again" in await imported.play("ana: /join")
    assert "for 4 AP" in await imported.play("ana: /move to:Echthra")


async def test_a_stranger_is_told_who_is_waiting_and_taking_one_is_announced(imported):
    assert "If Kandor is yours" in await imported.play("ben: /join")
    taken = await imported.play("ben: /join name:Kandor")
    assert imported.table.member("ben").mention in taken
    await imported.play("host: /undo\nana: /join\nana: /move to:1 north")
