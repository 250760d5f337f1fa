"""Change the code in one small way at a time, and print the share that the tests catch."""

import argparse
import multiprocessing
import os
import sys
import tomllib
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path

import hypothesis
import pytest

from scripts.mutate import results
from scripts.mutate.mutants import Function, Mutant, functions_in, mutants_of
from scripts.mutate.suite import Suite
from scripts.mutate.trials import Trials

SETTINGS = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["tool"]["mutmut"]
PYTEST_OPTIONS = (
    "--noconftest --disable-plugin-autoload --assert=plain --tb=no --capture=no -qq "
    "--disable-warnings -p no:cacheprovider -p no:logging -p no:unraisableexception "
    "-p no:threadexception -p no:faulthandler"
)

trials: Trials  # a global, because workers inherit it by fork and tests cannot be pickled


def matching(functions: list[Function], patterns: list[str]) -> list[Function]:
    """The functions that a pattern names. Each pattern must name one."""
    for pattern in patterns:
        if not any(fnmatchcase(each.full_name, pattern) for each in functions):
            sys.exit(f"No function matches {pattern}. See `functions` in pyproject.toml.")
    return [each for each in functions if any(fnmatchcase(each.full_name, p) for p in patterns)]


def try_module(functions: list[Function], caught: set[str]) -> dict[Mutant, set[int] | None]:
    """Each mutant of these functions, with its untried tests, or None if it is caught."""
    return {
        mutant: None if mutant.key in caught else trials.alone(mutant)
        for function in functions
        for mutant in mutants_of(function)
    }


def try_group(group: dict[Mutant, set[int]]) -> list[Mutant]:
    """The mutants of a group that are caught."""
    return trials.together(group)


def run(functions: list[Function], survivors_only: bool) -> None:
    """Try the mutants, and write each module's results as they come."""
    modules = defaultdict(list)
    for function in functions:
        modules[function.module].append(function)
    caught = {name: results.caught_before(name) if survivors_only else set() for name in modules}
    mutants, untried = {}, {}
    jobs = int(os.environ.get("JOBS") or os.cpu_count() or 1)
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("fork")) as pool:
        tried = pool.map(try_module, modules.values(), caught.values())
        for name, found in zip(modules, tried, strict=True):
            mutants[name] = list(found)
            caught[name] |= {mutant.key for mutant, tests in found.items() if tests is None}
            untried |= {mutant: tests for mutant, tests in found.items() if tests}
            results.write_module(name, mutants[name], caught[name], trials.suite.reaching)
            print(f"Quick tests: {name}", flush=True)
        groups = trials.groups(untried)
        for number, found in enumerate(pool.map(try_group, groups), 1):
            for mutant in found:
                caught[mutant.function.module].add(mutant.key)
            for name in {mutant.function.module for mutant in found}:
                results.write_module(name, mutants[name], caught[name], trials.suite.reaching)
            print(f"Other tests: group {number} of {len(groups)}, {len(found)} caught", flush=True)
    print(f"{results.write_score(mutants, caught)}The survivors are in {results.FOLDER}.")


class Plugin:
    """Takes over from pytest once it has collected the tests."""

    def __init__(self, functions: list[Function], survivors_only: bool) -> None:
        self.functions, self.survivors_only = functions, survivors_only

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        global trials
        if session.testsfailed or not session.items:
            pytest.exit("The tests could not be collected. Run pytest on them to see why.", 1)
        print(f"Finding the lines that each of {len(session.items)} tests runs.", flush=True)
        trials = Trials(Suite(session.items, self.functions))
        run(self.functions, self.survivors_only)
        return True


def main() -> None:
    """Run the mutants that the arguments name, or else all that pyproject.toml does."""
    parser = argparse.ArgumentParser(prog="make mutate", description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"], help="such as bot.rules.steps.*")
    parser.add_argument("--survivors", action="store_true", help="skip those caught last time")
    parser.add_argument("--tests", nargs="+", default=SETTINGS["tests"], help="run only these")
    arguments = parser.parse_args()
    functions = [each for path in sorted(Path("bot").rglob("*.py")) for each in functions_in(path)]
    functions = matching(matching(functions, SETTINGS["functions"]), arguments.patterns)
    hypothesis.settings.register_profile(
        "mutate",
        derandomize=True,
        database=None,
        deadline=None,
        phases=["explicit", "generate"],  # a failure needs no shrinking
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    hypothesis.settings.load_profile("mutate")
    plugin = Plugin(functions, arguments.survivors)
    sys.exit(pytest.main([*PYTEST_OPTIONS.split(), *arguments.tests], [plugin]))


if __name__ == "__main__":
    main()
