"""postgres: the `move` row again, with both bots on one throwaway server."""

from importlib.util import find_spec

from benchmarks.fights import GAMES, MOVES_A_TURN, Bare, new_fight
from benchmarks.latency import Probes, interleave
from benchmarks.report import Report
from benchmarks.rig import CUBIT, require, running
from benchmarks.sizes import Sizes
from tests.postgres import PostgresServer, find_binaries

_FLOOR = ("-m", "benchmarks.floor_postgres")


def lacking() -> str | None:
    """Why the row can't be measured here."""
    if find_spec("asyncpg") is None:
        return "asyncpg is not installed"
    try:
        find_binaries()
    except RuntimeError:
        return "there is no initdb, which comes with PostgreSQL's server"
    return None


async def _rows(url: str, table: str) -> int:
    import asyncpg  # an extra, which the other rows do without

    connection = await asyncpg.connect(url)
    try:
        return int(await connection.fetchval(f"SELECT count(*) FROM {table}"))
    finally:
        await connection.close()


async def postgres(sizes: Sizes, report: Report) -> None:
    """/move on PostgreSQL, to a floor that commits one row there."""
    if reason := lacking():
        report.notes.append(f"postgres has no ratio: {reason}.")
        report.ratios["postgres"] = None
        return
    with PostgresServer() as server:
        ours, floors = server.new_database(), server.new_database()
        async with (
            running(CUBIT, CUBIT_DATABASE_URL=ours) as cubit,
            running(_FLOOR, CUBIT_DATABASE_URL=floors) as floor,
        ):
            fights = [await new_fight(cubit, game) for game in GAMES]
            probes: Probes = {"postgres: floor": Bare(floor).move}
            probes |= {f"postgres: {fight.game}": fight.move for fight in fights}
            staged = await _rows(ours, "steps")
            await interleave(probes, fights, sizes.turns, report)
            moves = sizes.turns * MOVES_A_TURN
            require(
                await _rows(ours, "steps") - staged >= moves * len(fights), "Steps are missing."
            )
            require(await _rows(floors, "moves") >= moves, "The floor's rows are missing.")
    report.ratios["postgres"] = max(
        report.ratio(f"postgres: {game}", "postgres: floor") for game in GAMES
    )
