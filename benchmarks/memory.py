"""memory: one process's resident size as it plays in more and more encounters."""

from functools import partial

from benchmarks.fights import GAMES, HERO, Fight
from benchmarks.report import Report
from benchmarks.rig import CUBIT, Rig, each, require, running
from benchmarks.sizes import Sizes
from tests.standin import Upload

_AT_ONCE = 32


async def _prepared(rig: Rig, game: str) -> Upload:
    """A fight of six in which the foes are up, as an export."""
    fight = Fight(rig, game)
    await fight.as_host("encounter start", game=fight.game)
    await fight.as_player("join", name=HERO)
    if fight.game == "majesty":
        await fight.as_host("host add", name="Imp", count=5, at="(9, 0)", speed=21, swiftness=9)
        await rig.card(fight.host, fight.channel, "turn begin")
    else:
        await fight.as_host("host add", name="Imp", count=5, at=f"short from {HERO}")
        await rig.card(fight.host, fight.channel, "turn begin", first="Imp")
    return Upload("fight.json", await fight.export())


async def _skirmish(rig: Rig, exports: dict[str, Upload], number: int) -> None:
    """A new Host imports that fight in a new channel, and the foes move under pressure."""
    fight = Fight(rig, GAMES[number % 2])
    await fight.as_host("encounter import", file=exports[fight.game])
    await fight.as_host("move", character="Imp", to=HERO)


async def memory(sizes: Sizes, report: Report) -> None:
    """Resident memory after playing in 10,000 encounters, to 1,000."""
    resident, played = [], 0
    async with running(CUBIT) as cubit:
        exports = {game: await _prepared(cubit, game) for game in GAMES}
        for total in sizes.encounters:
            await each(range(played, total), partial(_skirmish, cubit, exports), _AT_ONCE)
            played = cubit.count("SELECT count(*) FROM encounters WHERE version >= 4")
            require(played == total, f"{played} encounters were played in, not {total}.")
            resident.append(cubit.resident_bytes())
            report.notes.append(f"memory, {total:,} encounters: {resident[-1] / 2**20:.0f} MiB.")
    report.ratios["memory"] = resident[1] / resident[0]
