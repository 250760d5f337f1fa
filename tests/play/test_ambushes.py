"""What only a Host should know: who could sense whom, hidden areas, and turns that pass unseen."""

import pytest

from tests.playing import as_read
from tests.watching import POST, fail


def direct(game):
    """The direct messages of the last line, which are all to the Host and have no controls."""
    notes = [message for message in game.last.messages if message.to]
    assert all(note.to == "host" and not note.buttons for note in notes)
    return as_read("\n".join(note.text for note in notes))


def table_read(game):
    return as_read("\n".join(m.text for m in game.last.messages if not m.private))


@pytest.fixture
async def ambush(duel):
    """The hidden Stalker would be up after Kandor."""
    await duel.play("host: /host add name:Stalker hidden:yes swiftness:4 at:(-3, 4)")
    return duel


async def test_a_path_within_3_inches_alerts_the_host_and_reveals_nothing(ambush):
    await ambush.play("ana: /move to:7 north")
    assert 'Kandor comes within 3" of the hidden Stalker' in direct(ambush)
    assert "discord.com/channels/" in direct(ambush)
    assert "Stalker" not in table_read(ambush) + await ambush.ask("ana: /log")
    await ambush.play("ana: /undo")
    assert "Stalker" not in "".join(m.text for m in ambush.last.messages if not m.to)


@pytest.mark.parametrize(
    "change",
    [
        "/host put character:Stalker at:(-3.1, 4)",
        "/host edit character:Stalker side:party",
        "/effect add name:Defeated character:Stalker",
    ],
)
async def test_no_alert_without_a_hidden_opponent_near(ambush, change):
    await ambush.play(f"host: {change}\nana: /move to:7 north")
    assert direct(ambush) == ""


async def test_with_direct_messages_closed_it_heads_the_next_private_reply(ambush):
    fail(ambush.table, POST, 403, 50007, times=1)
    await ambush.play("ana: /move to:7 north")
    assert (await ambush.ask("host: /distance")).startswith("Kandor comes within")


@pytest.mark.parametrize("how", ["at:(0, 2) hidden:yes", "on:Stalker"])
async def test_a_hidden_area_changes_no_price_and_the_host_is_told(ambush, how):
    await ambush.play(f"host: /area add name:Web size:4 amount:x0.5 {how}")
    assert [message.private for message in ambush.last.messages] == [True]
    await ambush.play("ana: /move to:3 north")
    assert "for 3 AP" in table_read(ambush)
    assert ("Kandor enters Web, which is hidden" in direct(ambush)) is (how == "on:Stalker")
    for question in ("/board", "/log", "/distance", "/area remove name:W"):
        assert "Web" not in await ambush.ask(f"ana: {question}")
    assert "Web" in await ambush.ask("host: /board")


async def test_a_revealed_area_counts(duel):
    await duel.play("host: /area add name:Web size:1 at:(0, 2) amount:x0.5 hidden:yes")
    await duel.play("ana: /move to:2 north")
    assert "Kandor enters Web" in direct(duel)
    await duel.play("host: /host edit character:Web name:Net")
    assert table_read(duel) == ""
    assert "Net is revealed" in await duel.play("host: /host reveal character:Net")
    assert "for 2 AP" in await duel.play("ana: /move to:1 north")


async def test_an_area_is_revealed_with_its_bearer(ambush):
    await ambush.play("host: /area add name:Web size:9 on:Stalker amount:x0.5")
    assert "Reveal that character" in await ambush.ask("host: /host reveal character:Web")
    await ambush.play("host: /host reveal character:Stalker")
    assert "for 2 AP" in await ambush.play("ana: /move to:1 north")


async def test_a_player_may_take_a_hidden_areas_name(duel):
    await duel.play("host: /area add name:Web size:1 hidden:yes\nana: /area add name:Web size:2")
    assert "The hidden Web is now Web 2" in direct(duel)
    assert "Web 2" not in table_read(duel)


async def test_a_player_undoes_beneath_a_hidden_area_unless_it_builds_on_the_step(duel):
    await duel.play("""
        ana: /area add name:Ward size:2
        host: /area add name:Web size:1 hidden:yes
        ana: /undo
    """)
    assert [area.name for area in (await duel.state()).areas.values()] == ["Web"]
    await duel.play("ben: /join name:Uriah\nhost: /area add name:Curse size:1 on:Uriah hidden:yes")
    assert "Only the Host can undo that now" in await duel.ask("ben: /undo")


async def test_a_hidden_singer_changes_no_price(ambush):
    text = await ambush.play("""
        host: /turn pause
        host: /sing song:Winds amount:3 character:Stalker
    """)
    assert "Slows" not in text
    assert table_read(ambush) == ""
    assert "for 2 AP" in await ambush.play("host: /turn begin\nana: /move to:2 south")
    assert "Winds" not in await ambush.ask("ana: /board")


