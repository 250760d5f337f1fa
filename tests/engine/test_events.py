"""Each step stores what happened in it."""

import pytest

from bot.encounter.events import Acted, TurnBegan, TurnEnded
from bot.parts.field.state import MovedOnField
from bot.parts.graph.state import MovedInScene


async def test_a_move_with_an_action_in_majesty(duel):
    await duel.play("ana: /move to:1 east then Echthra action:Strike")
    assert await duel.events() == (
        MovedOnField(character=1, path=((0, 0, 0), (1, 0, 0), (4, 0, 0)), ap=5),
        Acted(character=1, action="Strike", target=2),
    )


async def test_a_turn_that_ends_and_those_that_begin(duel):
    await duel.play("ana: /turn end")
    assert await duel.events() == (TurnEnded(characters=(1,)), TurnBegan(number=2, up=(2,)))
    await duel.play("host: /turn pause")
    assert await duel.events() == ()


async def test_a_turn_with_no_ap_begins_and_ends_in_one_step(duel):
    await duel.play("host: /effect add name:Falter amount:7 character:Echthra\nana: /turn end")
    assert (await duel.events())[1:3] == (TurnBegan(number=2, up=(2,)), TurnEnded(characters=(2,)))


async def test_each_member_of_a_pack_has_its_own_move(duel):
    await duel.play("host: /host add name:Imp count:3 at:(0, 20)\nhost: /turn give character:Imp")
    before = await duel.state()
    await duel.play("host: /move to:2 north")
    after = await duel.state()
    assert await duel.events() == tuple(
        MovedOnField(character=n, path=(before.characters[n].at, after.characters[n].at), ap=2)
        for n in (3, 4, 5)
    )


async def test_a_push_is_a_forced_move(duel):
    await duel.play("host: /host push character:Kandor distance:2 from:Echthra")
    path = ((0, 0, 0), (-2, 0, 0))
    assert await duel.events() == (MovedOnField(character=1, path=path, forced=True),)


async def test_a_move_and_an_action_in_reclaimers(raid):
    at = {thing.name: thing.id for thing in (await raid.state()).things}
    await raid.play("ana: /move to:Keep")
    path = (at["Gate"], at["Yard"], at["Keep"])
    assert await raid.events() == (MovedInScene(character=at["Vex"], path=path, metres=20),)
    await raid.play("ana: /act what:Punch target:Raider")
    assert await raid.events() == (
        Acted(character=at["Vex"], action="Punch", target=at["Raider"]),
        TurnEnded(characters=(at["Vex"],)),
        TurnBegan(number=2, up=()),
    )


@pytest.mark.parametrize(
    ("route", "passed"),
    [("15 m toward Keep", ["Gate", "Yard"]), ("close toward Keep", ["Gate"]), ("far", ["Gate"])],
)
async def test_a_path_ends_where_the_walker_stops(raid, route, passed):
    at = {thing.name: thing.id for thing in (await raid.state()).things}
    await raid.play(f"ana: /move to:{route}")
    (moved,) = await raid.events()
    assert moved.path == (*map(at.get, passed), (await raid.character("Vex")).spot)
