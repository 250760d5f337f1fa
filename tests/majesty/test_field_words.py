"""What a newcomer types about areas, Songs and groups, and what the replies then say."""

import pytest


@pytest.mark.parametrize("where", ["size:1 on:Echthra", "size:2 at:(0, 20)"])
async def test_a_players_area_may_not_stop_others(duel, where):
    assert "only a Host" in await duel.ask(f"ana: /area add name:Glue {where} amount:-1")
    await duel.play(f"host: /area add name:Glue {where} amount:-1")


async def test_nor_may_two_that_add_up_to_that(duel):
    await duel.play("ana: /area add name:Tar size:9 amount:-0.5")
    assert "Undo" in duel.last.reply.buttons
    assert "only a Host" in await duel.ask("ana: /area add name:Glue size:9 amount:-0.5")


async def test_a_misspelt_song_is_said_to_be_a_label(duel):
    told = await duel.play("ana: /sing song:winds of heavan amount:3")
    assert "only a label" in told
    assert "If you meant Winds of Heaven" in told
    assert "label" not in await duel.play("ana: /sing song:winds of heaven amount:3")


async def test_a_hidden_area_is_a_place_for_the_host_alone(duel):
    await duel.play("host: /area add name:Pit size:2 at:(-6, 0) hidden:yes")
    assert "I don't know" in await duel.ask("ana: /move to:Pit")
    await duel.play("host: /host add name:Lurker hidden:yes at:in the pit")
    assert (await duel.character("Lurker")).at == (-6, 0, 0)
    await duel.play("host: /host put character:Echthra at:4 north of Pit")
    assert (await duel.character("Echthra")).at == (-6, 4, 0)
    assert duel.last.reply.private
    assert not [m.text for m in duel.last.messages if "Pit" in m.text and not m.private]


async def test_a_reveal_names_the_song_and_the_area_that_now_count(duel):
    told = await duel.play("""
        host: /host add name:Bard hidden:yes at:(0, 5)
        host: /sing song:Winds of Heaven amount:3 character:Bard
        host: /area add name:Gloom size:6 on:Bard amount:x0.5
        host: /host reveal character:Bard
    """)
    for fact in ("Gloom: a sphere of 6", "Inside: Kandor and Bard", "is singing", "Slows Kandor"):
        assert fact in told


@pytest.mark.parametrize(
    ("size", "typed", "end"),
    [
        ("10 x 10", "enter Church", 3),
        ("10 x 10", "go into the church", 3),
        ("5", "inside Church", 3.01),
    ],
)
async def test_into_an_area_stops_just_inside(duel, size, typed, end):
    await duel.play(f"host: /area add name:Church size:{size} at:(0, 8)")
    assert "enters Church" in await duel.play(f"ana: /move to:{typed}")
    assert (await duel.character("Kandor")).at == (0, end, 0)


async def test_a_strike_past_the_usual_weapon_says_so(duel):
    await duel.ask("ana: /act what:Strike target:Echthra")
    assert '4" past its Melee weapon' in await duel.play("ana: click Strike from here")


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("all imps", {"Imp 1", "Imp 2"}),
        ("everyone except Kandor and Imp 2", {"Echthra", "Imp 1"}),
        ("foes in melee of Kandor", {"Imp 1", "Imp 2"}),
    ],
)
async def test_more_ways_to_name_several(duel, words, meant):
    await duel.play("host: /host add name:Imp count:2 at:next to Kandor")
    await duel.play(f"host: /effect add name:Wet character:{words}")
    assert {c.name for c in (await duel.state()).characters.values() if c.effects} == meant


async def test_with_suggests_only_those_who_can_be_taken(duel):
    await duel.play("host: /host add name:Pastor side:bystanders")
    assert (await duel.run("ana: type /move to:3 north with:")).choices == ["Pastor"]


async def test_a_misspelt_counter_is_offered_the_right_one(duel):
    await duel.play("ana: /track name:Endurance amount:60")
    assert "Do you mean Endurance?" in await duel.ask("ana: /track name:Endurence amount:-4")


@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("towards echthra 2", (2, 0, 0)),
        ("as close as possible to Echthra", (5.5, 0, 0)),
        ("circle around Echthra", (4, 0, 0)),
    ],
)
async def test_more_phrases(duel, typed, end):
    await duel.play(f"ana: /move to:{typed}")
    assert (await duel.character("Kandor")).at == end


async def test_steps_are_offered_as_inches_or_as_ap(duel):
    assert "as in 5 west, or west with ap:5" in await duel.ask("ana: /move to:five steps west")
    assert "for 5 AP" in await duel.play("ana: /move to:west ap:5")
