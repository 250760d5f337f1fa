"""Six imps are one command to add, one to move, and one summary."""

import math
from itertools import combinations

import pytest


@pytest.fixture
async def swarm(game):
    await game.play("""
        host: /encounter start game:majesty
        ana: /join name:Kandor at:(0, 0)
        host: /host add name:Imp count:6 swiftness:1 at:(6, 0)
        host: /turn begin
    """)
    return game


async def imps(game):
    return [c for c in (await game.state()).characters.values() if c.pack]


def stand_apart(cast):
    return all(math.dist(a.at, b.at) >= 1.49 for a, b in combinations(cast, 2))


async def test_a_pack_is_added_spread_out_and_numbers_go_on(swarm):
    await swarm.play("host: /host add name:imp count:2 at:(6, 0)")
    assert [imp.name for imp in await imps(swarm)] == [f"Imp {n}" for n in range(1, 9)]
    assert stand_apart(await imps(swarm))


async def test_a_pack_spreads_around_its_target_and_each_pays_its_own(swarm):
    before = await imps(swarm)
    await swarm.play("host: /move to:Kandor")
    after = await imps(swarm)
    # At the price of the straight way there is not room for all six, so some bases overlap.
    assert all(math.dist(a.at, b.at) >= 0.74 for a, b in combinations(after, 2))
    for old, new in zip(before, after, strict=True):
        assert 1.49 <= math.dist(new.at, (0, 0, 0)) <= 3.005
        assert 7 - new.budget.ap == math.ceil(math.dist(old.at, (0, 0, 0)) - 3)
        assert 7 - new.budget.ap == math.ceil(round(math.dist(old.at, new.at), 2))


async def test_those_who_cannot_arrive_go_as_far_as_they_can_and_do_not_strike(swarm):
    await swarm.play(
        "host: /host put character:Imp 6 at:(30, 0)\nhost: /move to:Kandor action:Strike"
    )
    *near, far = await imps(swarm)
    assert [imp.tally.actions for imp in near] == [1] * 5
    assert (far.tally.actions, far.budget.ap) == (0, 0)
    assert math.dist(far.at, (30, 0, 0)) == pytest.approx(7)


async def test_those_who_fall_short_keep_their_bases_apart(swarm):
    await swarm.play("host: /host put character:Imp at:(15, 0)\nhost: /move to:Kandor")
    assert stand_apart(await imps(swarm))
    assert [imp.tally.moved for imp in await imps(swarm)] == pytest.approx([7] * 6)


async def test_a_direction_moves_every_member_alike(swarm):
    before = await imps(swarm)
    await swarm.play("host: /move to:2 up character:Imp")
    assert [imp.at for imp in await imps(swarm)] == [(*imp.at[:2], 2) for imp in before]


async def test_a_packs_turn_ends_with_one_card(swarm):
    await swarm.play("host: /move to:1 up character:Imp 2\nhost: /turn end")
    assert len([m for m in swarm.last.messages if not m.edit]) == 1
    assert await swarm.up() == ["Kandor"]


async def test_a_held_member_stays_while_the_rest_move(swarm):
    await swarm.play("host: /effect add name:Immobile character:Imp 1\nhost: /move to:Kandor")
    assert [imp.budget.spent > 0 for imp in await imps(swarm)] == [False, *[True] * 5]


async def test_a_pack_as_a_target_means_its_nearest(swarm):
    assert "to Imp 1" in await swarm.play("host: /turn end\nana: /move to:Imp")


async def test_a_reclaimers_pack_travels_together_and_one_member_acts(raid):
    await raid.play("host: /host add name:Dog count:3 agility:3\nana: /turn end")
    assert "Dog ×3 move at most Short to Vex: −1" in await raid.play(
        "host: /move to:Vex character:Dog"
    )
    text = await raid.play("host: /act what:Bite target:Vex bonus:2")
    assert text.count("Rolls ") == 1
    assert "party is up" in text


async def test_a_ruling_on_a_packs_move_spares_those_who_stayed(swarm):
    await swarm.play("""
        host: /effect add name:Immobile character:Imp 1
        host: /move to:1 north
        host: /host rule cost:3
    """)
    assert [imp.budget.ap for imp in await imps(swarm)] == [7, 4, 4, 4, 4, 4]


async def test_a_reclaimers_pack_is_one_tap_to_move_and_one_to_attack(raid):
    await raid.play("host: /host remove name:Raider\nhost: /host add name:Dog count:3 at:Yard")
    assert "Dog ×3 move Close to Vex" in await raid.play("ana: /turn end\nhost: click Go to Vex")
    assert "Dog 1 acts: Attack on Vex" in await raid.play("host: click Attack Vex")


async def test_packmates_who_pay_differently_still_end_up_together(raid):
    await raid.play("""
        host: /host add name:Dog count:2
        host: /host edit character:Dog 1 agility:4
        ana: /turn end
        host: /move to:short character:Dog
    """)
    assert len({dog.spot for dog in await imps(raid)}) == 1


async def test_in_a_chase_only_the_packmate_who_moved_ends_its_turn(raid):
    await raid.play("""
        host: /host add name:Dog count:2
        host: /encounter set order:free
        host: /move to:close character:Dog 1
        host: /turn end
    """)
    assert [dog.tally.turns for dog in await imps(raid)] == [1, 0]
