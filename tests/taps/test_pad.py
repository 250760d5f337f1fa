"""Move…: taps add up to a route, which is priced before it is made."""

import pytest

from bot.play.controls.pad import MOST_TAPS
from tests.playing import as_read


async def tap(game, *labels):
    """Tap the pad, which changes only itself. Returns what it then says."""
    for label in labels:
        said = await game.ask(f"ana: {'pick' if 'a tap' in label else 'click'} {label}")
        assert game.last.reply.edit
    return said


@pytest.fixture
async def pad(duel):
    await duel.ask("ana: click Move…")
    return duel


async def test_taps_add_up_to_one_straight_line_at_the_price_shown(pad):
    shown = await tap(pad, "North", "Up", "North", "Up", "South", "Up", "North", "North", "Up")
    assert '3 north 4 up\n5" for 5 AP, leaving 2 AP' in shown
    assert "In Ranged Range: Echthra" in shown
    assert pad.last.reply.files
    assert "for 5 AP" in await pad.play("ana: click Confirm")
    kandor = await pad.character("Kandor")
    assert (kandor.at, kandor.budget.ap) == ((0, 3, 4), 2)
    (card,) = (message for message in pad.last.messages if not message.private)
    assert card.edit
    assert "Kandor is up with 2 AP" in as_read(card.text)


async def test_a_stride_a_waypoint_and_back(pad):
    assert '3 east\n3" for 3 AP' in await tap(pad, '3" a tap', "East")
    shown = await tap(pad, "Waypoint", "Waypoint", '0.5" a tap', "North")
    assert '3 east then 0.5 north\n3.5" for 4 AP' in shown
    assert "3 east, then…" in await tap(pad, "Back")
    assert "0.5 north 3 east\n" in await tap(pad, "Back", "North")
    assert "tap the way" in await tap(pad, "Back", "Back", "Back")
    assert "goes nowhere" in await pad.ask("ana: click Confirm")


async def test_the_limit_of_taps_leaves_the_pad_usable(pad):
    for pair in range(MOST_TAPS // 2):
        await pad.run("ana: click North")
        await pad.run("ana: click West" if pair == 0 else "ana: click South")
    assert "the limit" in await pad.ask("ana: click East")
    assert "for 2 AP" in await pad.play("ana: click Confirm")


async def test_too_far_is_shown_first_and_then_offers_the_usual_ways_on(pad):
    assert "too far, with 7 AP left" in await tap(pad, '5" a tap', "North", "North")
    assert "Too far" in await pad.ask("ana: click Confirm")
    await pad.play("ana: click Go as far as I can")
    assert (await pad.character("Kandor")).at == (0, 7, 0)
    assert all(message.private or message.edit for message in pad.last.messages)


async def test_confirm_is_stale_once_the_price_has_changed(pad):
    await tap(pad, '2" a tap', "North")
    await pad.play("host: /effect add name:Horse amount:x2 character:Kandor")
    assert "stale" in await pad.ask("ana: click Confirm")
    assert "Move…" in pad.last.reply.buttons


async def test_the_pad_stops_with_the_turn(pad):
    await tap(pad, "North")
    await pad.play("host: /turn end")
    assert "That turn is over" in await pad.ask("ana: click North")
    assert "That turn is over" in await pad.ask("ana: click Confirm")
