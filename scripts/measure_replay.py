"""Measure the memory that /replay adds, and how long it holds the event loop. Needs Linux."""

import argparse
import asyncio
import base64
import contextlib
import gc
import io
import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from PIL import Image

from bot.encounter.commands import Move, Track
from bot.language.refusal import Refusal
from bot.local.table import Table, open_table
from bot.referee.callers import Caller
from bot.referee.encounter_store import EncounterStore
from bot.referee.history.replays import replay
from bot.referee.play import play
from bot.rules import limits
from bot.store import records

_CASTS = (8, limits.CHARACTERS)
_PLACES = 40
_MOVES = 200  # more than a replay has frames for
_PINGS = 0.002  # seconds between the loop's turns


def _picture(path: Path, side: int, rng: random.Random) -> Path:
    """Coloured noise, which compresses worse than any real map."""
    grain = side // 4
    noise = Image.frombytes("RGB", (grain, grain), rng.randbytes(3 * grain * grain))
    noise.resize((side, side), Image.Resampling.BICUBIC).save(path)
    return path


def _walled(picture: Path, rng: random.Random) -> Path:
    """A Universal VTT map of the picture, with the most walls."""
    starts = [(rng.uniform(0, 35), rng.uniform(0, 35)) for _ in range(limits.WALLS)]
    document = {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 36, "y": 36}},
        "line_of_sight": [[{"x": x, "y": y}, {"x": x + 0.3, "y": y + 0.2}] for x, y in starts],
        "image": base64.b64encode(picture.read_bytes()).decode(),
    }
    path = picture.with_suffix(".dd2vtt")
    path.write_text(json.dumps(document), "ascii")
    return path


def _spot(game: str, rng: random.Random) -> str:
    if game == "majesty":
        return f"({rng.randint(-17, 17)}, {rng.randint(-17, 17)})"
    return f"Room {rng.randrange(_PLACES)}"


def _scene(game: str, names: list[str], folder: Path, rng: random.Random) -> Iterator[str]:
    """Everybody has a portrait, and one is hidden."""
    yield f"/encounter start game:{game}"
    if game == "majesty":
        yield f"/host picture file:{_walled(_picture(folder / 'map.png', 1_600, rng), rng)}"
    else:
        yield "/host place name:Room 0"
        for n in range(1, _PLACES):
            near = rng.randrange(max(0, n - 4), n)
            yield f"/host place name:Room {n} at:close from Room {near}"
    for n, name in enumerate(names):
        yield f"/host add name:{name} at:{_spot(game, rng)} side:{'foes' if n % 2 else 'party'}"
        yield f"/portrait character:{name} file:{_picture(folder / 'face.png', 128, rng)}"
    yield f"/host hide character:{names[-1]}"


async def _caller(table: Table, interaction: int, *, host: bool) -> Caller:
    record = await records.latest(table.bot.database, table.channel.id)
    assert record
    guild, channel = record.guild_id, record.channel_id
    user = record.seating.users[0] if host else 1
    return Caller(interaction=interaction, user=user, guild=guild, channel=channel, now=0)


async def _play(game: str, cast: int, steps: int, folder: Path) -> None:
    """Counters change after the moves, so the replay must read back through all of those."""
    rng = random.Random(1)
    names = [f"Foe {chr(65 + n // 26)}{chr(97 + n % 26)}" for n in range(cast)]
    async with open_table(f"sqlite:///{folder}/cubit.db", out=folder / "out") as table:
        for line in _scene(game, names, folder, rng):
            await table.run(f"host: {line}")
        # Straight to the referee, so that no reply is drawn.
        store, host = EncounterStore(table.bot.database), await _caller(table, 0, host=True)
        callers = (replace(host, interaction=n) for n in count(1))
        for _ in range(_MOVES):
            with contextlib.suppress(Refusal):  # it may be there already
                await play(
                    store, next(callers), Move(character=rng.choice(names), to=_spot(game, rng))
                )
        for left in range(steps, 0, -1):
            change = Track(character=rng.choice(names), name="Endurance", amount=str(left))
            await play(store, next(callers), change)


def _reset_peak() -> None:
    Path("/proc/self/clear_refs").write_text("5", "ascii")


def _mebibytes(field: str) -> float:
    found = re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text("ascii"))
    assert found
    return int(found[1]) / 1024


async def _watch(waits: list[float]) -> None:
    """In the process's own CPU time, so that other work on the machine doesn't count."""
    while True:
        began = time.process_time()
        await asyncio.sleep(_PINGS)
        waits.append(time.process_time() - began)


async def _measure(folder: Path) -> str:
    async with open_table(f"sqlite:///{folder}/cubit.db", out=folder / "out") as table:
        await table.run("ana: /map")
        store, player = EncounterStore(table.bot.database), await _caller(table, 0, host=False)
        gc.freeze()  # as the service does
        gc.set_threshold(20_000, 10, 10)
        _reset_peak()
        before, began, waits = _mebibytes("VmRSS"), time.process_time(), list[float]()
        watcher = asyncio.create_task(_watch(waits))
        answer = await replay(store, player)
        assert answer.then
        post = await answer.then()
        watcher.cancel()
        extra, seconds = _mebibytes("VmHWM") - before, time.process_time() - began
    assert post.file
    with Image.open(io.BytesIO(data := post.file[1])) as image:
        frames = getattr(image, "n_frames", 1)
    return (
        f"{frames} frames, {len(data) / 2**20:.1f} MiB, {seconds:.0f} s of CPU, "
        f"{extra:.0f} MiB more memory, longest wait {1000 * max(waits):.0f} ms"
    )


def main() -> None:
    """Play each fight unless it is there, and replay it in a new process."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the fights are kept")
    parser.add_argument("--steps", type=int, default=0, metavar="N", help="steps after the moves")
    parser.add_argument("--game", choices=("majesty", "reclaimers"), help="default: both")
    parser.add_argument("--cast", type=int, metavar="N", help="default: 8 characters, then 200")
    parser.add_argument("--one", action="store_true", help="measure the folder's own fight")
    options = parser.parse_args()
    if options.one:
        print(asyncio.run(_measure(options.folder)))
        return
    for game in [options.game] if options.game else ["majesty", "reclaimers"]:
        for cast in [options.cast] if options.cast else _CASTS:
            folder = options.folder.resolve() / f"{game}-{cast}-{options.steps}"
            if not folder.exists():
                folder.mkdir(parents=True)
                asyncio.run(_play(game, cast, options.steps, folder))
            print(f"{game}, {cast} characters: ", end="", flush=True)
            subprocess.run([sys.executable, __file__, "--one", folder], check=True)


if __name__ == "__main__":
    main()
