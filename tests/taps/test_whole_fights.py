"""From /encounter start to the recap with no other slash command, and one message a turn."""

from tests.playing import as_read


async def turn(game, lines, pings):
    """Play a turn by taps. Only its last adds a public message: the next card."""
    added = []
    for line in lines:
        await game.run(line)
        added.append([m for m in game.last.messages if not (m.private or m.edit)])
    *before, (card,) = added
    assert not any(before)
    assert card.pings == pings
    assert card.files
    return as_read(card.text)


async def end(game):
    await game.run("host: click Host…")
    recap = await game.play("host: pick End the encounter")
    assert (await game.record()).ended
    return recap


async def test_two_cycles_of_majesty(game):
    await game.play("""
        host: /encounter start game:majesty
        ana: click Join
        ana: fill Name:Kandor Speed:11 Swiftness:5
        ben: click Join
        ben: fill Name:Uriah Speed:7 Swiftness:3
        host: click Add foes
        host: fill Name:Imp Count:3 Speed:7
        host: pick 6" east of Kandor
        host: click Begin
    """)
    assert game.last.reply.pings == ["ana"]
    pad = ["ben: click Move…", "ben: click North", "ben: click Up", "ben: click Confirm"]
    for cycle in (1, 2):
        assert (await game.state()).turn.cycle == cycle
        card = await turn(game, ["ana: pick Quick Strike Imp", "ana: click End turn"], ["ben"])
        assert "Quick Strike" in card
        card = await turn(game, [*pad, "ben: click End turn"], ["host"])
        assert 'Uriah moved 1.41"' in card
        fell = ["host: click Host…", "host: click Defeated…", f"host: pick Imp {cycle}"]
        card = await turn(game, [*fell, "host: click Strike", "host: click End turn"], ["ana"])
        assert f"Imp {cycle} is out" in card
        # Ana is up again, and nobody is pinged by their own tap.
        assert f"Cycle {cycle + 1}" in await turn(game, ["ana: click Pass"], [])
    recap = await end(game)
    assert "after 8 turns" in recap
    assert "2 out of the fight" in recap


async def test_ten_turns_of_reclaimers(game):
    await game.play("""
        host: /encounter start game:reclaimers
        ana: click Join
        ana: fill Name:Vex Agility:3
        host: click Add foes
        host: fill Name:Raider Count:2 Threat:2
        host: pick Short from Vex
        host: click Begin
    """)
    assert (await game.character("Raider 2")).threat == 2
    typed = ["ana: click Do…", "ana: pick Something else…", "ana: fill What:Pray"]
    for taps, told in (
        (["ana: click Go to…", "ana: pick Raider 1", "ana: pick Attack Raider 1"], "at −1"),
        (["ana: click Target…", "ana: pick Raider 2", "ana: pick Attack"], "Attack on Raider 2"),
        (["ana: click Go to…", "ana: pick Close away", "ana: click End turn"], "Vex moved Close"),
        (typed, "Pray"),
        (["ana: click Do…", "ana: pick Hide"], "Vex acts: Hide"),
    ):
        assert told in await turn(game, taps, ["host"])
        card = await turn(game, ["host: click Do…", "host: pick Attack Vex"], ["ana"])
        assert card.count("Attack on Vex") == 1
    recap = await end(game)
    assert "after 10 turns" in recap
    assert "Vex: " in recap
