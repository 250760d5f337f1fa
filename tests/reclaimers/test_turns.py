"""Reclaimers: sides that alternate, actions and the test, through the real cogs."""

import re


async def test_an_action_hands_the_turn_to_the_other_side(raid):
    assert "isn't Raider's turn" in await raid.ask("host: /move to:Yard character:Raider")
    assert "The foes are up" in await raid.play("ana: /act what:Shout")
    assert [m.pings for m in raid.last.messages if m.pings] == [["host"]]
    assert "isn't Vex's turn" in await raid.ask("ana: /move to:Yard")
    assert "The party is up: Vex" in await raid.play("host: /turn end")


async def test_the_first_mover_takes_its_sides_turn(raid):
    await raid.play("ben: /join name:Ash\nben: /move to:Yard")
    assert "Ash has taken this turn" in await raid.ask("ana: /act what:Shout")
    assert "Ash has taken this turn" in await raid.ask("ana: /turn end")


async def test_whoever_struck_first_opens(raid):
    await raid.play("host: /turn pause\nhost: /turn begin first:Raider")
    assert await raid.up() == ["Raider"]


async def test_the_books_suggestions_are_made_and_never_enforced(raid):
    await raid.play("ben: /join name:Ash\nana: /act what:Shout")
    text = await raid.play("host: /act what:Shoot target:Ash range:far")
    assert "Ash was just targeted: first refusal" in text
    assert "Vex acted last" in text
    await raid.play("ana: /act what:Shout")


async def test_a_side_acts_twice_when_the_host_says(raid):
    await raid.play("host: /encounter set acts_twice:foes\nana: /turn end")
    assert "The foes are up again" in await raid.play("host: /act what:Shout")
    assert "The party is up" in await raid.play("host: /act what:Shout")


async def test_in_a_chase_each_action_ends_its_own_turn(raid):
    await raid.play("""
        host: /encounter set order:free
        ana: /move to:Yard
        host: /move to:short
        host: /act what:Jeer
    """)
    assert "at −1" in await raid.play("ana: /act what:Shout")
    assert "no penalty" in await raid.play("ana: /act what:Shout")


async def test_the_verdict_follows_the_dice(raid):
    await raid.play("host: /encounter set order:free")
    totals = set()
    for _ in range(30):
        text = await raid.play("ana: /act what:Leap bonus:3")
        total, verdict = re.search(r"Rolls \d \+ \d = (\d+).*: (\w+)", text).groups()
        assert verdict == ("Success" if int(total) >= 7 else "Failure")
        totals.add(total)
    assert len(totals) > 1


async def test_a_side_with_nobody_able_passes_and_a_timed_condition_still_runs_out(raid):
    await raid.play("host: /effect add name:Stunned character:Raider turns:1")
    text = await raid.play("ana: /act what:Shout")
    assert "Stunned has ended for Raider" in text
    assert "The party is up" in text
    assert "The foes are up" in await raid.play("ana: /act what:Shout")


async def test_an_ordinary_turn_is_two_taps(raid):
    assert "−2" in await raid.play("ana: click Go to Raider")
    assert "The foes are up" in await raid.play("ana: click Attack Raider · −2")
