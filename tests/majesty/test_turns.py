"""Allies of Majesty: the War Scroll, Turns and effects that last, through the real cogs."""

import re

import pytest


@pytest.fixture
async def wiki(game):
    """The cast of the wiki's example, not yet at War."""
    await game.play("""
        host: /encounter start game:majesty
        host: /host add name:Echthra speed:17 swiftness:9
        ana: /join name:Tirzaiel speed:16 swiftness:8
        ben: /join name:Thomas speed:12 swiftness:7
        cleo: /join name:Kandor speed:11 swiftness:6
    """)
    return game


async def turns(game, count):
    """Who is up and with how many AP, over so many Turns."""
    played = []
    for _ in range(count):
        (character,) = (await game.state()).up
        played.append((character.name, character.budget.ap))
        await game.play("host: /turn end")
    return played


async def test_the_wikis_scroll_comes_out_exactly(wiki):
    text = await wiki.play("host: /turn begin")
    rows = [re.findall(r"[\w·]+", row) for row in text.split("Cycle 1\n\n")[1].splitlines()[:5]]
    assert rows == [
        ["Spd", "1", "2", "A"],
        ["Echthra", "17", "7", "3", "7"],
        ["Tirzaiel", "16", "7", "2", "7"],
        ["Thomas", "12", "7", "·", "5"],
        ["Kandor", "11", "7", "·", "4"],
    ]
    assert await turns(wiki, 10) == [
        *[("Echthra", 7), ("Tirzaiel", 7), ("Thomas", 7), ("Kandor", 7)],
        *[("Echthra", 3), ("Tirzaiel", 2)],
        *[("Echthra", 7), ("Tirzaiel", 7), ("Thomas", 5), ("Kandor", 4)],
    ]
    assert "Cycle 2" in wiki.last.text


async def test_a_tie_goes_to_the_holy_side_and_then_by_joining(game):
    await game.play("""
        host: /encounter start game:majesty
        host: /host add name:Imp speed:7
        ana: /join name:First speed:7
        ben: /join name:Second speed:7
        host: /turn begin
    """)
    assert [name for name, _ in await turns(game, 3)] == ["First", "Second", "Imp"]


async def test_the_summary_pings_only_whoever_is_up(wiki):
    assert [m.pings for m in (await wiki.run("host: /turn begin")).messages if m.pings] == []
    assert [m.pings for m in (await wiki.run("host: /turn end")).messages if m.pings] == [["ana"]]
    text = await wiki.play("ana: /move to:3 north\nana: /act what:Strike\nana: /turn end")
    assert 'Tirzaiel moved 3" north, used Strike. Spent 4 AP' in text
    assert [m.pings for m in wiki.last.messages if m.pings] == [["ben"]]


async def test_a_player_who_is_up_hears_what_changed_since_their_last_turn(wiki):
    text = await wiki.play("""
        host: /turn begin
        host: /turn end
        ana: /turn end
        ben: /move to:2 up
        ben: /turn end
        host: /host push character:Tirzaiel distance:1 from:Echthra
        cleo: /turn end
        host: /turn end
    """)
    assert "Since Tirzaiel's last turn" in text
    assert 'Thomas moved 2" up' in text
    assert "knocked back" in text


async def test_removing_the_last_of_a_cycle_on_its_turn_opens_the_next_once(wiki):
    await wiki.play("host: /turn begin")
    await turns(wiki, 9)
    text = await wiki.play("host: /host remove name:Kandor")
    assert text.count("Cycle 2\n") == 1
    assert (await wiki.state()).turn.cycle == 2
    assert await wiki.up() == ["Echthra"]


async def test_removing_someone_who_has_acted_skips_nobody(wiki):
    await wiki.play("host: /turn begin\nhost: /turn end\nhost: /host remove name:Echthra")
    assert [name for name, _ in await turns(wiki, 3)] == ["Tirzaiel", "Thomas", "Kandor"]


async def test_a_late_arrival_plays_this_segment_by_its_swiftness(wiki):
    await wiki.play("host: /turn begin\nhost: /turn end\nhost: /host add name:Late swiftness:20")
    assert [name for name, _ in await turns(wiki, 3)] == ["Tirzaiel", "Late", "Thomas"]


async def test_a_change_of_speed_reaches_only_turns_not_yet_begun(wiki):
    await wiki.play("host: /turn begin")
    await turns(wiki, 4)
    await wiki.play("""
        host: /effect add name:Impedance amount:10 character:Echthra
        host: /effect add name:Godspeed amount:5 character:Kandor
    """)
    assert await turns(wiki, 4) == [("Echthra", 3), ("Tirzaiel", 2), ("Kandor", 2), ("Tirzaiel", 7)]


async def test_impedance_never_takes_speed_below_three(duel):
    assert "Speed is now 3" in await duel.play("ana: /effect add name:Impedance amount:50")


