"""Allies of Majesty: what steps cover and what they cost. A step is what one AP of moving buys."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.rounding import hundredths
from bot.rules.ruleset import Action

# Positions keep six decimals, so a shorter step goes nowhere.
_SHORTEST_STEP = 1e-6


@dataclass(frozen=True, slots=True)
class Rate:
    """One effect on a step's length. With `first`, only on that many steps of each Turn."""

    plus: float = 0.0
    times: float = 1.0
    first: int | None = None


@dataclass(frozen=True, slots=True)
class Pace:
    """The length of each step to come: runs of (steps, inches each), then `usual` for ever."""

    usual: float
    opening: tuple[tuple[int, float], ...] = ()

    @property
    def immobile(self) -> bool:
        """A step of zero or less is Immobile."""
        return self.usual < _SHORTEST_STEP

    def runs(self, steps: int) -> list[tuple[int, float]]:
        """The next so many steps, as runs of (steps, inches each)."""
        runs = []
        for count, each in self.opening:
            if steps > 0:
                runs.append((min(count, steps), each))
            steps -= count
        return [*runs, (steps, self.usual)] if steps > 0 else runs

    def covers(self, steps: int) -> float:
        """How far the next so many steps go. The fraction stands."""
        if not self.opening:
            return steps * self.usual
        covered = 0.0
        for count, each in self.opening:
            if steps <= count:
                return covered + max(0, steps) * each
            covered, steps = covered + count * each, steps - count
        return covered + steps * self.usual

    def steps_for(self, inches: float) -> int:
        """The fewest steps whose total, rounded alike, covers the length; at least one."""
        wanted = hundredths(inches)
        left = (wanted - 0.5) / 100
        steps = 0
        for count, each in self.opening:
            if count * each >= left:
                steps += math.ceil(left / each)
                break
            steps, left = steps + count, left - count * each
        else:
            steps += math.ceil(left / self.usual)
        # The division can land one over at an exact half.
        if hundredths(self.covers(steps - 1)) >= wanted:
            steps -= 1
        return max(1, steps)


def pace(step: float, rates: Sequence[Rate], taken: int = 0) -> Pace:
    """Stack effects step by step, additions first, after `taken` steps of this Turn."""

    def length(index: float) -> float:
        active = [rate for rate in rates if rate.first is None or index < rate.first]
        return (step + sum(r.plus for r in active)) * math.prod(r.times for r in active)

    opening = []
    for end in sorted({rate.first for rate in rates if rate.first and rate.first > taken}):
        opening.append((end - taken, max(length(taken), _SHORTEST_STEP)))
        taken = end
    return Pace(length(math.inf), tuple(opening))


def steps_with_leeway(stride: Pace, inches: float, leeway: float) -> tuple[int, float]:
    """The steps that a length takes, and how much of the Turn's leeway that uses up."""
    steps = stride.steps_for(max(0.0, inches - leeway))
    if not leeway:
        return steps, 0.0
    return steps, max(0, hundredths(inches) - hundredths(stride.covers(steps))) / 100


def move_cost(steps: int, included: int) -> int:
    """One AP for each step beyond those that the action just before has left over."""
    return max(0, steps - included)


def action_cost(action: Action, strike_surcharge: int) -> int:
    """An action's own AP. Defensive Stance makes Strikes dearer."""
    return action.ap + (strike_surcharge if action.strike else 0)


def share_included(included: int, paid_just_before: int) -> tuple[int, int]:
    """An action's steps pay for the move just before it, and the rest for the move just after."""
    refund = min(included, paid_just_before)
    return refund, included - refund


@dataclass(slots=True)
class Price:
    """A move and the action after it; either may be missing."""

    steps: int
    move_ap: int
    leeway_used: float
    refund: int
    left_over: int
    cost: int


def price(
    taken: int,
    included: int,
    paid_just_before: int,
    action: tuple[int, int] | None,
    leeway_used: float = 0.0,
) -> Price:
    """So many steps, then an action of (AP, steps). One command or two, the sum is the same."""
    move_ap = move_cost(taken, included)
    if action is None:
        return Price(taken, move_ap, leeway_used, 0, 0, move_ap)
    action_ap, action_steps = action
    refund, left_over = share_included(action_steps, move_ap if taken else paid_just_before)
    return Price(taken, move_ap, leeway_used, refund, left_over, move_ap + action_ap - refund)


def affordable(ap: int, included: int, action: tuple[int, int] | None) -> int:
    """How many steps the AP cover, leaving enough for an action of (AP, steps) if they can."""
    if action is None or action[0] > ap:
        return included + ap
    return included + ap - action[0] + action[1]
