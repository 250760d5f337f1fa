"""What Action Points add to the field's suggestions: full moves, and actions with prices."""

import math
from contextlib import suppress

from bot.encounter.commands import Move, extended
from bot.encounter.shortcuts import Suggestion
from bot.encounter.view import EncounterView
from bot.language import labels
from bot.language.refusal import Refusal
from bot.language.text import counted
from bot.parts.budgets.points import company, prices
from bot.parts.budgets.points.commands import PointsMove
from bot.parts.budgets.points.hooks import C, E, R
from bot.parts.budgets.points.profiles import profile_of
from bot.parts.field.reading.phrasing import FieldPhrasing
from bot.parts.field.state import Landmark
from bot.play import passengers
from bot.play.asking.completion import among
from bot.rules.inches import Point

_FLOAT_ERROR = 1e-6  # a sum of steps may fall this far below its true value
_CALM_STEPS = 3  # of a suggested move, where AP set no limit

labels.recognise(r"includes (?:1 step|[0-9]+ steps)")


class PointsPhrasing(FieldPhrasing[C, E, R]):
    """The field's phrasing, in a game of Action Points."""

    def full_move(
        self, view: EncounterView[C, Landmark, E, R], mover: C, command: Move, way: Point, /
    ) -> float:
        """Rounded down, so that the move costs no more than the AP that are left."""
        profile = profile_of(view, mover)
        if with_ := extended(PointsMove, command).with_:
            with suppress(Refusal):  # the passenger's name may be half typed
                carried = view.current(passengers.requested(view, [mover], with_))
                profile = company.carrying(view, profile, carried)
        far = prices.reach_toward(profile, way, prices.most_steps(profile, None) or _CALM_STEPS)
        return math.floor(far * 100 + _FLOAT_ERROR) / 100

    def suggest_actions(self, rules: R, typed: str, /, *, with_move: bool) -> list[Suggestion]:
        found = []
        for text, _ in among(rules.actions, typed):
            action = rules.actions[text]
            included = f" · includes {counted(action.steps, 'step')}" if action.steps else ""
            found.append(Suggestion(f"{text} · {action.ap} AP{included}", text))
        return found
