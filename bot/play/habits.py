"""What each character went for and used last, which its controls then offer first."""

from collections.abc import Iterable
from dataclasses import replace

from bot.encounter.draft import Draft
from bot.encounter.events import Acted
from bot.encounter.state import ACTIONS_KEPT


def remember(draft: Draft, cast: Iterable[int], target: int | None, action: str = "") -> None:
    """Nothing is kept of the hidden, or the order of a public menu would give them away."""
    if not draft.state.pressured:
        return
    aim = target if target and not draft.state.hides(target) else 0
    for each in draft.state.still_here(cast):
        if not each.hidden:
            used = tuple(filter(None, dict.fromkeys([action, *each.used])))
            draft.put(replace(each, aim=aim or each.aim, used=used[:ACTIONS_KEPT]))


def settle(draft: Draft) -> None:
    """Remember the actions of a step."""
    for event in draft.events:
        if isinstance(event, Acted):
            remember(draft, [event.character], event.target, event.action)