async def test_at_most_three_ap_carry_into_a_turn_of_four(duel):
    assert "At most 3 AP" in await duel.ask("ana: /turn end carry:5")
    await duel.play("ana: click Carry 3 AP")
    assert (await turns(duel, 3))[-1] == ("Kandor", 7)


async def test_carry_over_crosses_cycles_and_is_capped_before_falter(duel):
    await duel.play(
        "host: /host edit character:Kandor speed:4\nhost: /host edit character:Echthra speed:7"
    )
    await duel.play("ana: /turn end carry:3\nhost: /host edit character:Kandor speed:6")
    await duel.play("host: /effect add name:Falter amount:2 character:Kandor")
    assert await turns(duel, 2) == [("Echthra", 7), ("Kandor", 5)]


async def test_readied_ap_are_spent_out_of_turn_until_the_next_turn_starts(duel):
    text = await duel.play("ana: /turn end ready:yes note:if he comes close")
    assert "Standing ready: Kandor with 7 AP (“if he comes close”)" in text
    assert "4 AP left" in await duel.play("ana: /move to:2 east action:Strike")
    assert await duel.up() == ["Echthra"]
    assert "Kandor is up with 4 AP" in await duel.play("host: /turn end\nhost: /turn end")
    await duel.play("ana: /turn end")
    assert "isn't Kandor's turn" in await duel.ask("ana: /move to:1 north")


async def test_falter_adds_up_to_seven_and_names_the_excess(duel):
    await duel.play("host: /effect add name:Falter amount:6 character:Echthra")
    text = await duel.play("host: /effect add name:Falter amount:7 character:Echthra")
    assert "Falter 7" in text
    assert "6 in excess" in text
    text = await duel.play("ana: /turn end")
    assert "Echthra has no AP, so that Turn passes" in text
    assert "Echthra is up with 3 AP" in text


async def test_falter_wastes_ap_at_once_readied_ones_too(duel):
    await duel.play("ana: /move to:4 north\nana: /turn end ready:yes")
    await duel.play("host: /effect add name:Falter amount:5 character:Kandor")
    assert "isn't Kandor's turn" in await duel.ask("ana: /move to:1 north")
    assert (await turns(duel, 3))[-1] == ("Kandor", 2)


async def test_stance_comes_before_any_ap_and_lasts_until_the_next_turn_starts(duel):
    await duel.play("ana: /move to:1 north")
    assert "before any AP" in await duel.ask("ana: /effect add name:Defensive Stance")
    await duel.play("ana: /undo\nana: /effect add name:Defensive Stance\nana: /turn end")
    assert "ended" not in await duel.play("host: /turn end")
    assert "Defensive Stance has ended for Kandor" in await duel.play("host: /turn end")


async def test_full_defensive_stance_lasts_a_cycle(duel):
    await duel.play("ana: /effect add name:Full Defensive Stance")
    await turns(duel, 4)
    assert (await duel.character("Kandor")).effects
    assert "Full Defensive Stance has ended" in await duel.play("host: /turn end")
    assert (await duel.state()).turn.cycle == 2


async def test_turns_count_the_bearers_own(duel):
    await duel.play("host: /effect add name:Blessed turns:2 character:Echthra")
    await turns(duel, 2)
    assert "Blessed (1 left)" in await duel.ask("ana: /board")
    assert "Blessed has ended" in await duel.play("host: /turn end")


async def test_the_surprising_side_gets_one_turn_of_seven_before_cycle_one(wiki):
    await wiki.play("host: /host edit character:Echthra speed:3\nhost: /turn begin surprise:foes")
    assert await turns(wiki, 2) == [("Echthra", 7), ("Echthra", 3)]


async def test_the_defeated_are_skipped_and_with_nobody_able_it_pauses(duel):
    assert "Echthra is up" in await duel.play("host: /effect add name:Defeated character:Kandor")
    assert "pauses" in await duel.play("host: /effect add name:Defeated character:Echthra")
    assert not (await duel.state()).pressured
    await duel.play("host: /effect remove name:Defeated character:Kandor\nhost: /turn begin")
    assert await duel.up() == ["Kandor"]


async def test_a_turn_that_is_handed_on_unused_comes_back(duel):
    await duel.play("host: /turn give character:Echthra")
    assert await turns(duel, 3) == [("Echthra", 7), ("Kandor", 7), ("Echthra", 3)]


async def test_begin_goes_on_from_a_pause_unless_it_is_fresh(duel):
    await duel.play("ana: /move to:3 north\nhost: /turn pause")
    assert "Kandor is up with 4 AP" in await duel.play("host: /turn begin")
    assert "Kandor is up with 7 AP" in await duel.play(
        "host: /turn pause\nhost: /turn begin fresh:yes"
    )


async def test_a_turn_that_passes_is_told_in_its_own_cycle(duel):
    await turns(duel, 3)
    text = await duel.play(
        "host: /effect add name:Falter amount:7 character:Echthra\nana: /turn end"
    )
    assert text.index("Turn passes") < text.index("Cycle 2")
