"""Until their users have moved."""

from dataclasses import replace

from bot.parts.orders.war_scroll import order
from bot.parts.orders.war_scroll.state import ScrollCharacter, ScrollDraft

begin, end_turn = order.begin, order.end_turn


def reveal(draft: ScrollDraft, cast: list[ScrollCharacter]) -> None:
    """Where a character went while it was hidden stays unknown, and so does its ready note."""
    for character in draft.current(cast):
        budget = replace(character.budget, ready=character.budget.ready and "")
        draft.put(replace(character, trail=(), trail_turn=0, budget=budget))
