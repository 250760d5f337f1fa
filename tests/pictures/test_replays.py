"""/replay, through the real cogs: what it shows, what it leaves out, and its limits."""

import asyncio
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PIL import Image

from bot.language.refusal import Refusal
from bot.local.table import open_table
from bot.present.maps import theme
from bot.referee.callers import Caller
from bot.referee.encounter_store import EncounterStore
from bot.referee.history import replays
from bot.rules import limits
from cogs.replies.reply import Reply
from tests.pictures.files import MAGENTA, RED, near
from tests.playing import ROOT, Game


async def replay(game, person="ana"):
    """The file that /replay brings."""
    await game.ask(f"{person}: /replay")
    (path,) = game.last.reply.files
    return path


def frames(path):
    with Image.open(path) as image:
        for index in range(image.n_frames):
            image.seek(index)
            assert image.width == 480
            yield image.convert("RGB").resize((800, image.height * 800 // 480))  # as laid out


def spots_of(frame, colour, box=(8, 140, 792, 780)):
    """Where on a frame's map there is a patch of a colour, in tens of pixels."""
    small = frame.crop(box).reduce(10)
    cells = ((x, y) for x in range(small.width) for y in range(small.height))
    return [cell for cell in cells if near(small.getpixel(cell), colour)]


def middle_of(frame, colour):
    spots = spots_of(frame, colour)
    return tuple(sum(axis) / len(spots) for axis in zip(*spots, strict=True))


async def test_a_base_glides_along_its_path(duel):
    await duel.play("ana: /move to:3 north then 3 east")
    way = [middle_of(frame, theme.PARTY) for frame in frames(await replay(duel))]
    (x0, y0), (x1, y1), (x2, y2) = way[0], way[4], way[-1]
    assert len(way) == 9
    assert abs(x1 - x0) < 2 < y0 - y1
    assert abs(y2 - y1) < 2 < x2 - x1


async def test_a_token_glides_from_box_to_box(raid):
    await raid.play("ana: /move to:Keep")
    way = [middle_of(frame, theme.PARTY) for frame in list(frames(await replay(raid)))[:-1]]
    assert len(set(way)) == 8


async def test_a_tall_scene_is_shown_around_whoever_moves(game):
    await game.play("host: /encounter start game:reclaimers\nhost: /host place name:Room 0")
    lines = []
    for n in range(1, 40):
        lines.append(f"host: /host place name:Room {n} at:close from Room {n - 1}")
        lines.append(f"host: /host add name:Guard {chr(97 + n % 26) * (1 + n // 26)} at:Room {n}")
    await game.set_up(lines)
    await game.play("""
        ana: /join name:Vex at:Room 1
        ana: /portrait file:face.png
        ana: /move to:Room 2
        host: /host put character:Vex at:Room 38
    """)
    await game.ask("ana: /map view:scene")
    with Image.open(game.last.reply.files[0]) as whole:
        assert whole.height > 2_000
    for frame in frames(await replay(game)):
        assert frame.height < 1_480
        assert spots_of(frame, MAGENTA, (0, 80, 800, frame.height))


async def test_a_song_has_a_caption_unless_its_singer_is_hidden(duel):
    await duel.play("""
        ana: /sing song:Winds of Heaven amount:2
        host: /host add name:Lurker hidden:yes
        host: /sing song:Dirge character:Lurker
        ana: /move to:1 north
    """)
    await replay(duel)
    assert duel.last.reply.alt_texts[0].endswith("Kandor sings Winds of Heaven. Kandor moves.")
    await replay(duel, "host")
    assert "Lurker sings Dirge" in duel.last.reply.alt_texts[0]


async def test_it_says_who_did_what(duel):
    await duel.play("""
        ana: /move to:Echthra action:Strike
        host: /host push character:Echthra distance:2 from:Kandor
        host: /host add name:Imp count:3 at:(0, 5)
        host: /effect add name:Defeated character:Imp 2
    """)
    await replay(duel)
    assert duel.last.reply.alt_texts[0].endswith(
        "Kandor moves · Strike on Echthra. Echthra is moved. Imp ×3 appear. Imp 2 is out."
    )
    assert "replayed in 4 steps" in duel.last.text


async def test_undone_steps_are_left_out_and_redone_ones_are_not(duel):
    await duel.play("ana: /move to:2 north")
    one = (await replay(duel)).read_bytes()
    await duel.play("ana: /move to:1 east")
    two = (await replay(duel)).read_bytes()
    await duel.play("ana: /undo")
    assert (await replay(duel)).read_bytes() == one != two
    await duel.play("host: /host redo")
    assert (await replay(duel)).read_bytes() == two


async def test_the_hidden_change_no_byte_of_a_players(raid):
    await raid.play("ana: /move to:reach toward Yard")
    before = (await replay(raid)).read_bytes()
    await raid.play("""
        host: /host add name:Spy hidden:yes at:far from Keep
        host: /portrait character:Spy file:face.png
        ana: /move to:Keep
        host: /host put character:Spy at:Tower
        ana: /undo
    """)
    assert (await replay(raid)).read_bytes() == before
    assert (await replay(raid, "host")).read_bytes() != before
    assert "Spy is moved" in raid.last.reply.alt_texts[0]
    await raid.run("host: click Show the table")
    assert not raid.last.reply.private
    assert raid.last.reply.files[0].read_bytes() == before


async def test_a_hidden_foe_its_turn_and_its_area_change_no_byte_in_majesty(game):
    async def drawn(channel, scene="", turn=""):
        await game.run(f"channel {channel}")
        await game.play(f"""
            host: /encounter start game:majesty
            host: /host picture file:map.png
            ana: /join name:Kandor speed:11 swiftness:5 at:(0, 0)
            {scene}
            host: /host add name:Echthra speed:17 at:(7, 0)
            host: /turn begin
            ana: /move to:2 north
            {turn}
            host: /turn give character:Echthra
            host: /move to:Kandor action:Strike
        """)
        return (await replay(game)).read_bytes(), game.last.text, game.last.reply.alt_texts

    scene = """
        host: /host add name:Spy hidden:yes at:(40, 40, 9)
        host: /portrait character:Spy file:face.png
        host: /area add name:Snare size:3 at:(-20, 0) hidden:yes
    """
    turn = """
        host: /turn give character:Spy
        host: /move to:2 down character:Spy
        host: /act what:Spiritual Effect character:Spy
    """
    assert await drawn("open") == await drawn("secret", scene, turn)


async def test_those_who_came_and_went_are_there_only_meanwhile(duel):
    await duel.play("""
        ana: /move to:1 north
        host: /host remove name:Echthra
        host: /host add name:Imp at:(0, 5)
    """)
    foes = [bool(spots_of(frame, theme.FOES)) for frame in frames(await replay(duel))]
    assert foes == [True] * 9 + [False, True]


async def test_whoever_is_hidden_now_is_left_out_of_the_past(duel):
    await duel.play("ana: /move to:Echthra action:Strike\nhost: /host hide character:Echthra")
    assert not any(spots_of(frame, theme.FOES) for frame in frames(await replay(duel)))
    assert "Echthra" not in duel.last.reply.alt_texts[0]


async def test_removing_one_who_is_hidden_changes_neither_the_replay_nor_the_log(duel):
    await duel.play("ana: /move to:Echthra action:Strike\nhost: /host hide character:Echthra")
    before = (await replay(duel)).read_bytes(), await duel.ask("ana: /log")
    await duel.play("host: /host remove name:Echthra\nrestart")
    assert ((await replay(duel)).read_bytes(), await duel.ask("ana: /log")) == before


async def test_a_kept_replay_is_not_sent_once_somebody_in_it_is_hidden(duel):
    await duel.play("ana: /move to:1 north")
    assert any(spots_of(frame, theme.FOES) for frame in frames(await replay(duel)))
    await duel.play("host: /host hide character:Echthra")
    assert not any(spots_of(frame, theme.FOES) for frame in frames(await replay(duel)))


async def test_it_says_that_it_is_working_and_then_becomes_the_replay(duel, monkeypatch):
    said, finish = [], Reply.finish

    async def noted(reply, post, answer):
        said.extend(message.content for message in duel.table.channel.history()[-1:])
        await finish(reply, post, answer)

    await duel.play("ana: /move to:2 north")
    await replay(duel)
    monkeypatch.setattr(Reply, "finish", noted)
    await duel.run("ana: click Show the table")
    assert said == ["Drawing the replay. It will appear here…"]
    assert "replayed in 1 step" in duel.table.channel.history()[-1].content


async def test_the_recap_has_a_button_that_outlasts_the_next_start(duel):
    await duel.play("ana: /move to:2 north")
    expected = (await replay(duel)).read_bytes()
    await duel.play("host: /encounter end")
    assert duel.last.reply.buttons == ["Replay"]
    assert (await replay(duel)).read_bytes() == expected
    await duel.play("host: /encounter start game:reclaimers")
    await duel.ask("ana: click Replay")
    assert duel.last.reply.files[0].read_bytes() == expected


async def test_with_nothing_to_show_it_says_so(game):
    assert "There is no encounter here" in await game.ask("ana: /replay")
    await game.play("host: /encounter start game:majesty\nana: /join name:Kandor")
    assert "Nobody has moved or acted yet" in await game.ask("ana: /replay")
    assert (game.last.reply.files, game.last.reply.buttons) == ([], [])


@pytest.mark.parametrize(
    ("frames_allowed", "count", "says"),
    [(16, 16, "each move has fewer frames"), (7, 6, "these are its later turns")],
)
async def test_a_long_fight_keeps_to_the_frames(duel, monkeypatch, frames_allowed, count, says):
    await duel.play("ana: /move to:1 north\n" * 4)
    monkeypatch.setattr(limits, "REPLAY_FRAMES", frames_allowed)
    with Image.open(await replay(duel)) as image:
        assert count - 3 <= image.n_frames <= count  # the encoder joins frames that are alike
    assert says in duel.last.text


async def test_a_large_replay_keeps_to_the_bytes(duel, monkeypatch):
    await duel.play("ana: /move to:1 north\n" * 4)
    most = (await replay(duel)).stat().st_size // 2
    await duel.run("restart")
    monkeypatch.setattr(limits, "REPLAY_BYTES", most)
    assert (await replay(duel)).stat().st_size <= most
    assert "It is a long fight" in duel.last.text


async def test_a_damaged_step_ends_the_way_back(duel):
    await duel.play("ana: /move to:1 north\nana: /move to:1 east")
    record = await duel.record()
    damage = ("UPDATE steps SET body = '{' WHERE version = ?", (record.version - 1,))
    await duel.table.bot.database.write([damage])
    await replay(duel)
    assert "replayed in 1 step" in duel.last.text
    assert "The history before these is damaged" in duel.last.text


async def test_backgrounds_and_portraits_show(duel):
    await duel.play("""
        host: /host picture file:map.png
        ana: /portrait file:face.png
        ana: /move to:3 north
    """)
    for frame in frames(await replay(duel)):
        assert spots_of(frame, MAGENTA)
        assert spots_of(frame, RED)


async def test_portraits_show_on_the_scene_and_its_replay(raid):
    await raid.play("ana: /portrait file:face.png\nana: /move to:Yard")
    assert all(spots_of(frame, MAGENTA) for frame in frames(await replay(raid)))
    await raid.ask("ana: /map view:scene")
    assert spots_of(Image.open(raid.last.reply.files[0]), MAGENTA, (0, 0, 800, 760))


async def test_fights_of_format_1_replay(tmp_path):
    shutil.copy(ROOT / "tests/releases/format-1/cubit.db", tmp_path)
    async with open_table(f"sqlite:///{tmp_path}/cubit.db", out=tmp_path) as table:
        game = Game(table)
        for channel, shown, hidden in (
            ("general", 'Echthra moves 2" to Kandor and uses Strike', "Lurker"),
            ("tower", "Vex moves.", "Sniper"),
        ):
            await game.run(f"channel {channel}")
            with Image.open(await replay(game)) as image:
                assert image.n_frames > 20
            assert shown in game.last.reply.alt_texts[0]
            assert hidden not in game.last.reply.alt_texts[0]
            assert "damaged" not in game.last.text


async def test_a_server_waits_only_for_its_own_and_none_is_drawn_twice(duel, monkeypatch):
    await duel.play("ana: /move to:1 north")
    record, store = await duel.record(), EncounterStore(duel.table.bot.database)
    began, may_end, drawn = threading.Event(), threading.Event(), []
    draw = replays.draw_replay

    def held(clips, images):
        drawn.append(clips)
        began.set()
        may_end.wait()
        return draw(clips, images)

    def ask(user):
        where = {"guild": record.guild_id, "channel": record.channel_id}
        return replays.replay(store, Caller(interaction=user, user=user, now=0, **where))

    monkeypatch.setattr(replays, "draw_replay", held)
    first = await ask(1)
    assert first.posts[0].lines == ("Drawing the replay. It will appear here…",)
    tasks = [asyncio.create_task(first.then())]
    try:
        await asyncio.to_thread(began.wait)
        second = await ask(2)
        assert "after 1 other" in second.posts[0].lines[0]
        tasks.append(asyncio.create_task(second.then()))
        with pytest.raises(Refusal, match="still drawing your last"):
            await ask(1)
        async with store.replays.place(record.guild_id + 1, 3):
            assert await duel.record()
    finally:
        may_end.set()
    assert all(post.file for post in await asyncio.gather(*tasks))
    assert len(drawn) == 1
    assert store.replays.ahead(record.guild_id, 1) == 0


@pytest.mark.skipif(not Path("/proc/self/clear_refs").exists(), reason="Needs Linux's /proc.")
def test_a_full_replay_on_a_background_takes_under_100_mib(tmp_path):
    script = [sys.executable, ROOT / "scripts/measure_replay.py", tmp_path]
    done = subprocess.run(
        [*script, "--game=majesty", "--cast=8"], capture_output=True, text=True, check=True
    )
    count, extra = map(int, re.search(r"(\d+) frames.* (\d+) MiB more", done.stdout).groups())
    assert 100 < count <= 150
    assert extra < 100
