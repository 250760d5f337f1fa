"""Which mutants the tests catch, found with as few runs of a test as will do."""

from collections import defaultdict
from dataclasses import replace
from itertools import accumulate, zip_longest

from scripts.mutate.mutants import Function, Mutant
from scripts.mutate.suite import Suite

QUICK_SECONDS = 0.15  # of tests for a mutant alone, which is enough to catch most


class Trials:
    """Each mutant meets a few tests alone. Those that pass meet the rest in groups.

    A survivor on a busy line must pass nearly the whole suite, and a group shares that run.
    A mutant counts as caught only when a test fails with that one alone in place.
    """

    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self.catchers: dict[Function, list[int]] = defaultdict(list)  # the latest first

    def alone(self, mutant: Mutant) -> set[int] | None:
        """The tests that a mutant has yet to meet after the quick ones, or None if it is caught."""
        reaching = self.suite.reaching(mutant)
        likely = [test for test in self.catchers[mutant.function] if test in reaching]
        others = self.suite.quickest_first(reaching.difference(likely))
        spent = accumulate(self.suite.seconds[test] for test in others)
        tests = likely + others[: 1 + sum(total < QUICK_SECONDS for total in spent)]
        return None if self._catches(mutant, tests) else reaching.difference(tests)

    def groups(self, untried: dict[Mutant, set[int]]) -> list[dict[Mutant, set[int]]]:
        """Groups with at most one mutant of each function. The busiest lines go together."""
        by_function = defaultdict(list)
        for mutant in sorted(untried, key=lambda each: -len(untried[each])):
            by_function[mutant.function].append(mutant)
        return [
            {mutant: untried[mutant] for mutant in group if mutant}
            for group in zip_longest(*by_function.values())
        ]

    def together(self, untried: dict[Mutant, set[int]]) -> list[Mutant]:
        """The mutants of a group that their untried tests catch."""
        left = {
            mutant: tests
            for mutant, tests in untried.items()
            if not self._catches(mutant, [t for t in self.catchers[mutant.function] if t in tests])
        }
        done = set()
        while True:
            tests = self.suite.quickest_first(set().union(*left.values()) - done)
            failed = self.suite.first_failure(list(left), tests)
            if failed is None:
                return [mutant for mutant in untried if mutant not in left]
            done.update(tests[: tests.index(failed) + 1])
            for mutant in self._caught_by(failed, [each for each in left if failed in left[each]]):
                del left[mutant]

    def _caught_by(self, test: int, suspects: list[Mutant]) -> list[Mutant]:
        if len(suspects) <= 1:
            return [mutant for mutant in suspects if self._catches(mutant, [test])]
        if self.suite.first_failure(suspects, [test]) is None:
            return []
        half = len(suspects) // 2
        return self._caught_by(test, suspects[:half]) + self._caught_by(test, suspects[half:])

    def _catches(self, mutant: Mutant, tests: list[int]) -> bool:
        failed = self.suite.first_failure([mutant], tests)
        if failed is None:
            return False
        catchers = self.catchers[mutant.function]
        if failed in catchers:
            catchers.remove(failed)
        else:
            self._control(mutant, tests[: tests.index(failed) + 1])
        catchers.insert(0, failed)
        return True

    def _control(self, mutant: Mutant, tests: list[int]) -> None:
        """The same run must pass without the change, or its failure showed nothing."""
        unchanged = replace(mutant, text=mutant.function.text)
        if (failed := self.suite.first_failure([unchanged], tests)) is not None:
            raise RuntimeError(
                f"{self.suite.items[failed].nodeid} fails with {mutant.function.full_name} "
                "unchanged. It must pass in any order, and when run again."
            )
