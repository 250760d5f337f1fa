"""Areas in Allies of Majesty: who is inside, what a move through them costs, and their ends."""

import time

import pytest

from bot.rules import limits

MUD = "host: /area add name:Mud size:1.2 at:(3, 0) amount:x0.5"


async def names(game):
    return [area.name for area in (await game.state()).areas.values()]


@pytest.mark.parametrize(
    ("size", "spot", "inside"),
    [
        ("5", "(3, 4, 0)", True),
        ("5", "(3, 4, 1)", False),
        ("10 x 20", "(5, 10, 500)", True),
        ("10 x 20", "(10, 5, 0)", False),
        ("10 x 20 x 8", "(0, 0, 8)", True),
        ("10 x 20 x 8", "(0, 0, 8.1)", False),
        ("10 x 20 x 8", "(0, 0, -1)", False),
    ],
)
async def test_who_is_inside(duel, size, spot, inside):
    text = await duel.play(f"""
        host: /host put character:Echthra at:(90, 0)
        host: /host put character:Kandor at:{spot}
        host: /area add name:Nave size:{size} at:(0, 0, 0)
    """)
    assert text.splitlines()[1] == ("Inside: Kandor." if inside else "Nobody is inside.")


async def test_the_reply_says_each_thing_once(duel):
    assert (await duel.play(MUD)).splitlines() == [
        'Mud: a sphere of 1.2", centred 3" east of Kandor, steps x0.5.',
        "Nobody is inside.",
    ]


async def test_a_fixed_area_doesnt_read_as_following(duel):
    assert "fixed where Kandor is" in await duel.play("ana: /area add name:Ward size:2")
    assert "Kandor leaves Ward." in await duel.play("ana: /move to:3 north")


async def test_each_step_takes_the_effects_where_it_starts(duel):
    await duel.play(MUD)
    assert "6 AP" in await duel.ask("ana: /distance to:(4, 0)")
    text = await duel.play("ana: /move to:(4, 0)")
    assert 'moves 4"' in text
    assert "for 6 AP" in text
    assert "1 + 1 + 0.5 + 0.5 + 0.5 + 0.5" in text
    assert "Kandor enters Mud." in text


async def test_an_area_changes_no_distance(duel):
    await duel.play(MUD)
    assert 'Echthra: 7" east, in Spear Range' in await duel.ask("ana: /distance to:Echthra")


async def test_passing_through_is_told(duel):
    await duel.play("host: /area add name:Font size:1 at:(0, 3)")
    assert "Kandor enters and leaves Font." in await duel.play("ana: /move to:6 north")


@pytest.mark.parametrize(("affects", "cost"), [("party", 4), ("foes", 2), ("everyone", 4)])
async def test_an_effect_may_be_for_one_side(duel, affects, cost):
    await duel.play(f"host: /area add name:Mud size:9 at:Kandor amount:x0.5 affects:{affects}")
    assert f"for {cost} AP" in await duel.play("ana: /move to:2 north")


@pytest.mark.parametrize(
    ("other", "cost"),
    [
        ("/area add name:Bog size:9 at:Kandor effect:Mud amount:x0.5", 2),
        ("/area add name:Bog size:9 at:Kandor effect:Mud amount:x0.25", 4),
        ("/effect add name:Mud amount:x0.5 character:Kandor", 2),
        ("/area add name:Tar size:9 at:Kandor amount:x0.5", 4),
    ],
)
async def test_one_name_counts_once_at_its_strongest(duel, other, cost):
    await duel.play(f"host: /area add name:Mud size:9 at:Kandor amount:x0.5\nhost: {other}")
    assert f"for {cost} AP" in await duel.play("ana: /move to:1 north")


async def test_an_area_follows_its_bearer_and_goes_with_it(duel):
    await duel.play("ana: /area add name:Barrier size:4 on:Kandor edge:dominion")
    assert "Echthra enters Barrier." in await duel.play("ana: /move to:3 east")
    assert "Barrier is gone with Kandor." in await duel.play("ana: /leave")
    assert await names(duel) == []


async def test_its_name_is_a_place(duel):
    await duel.play("host: /area add name:Font size:1 at:(0, 3)")
    assert 'Kandor is outside Font. To its centre: 3" north.' in await duel.ask(
        "ana: /distance to:Font"
    )
    await duel.play("ana: /move to:Font")
    assert "Kandor is inside Font." in await duel.ask("ana: /distance to:Font")
    assert (await duel.character("Kandor")).at == (0, 3, 0)
    assert "is taken" in await duel.ask("host: /host place name:font")
    assert "is taken" in await duel.ask("host: /area add name:Kandor size:1")


