"""Taking back a player's step from beneath the Host's secret ones, which stay as they are.

Refusing would tell the player that something unseen had happened.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.history.patches import overlap
from bot.encounter.history.steps import Step, replay
from bot.encounter.protocols.game import GAMES
from bot.encounter.state import Encounter
from bot.rules.common import Rules

# Secret steps move this bookkeeping on too.
_LEFT_ALONE = ("next_id", "last_movers", "skips", "away")


def is_unseen(step: Step) -> bool:
    """Whether a step showed the table nothing at all."""
    return bool(step.lines) and not step.sealed and all(line.secret for line in step.lines)


def beneath(rules: Rules, state: Encounter, step: Step, unseen: Sequence[Step]) -> Encounter | None:
    """The state without one step, or None if a later secret step builds on it."""
    patch = {key: change for key, change in step.patch.items() if key not in _LEFT_ALONE}
    if any(overlap(patch, later.patch) for later in unseen):
        return None
    result = replay(rules, state, patch, forward=False)
    return replace(GAMES[state.game].space.after_revert(state, result), last_movers=())
