"""Target…: anybody can be chosen, and an intention takes three taps and no typing."""

import math

import pytest

from tests.playing import ROOT


@pytest.fixture
async def church(game):
    setup, _, _ = (ROOT / "data/church.txt").read_text("utf-8").partition("# Cycle 1.")
    await game.play("\n".join(line for line in setup.splitlines() if not line.startswith("#")))
    return game


async def tap(game, person, *taps):
    """Taps that ask for no typing and add no public message. Returns the last one's label."""
    assert len(taps) <= 3
    for line in taps:
        offered = game.last.reply.options if game.last.reply else []
        await game.run(f"{person}: {line}")
        assert not game.last.form
        assert all(message.private or message.edit for message in game.last.messages)
    return next((label for label in offered if label.startswith(line.removeprefix("pick "))), "")


async def intend(game, person, who, target, choice):
    """Three taps, which charge what the last one says."""
    before = (await game.character(who)).budget.ap
    label = await tap(game, person, "click Target…", f"pick {target}", f"pick {choice}")
    assert f" · {before - (await game.character(who)).budget.ap} AP" in label
    assert "short" not in label


async def apart(game, one, other):
    return math.dist((await game.character(one)).at, (await game.character(other)).at)


async def test_two_cycles_in_the_church_by_taps(church):
    await church.play("cleo: pick Winds of Heaven\ncleo: fill Amount:3")
    await intend(church, "cleo", "Selah", "Kandor", "Go to Kandor")
    await church.play("cleo: click End turn\nana: click Strike Echthra\nana: click End turn")

    await intend(church, "ben", "Tirzaiel", "Echthra", "Away from Echthra but stay in Song")
    assert await apart(church, "Tirzaiel", "Selah") == pytest.approx(12, abs=0.01)
    await church.play("ben: click End turn")

    await intend(church, "dan", "Uriah", "Human 1", "Guard Human 1")
    assert await apart(church, "Uriah", "Human 1") == pytest.approx(1.5, abs=0.01)
    await church.play("dan: click End turn")

    await tap(church, "host", "click Move…", "click South", "click Confirm")
    await church.play("host: click End turn")
    await tap(church, "host", "pick Kandor")
    await church.play("host: click End turn\nhost: click Pass")

    await church.play("cleo: click Pass")
    assert await apart(church, "Kandor", "Imp 1") < await apart(church, "Kandor", "Echthra")
    await tap(church, "ana", "click Strike Echthra")
    await church.play("ana: click End turn")

    await intend(church, "ben", "Tirzaiel", "Shade 1", "Max range from Shade 1")
    assert await apart(church, "Tirzaiel", "Shade 1") == pytest.approx(12, abs=0.01)
    await church.play("ben: click End turn\ndan: click Pass")

    await intend(church, "host", "Echthra", "Kandor", "Flank Kandor")
    assert await apart(church, "Echthra", "Kandor") == pytest.approx(3, abs=0.01)
    across = 3 + await apart(church, "Kandor", "Imp 1")
    assert await apart(church, "Echthra", "Imp 1") == pytest.approx(across, abs=0.01)
    await church.play("host: click End turn\nhost: click Pass\nhost: click Pass")
    assert (await church.state()).turn.cycle == 3


async def test_anybody_can_be_chosen_in_a_crowd(duel):
    await duel.play("host: /host add name:Imp count:30 at:(0, 4)\nhost: /host place name:Door")
    await duel.ask("ana: click Target…")
    first = duel.last.reply.options
    assert {"Echthra", "Door"} <= set(first)
    await duel.ask("ana: click Next")
    rest = duel.last.reply.options
    assert len({*first, *rest}) == 32
    await duel.ask(f"ana: pick {rest[-1]}")
    assert f"Spiritual Effect on {rest[-1]}" in await duel.play("ana: pick Spiritual Effect on")


async def test_a_target_who_has_gone_or_been_hidden_is_no_longer_here(duel):
    await duel.play("host: /host add name:Imp at:(0, 4)")
    await duel.ask("ana: click Target…")
    await duel.play("host: /host hide character:Imp")
    assert "no longer here" in await duel.ask("ana: pick Imp")
    assert "Imp" not in duel.last.reply.options
    await duel.ask("ana: pick Echthra")
    await duel.play("host: /host put character:Echthra at:(4, 0)")
    assert "stale" in await duel.ask("ana: pick Go to Echthra")


async def test_a_host_moves_some_of_a_pack_and_then_the_rest(duel):
    await duel.play("host: /host add name:Imp count:4 at:(0, 9)\nhost: /turn give character:Imp")

    async def moved():
        return [c.name for c in (await duel.state()).characters.values() if c.deeds]

    await tap(duel, "host", "pick Somebody else…", "pick Play Imp 3", "pick Add Imp 1")
    await tap(duel, "host", "click Move…", "click East", "click Confirm")
    assert await moved() == ["Imp 1", "Imp 3"]
    places = [(await duel.character(name)).at for name in await moved()]
    await tap(duel, "host", "pick Play the rest: Imp 2 and Imp 4", "pick Kandor")
    assert len(await moved()) == 4
    assert [(await duel.character(name)).at for name in ("Imp 1", "Imp 3")] == places


async def test_away_from_and_the_pad_say_who_loses_a_song(duel):
    await duel.play("""
        ben: /join name:Uriah at:(10, 2)
        ana: /sing song:Winds amount:3
        ana: pick More…
    """)
    (away,) = (label for label in duel.last.reply.options if label.startswith("Away from"))
    assert away.startswith("Away from Echthra · 7 AP · Uriah loses the Song")
    await tap(duel, "ana", "click Move…", 'pick 5" a tap', "click SW")
    assert "Uriah loses the Song" in duel.last.reply.text


async def test_reclaimers_has_its_own_actions_and_intentions(raid):
    await tap(raid, "ana", "click Target…", "pick Raider")
    labels = [label.split(" · ")[0] for label in raid.last.reply.options]
    assert labels[:2] == ["Attack Raider", "Go to Raider"]
    await tap(raid, "ana", "pick Go to Raider", "click Target…", "pick Raider")
    assert "Shove on Raider" in await raid.play("ana: pick Shove Raider")
