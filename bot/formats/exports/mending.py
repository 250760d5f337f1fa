"""Finding what is wrong with a history, and making one that holds together out of what is left."""

from dataclasses import replace

from bot.encounter.history.steps import Step
from bot.encounter.secrecy import Line

_UNKNOWN = -1
_LOST = (Line("(part of the history was left out of an export)"),)


class HistoryCheck:
    """Follows a history from its oldest step, and works out where undo and redo must stand.

    A step of the kind `lost` stands for itself and for all that are absent after it.
    """

    def __init__(self) -> None:
        self._head: int | None = None
        self._redo: int | None = None
        self._previous: dict[int | None, int | None] = {}
        self._next = 0
        self._lost: int | None = None
        self._in_lost_part = False

    def gap_before(self, version: int) -> range:
        """The versions that should have come before this one, and haven't."""
        return range(0) if self._in_lost_part else range(self._next, version)

    def lose(self, version: int, at: float = 0) -> Step:
        """Pass over steps from this one on. Returns the step that stands for them."""
        return self.add(Step(version=version, kind="lost", at=at, lines=_LOST))

    def skip(self, version: int) -> None:
        """Pass over one unreadable step, which accounts for no other."""
        self.lose(version)
        self._in_lost_part = False

    def add(self, step: Step) -> Step:
        """Follow one more step. Returns it, with its `previous` put right if that was wrong."""
        version, expected = step.version, None
        if step.kind == "lost":
            self._head, self._redo, self._lost = _UNKNOWN, _UNKNOWN, version
        elif step.kind == "do":
            expected = self._previous[version] = self._head
            self._head, self._redo = version, None
        elif step.kind == "undo":
            expected = self._previous[version] = self._redo
            self._head, self._redo = self._previous.get(step.target, _UNKNOWN), version
        elif step.kind == "redo":
            self._head, self._redo = step.target, self._previous.get(self._redo, _UNKNOWN)
        previous = self._mended(step.previous, expected, version)
        self._next, self._in_lost_part = version + 1, step.kind == "lost"
        return step if previous == step.previous else replace(step, previous=previous)

    def pointers(self, head: int | None, redo: int | None) -> tuple[int | None, int | None]:
        """`head` and `redo` after the last step: as given, unless the history says otherwise."""
        return (
            self._mended(head, self._head, self._next),
            self._mended(redo, self._redo, self._next),
        )

    def _mended(self, stored: int | None, expected: int | None, limit: int) -> int | None:
        if expected != _UNKNOWN:
            return expected
        return stored if stored is None or stored < limit else self._lost


class Mender:
    """Makes a sound history from the readable steps, oldest first, by accounting for the rest."""

    def __init__(self) -> None:
        self.last = -1  # the newest version so far
        self.absent = 0  # steps that were newly found to be gone
        self.has_gaps = False  # those, or any that were known to be
        self.relinked = False  # the order of undo or redo was wrong
        self._check, self._at, self._end_is_gone = HistoryCheck(), 0.0, False

    def add(self, step: Step) -> list[Step]:
        """The next step as it should be, after one that stands for any gap before it."""
        steps = [*self._gap(step.version, step.at), self._check.add(step)]
        self.relinked |= steps[-1] is not step
        self.has_gaps |= steps[0].kind == "lost"
        self.last, self._at = step.version, step.at
        return steps

    def end(self, last: int) -> list[Step]:
        """What stands for any steps that are gone from the end, of a history that ran to `last`."""
        steps = self._gap(last + 1, self._at)
        self._end_is_gone = bool(steps)
        return steps

    def pointers(self, head: int | None, redo: int | None) -> tuple[int | None, int | None]:
        """`head` and `redo` as they should be after the last step."""
        right = self._check.pointers(head, redo)
        self.relinked |= right != (head, redo) and not self._end_is_gone
        return right

    def _gap(self, version: int, at: float) -> list[Step]:
        gap = self._check.gap_before(version)
        self.absent += len(gap)
        return [self._check.lose(gap.start, at)] if gap else []
