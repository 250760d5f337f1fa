"""The collected tests: which of them run each line, and whether they pass with mutants in place."""

import gc
import mmap
import os
import signal
import time
from collections.abc import Sequence
from functools import _lru_cache_wrapper, cached_property
from importlib import import_module
from textwrap import indent
from types import FunctionType

import pytest
from _pytest.runner import runtestprotocol
from coverage import Coverage

from scripts.mutate.mutants import Function, Mutant

# A test is stuck after this many times its usual processor time, plus this many seconds.
STUCK_TIMES, STUCK_SECONDS = 5, 0.3


class Suite:
    """Runs every test once, unchanged. After that, a test is known by its place in `items`."""

    def __init__(self, items: list[pytest.Item], functions: list[Function]) -> None:
        self.items = items
        for function in functions:
            import_module(function.module)
        objects = gc.get_objects()
        self._live = {
            (each.__globals__.get("__name__"), each.__code__.co_firstlineno, each.__name__): each
            for each in objects
            if type(each) is FunctionType
        }
        self._caches = [each for each in objects if _is_our_cache(each)]
        self._properties = _cached_properties(objects)
        gc.freeze()  # or a collection in a fork would copy all of its memory

        paths = {str(function.path.resolve()): function.path for function in functions}
        coverage = Coverage(data_file=None, config_file=False, include=list(paths))
        self.seconds: list[float] = []
        with coverage.collect():
            for test, item in enumerate(items):
                coverage.switch_context(str(test))
                self._empty_caches()
                start = time.process_time()
                if not _passes(item):
                    pytest.exit(f"{item.nodeid} fails with no mutant in place.", 1)
                self.seconds.append(time.process_time() - start)
        self._tests_by_line = {
            (path, line): {int(test) for test in tests if test}
            for name, path in paths.items()
            for line, tests in coverage.get_data().contexts_by_lineno(name).items()
        }
        self._empty_caches()
        gc.collect()
        gc.freeze()

    def reaching(self, mutant: Mutant) -> set[int]:
        """The tests that run the changed statement."""
        path = mutant.function.path
        return set().union(*(self._tests_by_line.get((path, line), ()) for line in mutant.lines))

    def quickest_first(self, tests: set[int]) -> list[int]:
        return sorted(tests, key=self.seconds.__getitem__)

    def first_failure(self, mutants: Sequence[Mutant], tests: Sequence[int]) -> int | None:
        """The first of these tests to fail or stick, in a fork with all these mutants in place."""
        if not tests:
            return None
        changes = [self._compile(mutant) for mutant in mutants]
        with mmap.mmap(-1, 4) as passed:  # shared, so that the count outlasts a fork that is killed
            if not (fork := os.fork()):
                try:
                    for live, changed in changes:
                        live.__code__ = changed.__code__
                        live.__defaults__ = changed.__defaults__
                        live.__kwdefaults__ = changed.__kwdefaults__
                    for count, test in enumerate(tests, 1):
                        limit = STUCK_TIMES * self.seconds[test] + STUCK_SECONDS
                        signal.setitimer(signal.ITIMER_PROF, limit)  # whose signal ends the fork
                        if not _passes(self.items[test]):
                            break
                        passed[:] = count.to_bytes(4)
                finally:
                    os._exit(0)
            os.waitpid(fork, 0)
            count = int.from_bytes(passed[:])
        return tests[count] if count < len(tests) else None

    def _compile(self, mutant: Mutant) -> tuple[FunctionType, FunctionType]:
        """The function that the program calls, and the mutant as a function."""
        function, text = mutant.function, mutant.text
        name = function.name.rpartition(".")[2]
        live = self._live[function.module, function.first_line, name]
        if live.__closure__:  # it calls super(), and its new code must take the same cell
            text += "\n    __class__"
        source = f"from __future__ import annotations\nclass Holder:\n{indent(text, '    ')}"
        made = {}
        exec(source, live.__globals__.copy(), made)
        changed = vars(made["Holder"])[name]
        return live, getattr(changed, "__func__", changed)

    def _empty_caches(self) -> None:
        """A kept result would hide both the lines that made it and any change to them."""
        for cache in self._caches:
            cache.cache_clear()
        for holder, name in self._properties:
            vars(holder).pop(name, None)


def _passes(item: pytest.Item) -> bool:
    return not any(report.failed for report in runtestprotocol(item, log=False))


def _is_our_cache(thing: object) -> bool:
    return type(thing) is _lru_cache_wrapper and thing.__module__.startswith(("bot.", "tests."))


def _cached_properties(objects: list[object]) -> list[tuple[object, str]]:
    """Each cached property of an object that was made on import, such as a game's preset."""
    names = {
        kind: [
            name
            for base in kind.__mro__
            for name, value in vars(base).items()
            if isinstance(value, cached_property) and base.__module__.startswith("bot.")
        ]
        for kind in set(map(type, objects))
    }
    return [(each, name) for each in objects for name in names[type(each)]]
