"""Knock Back in Allies of Majesty: from a direction, of several, and where they end."""

import pytest


@pytest.mark.parametrize(
    ("origin", "way", "end"),
    [
        ("above", "down", (0, 0, -3)),
        ("overhead", "down", (0, 0, -3)),
        ("below", "up", (0, 0, 3)),
        ("north", "south", (0, -3, 0)),
        ("the north", "south", (0, -3, 0)),
        ("sw", "northeast", (2.12132, 2.12132, 0)),
        ("nearest foe", "from Echthra", (-3, 0, 0)),
    ],
)
async def test_a_push_goes_away_from_a_direction(duel, origin, way, end):
    text = await duel.play(f"host: /host push character:Kandor distance:3 from:{origin}")
    assert f'knocked back 3" {way},' in text
    assert (await duel.character("Kandor")).at == pytest.approx(end)


async def test_the_reply_says_where_it_ends(duel):
    text = await duel.play("host: /host push character:Kandor distance:3 from:Echthra")
    assert 'Kandor is now 10" west of Echthra.' in text


async def test_a_direction_beats_the_start_of_a_name(duel):
    await duel.play("""
        host: /host place name:North Gate at:(-5, 0)
        host: /host push character:Kandor distance:1 from:the north
    """)
    assert (await duel.character("Kandor")).at == (0, -1, 0)


async def test_the_source_of_a_blast_stays(duel):
    text = await duel.play("host: /host push character:everyone distance:2 from:Kandor")
    assert 'Echthra is now 9" east of Kandor.' in text
    assert (await duel.character("Kandor")).at == (0, 0, 0)


async def test_a_pack_takes_few_lines(duel):
    text = await duel.play("""
        host: /host add name:Imp count:6 at:around Kandor
        host: /host push character:Imp distance:1 from:Kandor
    """)
    assert 'Imp ×6 are now 2.5" from Kandor.' in text


async def test_the_hidden_are_told_apart(duel):
    await duel.play("""
        host: /host add name:Lurker hidden:yes at:(7, -2)
        host: /host push character:Echthra and Lurker distance:2 from:north
    """)
    log = await duel.ask("ana: /log")
    assert "Lurker" not in log
    assert "Echthra is now 7.28" in log
    assert "Lurker is now" in await duel.ask("host: /log")
