"""/turn end after an action, and what ends with the turns."""

import pytest

from bot.encounter import commands as c
from bot.encounter.prompts import Choice
from tests.reclaimers.scenes import area, street


async def test_the_host_is_asked_before_passing_for_the_party(raid):
    await raid.play("ana: /turn end\nhost: /act what:Growl")
    assert "already ended that turn" in await raid.ask("host: /turn end")
    assert "The party passes" in await raid.play("host: click Pass for the party")
    assert "The foes pass" in await raid.play("host: /turn end")
    await raid.play("ana: /turn end\nhost: /act what:Growl")
    assert "The party passes" in await raid.play("host: click Pass")


async def test_the_question_never_ends_a_turn_that_was_taken_meanwhile(raid):
    await raid.play("ana: /turn end\nhost: /act what:Growl")
    await raid.ask("host: /turn end")
    await raid.play("ana: /move to:Yard")
    assert "stale" in await raid.ask("host: click Pass for the party")
    assert "End the next one too, for Vex?" in await raid.ask("host: /turn end")
    assert "Vex moved Close" in await raid.play("ana: /turn end")


@pytest.mark.parametrize("setting", [{"acts_twice": "party"}, {"order": "free"}])
def test_nobody_passes_their_own_next_turn_unasked(setting):
    fight = street().set(**setting).begin().move("Vex", "Yard", action="Cautious Step")
    with pytest.raises(Choice, match="already ended that turn"):
        fight.end_turn()
    assert "Vex moved Close to Shed" in fight.move("Vex", "Shed").end_turn().card


@pytest.mark.parametrize("order", ["strict", "free"])
@pytest.mark.parametrize("bearer", ["Vex", "Ash", "Fallen", "Clerk"])
def test_what_is_timed_ends_on_anybody(order, bearer):
    fight = street().add("Ash", "Keep").add("Fallen", "Keep").set(order=order)
    fight.add("Clerk", "Yard", side="bystanders").begin()
    area(fight, "Smoke", on=bearer, turns=2).do(c.AddEffect(name="Wet", character=bearer, turns=2))
    fight.effect("Fallen", "Defeated")
    for left in (1, 0):
        for who in ("Vex", "Ash"):
            fight.do(c.EndTurn(character=who if order == "free" else None))
        assert len(fight.state.areas) == left
        assert [effect.name for effect in fight[bearer].effects].count("Wet") == left
