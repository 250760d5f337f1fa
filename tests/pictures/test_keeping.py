"""Where pictures are kept, how they travel, and when they go."""

import base64
import json
import sqlite3
from contextlib import closing

from PIL import Image

from bot.formats.exports import export_format
from bot.store import purges
from bot.store.audit import find_damage
from bot.store.upkeep import backup, copy_database
from tests.files import whole_exports
from tests.pictures.files import MAGENTA, pixels_of, stored

DRESSED = """
    host: /encounter start game:majesty
    ana: /join name:Kandor
    ana: /portrait file:face.png
    host: /host picture file:other.png
    host: /host picture file:map.png
"""


async def map_of(game):
    return (await game.run("host: /map")).reply.files[0].read_bytes()


async def delete(game):
    await game.run("host: /encounter delete")
    await game.run("host: click Delete")


async def test_a_picture_is_kept_once_and_for_as_long_as_anything_holds_it(game, url, tmp_path):
    await game.play(DRESSED)
    await game.run("channel second")
    await game.play(DRESSED)
    kept, shown = await stored(game), await map_of(game)
    assert len(kept) == 3
    texts = await game.table.bot.database.read(
        "SELECT state FROM encounters UNION ALL SELECT body FROM steps"
    )
    assert max(len(text) for (text,) in texts) < min(1_000, len(max(kept, key=len)))
    await game.ask("host: /library save what:scene as:Hall")

    await backup(url, tmp_path / "backup.db")
    await copy_database(url, f"sqlite:///{tmp_path}/copy.db")
    assert await find_damage(url, print) == 0
    for name in ("backup.db", "copy.db"):
        with closing(sqlite3.connect(tmp_path / name)) as copy:
            assert {data for (data,) in copy.execute("SELECT data FROM pictures")} == set(kept)

    await game.run("channel general")
    await delete(game)
    await game.run("channel second")
    await game.run("restart")
    assert await map_of(game) == shown
    await delete(game)
    assert len(await stored(game)) == 2  # the scene's, and the saved character's
    await game.ask("host: /library remove name:Hall")
    assert len(await stored(game)) == 1
    await game.run("ana: /forgetme")
    assert await stored(game) == []


async def test_forgetme_erases_what_a_person_sent_wherever_it_is_used(game, tmp_path):
    await game.play(DRESSED)
    await game.ask("host: /library save what:Kandor")
    face = min(await stored(game), key=len)
    board = (await game.run("ana: /forgetme")).messages[-1]
    assert pixels_of(MAGENTA, board.files[0]) == 0
    assert pixels_of(MAGENTA, (await game.run("ben: /map")).reply.files[0]) == 0
    assert all(face not in file.read_bytes() for file in tmp_path.glob("cubit.db*"))
    await game.run("host: /forgetme")
    assert await stored(game) == []
    assert "is empty" in await game.ask("host: /library list")
    assert (await game.run("ben: /map")).reply.files[0].suffix == ".png"


async def test_a_picture_that_another_sent_too_stays_theirs(duel):
    await duel.play("ana: /portrait file:face.png\nhost: /portrait file:face.png")
    await duel.run("ana: /forgetme")
    assert len(await stored(duel)) == 1


async def test_purges_take_pictures_and_libraries(game):
    await game.play(DRESSED)
    await game.ask("host: /library save what:Kandor")
    table = game.table
    await table.bot.database.write(purges.purge(table.guild.id, table.channel.id))
    assert len(await stored(game)) == 1
    await table.bot.database.write(purges.purge(table.guild.id, purges.WHOLE_SERVER))
    for name in ("pictures", "picture_senders", "library", "library_pictures"):
        assert await table.bot.database.read(f"SELECT * FROM {name}") == []


async def test_the_quota_is_each_servers_own(duel):
    await duel.play("host: /host picture file:map.png")
    duel.table.bot.runner.store.picture_quota = len((await stored(duel))[0]) + 10
    refusal = await duel.ask("ana: /portrait file:face.png")
    assert "quota for pictures is full" in refusal
    assert "/encounter delete" in refusal
    await duel.play("host: /host picture file:map.png width:9")
    await duel.table.go_to_server("Elsewhere")
    await duel.play("host: /encounter start game:majesty\nhost: /host picture file:map.png")


async def test_the_quota_says_how_much_is_used_and_that_less_may_fit(duel, tmp_path):
    for name in ("one", "two"):
        Image.effect_noise((900, 900), 90).save(tmp_path / f"{name}.png")
    duel.table.bot.runner.store.picture_quota = 2**20
    await duel.play("host: /host picture file:one.png")
    used = round(len((await stored(duel))[0]) / 2**20, 2)
    refusal = await duel.ask("host: /host picture file:two.png")
    assert f"{used:g} of 1 MiB used, so nothing changed. A smaller picture may fit" in refusal
    await duel.play("host: /host picture file:map.png")


async def test_an_export_carries_the_pictures_of_its_scene_and_its_history(game, tmp_path):
    await game.play(DRESSED)
    now = await map_of(game)
    await game.play("host: /undo")
    earlier = await map_of(game)
    await game.play("host: /host redo")
    await game.run("host: /encounter export")
    await game.table.go_to_server("Fresh")
    await game.play("host: /encounter import file:encounter.json fresh:yes")
    assert (await map_of(game), len(await stored(game))) == (now, 3 + 2)
    await game.table.go_to_server("Whole")
    await game.play("host: /encounter import file:encounter.json\nhost: /undo")
    assert await map_of(game) == earlier

    document = json.loads((tmp_path / "out/encounter.json").read_bytes())
    key = next(iter(document["pictures"]))
    document["pictures"][key] = base64.b64encode((tmp_path / "map.png").read_bytes()).decode()
    (tmp_path / "edited.json").write_text(json.dumps(document))
    await game.run("channel edited")
    assert f"pictures.{key}" in await game.ask("host: /encounter import file:edited.json")


async def test_an_export_that_is_too_full_leaves_out_the_oldest_and_says_so(game, monkeypatch):
    await game.play(DRESSED)
    monkeypatch.setattr(export_format, "MOST_PICTURE_BYTES", sum(map(len, await stored(game))) - 1)
    assert "The oldest 1 picture didn't fit" in await game.ask("host: /encounter export")
    export = whole_exports.read(game.last.reply.files[0].read_bytes())
    assert export.pictures.keys() == export.state.pictures


async def test_a_damaged_picture_is_reported_and_stops_no_map(game, url):
    await game.play(DRESSED)
    await game.table.bot.database.write([("UPDATE pictures SET data = ?", (b"torn",))])
    assert (await game.run("ana: /map")).reply.files[0].suffix == ".png"
    assert "Left out as damaged: 3 pictures" in await game.ask("host: /encounter export")
    assert await find_damage(url, print) == 3
    await game.run("host: /host picture file:map.png")
    assert await find_damage(url, print) == 2
