"""Manage Server looks after encounters, and plays as anybody else does."""

import pytest


@pytest.fixture
async def ambush(duel):
    await duel.play("host: /host add name:Lurker hidden:yes\nadmin: /join name:Owner")
    return duel


async def test_it_gives_a_players_view_and_a_players_turn(ambush):
    for line in ("/board", "/log", "/distance", "click Host…", "/encounter export", "/undo"):
        await ambush.play("host: /host rule reason:Rain")
        assert "Lurker" not in await ambush.ask(f"admin: {line}")
        assert not ambush.last.reply.files or line == "/board"
    assert "Lurker" not in str((await ambush.run("admin: type /move to:")).choices)
    assert "not yours" in await ambush.ask("admin: /move to:1 north character:Kandor")
    for line in ("/turn pause", "/host add name:Imp", "/library save what:scene"):
        assert "Only a Host" in await ambush.ask(f"admin: {line}")


async def test_it_ends_resumes_and_deletes(ambush):
    said = await ambush.play("admin: /encounter end")
    assert "Only a Host" in await ambush.ask("admin: /encounter export")
    said += await ambush.play("admin: /encounter resume")
    assert "Lurker" not in said
    await ambush.play("admin: /encounter end\nben: /encounter start game:majesty")
    await ambush.ask("admin: /encounter delete")
    await ambush.ask("admin: click Earlier")
    assert ambush.last.reply.buttons == ["Resume", "Delete"]
    await ambush.ask("admin: /encounter delete")
    await ambush.play("admin: click Delete")
    assert (await ambush.record()).ended


async def test_it_takes_a_hosts_seat_in_front_of_the_table(ambush):
    assert "is now a co-host" in await ambush.play("admin: /host cohost member:admin")
    assert not ambush.last.reply.private
    assert "Lurker" in await ambush.ask("admin: /board")
    await ambush.play("admin: /host cohost member:host")
    assert "Lurker" not in await ambush.ask("host: /board")
    await ambush.play("admin: /host cohost member:ben\nadmin: /host cohost member:admin")
    assert "Lurker" not in await ambush.ask("admin: /board")
    assert "Manage Server" in await ambush.ask("ana: /host cohost member:ana")
