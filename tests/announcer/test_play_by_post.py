"""Reminders, skips and /away, in both games."""

import pytest

from tests.watching import POST, downtime, fail, lose_reply, mend, pings, posts, stored

CASTS = {
    "majesty": """
        ana: /join name:Kandor speed:11 swiftness:5 at:(0, 0)
        host: /host add name:Echthra speed:11 at:(7, 0)
    """,
    "reclaimers": """
        host: /host place name:Gate
        ana: /join name:Kandor at:Gate
        host: /host add name:Echthra at:Gate
    """,
}


async def begin(game, name, settings="remind:12h skip:24h"):
    """ana is up, and the Host is next."""
    await game.play(f"""
        host: /encounter start game:{name}
        {CASTS[name]}
        host: /encounter set {settings}
        host: /turn begin
    """)
    return game


@pytest.fixture(params=CASTS)
async def fight(game, request):
    return await begin(game, request.param)


async def turn(game):
    return (await game.state()).turn_number


async def quiet_for(game, duration):
    before = await game.record()
    return not (await game.run(f"wait {duration}")).messages and await game.record() == before


async def reminds(game, duration):
    """Who is pinged by the one post that comes, while the turn stands."""
    before = await turn(game)
    [post] = posts(await game.run(f"wait {duration}"))
    assert await turn(game) == before
    return post.pings


async def skips(game, duration):
    before = await turn(game)
    [post] = posts(await game.run(f"wait {duration}"))
    return await turn(game) == before + 1 and "skipped" in post.text


async def test_each_fires_once_across_restarts_and_the_host_is_never_skipped(fight, table):
    assert await quiet_for(fight, "11h59m")
    assert not (await fight.run("restart")).messages
    assert await reminds(fight, "2m") == ["ana"]
    assert not (await fight.run("restart")).messages
    assert await quiet_for(fight, "11h58m")
    assert await skips(fight, "2m")
    assert pings(fight.last) == ["host"]
    assert await reminds(fight, "30d") == ["host"]
    assert "skipped" not in fight.last.text
    assert await stored(table, "outbox") == 0


async def test_both_are_off_by_default(duel):
    assert await quiet_for(duel, "60d")


async def test_ending_the_turn_calls_off_its_timers(fight):
    await fight.play("wait 11h\nana: /turn end")
    assert await quiet_for(fight, "11h")
    assert await reminds(fight, "2h") == ["host"]


@pytest.mark.parametrize("name", CASTS)
@pytest.mark.parametrize(("settings", "notice"), [("remind:12h skip:24h", 12), ("skip:24h", 24)])
async def test_long_downtime_brings_one_warning_and_full_notice(game, name, settings, notice):
    await begin(game, name, settings)
    before = await turn(game)
    [warning] = posts(await downtime(game.table, "90d"))
    assert warning.pings == ["ana"]
    assert await turn(game) == before
    assert await quiet_for(game, f"{notice - 1}h59m")
    assert await skips(game, "2m")


async def test_downtime_after_the_reminder_warns_again(fight):
    await fight.run("wait 13h")
    assert pings(await downtime(fight.table, "12h")) == ["ana"]
    assert await quiet_for(fight, "11h")


@pytest.mark.parametrize(("status", "code"), [(503, 0), (403, 50013), (400, 50035)])
async def test_nobody_is_skipped_on_a_summary_that_came_late_or_never(game, table, status, code):
    await begin(game, "majesty", "skip:2h")
    await game.play("ana: /turn end")
    fail(table, POST, status, code)
    await lose_reply(table, "host: /turn end")
    await game.play("wait 100m")
    mend(table)
    await game.run("ana: /board")
    await game.run("wait 19m")
    assert await reminds(game, "2m") == ["ana"]
    assert await skips(game, "2h")


async def test_nobody_is_skipped_while_the_channel_is_closed(fight, table):
    before = await turn(fight)
    fail(table, POST, 403, 50001)
    await fight.play("wait 10d\nrestart\nwait 10d")
    mend(table)
    assert "ana" in pings(await fight.run("ana: /board"))
    assert await turn(fight) == before
    assert await quiet_for(fight, "11h")


async def test_undoing_a_skip_gives_the_turn_back_with_its_whole_time(fight):
    before = await turn(fight)
    await fight.play("wait 25h\nhost: /undo")
    assert await turn(fight) == before
    assert await quiet_for(fight, "11h")
    assert await reminds(fight, "2h") == ["ana"]


async def test_a_move_and_its_undo_do_not_stop_the_clock(fight):
    to = "1 north" if (await fight.state()).game == "majesty" else "close"
    await fight.play(f"wait 11h\nana: /move to:{to}\nana: /undo")
    assert await reminds(fight, "2h") == ["ana"]


@pytest.mark.parametrize(
    ("halt", "go_on"), [("/turn pause", "/turn begin"), ("/encounter end", "/encounter resume")]
)
async def test_a_halt_stops_the_clock_and_going_on_starts_it_afresh(fight, halt, go_on):
    await fight.play(f"wait 11h\nhost: {halt}")
    assert await quiet_for(fight, "9d")
    await fight.play(f"host: {go_on}")
    assert await quiet_for(fight, "11h")
    assert await reminds(fight, "2h") == ["ana"]


async def test_changed_settings_count_from_the_change(fight):
    await fight.play("wait 11h\nhost: /encounter set remind:2h skip:3h")
    assert await quiet_for(fight, "119m")
    assert await reminds(fight, "2m") == ["ana"]
    await fight.play("host: /encounter set remind:off skip:off")
    assert await quiet_for(fight, "9d")
    await fight.play("host: /undo")
    assert await reminds(fight, "121m") == ["ana"]


async def test_a_cohost_who_plays_is_not_skipped(fight):
    await fight.play("host: /host cohost member:ana")
    assert await reminds(fight, "9d") == ["ana"]


@pytest.mark.parametrize("name", CASTS)
async def test_a_table_that_everyone_left_pauses_instead_of_skipping_for_ever(game, name):
    await game.play(f"""
        host: /encounter start game:{name}
        ana: /join
        ben: /join
        host: /encounter set skip:1h
        host: /turn begin
    """)
    assert len(posts(await game.run("wait 30d"))) == 3
    assert not (await game.state()).pressured


async def test_away_passes_turns_until_the_player_acts(fight):
    assert pings(await fight.run("ana: /away")) == ["host"]
    await fight.play("restart\nwait 9d\nhost: /turn end")
    assert "ana" not in pings(fight.last)
    await fight.play("ana: /effect add name:Lucky")
    assert not (await fight.state()).away
    assert pings(await fight.run("host: /turn end")) == ["ana"]


async def test_away_for_a_while_ends_by_itself(fight):
    await fight.play("ana: /away for:2d\nwait 47h\nhost: /turn end")
    assert "ana" not in pings(fight.last)
    await fight.play("restart\nwait 2h\nhost: /turn end")
    assert pings(fight.last) == ["ana"]
