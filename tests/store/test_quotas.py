"""A server's storage quota, and /storage, on both engines."""

import pytest

from bot.local.table import open_table
from bot.referee import quotas
from bot.rules import limits
from bot.store import usage
from tests.pictures.files import quarters, saved
from tests.playing import Game, as_read
from tests.watching import boards, stored

IMPORT = "ben: /encounter import file:fight.json"
MIB = 2**20


@pytest.fixture
async def game(database_url, tmp_path):
    """The Host has a fight and a library, ana a saved character, and ben the fight's export."""
    (tmp_path / "face.png").write_bytes(saved(quarters()))
    (tmp_path / "foes.csv").write_text("name\nWolf\n")
    async with open_table(database_url, out=tmp_path / "out") as table:
        table.base, game = tmp_path, Game(table)
        await game.play("""
            host: /encounter start game:majesty name:Ambuscade
            ana: /join name:Žofia
            host: /host add name:Lurker hidden:yes
            host: /portrait character:Lurker file:face.png
            ana: /move to:1 north
        """)
        await game.ask("host: /library save what:Lurker")
        export = (await game.run("host: /encounter export")).reply.files[0]
        (tmp_path / "fight.json").write_bytes(export.read_bytes())
        game.store = table.bot.runner.store
        yield game


async def used(game):
    return await usage.total(game.store.database, game.table.guild.id)


async def really_used(game):
    columns = ("body FROM steps", "rules || state FROM encounters")
    columns += ("body FROM library", "body FROM sheets")
    rows = [row for each in columns for row in await game.store.database.read(f"SELECT {each}")]
    return sum(len(text.encode()) for (text,) in rows)


async def free(game, what):
    await game.run("admin: /storage")
    return as_read((await game.run(f"admin: pick {what}")).text)


async def test_past_the_quota_imports_are_refused_and_play_goes_on(game, monkeypatch):
    monkeypatch.setattr(usage, "_STEPS_AT_ONCE", 2)
    assert await used(game) == await really_used(game)
    await game.play(f"ana: /move to:1 north\nchannel second\n{IMPORT}\nben: /encounter end")
    assert await used(game) == await really_used(game)

    game.store.storage_quota = await used(game) + 100
    assert "fresh:yes" in await game.ask(IMPORT)
    game.store.storage_quota = await used(game)
    for line in (IMPORT, f"{IMPORT} fresh:yes", "ben: /library import file:foes.csv"):
        refusal = await game.ask(line)
        assert "storage quota" in refusal
        assert "/storage" in refusal
    assert await stored(game.table, "encounters") == 2
    await game.play("""
        ben: /encounter start game:majesty
        ben: /encounter import file:foes.csv
        ben: /encounter end
    """)

    monkeypatch.setattr(quotas, "_ROOM_FOR_PLAY", 0)
    assert "too far past" in await game.ask("ben: /encounter start game:majesty")
    await game.play("channel general\nana: /move to:1 north")
    await game.table.go_to_server("Elsewhere")
    await game.play(IMPORT)


async def test_storage_shows_sizes_to_a_manager_and_frees_each_holding(game):
    table = game.table
    await game.play(f"channel second\n{IMPORT}\nben: /encounter end")
    await game.store.database.write(
        [
            ("UPDATE library SET body = ?", ("x" * 3 * MIB,)),
            ("UPDATE pictures SET size = ?", (2 * MIB,)),
        ]
    )
    assert "Manage Server" in await game.ask("ben: /storage")
    shown = await game.ask("admin: /storage")
    assert "3 MiB of 1,024 MiB" in shown
    assert "2 MiB of 100 MiB" in shown
    host = f"<@{table.member('host').id}>"
    assert f"1 · {host} · library · 3 MiB of records, 2 MiB of pictures" in shown
    assert not any(name in str(game.last.messages) for name in ("Lurker", "Ambuscade"))

    assert f"Erase the library of {host}" in await free(game, "library")
    await game.run("admin: click Cancel")
    assert await stored(table, "library") == 1
    for what, name, left in (
        ("library", "library", 0),
        ("saved characters", "sheets", 0),
        ("ended encounter", "encounters", 1),
        ("running encounter", "encounters", 0),
    ):
        assert await stored(table, name) > left
        assert await stored(table, "pictures") == 1
        await free(game, what)
        assert "is erased" in (await game.run("admin: click Erase")).text
        assert await stored(table, name) == left
    assert await stored(table, "pictures") == await used(game) == 0
    await game.run("channel general")
    assert boards(table) == []
    assert "no encounter here" in await game.ask("ana: /move to:1 north")


async def test_storage_erases_only_what_it_asked_about(game):
    await game.play("host: /encounter end")
    assert "1 ended encounter" in await free(game, "ended encounter")
    await game.play("host: /encounter start game:majesty\nhost: /encounter end")
    assert "2 ended encounters" in (await game.run("admin: click Erase")).text
    await game.run("wait 1h")
    assert "out of date" in (await game.run("admin: click Erase")).text
    assert await stored(game.table, "encounters") == 2
    await game.run("restart")
    await game.run("admin: click Erase")
    assert await stored(game.table, "encounters") == 0


async def test_notes_end_soon_after_a_historys_limit_but_the_encounter_can_be_ended(game):
    await game.store.database.write([("UPDATE encounters SET version = ?", (2 * limits.HISTORY,))])
    game.store.drop()
    assert "limit" in await game.ask("host: /host cohost member:ben")
    await game.play("host: /encounter end")
