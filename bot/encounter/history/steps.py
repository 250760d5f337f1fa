"""The log: each step keeps its words, its events, and the before and after of what it changed.

An old fight therefore reads and undoes the same after a fix to the rules.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, with_config

from bot.encounter.events import Event
from bot.encounter.history.integrity import new_faults
from bot.encounter.history.patches import Patch, overlap, patched
from bot.encounter.protocols.game import GAMES
from bot.encounter.secrecy import Line
from bot.encounter.state import Encounter, Whole
from bot.language.refusal import Refusal
from bot.rules.common import Rules

# Secret steps move this bookkeeping on too.
_LEFT_ALONE = ("next_id", "last_movers", "skips", "away")


@with_config(ConfigDict(extra="forbid", allow_inf_nan=False))
@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One entry. Undo and redo append entries too, so versions only rise."""

    version: Whole
    kind: Literal["do", "undo", "redo", "note", "lost"] = "do"  # lost: left out of an export
    at: Annotated[float, Field(ge=0, le=1e11)]
    seat: Whole | None = None
    lines: tuple[Line, ...] = ()
    aftermath: tuple[Line, ...] = ()  # what followed by itself: effects ending, the next turn
    events: tuple[Event, ...] = ()
    patch: Patch = field(default_factory=dict)
    sealed: bool = False  # a turn ended in it, so only a Host may take it back
    previous: Whole | None = None  # for a step, the one before; for an undo, the undo before
    target: Whole | None = None  # the step that this one took back


def replay(rules: Rules, state: Encounter, patch: Patch, *, forward: bool) -> Encounter:
    """The state with a step made again, or taken back."""
    result = patched(state, patch, forward=forward)
    if result:
        result = replace(result, next_id=max(state.next_id, result.next_id))
    # Only an edited export can hold a step that doesn't fit.
    if result is None or new_faults(rules, state, result):
        raise Refusal("That step of the history doesn't fit this scene, so it can't be replayed.")
    return result


def is_unseen(step: Step) -> bool:
    """Whether a step showed the table nothing at all."""
    return bool(step.lines) and not step.sealed and all(line.secret for line in step.lines)


def revert(rules: Rules, state: Encounter, step: Step, unseen: Sequence[Step]) -> Encounter | None:
    """The state without one step, or None if a later secret step builds on it.

    A player's step is taken from beneath the Host's secret ones, since refusing would tell the
    player that something unseen had happened.
    """
    patch = {key: change for key, change in step.patch.items() if key not in _LEFT_ALONE}
    if any(overlap(patch, later.patch) for later in unseen):
        return None
    result = replay(rules, state, patch, forward=False)
    return replace(GAMES[state.game].space.after_revert(state, result), last_movers=())
