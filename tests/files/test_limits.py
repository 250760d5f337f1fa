"""Past each limit, the refusal names it."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from itertools import combinations, islice

import discord
import pytest

from bot.encounter.shapes import scene_only
from bot.encounter.state import Place
from bot.parts.budgets.bands.state import ActiveCondition
from bot.rules import limits
from bot.rules.scene import Link
from tests.files import whole_exports
from tests.playing import ROOT

LONG = "a" * (limits.TEXT + 1)


async def refused(game, lines):
    for line, limit in lines.items():
        assert limit in await game.ask(line), line


async def test_majestys_limits(duel):
    await refused(
        duel,
        {
            "host: /host add name:Imp count:51": "50",
            f"host: /host add name:{'a' * 33}": "32",
            f"ana: /move to:{LONG}": "300",
            f"ana: /move to:1 north say:{LONG}": "300",
            f"ana: /turn end ready:yes note:{LONG}": "300",
            f"host: /host rule reason:{LONG}": "300",
            "ana: /move to:" + " then ".join(["1n"] * 21): "20",
            "ana: /move to:10001 north": "10,000",
            "host: /host put character:Kandor at:(0, -10001)": "10,000",
            "host: /host put character:Echthra at:10000 east": "10,000",
            "host: /host edit character:Kandor speed:100": "1 to 99",
            "host: /host edit character:Kandor speed:0": "1 to 99",
            "ana: /effect add name:Horse amount:x101": "0.01 to 100",
            "ana: /effect add name:Horse amount:x0.001": "0.01 to 100",
        },
    )
    await duel.play(f"""
        host: /host add name:{"a" * 32} count:50 speed:99
        host: /host put character:Echthra at:(10000, -10000)
        ana: /move to:{" then ".join([".1n"] * 20)} say:{LONG[1:]}
    """)
    assert (await duel.character("Kandor")).at == (0, 2, 0)


async def test_a_full_scene(raid, tmp_path):
    small = whole_exports.read(
        (await raid.run("host: /encounter export")).reply.files[0].read_bytes()
    )
    vex = await raid.character("Vex")
    places = {n: Place(id=n, name=f"Place {n}") for n in range(limits.PLACES)}
    pairs = enumerate(islice(combinations(places, 2), limits.LINKS), start=1_000)
    cast = {n: replace(vex, id=n, name=f"Imp {n}", spot=0) for n in range(200, 400)}
    cast[200] = replace(cast[200], effects=tuple(ActiveCondition(name=f"E{n}") for n in range(25)))
    full = replace(
        scene_only(small.state),
        characters=cast,
        places=places,
        links={key: Link(a, b, 10.0, key) for key, (a, b) in pairs},
        next_id=2_000,
    )
    (tmp_path / "full.json").write_bytes(
        whole_exports.write(replace(small, state=full, steps=()))[0]
    )
    await raid.run("channel full")
    await raid.play("host: /encounter import file:full.json")
    await refused(
        raid,
        {
            "host: /host add name:Ogre": "200 characters",
            "ben: /join": "200 characters",
            "host: /host place name:Mill": "200 places",
            "host: /move to:short to Mill character:Imp 201": "200 places",
            "host: /host link from:Place 198 to:Place 199 distance:far": "1,000 links",
            "host: /effect add name:Wet character:Imp 200": "25",
            "host: /encounter set scale:101": "0.01 to 100",
            "host: /move to:10001 m character:Imp 201": "10,000",
        },
    )


async def test_a_large_upload_is_refused_before_it_is_downloaded(game, tmp_path, monkeypatch):
    downloads = []
    monkeypatch.setattr(discord.Attachment, "read", lambda file: downloads.append(file))
    (tmp_path / "fight.json").write_bytes(bytes(limits.EXPORT_BYTES + 1))
    for name in ("rules.toml", "foes.csv"):
        (tmp_path / name).write_bytes(bytes(limits.SMALL_FILE_BYTES + 1))
    assert "256 KiB" in await game.ask("host: /encounter start game:majesty rules:rules.toml")
    await game.play("host: /encounter start game:majesty")
    assert "256 KiB" in await game.ask("host: /encounter import file:foes.csv")
    assert "8 MiB" in await game.ask("host: /encounter import file:fight.json")
    assert downloads == []


CAUSES = {
    "brackets.json": "too many parts",
    "deep.json": "nested too deeply",
    "wide.json": "too many parts",
    "number.json": "too long a number",
    "bomb.json.gz": "128 MiB",
    "cut.json.gz": "cut short",
    "keys.json": "too many parts",
    "cast.json": "state.characters.0",
    "deep.toml": "nested too deeply",
    "dotted.toml": "nested too deeply",
    "inline.toml": "no such key",
    "actions.toml": "at most 100",
    "point.csv": "Line 2",
    "cell.csv": "Line 2",
    "header.csv": "repeated",
    "blank.csv": "no header",
    "rows.csv": "200 characters",
    "packs.csv": "200 characters",
}


@pytest.mark.skipif(os.name != "posix", reason="needs resource limits")
def test_the_worst_input_is_refused_under_a_cap_on_memory_and_cpu_time():
    command = [sys.executable, "-m", "tests.files.capped"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert result["texts"] > 0
    for name, cause in CAUSES.items():
        assert cause in result["refusals"][name], name
