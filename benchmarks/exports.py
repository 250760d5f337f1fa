"""export: the bot's peak memory while it exports a long history, and a shorter one."""

from benchmarks.fights import Fight
from benchmarks.histories import played
from benchmarks.report import Report
from benchmarks.rig import CUBIT, require, running
from benchmarks.sizes import Sizes


async def export(sizes: Sizes, report: Report) -> None:
    """20,000 steps with a pack, to 2,000. There is no ratio if a file leaves steps out."""
    found = await played(sizes.exported)
    async with running(CUBIT) as cubit:
        for game, exports in found.items():
            for each in exports:
                fight = Fight(cubit, game)
                await fight.as_host("encounter import", file=each.file)
                require(fight.steps() >= each.kept, f"{fight.steps()} of {each.kept} came back.")
                report.notes.append(
                    f"export, {game}, {each.steps:,} steps: peak {each.peak / 2**20:.0f} MiB, from "
                    f"{each.peak_before / 2**20:.0f}; {each.kept:,} steps in a file of "
                    f"{len(each.file.data) / 2**20:.2f} MiB."
                )
    whole = all(each.kept == each.steps for exports in found.values() for each in exports)
    if not whole:
        report.notes.append("export has no ratio: a file left steps out.")
    worst = max(long.peak / short.peak for short, long in found.values())
    report.ratios["export"] = worst if whole else None
