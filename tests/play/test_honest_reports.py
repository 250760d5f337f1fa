"""What is said is what happened."""

import re

import pytest


@pytest.fixture
async def ambush(duel):
    await duel.play("host: /encounter set secret_turns:wait")
    await duel.play("host: /host add name:Lurker hidden:yes at:(0, 8) swiftness:4\nana: /turn end")
    return duel


async def test_a_reveal_says_where_it_is_and_what_it_just_did(ambush):
    await ambush.play("host: /move to:Kandor action:Charge")
    revealed = await ambush.play("host: /host reveal character:Lurker")
    assert 'Lurker is revealed, 3" north of Kandor!' in revealed
    assert 'Lurker just moved 5" to Kandor and used Charge.' in revealed
    ended = await ambush.play("host: /turn end")
    assert "used Charge" in ended
    assert "passed" not in ended


async def test_a_note_made_while_hidden_stays_secret(ambush):
    await ambush.play("host: /turn end ready:yes note:when he turns")
    said = await ambush.play("host: /host reveal character:Lurker")
    said += await ambush.play("host: /turn end")
    said += await ambush.ask("ana: /board") + await ambush.ask("ana: /log")
    assert "Lurker with 7 AP" in said
    assert "when he turns" not in said


async def test_a_reveal_gives_no_other_hidden_one_away(ambush):
    await ambush.play("host: /host add name:Ghost hidden:yes at:(0, 13)\nhost: /move to:Ghost")
    said = await ambush.play("host: /host reveal character:Lurker")
    said += await ambush.play("host: /turn end")
    assert "Lurker acted" in said
    assert "Ghost" not in said


async def test_a_reveal_in_reclaimers(raid):
    await raid.play("""
        host: /host add name:Sniper hidden:yes at:Keep
        ana: /turn end
        host: /move to:Yard character:Sniper
    """)
    revealed = await raid.play("host: /host reveal character:Sniper")
    assert "Sniper is revealed, at Yard!\nSniper just moved Close to Yard." in revealed


async def test_a_turn_spent_entering_a_stance_says_so(duel):
    await duel.play("ana: /effect add name:Stance")
    assert "Kandor entered Defensive Stance. Spent 0 AP" in await duel.play("ana: /turn end")


async def test_a_stance_alone_leaves_a_turn_that_is_handed_on_to_come_back(duel):
    await duel.play("ana: /effect add name:Stance\nhost: /turn give character:Echthra")
    assert "Kandor is up with 7 AP" in await duel.play("host: /turn end")


async def test_one_who_falls_in_its_turn_did_not_pass(duel):
    assert "Kandor is out." in await duel.play("host: /effect add name:Defeated character:Kandor")


async def test_the_fallen_are_marked_and_not_counted_in_majesty(duel):
    await duel.play("""
        host: /host add name:Imp count:4 at:(0, 6)
        host: /turn give character:Imp
        host: /effect add name:Defeated character:Imp 1
    """)
    assert "Imp 1 (Defeated)" in await duel.ask("ana: /distance")
    assert "Imp 1 (Defeated)" in await duel.ask("ana: /distance to:Imp 1")
    assert "Imp ×3 are up" in await duel.ask("ana: /board")
    assert "From Imp 2" in await duel.ask("ana: /distance from:Imp")


async def test_a_packs_name_means_the_nearest_standing_in_reclaimers(raid):
    await raid.play("""
        host: /host add name:Ganger count:2 at:Yard
        host: /host put character:Ganger 1 at:Gate
        host: /effect add name:Unconscious character:Ganger 1
    """)
    assert "Ganger 1 (Unconscious)" in await raid.ask("ana: /distance")
    assert "Close to Ganger 2" in await raid.play("ana: /move to:Ganger")
    assert "on Ganger 2" in await raid.play("ana: /act what:Punch target:Ganger")


@pytest.mark.parametrize("word", ["dead", "Down", "killed", "KO", "knocked out"])
async def test_a_word_for_dead_offers_defeated(duel, word):
    assert "only a label" in await duel.ask(f"host: /effect add name:{word} character:Echthra")
    assert "Defeated on Echthra" in await duel.play("host: click Defeated")


async def test_it_can_still_be_a_label(raid):
    await raid.ask("host: /effect add name:Down character:Raider")
    assert "Down on Raider: a label only" in await raid.play("host: click Only a label")


async def test_the_calculator_says_when_its_price_is_not_the_askers(duel):
    assert "plain price" not in await duel.ask("ana: /cost distance:3")
    await duel.play("ana: /effect add name:Stance")
    answer = await duel.ask("ana: /cost distance:3")
    assert "costs 3 AP" in answer
    assert "plain price, without Kandor's Defensive Stance" in answer


async def test_the_calculator_says_so_in_reclaimers_too(raid):
    await raid.play("ana: /effect add name:Bike amount:far")
    assert "without Vex's Movement Distance (Far)" in await raid.ask("ana: /cost distance:far")
    assert "plain price" not in await raid.ask("ana: /cost distance:far agility:3")


async def test_an_absence_is_plain_english(duel):
    assert re.search(r"is away, and due back <t:\d+:R>\.", await duel.play("ana: /away for:3d"))


async def test_a_skip_after_a_move_says_that_the_turn_was_not_ended(raid):
    await raid.play("host: /encounter set skip:2h\nana: /move to:Yard")
    assert "The turn was not ended in 2h: Vex skipped" in await raid.play("wait 2h 1m")