async def test_the_host_hears_only_of_the_hidden_whom_a_song_or_an_area_reaches(ambush):
    await ambush.play("ana: /sing song:Hymn")
    assert "The hidden Stalker hears Kandor's Song." in direct(ambush)
    await ambush.play("ana: /area add name:Ward size:6")
    assert "Hidden inside Ward: Stalker." in direct(ambush)
    await ambush.play("host: /host put character:Stalker at:(50, 0)\nana: /sing song:Lament")
    assert direct(ambush) == ""


class TestSecretTurns:
    @pytest.fixture
    async def passing(self, ambush):
        """That is the default."""
        return ambush

    @pytest.fixture
    async def spied(self, raid):
        await raid.play("""
            host: /host add name:Spy hidden:yes at:Tower
            host: /host remove name:Raider
            host: /encounter set secret_turns:pass
        """)
        return raid

    async def test_it_stands_ready_and_play_goes_on(self, passing):
        await passing.play("ana: /turn end")
        assert await passing.up() == ["Echthra"]
        assert "Stalker stands ready with 7 AP" in direct(passing)
        assert "Host is up" not in table_read(passing)
        assert "for 2 AP" in await passing.play("host: /move to:2 up character:Stalker")
        assert table_read(passing) == ""

    async def test_a_host_who_ends_the_turn_reads_it_once(self, passing):
        assert (await passing.play("host: /turn end")).count("Stalker stands ready") == 1
        assert direct(passing) == ""

    async def test_the_host_is_told_when_a_timer_ends_the_turn(self, passing):
        await passing.play("host: /encounter set skip:1h\nwait 61m")
        assert "Kandor skipped" in table_read(passing)
        assert "Stalker" not in table_read(passing)
        assert direct(passing).count("Stalker stands ready with 7 AP") == 1
        assert "stands ready" not in await passing.ask("host: /distance")

    async def test_players_cant_read_the_setting(self, passing):
        assert "hidden turns pass" in await passing.ask("host: /board")
        for question in ("/board", "/log"):
            assert "hidden" not in await passing.ask(f"ana: {question}")

    async def test_setting_it_ends_a_wait(self, ambush):
        await ambush.play("host: /encounter set secret_turns:wait")
        assert table_read(ambush) == ""
        assert "The Host is up" in await ambush.play("ana: /turn end")
        await ambush.play("host: /encounter set secret_turns:pass")
        assert await ambush.up() == ["Echthra"]

    async def test_wait_goes_back(self, passing):
        await passing.play("host: /encounter set secret_turns:wait")
        assert "The Host is up" in await passing.play("ana: /turn end")

    async def test_a_turn_that_the_host_hands_over_is_played(self, passing):
        await passing.play("host: /turn give character:Stalker\nhost: /move to:1 up")
        assert await passing.up() == ["Stalker"]

    async def test_with_only_the_hidden_left_play_pauses(self, passing):
        await passing.play("host: /host remove name:Echthra\nana: /leave")
        assert not (await passing.state()).pressured

    @pytest.mark.parametrize("ending", ["ana: /turn end", "host: /encounter set skip:1h\nwait 61m"])
    async def test_in_reclaimers(self, spied, ending):
        await spied.play(ending)
        assert "The party is up" in table_read(spied)
        assert "Spy" not in table_read(spied)
        assert "The turn of Spy passes unseen" in direct(spied)

    async def test_a_side_that_is_all_hidden_acts_without_a_turn_in_reclaimers(self, spied):
        await spied.play("ana: /turn end")
        assert spied.last.reply.pings == []
        for line in ("/move to:close toward Vex", "/act what:Shoot target:Vex bonus:3"):
            await spied.play(f"host: {line} character:Spy")
            assert table_read(spied) == ""
        assert "+4 for an unaware target" in as_read(spied.last.text)
        assert not (await spied.character("Spy")).travel.metres
        assert "Vex moves" in await spied.play("ana: /move to:Yard")

    async def test_a_surprise_of_the_hidden_alone_is_played(self, passing):
        await passing.play("host: /host remove name:Echthra\nhost: /turn pause")
        await passing.play("host: /turn begin surprise:foes")
        assert await passing.up() == ["Stalker"]

    async def test_ending_a_readied_move_does_not_end_a_players_turn_unasked(self, passing):
        await passing.play("ana: /turn end\nhost: /turn give character:Kandor")
        await passing.play("host: /move to:1 up character:Stalker")
        assert "End Kandor's Turn?" in await passing.ask("host: /turn end")
        assert "Kandor passed" in await passing.play("host: click End Kandor's Turn")


async def test_several_who_are_revealed_are_not_told_from_one_another(duel):
    await duel.play("""
        host: /host add name:Ant hidden:yes at:(0, 5)
        host: /host add name:Bee hidden:yes at:(0, 7)
    """)
    assert '5" north of Kandor' in await duel.play("host: /host reveal character:Ant, Bee")
