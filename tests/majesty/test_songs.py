"""Songs: who hears one, and what Winds of Heaven does to their steps."""

import pytest


@pytest.fixture
async def choir(game):
    """Calm. ben's Minstrel is at the origin, ana's Kandor 14" east, and the Imp 5" north."""
    await game.play("""
        host: /encounter start game:majesty
        ana: /join name:Kandor swiftness:5 at:(14, 0)
        ben: /join name:Minstrel swiftness:1 at:(0, 0)
        host: /host add name:Imp at:(0, 5)
    """)
    return game


WINDS = "ben: /sing song:Winds of Heaven amount:3"


async def test_the_reply_says_whom_it_helps_and_slows(choir):
    assert (await choir.play(WINDS)).splitlines() == [
        "Minstrel sings Winds of Heaven 3.",
        "Helps Minstrel. Slows Imp. Out of Range: Kandor.",
    ]


async def test_it_helps_from_the_step_after_the_one_that_arrives(choir):
    text = await choir.play(f"{WINDS}\nhost: /turn begin\nana: /move to:(5, 0)")
    assert "for 6 AP" in text
    assert "1 + 1 + 2 + 2 + 2 + 1" in text
    assert "Kandor enters the Range of Minstrel's Winds of Heaven." in text


async def test_its_potency_is_for_the_whole_turn(choir):
    await choir.play(f"{WINDS}\nhost: /host put character:Kandor at:(2, 0)\nhost: /turn begin")
    assert "for 2 AP" in await choir.play("ana: /move to:4 up")
    assert "for 3 AP" in await choir.play("ana: /move to:4 down")


@pytest.mark.parametrize(("tier", "cost"), [(1, 4), (2, 3)])
async def test_it_slows_opponents_up_to_tier_1(choir, tier, cost):
    text = await choir.play(f"""
        host: /host edit character:Imp tier:{tier}
        ben: /sing song:Winds amount:2
        host: /turn begin
        host: /turn give character:Imp
        host: /move to:3 north
    """)
    assert f"for {cost} AP" in text


async def test_in_war_it_begins_when_the_turn_ends(choir):
    await choir.play("host: /host put character:Kandor at:(2, 0)\nhost: /turn begin")
    assert "from the end of this Turn" in await choir.play("ana: /sing song:Winds amount:3")
    assert (await choir.character("Kandor")).budget.ap == 7
    assert "for 2 AP" in await choir.play("ana: /move to:2 up")
    assert "for 1 AP" in await choir.play("ana: /turn end\nben: /move to:2 west")


@pytest.mark.parametrize(
    ("area", "spot", "hears"),
    [
        ("size:4 x 4 at:(0, 0) edge:wall", 7, True),
        ("size:4 x 4 at:(0, 0) edge:wall", 7.1, False),
        ("size:1 x 4 at:(2, 0) edge:wall", 4, False),
        ("size:2 at:(0, 0) edge:dominion", 3, False),
        ("size:2 at:(4, 0) edge:dominion", 4, False),
        ("size:4 x 4 at:(0, 0)", 12, True),
        ("size:4 x 4 at:(0, 0)", 12.1, False),
    ],
)
async def test_walls_shorten_it_and_a_dominion_stops_it(choir, area, spot, hears):
    text = await choir.play(f"""
        host: /area add name:Cell {area}
        host: /host put character:Kandor at:({spot}, 0)
        {WINDS}
    """)
    assert ("Helps Kandor" in text) is hears


@pytest.mark.parametrize(
    "ending",
    [
        "ben: /sing song:stop",
        "ben: /sing song:Lament",
        "ben: /leave",
        "ben: /leave\nben: /join at:(0, 0)",
        "host: /effect add name:Defeated character:Minstrel",
        "ben: /track name:Endurance amount:0 max:60",
    ],
)
async def test_a_song_ends(choir, ending):
    await choir.play(f"{WINDS}\nhost: /host put character:Kandor at:(2, 0)\n{ending}")
    assert "for 2 AP" in await choir.play("host: /turn begin\nana: /move to:2 up")


async def test_any_other_song_is_a_label_on_those_who_hear_it(choir):
    assert "Heard by Imp." in await choir.play("ben: /sing song:Bound")
    board = await choir.ask("ana: /board")
    assert "sings Bound" in board
    assert "hears Bound" in board


async def test_an_effect_put_on_by_hand_works_as_ever_and_counts_once(choir):
    await choir.play("ana: /effect add name:Winds of Heaven amount:2\nhost: /turn begin")
    assert "for 1 AP" in await choir.play("ana: /move to:2 up")
    await choir.play(f"""
        host: /turn pause
        {WINDS}
        host: /host put character:Kandor at:(2, 0)
        host: /turn begin fresh:yes
    """)
    assert "for 4 AP" in await choir.play("ana: /move to:7 up")


async def test_refusals(choir):
    await choir.play("host: /turn begin")
    for line, cause in [
        ("ana: /sing song:Winds of Heaven", "needs its potency"),
        ("ana: /sing song:Winds amount:0", "from 1 to 99"),
        ("ana: /sing song:Opposing Winds amount:2", "Sing Winds of Heaven"),
        ("ben: /sing song:stop", "isn't singing"),
        ("ben: /sing song:Hymn character:Kandor", "not yours"),
        ("ben: /sing song:Hymn", "isn't Minstrel's turn"),
        ("cy: /sing song:Hymn", "no character"),
        (f"ana: /sing song:{'la' * 40}", "32"),
    ]:
        assert cause in await choir.ask(line)


async def test_the_fallen_dont_sing(choir):
    await choir.play("host: /effect add name:Defeated character:Minstrel")
    assert "Minstrel" in await choir.ask("host: /sing song:Hymn character:Minstrel")


async def test_reclaimers_has_no_songs(raid):
    assert "Allies of Majesty only" in await raid.ask("ana: /sing song:Hymn")
