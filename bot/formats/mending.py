"""Finding what is wrong with a history, and making one that holds together out of what is left."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.encounter.history import Step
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


@dataclass(frozen=True, slots=True, kw_only=True)
class Mended:
    """A history in which every absent step is accounted for."""

    steps: tuple[Step, ...]
    head: int | None
    redo: int | None
    absent: int  # steps that were newly found to be gone
    relinked: bool  # the order of undo or redo was wrong


def mended(steps: Iterable[Step], last: int, head: int | None, redo: int | None) -> Mended:
    """A sound history from the readable steps, oldest first, of one that ran to version `last`."""
    check, kept, absent, relinked = HistoryCheck(), list[Step](), 0, False
    for step in steps:
        if gap := check.gap_before(step.version):
            kept.append(check.lose(gap.start, step.at))
            absent += len(gap)
        kept.append(check.add(step))
        relinked |= kept[-1] is not step
    if gap := check.gap_before(last + 1):
        kept.append(check.lose(gap.start, kept[-1].at if kept else 0))
        absent += len(gap)
    right = check.pointers(head, redo)
    relinked |= right != (head, redo) and not gap
    return Mended(steps=tuple(kept), head=right[0], redo=right[1], absent=absent, relinked=relinked)
