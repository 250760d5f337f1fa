"""One pinned message that stays current."""

import pytest

from bot.app import CubitBot
from bot.local.table import open_table
from bot.settings import Settings
from tests.watching import (
    DELETE,
    EDIT,
    PIN,
    POST,
    asked,
    boards,
    downtime,
    fail,
    mend,
    pins,
    posts,
    text_of,
)


def the_board(table):
    [board] = boards(table)
    assert pins(table) == [board]
    return board


@pytest.fixture
async def calm(duel):
    """The duel, paused: the board follows every move. Echthra is 7" east of Kandor."""
    await duel.play("host: /turn pause")
    return duel


async def test_under_pressure_it_waits_for_the_turn_to_change_or_for_a_host(duel, table):
    edits = asked(table, EDIT)
    await duel.play("ana: /move to:3 west")
    assert asked(table, EDIT) == edits
    await duel.play("host: /host put character:Echthra at:(9, 0)")
    assert "4 AP left" in text_of(the_board(table))
    assert '12" east' in text_of(the_board(table))
    await duel.play("ana: /move to:1 west\nana: /turn end")
    assert '13" west' in text_of(the_board(table))
    assert asked(table, EDIT) == edits + 2


async def test_one_pinned_board_follows_moves_undo_and_a_restart(calm, table):
    first = the_board(table).id
    await calm.play("ana: /move to:3 west")
    assert '10" east' in text_of(the_board(table))
    await calm.play("restart\nana: /undo")
    assert '10" east' not in text_of(the_board(table))
    assert the_board(table).id == first
    assert len(the_board(table).attachments) == 1
    assert asked(table, PIN) == 1


async def test_a_burst_of_changes_makes_one_edit_and_a_restart_loses_none(tmp_path):
    def patient(url):
        return CubitBot(
            Settings.model_construct(database_url=url), board_delay=30, always_sync=True
        )

    async with open_table(out=tmp_path, make_bot=patient) as table:
        for line in ("host: /encounter start game:majesty", "ana: /join at:(0, 0)"):
            await table.run(line)
        await table.run("host: /host add name:Echthra at:(7, 0)")
        await table.run("wait 1m")
        edits = asked(table, EDIT)
        for _ in range(10):
            await table.run("ana: /move to:1 west")
        await table.run("wait 1m")
        assert asked(table, EDIT) == edits + 1
        assert '17" east' in text_of(the_board(table))

        await table.run("ana: /move to:1 west")
        await downtime(table, "1h")
        await table.run("wait 1m")
        assert '18" east' in text_of(the_board(table))


async def test_questions_and_hidden_moves_leave_it_alone(calm, table):
    await calm.play("host: /host add name:Lurker at:(9, 9) hidden:yes")
    edits = asked(table, EDIT)
    await calm.ask("ana: /distance")
    await calm.play("host: /host put character:Lurker at:(30, 30)")
    assert asked(table, EDIT) == edits


async def test_case_14_a_deleted_board_gets_one_successor(calm, table):
    table.env.backend.delete_message(table.channel.id, the_board(table).id)
    await calm.play("ana: /move to:3 west")
    second = the_board(table).id
    await calm.play("ana: /move to:1 west")
    assert the_board(table).id == second
    assert '11" east' in text_of(the_board(table))
    assert asked(table, DELETE) == 0


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 30046), (400, 50083)])
async def test_a_board_that_takes_no_more_edits_is_replaced(calm, table, status, code):
    old = the_board(table).id
    fail(table, EDIT, status, code, times=1)
    await calm.play("ana: /move to:3 west")
    assert the_board(table).id != old
    assert '10" east' in text_of(the_board(table))


async def test_the_old_board_stays_until_its_successor_is_posted(calm, table):
    old = the_board(table).id
    fail(table, EDIT, 400, 50083)
    fail(table, POST, 403, 160005)
    await calm.play("ana: /move to:3 west")
    assert the_board(table).id == old


@pytest.mark.parametrize("route", [EDIT, POST, PIN])
async def test_a_passing_fault_is_outlasted_with_no_further_command(calm, table, route):
    if route != EDIT:
        table.env.backend.delete_message(table.channel.id, the_board(table).id)
    fail(table, route, 503, times=3)
    await calm.play("ana: /move to:3 west\nwait 1m")
    assert '10" east' in text_of(the_board(table))


async def test_other_channels_timers_do_not_hurry_a_failing_board(calm, table):
    fail(table, ("PATCH", f"/channels/{table.channel.id}/*"), 503)
    await calm.play("""
        ana: /move to:3 west
        wait 20m
        channel other
        host: /encounter start game:majesty
        ana: /join
        host: /encounter set remind:1m
        host: /turn begin
    """)
    tries = asked(table, EDIT)
    assert posts(await calm.run("wait 2m"))
    assert asked(table, EDIT) == tries
    mend(table)
    await calm.play("channel general\nwait 15m")
    assert '10" east' in text_of(the_board(table))


async def test_ending_unpins_resuming_pins_and_deleting_removes(duel, table):
    first = the_board(table)
    await duel.play("host: /encounter end")
    assert not pins(table)
    assert not boards(table)
    assert "ended" in table.env.backend.get_message(table.channel.id, first.id).content

    await duel.play("host: /encounter resume")
    second = the_board(table)
    assert "Kandor" in text_of(second)

    await duel.run("host: /encounter delete")
    await duel.play("host: click Delete")
    assert second.id not in table.env.backend.messages[table.channel.id]
    assert not posts(await table.run("restart"))


async def test_a_new_encounter_takes_over_the_pin(duel, table):
    await duel.play("host: /encounter end\nhost: /encounter start game:reclaimers")
    assert "Reclaimers" in text_of(the_board(table))


@pytest.mark.parametrize("game_name", ["majesty", "reclaimers"])
async def test_case_13_sixty_long_names_fit_and_can_be_found(game, table, tmp_path, game_name):
    # The local table fails any line on which the bot breaks one of Discord's limits.
    names = [f"{a}{b}".ljust(32, "w") for a in "ABCDEF" for b in "bcdfghjklm"]
    (tmp_path / "cast.csv").write_text("\n".join(["name", *names]))
    await game.play(f"""
        host: /encounter start game:{game_name}
        host: /encounter import file:cast.csv
        host: /turn begin
    """)
    seen = text_of(the_board(table))
    while any(label.startswith("Next") for label in game.last.messages[-1].buttons):
        seen += (await game.run("ana: click Next")).text
    assert [name for name in names if name not in seen] == []
    for name in names[::6] + names[-1:]:
        assert name in (await game.run(f"host: type /distance to:{name[:3]}")).values
