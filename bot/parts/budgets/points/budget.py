"""The budget in which steps and actions cost AP."""

from dataclasses import replace

from bot.encounter.protocols.budget import Budget
from bot.encounter.scene import Reach
from bot.language.amounts import show_lengths, show_range
from bot.parts.budgets.points import moves, prices, questions, quote, rulings
from bot.parts.budgets.points.commands import PointsCost, PointsMove
from bot.parts.budgets.points.hooks import C, E, Hooks, R
from bot.parts.budgets.points.profiles import profile_of
from bot.parts.budgets.points.state import PointsView
from bot.parts.field.state import Landmark


class Points(Budget[C, Landmark, E, R], Hooks[C, E, R]):
    """It prices the ways across a field. The order deals the AP."""

    cost_type = PointsCost
    move_type = PointsMove
    quote_to = staticmethod(quote.straight_to)
    quote = staticmethod(quote.read)
    spend = staticmethod(moves.spend)
    rule = staticmethod(rulings.set_cost)
    cost = staticmethod(questions.cost)

    def reach(self, view: PointsView, character: C) -> Reach | None:
        if (going := prices.reach(view, character)) is None:
            return None
        covers = prices.within_reach(view, character)
        return Reach(f"{going.ap} AP", going.most, going.outline, covers)

    def left(self, view: PointsView, character: C) -> float:
        profile = profile_of(view, character)
        return 0 if profile.held_by else profile.ap or 0

    def is_midway(self, character: C) -> bool:
        return bool(character.budget.steps)

    def revealed(self, character: C) -> C:
        """What it stood ready for while it was hidden stays unknown."""
        budget = replace(character.budget, ready=character.budget.ready and "")
        return replace(character, budget=budget)

    def totals(self, _view: PointsView, cast: list[C]) -> list[str]:
        """Inches moved and AP spent. A pack's are each member's, not their sum."""
        each = " each" if len(cast) > 1 else ""
        moved, spent = (
            show_lengths(c.tally.moved for c in cast),
            show_range(c.tally.spent for c in cast),
        )
        return [f"moved {moved}{each}", f"spent {spent} AP{each}"]
