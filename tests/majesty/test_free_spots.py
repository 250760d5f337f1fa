"""Bases keep apart where that costs nothing."""

import math
from itertools import combinations

import pytest


async def places(game, pack):
    return [c.at for c in (await game.state()).characters.values() if c.pack == pack]


async def test_a_newcomer_next_to_somebody_touches_bases(duel):
    await duel.play("ben: /join name:Thomas at:next to Kandor")
    assert math.dist((await duel.character("Thomas")).at, (0, 0, 0)) == pytest.approx(1.5)


async def test_a_pack_next_to_somebody_stands_around_it(duel):
    await duel.play("host: /host add name:Imp count:4 at:next to Echthra")
    imps = await places(duel, "Imp")
    assert [math.dist(at, (7, 0, 0)) for at in imps] == pytest.approx([1.5] * 4, abs=0.01)
    assert all(math.dist(a, b) >= 1.49 for a, b in combinations(imps, 2))


async def test_a_taken_spot_is_sidestepped_at_the_same_price(duel):
    await duel.play("""
        ben: /join name:Thomas at:(4, 0)
        host: /host put character:Kandor at:(0.9, 0)
        ana: /move to:Echthra
    """)
    kandor = await duel.character("Kandor")
    assert math.dist(kandor.at, (4, 0, 0)) >= 1.49
    assert math.dist(kandor.at, (7, 0, 0)) <= 3.005
    assert kandor.budget.ap == 3


async def test_a_packs_name_passes_over_the_fallen(duel):
    await duel.play("""
        host: /host add name:Imp count:2 at:(0, 4)
        host: /host put character:Imp 2 at:(0, -6)
        host: /effect add name:Defeated character:Imp 1
    """)
    assert "Kandor to Imp 2" in await duel.ask("ana: /distance to:Imp")
    assert "on Imp 2" in await duel.play("ana: /act what:Shout ap:1 target:Imp")
    assert "to Imp 2" in await duel.play("ana: /move to:Imp")
    assert "from Imp 2" in await duel.play("host: /host push character:Kandor distance:1 from:Imp")


@pytest.mark.parametrize("to", ["Kandor", "(3, 0)"])
async def test_a_visible_pack_does_not_steer_around_the_hidden(duel, to):
    await duel.play("host: /host add name:Imp count:3 at:(5.5, 4)\nhost: /turn give character:Imp")
    await duel.play(f"host: /move to:{to}")
    unseen = await places(duel, "Imp")
    await duel.play(f"""
        host: /undo
        host: /host add name:Lurker hidden:yes at:({unseen[0][0]}, {unseen[0][1]})
        host: /move to:{to}
    """)
    assert await places(duel, "Imp") == unseen


async def test_a_move_with_a_strike_passes_over_the_fallen(duel):
    await duel.play("""
        host: /host add name:Imp count:3 at:(0, 9)
        host: /host put character:Imp 1 at:(0, 4)
        host: /host put character:Imp 2 at:(0, -6)
        host: /effect add name:Defeated character:Imp 1
    """)
    assert (await duel.run("ana: type /distance to:Imp")).choices[0] == "Imp · 2 in the pack"
    rows = await duel.ask("ana: /distance")
    assert "Imp 1 (Defeated)" in rows
    assert "Imp ×2, nearest Imp 2" in rows
    assert "to Imp 2 and uses Strike" in await duel.play("ana: /move to:Imp action:Strike")
    assert (await duel.events())[-1].target == (await duel.character("Imp 2")).id


async def test_a_pack_says_when_it_ends_on_another_base(duel):
    await duel.play("""
        host: /host add name:Imp count:2 at:(0, 3)
        host: /host put character:Imp 2 at:(9, 3)
        host: /host add name:Lurker hidden:yes at:(9, 0)
        host: /turn give character:Imp
    """)
    assert "overlap" not in await duel.play("host: /move to:1 south")
    assert "Bases overlap: Kandor and Imp 1." in await duel.play("host: /move to:2 south")


async def test_a_pack_says_when_its_members_end_on_each_other(duel):
    text = await duel.play("""
        host: /host add name:Imp count:2 at:(0, 5)
        host: /host put character:Imp 2 at:(0.5, 5)
        host: /turn give character:Imp
        host: /move to:1 north
    """)
    assert "Bases overlap: Imp 1 and Imp 2." in text


async def assert_compact(game, side, count):
    spots = [c.at for c in (await game.state()).characters.values() if c.side == side]
    gaps = [math.dist(a, b) for a, b in combinations(spots, 2)]
    assert len(spots) == count
    assert min(gaps) >= 1.5
    assert max(gaps) <= 3 * math.sqrt(count)  # a line of them would be 2" for each


async def test_a_party_that_gives_no_spots_stands_in_a_compact_group(game):
    await game.play("host: /encounter start game:majesty")
    await game.play(
        "\n".join(f"player{n}: /join name:Hero{letter}" for n, letter in enumerate("ABCDEF"))
    )
    await assert_compact(game, "party", 6)


async def test_a_roster_that_gives_no_spots_stands_in_a_compact_group(game, tmp_path):
    (tmp_path / "foes.csv").write_text("name,count,speed\nOgre,1,9\nImp,8,8\nShade,6,7\nHag,1,6\n")
    await game.play("host: /encounter start game:majesty\nhost: /encounter import file:foes.csv")
    await assert_compact(game, "foes", 16)
