"""Undo, redo and buttons that outlive a restart."""

import pytest

from tests.playing import as_played
from tests.watching import press_late


async def test_a_player_undoes_their_move_and_no_further(duel):
    before = await duel.state()
    await duel.play("ana: /move to:4 north")
    assert "7 AP" in await duel.play("ana: /undo")
    assert await duel.state() == before
    assert "isn't yours" in await duel.ask("ana: /undo")


async def test_a_player_cannot_undo_a_turn_that_is_over(duel):
    await duel.play("ana: /turn end")
    assert "only the Host" in await duel.ask("ana: /undo")


async def test_the_host_undoes_across_turns_and_cycles_to_the_start_and_redoes_it_all(game):
    await game.play("host: /encounter start game:majesty")
    states = [await game.state()]
    for line in (
        "ana: /join name:Kandor speed:7",
        "host: /turn begin",
        "ana: /effect add name:Blessed turns:1",
        "ana: /move to:3 up",
        "ana: /turn end",
    ):
        await game.play(line)
        states.append(await game.state())
    assert "Blessed has ended" in game.last.text
    assert "Cycle 2" in game.last.text
    for state in reversed(states[:-1]):
        await game.play("host: /undo")
        assert as_played(await game.state()) == as_played(state)
    assert "nothing to undo" in await game.ask("host: /undo")
    for state in states[1:]:
        await game.play("host: /host redo")
        assert as_played(await game.state()) == as_played(state)
    assert "nothing to redo" in await game.ask("host: /host redo")


async def test_a_new_step_clears_redo(duel):
    await duel.play("ana: /move to:1 up\nana: /undo\nana: /move to:1 down")
    assert "nothing to redo" in await duel.ask("host: /host redo")


async def test_undoing_the_end_of_a_turn_says_who_is_up_again(duel):
    assert "Kandor is up with 4 AP" in await duel.play(
        "ana: /move to:3 up\nana: /turn end\nhost: /undo"
    )
    assert [m.pings for m in duel.last.messages if m.pings] == [["ana"]]


@pytest.mark.parametrize(("first", "second"), [("ana", "host"), ("host", "ana")])
async def test_the_same_end_turn_advances_once(duel, first, second):
    await duel.play("ana: /move to:1 up")
    await duel.play(f"{first}: click End turn")
    assert "turn is over" in await duel.ask(f"{second}: click End turn")
    assert await duel.up() == ["Echthra"]


async def test_undo_and_end_turn_work_after_a_restart(duel):
    await duel.play("ana: /move to:1 up\nrestart\nana: click Undo\nana: /move to:2 up\nrestart")
    assert "Echthra is up" in await duel.play("ana: click End turn")
    assert (await duel.character("Kandor")).at == (0, 0, 2)


async def test_a_button_answers_only_those_who_may_use_it(duel):
    await duel.play("ben: /join name:Thomas\nana: /move to:Echthra")
    for label in ("Strike", "Undo", "End turn", "Carry", "Stand Ready"):
        await duel.ask(f"ben: click {label}")
    await duel.play("host: click Strike")


async def test_a_button_whose_price_has_changed_is_stale(duel):
    await duel.play("host: /host put character:Echthra at:(8, 0)")
    assert "stale" in await duel.ask("ana: click Strike")


async def test_an_undo_button_takes_back_only_its_own_step(duel):
    await duel.play("ana: /move to:1 up\nana: /move to:1 up")
    moved = duel.last.reply
    await duel.play("ana: click Undo")
    assert "stale" in (await press_late(duel.table, "ana", moved, "Undo")).text


async def test_a_button_of_an_earlier_encounter_is_stale(duel):
    await duel.play("host: /encounter end\nhost: /encounter start game:majesty")
    assert "stale" in await duel.ask("ana: click Pass")
