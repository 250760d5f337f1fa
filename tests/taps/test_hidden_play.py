"""No control and no command's options give a hidden character away."""

import pytest


def for_all(game):
    """All that the last line showed to the table."""
    public = (m for m in game.last.messages if not m.private)
    return " ".join(part for m in public for part in (m.text, *m.buttons, *m.options, *m.alt_texts))


@pytest.fixture
async def ambush(duel):
    await duel.play("host: /encounter set secret_turns:wait")
    await duel.play("host: click Add hidden foes\nhost: fill Name:Lurker Swiftness:4")
    assert for_all(duel) == ""
    await duel.play('host: pick 6" north of Kandor')
    assert for_all(duel) == ""
    return duel


async def test_a_hidden_characters_turn_is_played_in_private(ambush):
    assert "The Host is up" in await ambush.play("ana: click Pass")
    assert "Lurker" not in for_all(ambush)
    assert "Lurker" not in await ambush.ask("ana: click Go to…")
    for tap in ("click Go to…", "pick Kandor", "click Move…", "click Up", "click Confirm"):
        await ambush.run(f"host: {tap}")
        assert for_all(ambush) == ""
    assert (await ambush.character("Lurker")).at == (0, 3, 1)
    assert "Echthra is up" in await ambush.play("host: click End turn")
    assert "Lurker" not in for_all(ambush)


async def test_the_panels_work_on_the_hidden_is_not_told(ambush):
    for tap in ("click Host…", "click Defeated…", "pick Lurker", "click Undo"):
        await ambush.run(f"host: {tap}")
        assert for_all(ambush) == ""


async def answered_privately(game, lines):
    for name in ("Lurker", "lur"):
        for line in lines:
            await game.play("host: " + line.format(name))
            assert game.last.reply.private, line
            assert "Lurker" not in for_all(game), line
            await game.play("host: /undo")


async def test_a_majesty_command_that_names_the_hidden_is_answered_privately(ambush):
    await ambush.play("host: /turn give character:Echthra")
    lines = (
        "/turn give character:{}",
        "/effect add name:Wet character:{}",
        "/move to:2 toward {}",
        "/act what:Spiritual Effect target:{}",
        "/host add name:Imp at:2 east of {}",
        "/host put character:Kandor at:2 east of {}",
        "/host place name:Pit at:2 east of {}",
        "/host push character:Kandor distance:1 from:{}",
    )
    await answered_privately(ambush, lines)


async def test_a_reclaimers_command_that_names_the_hidden_is_answered_privately(raid):
    await raid.play("host: /host add name:Lurker hidden:yes at:Yard\nhost: /turn pause")
    lines = (
        "/turn begin first:{}",
        "/move to:reach toward {} character:Raider",
        "/act what:Wave target:{} character:Raider",
        "/host add name:Dog at:close from {}",
        "/host link from:{} to:Tower distance:impossible",
    )
    await answered_privately(raid, lines)