async def test_a_strike_goes_into_a_dominion_which_stops_no_move(duel):
    await duel.play("host: /area add name:Barrier size:2 on:Echthra edge:dominion")
    assert "across a Dominion" in await duel.ask("ana: /distance to:Echthra")
    text = await duel.play("ana: /move to:Echthra action:Strike")
    assert ("Kandor enters Barrier." in text, "across a Dominion" in text) == (True, False)


async def test_walls_are_counted_and_stop_no_move(duel):
    await duel.play("host: /area add name:Vestry size:2 x 4 at:(2, 0) edge:wall")
    assert "through 2 walls" in await duel.ask("ana: /distance to:Echthra")
    assert "for 2 AP" in await duel.play("ana: /move to:2 east")
    assert "through 1 wall." in await duel.ask("ana: /distance to:Echthra")


async def test_turns_count_those_of_whoever_was_up(duel):
    await duel.play("ana: /area add name:Ward size:2 turns:1")
    assert "Ward has ended." in await duel.play("ana: /turn end")
    assert await names(duel) == []


async def test_a_cycle_ends_where_it_began(duel):
    await duel.play("ana: /area add name:Ward size:2 cycles:1")
    while (await duel.state()).turn.cycle == 1:
        assert await names(duel) == ["Ward"]
        text = await duel.play("host: /turn end")
    assert "Ward has ended." in text
    assert await names(duel) == []


async def test_a_player_adds_in_their_turn_and_removes_their_own(duel):
    await duel.play(f"{MUD}\nana: /area add name:Ward size:2")
    assert "Only a Host" in await duel.ask("ana: /area add name:Pit size:2 hidden:yes")
    await duel.play("ana: /turn end")
    assert "own turn" in await duel.ask("ana: /area add name:Pit size:2")
    assert "isn't yours" in await duel.ask("ana: /area remove name:Mud")
    assert "isn't yours" in await duel.ask("ben: /area remove name:Ward")
    assert await duel.play("ana: /area remove name:ward") == "Ward is gone."
    assert await duel.play("host: /host remove name:Mud") == "Mud is gone."


async def test_only_its_name_can_be_edited(duel):
    await duel.play(f"{MUD}\nhost: /host edit character:Mud name:Bog")
    assert await names(duel) == ["Bog"]
    assert "is an area" in await duel.ask("host: /host edit character:Bog speed:3")


async def test_nonsense_is_refused_at_once(duel):
    for options, cause in [
        *(
            (f"size:{size}", "isn't a size")
            for size in ("-3", "1e9", "nan", "big", "2x2x2x2", "2x")
        ),
        ("size:0", "holds nobody"),
        ("size:0.001", "holds nobody"),
        ("size:4 x 0", "holds nobody"),
        ("size:99999999", "limit"),
        (f"size:{'9 x ' * 500}9", "limit"),
        ("size:3 at:(99999, 0)", "limit"),
        ("size:3 amount:x0", "0.01"),
        ("size:3 effect:Defeated", "can't carry Defeated"),
        ("size:3 effect:Endurance amount:-3", "is a counter"),
        ("size:3 affects:foes", "whom an effect is for"),
        ("size:3 at:Kandor on:Kandor", "fixed area"),
        ("size:3 on:Nobody", "Nobody"),
        ("size:3 turns:0", "from 1"),
        ("size:3 turns:1 cycles:1", "not both"),
    ]:
        started = time.process_time()
        assert cause in await duel.ask(f"host: /area add name:Bog {options}")
        assert time.process_time() - started < 1


async def test_the_limit(game):
    await game.play("host: /encounter start game:majesty\nana: /join name:Kandor")
    for number in range(limits.AREAS):
        await game.play(f"host: /area add name:Pit {number} size:2 hidden:yes")
    assert "The limit is 50 areas" in await game.ask("host: /area add name:More size:2")
    # A refusal would tell a player of the hidden ones.
    await game.play("ana: /area add name:Ward size:2")
    assert len(await names(game)) == limits.AREAS + 1


async def test_hiding_areas_makes_no_endless_room(duel, monkeypatch):
    monkeypatch.setattr("bot.rules.limits.STORED_AREAS", 1)
    await duel.play("ana: /area add name:Ward size:2\nhost: /host hide character:Ward")
    assert "The limit" in await duel.ask("ana: /area add name:Veil size:2")


async def test_names_neither_ping_nor_format(duel):
    await duel.play("ana: /area add name:**@everyone** size:3 effect:<@1>_x_")
    for exchange in (duel.last, await duel.run("ana: /board")):
        assert "@everyone" not in exchange.text
        assert r"\<@1>\_x\_" in exchange.text
        assert not exchange.reply.pings
