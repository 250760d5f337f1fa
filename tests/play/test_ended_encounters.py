"""An ended encounter stays its Host's own, whatever is started after it."""

import pytest

from bot.language.refusal import Refusal
from bot.present.buttons import Earlier
from bot.present.post import Press
from bot.referee import archive, lifecycle
from bot.referee.callers import Caller
from bot.referee.files import export
from tests.files import whole_exports


@pytest.fixture
async def two(game):
    """The Host's Crypt has ended, and ben's Tavern is running."""
    await game.play("""
        host: /encounter start game:majesty name:Crypt
        ben: /join name:Kandor
        host: /host add name:Lurker hidden:yes
        host: /encounter end
        ben: /encounter start game:reclaimers name:Tavern
    """)
    return game


async def exported(game, line):
    await game.ask(line)
    return whole_exports.read(game.last.reply.files[0].read_bytes()).state.name


async def test_each_host_exports_their_own(two):
    assert await exported(two, "host: /encounter export") == "Crypt"
    assert "not the newest" in two.last.text
    assert await exported(two, "ben: /encounter export") == "Tavern"
    assert not two.last.reply.buttons
    for command in ("export", "resume", "delete"):
        assert "Only a Host" in await two.ask(f"ana: /encounter {command}")


async def test_she_is_told_how_to_get_it_back_and_both_can(two):
    text = await two.ask("host: /encounter resume")
    assert "Crypt is kept" in text
    assert "/encounter import" in text
    assert await exported(two, "host: click Export") == "Crypt"
    await two.play("ben: /encounter end")
    assert "Crypt goes on" in await two.play("host: /encounter resume")
    await two.run("restart")
    await two.play("ben: /move to:1 north")
    assert await exported(two, "ben: /encounter export") == "Tavern"
    await two.play("host: /encounter end")
    assert "Tavern goes on" in await two.play("ben: /encounter resume")


async def test_she_erases_hers_and_his_goes_on(two):
    assert "Crypt" in await two.ask("host: /encounter delete")
    assert "erased" in await two.ask("host: click Delete")
    assert await two.table.bot.database.read("SELECT serial FROM encounters") == [(2,)]
    assert "Only a Host" in await two.ask("host: /encounter export")


async def test_deleting_his_own_gives_him_nothing_of_hers(two):
    await two.ask("ben: /encounter delete")
    await two.play("ben: click Delete")
    for command in ("export", "resume", "delete"):
        assert "Only a Host" in await two.ask(f"ben: /encounter {command}")
    assert "Lurker" not in await two.ask("ben: /log")


@pytest.mark.parametrize(
    "work",
    [archive.show, export.export, lifecycle.resume, lifecycle.ask_to_delete, lifecycle.delete],
)
async def test_a_button_serves_only_a_host_in_its_own_channel(two, work):
    table, record = two.table, await two.record()
    [(crypt,)] = await table.bot.database.read("SELECT id FROM encounters WHERE serial = 1")
    for person, channel, words in (("ben", record.channel_id, "Only a Host"), ("host", 5, "stale")):
        user = table.member(person).id
        caller = Caller(interaction=1, user=user, guild=record.guild_id, channel=channel, now=0)
        with pytest.raises(Refusal, match=words):
            await work(table.bot.runner.store, caller, Press(crypt, Earlier()))


async def test_several_ended_encounters_are_all_within_reach(two):
    await two.play("""
        ben: /encounter end
        host: /encounter start game:majesty name:Bridge
        host: /encounter end
        host: /encounter start game:majesty name:Keep
    """)
    assert await exported(two, "host: /encounter export") == "Keep"
    assert "Bridge" in await two.ask("host: click Earlier")
    page = await two.ask("host: click Older")
    assert "Crypt" in page
    assert "Older" not in two.last.reply.buttons
    assert "another is running" in await two.ask("host: click Resume")
    await two.play("host: /encounter end")
    assert "Crypt goes on" in await two.play("host: click Resume")


async def test_manage_server_reaches_every_one_and_is_asked_which_to_resume(game):
    await game.play("""
        admin: /encounter start game:majesty name:Crypt
        admin: /encounter end
        ben: /encounter start game:reclaimers name:Tavern
    """)
    assert await exported(game, "admin: /encounter export") == "Crypt"
    assert "Erase Tavern" in await game.ask("admin: /encounter delete")
    await game.play("ben: /encounter end")
    assert "another Host's" in await game.ask("admin: /encounter resume")
    assert "Crypt goes on" in await game.play("admin: click Resume mine")


async def test_a_damaged_newer_encounter_is_not_in_her_way(two):
    await two.play("ben: /encounter end")
    await two.table.bot.database.write([("UPDATE encounters SET state = '{' WHERE serial = 2", ())])
    await two.run("restart")
    assert (await two.run("host: /encounter export")).reply.files
    await two.run("host: /encounter resume")
    assert (await two.state()).name == "Crypt"
    assert "damaged" in await two.ask("ben: /encounter delete")
    assert "erased" in await two.ask("ben: click Delete")


@pytest.mark.parametrize("fight", ["majesty", "reclaimers"])
async def test_resume_points_a_paused_fight_to_turn_begin(game, fight):
    await game.play(f"host: /encounter start game:{fight}\nana: /join\nhost: /host add name:Imp")
    assert "/turn begin starts" in await game.ask("host: /encounter resume")
    await game.play("host: /turn begin")
    assert "still running" in await game.ask("host: /encounter resume")
    await game.play("host: /turn pause")
    assert "paused: Begin (/turn begin)" in await game.ask("host: /encounter resume")
    await game.play("host: /encounter end")
    assert "paused: Begin (/turn begin)" in await game.play("host: /encounter resume")
