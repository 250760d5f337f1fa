"""map: the scenes of real fights, drawn in this process beside Pillow's labelled circles."""

import time
from dataclasses import replace

from benchmarks.circles import circles
from benchmarks.fights import GAMES, MOVES_A_TURN, Fight, copied_fight, new_fight, scenes
from benchmarks.report import Report
from benchmarks.rig import CUBIT, require, running
from benchmarks.sizes import Sizes
from bot.encounter.scene import Scene
from bot.play.scenes import scene_of
from bot.present.maps.drawing import draw, lay_out
from bot.referee.callers import public_view
from bot.store import records
from bot.store.database import Database
from bot.store.engines.opening import open_database
from bot.store.records import Record


async def _record(database: Database, fight: Fight) -> Record:
    record = await records.latest(database, fight.channel.id)
    assert record is not None
    return record


def _time(record: Record, name: str, report: Report) -> Scene:
    """Draw an encounter, from its state to the PNG and its alt text; then draw the floor."""
    started = time.perf_counter()
    scene = scene_of(public_view(record, time.time()))
    assert scene is not None
    draw(scene)
    report.timings[f"map: {name}"].append(time.perf_counter() - started)

    names, size = [c.name for c in record.state.characters.values()], lay_out(scene).size
    require(len(names) == 20, f"The map has {len(names)} characters.")
    started = time.perf_counter()
    circles(size, names)
    report.timings[f"map: floor for {name}"].append(time.perf_counter() - started)
    return scene


async def maps(sizes: Sizes, report: Report) -> None:
    """The 20-character map after each move, and that of a fight whose names are all new."""
    played: dict[str, list[Record]] = {}
    async with running(CUBIT) as cubit:
        exports = await scenes(cubit)
        database = await open_database(f"sqlite:///{cubit.database}")
        try:
            for game in GAMES:
                fight, moved, first = await new_fight(cubit, game), [], []
                for n in range(1, sizes.maps + 2):
                    await fight.move()
                    moved.append(await _record(database, fight))
                    if n % MOVES_A_TURN == 0:
                        await fight.next_turn()
                        first.append(
                            await _record(database, await copied_fight(cubit, game, exports))
                        )
                played |= {game: moved, f"{game}, first sight": first}
        finally:
            await database.close()
    # The fights have eight landmarks to label as well, which the floor has not.
    played["majesty, no landmarks"] = [
        replace(record, state=replace(record.state, places={})) for record in played["majesty"]
    ]
    for name, states in played.items():
        last = _time(states[0], name, Report())
        for record in states[1:]:
            scene = _time(record, name, report)
            require(scene != last, "The scene didn't change between two maps.")
            last = scene
    report.ratios["map"] = max(report.ratio(f"map: {g}", f"map: floor for {g}") for g in GAMES)
