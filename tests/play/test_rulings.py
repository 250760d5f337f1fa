"""A ruling does what the Host saw."""

import pytest

from tests.watching import press_late


async def ap(game, name="Kandor"):
    return (await game.character(name)).budget.ap


@pytest.mark.parametrize(("cost", "left"), [(4, 2), (5, 1), (2, 4)])
async def test_a_cost_replaces_the_moves_price_after_a_strike(duel, cost, left):
    await duel.play("ana: /move to:Echthra\nana: /act what:Strike")
    assert f"{left} AP left" in await duel.play(f"host: /host rule cost:{cost}")


@pytest.mark.parametrize(("cost", "left"), [(5, 2), (7, 0)])
async def test_a_cost_replaces_the_price_of_an_allowed_move_with_its_strike(duel, cost, left):
    await duel.play("host: /host put character:Echthra at:(12, 0)")
    await duel.ask("ana: /move to:Echthra action:Strike")
    await duel.run("ana: click Ask the Host")
    assert "for 7 AP" in await duel.play("host: click Allow")
    assert f"{left} AP left" in await duel.play(f"host: /host rule cost:{cost}")


async def test_the_shown_price_of_a_readied_move_gives_no_readiness_back(duel):
    await duel.play("ana: /turn end ready:yes\nana: /move to:3 up action:Charge amount:3")
    await duel.play("ana: /move to:4 up")
    before = await duel.state()
    await duel.play("host: /host rule cost:4")
    assert await duel.state() == before


@pytest.fixture
async def asked(duel):
    """Kandor has asked for 9" to Echthra."""
    await duel.play("host: /host put character:Echthra at:(12, 0)\nana: /act what:Rest")
    await duel.ask("ana: /move to:Echthra")
    assert '9" to Echthra costs 9 AP' in (await duel.run("ana: click Ask the Host")).text
    return duel


@pytest.mark.parametrize(
    ("change", "shown", "x"),
    [
        ("/host push character:Echthra distance:6 from:Kandor", '15" to Echthra costs 15 AP', 15),
        ("/host put character:Echthra at:(5, 0)", '2" to Echthra costs 2 AP', 2),
    ],
)
async def test_allow_shows_a_changed_request_and_moves_nothing_yet(asked, change, shown, x):
    await asked.play(f"host: {change}")
    before = await asked.state()
    again = (await asked.run("host: click Allow")).reply
    assert (shown in again.text, again.buttons, await asked.state()) == (
        True,
        ["Allow", "Deny"],
        before,
    )
    await asked.play("host: click Allow")
    assert (await asked.character("Kandor")).at == (x, 0, 0)


async def test_undo_takes_back_a_denial_and_opens_the_request_again(asked):
    request = asked.last.reply
    await asked.play("host: click Deny")
    assert "stale" in (await press_late(asked.table, "host", request, "Allow")).text
    assert "isn't yours" in await asked.ask("ana: /undo")
    assert "Undone: The Host denies" in await asked.play("host: /undo")
    assert await ap(asked) == 6
    assert 'asked: 9" to Echthra costs 9 AP' in await asked.ask("ana: /log")
    assert 'allows it: 9" to Echthra costs 9 AP' in await asked.play("host: click Allow")


async def test_the_log_has_what_was_carried_or_readied(duel):
    await duel.play("ana: /turn end carry:3 ready:yes note:if she closes")
    log = await duel.ask("ana: /log")
    assert "carrying 3 AP over, standing ready with 4 AP (“if she closes”)" in log


async def test_part_of_the_way_is_stale_once_the_target_has_moved(duel):
    await duel.play("host: /host put character:Echthra at:(20, 0)")
    await duel.ask("ana: /move to:Echthra")
    await duel.play("host: /host put character:Echthra at:(-20, 0)")
    assert "stale" in await duel.ask("ana: click Go as far")


async def test_a_milestone_is_stale_once_its_distance_is_corrected(raid):
    await raid.ask("ana: /move to:Tower")
    await raid.play("host: /host link from:Gate to:Tower distance:close")
    assert "stale" in await raid.ask("ana: click Far toward")


async def test_cleared_is_stale_once_the_target_has_moved(raid):
    await raid.play("host: /host link from:Gate to:Yard distance:close obstacle:Fence")
    await raid.run("ana: /move to:Raider")
    await raid.play("host: /host put character:Raider at:Yard")
    assert "stale" in await raid.ask("ana: click Cleared")
