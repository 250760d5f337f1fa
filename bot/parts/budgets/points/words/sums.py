"""What a move was charged, and why, in words."""

from itertools import groupby

from bot.language.amounts import show_number
from bot.language.text import counted
from bot.parts.budgets.points.effects import describe
from bot.parts.budgets.points.prices import PlannedMove, PricedAction
from bot.parts.budgets.points.rates import show_rate
from bot.rules.steps import Pace, Price


def charged(planned: PlannedMove) -> str:
    """` for 4 AP`."""
    if planned.profile.ap is None:
        return " (free: no pressure)"
    cost = min(planned.plan.price.cost, planned.profile.ap)
    return f" for {cost} AP" if cost >= 0 else f" and gets {-cost} AP back"


def causes(planned: PlannedMove) -> list[str]:
    """The effects that changed a move's steps."""
    walked = planned.plan.walk
    if walked is None:
        return list(map(describe, planned.profile.causes))
    rates = (pair for _, each in walked.first(planned.plan.price.steps) for pair in each.rates)
    return [f"{effect} {show_rate(rate)}" for effect, rate in dict.fromkeys(rates)]


def step_sum(pace: Pace, taken: int) -> str:
    """`2 + 2 + 1 + 1 + 1`, or `2×2 + 20×1` when that would be long."""
    alike = groupby(pace.runs(taken), key=lambda run: run[1])
    runs = [(sum(count for count, _ in same), each) for each, same in alike]
    if taken <= 6:
        return " + ".join(show_number(each) for count, each in runs for _ in range(count))
    return " + ".join(f"{count:,}×{show_number(each)}" for count, each in runs)


def action_sum(action: PricedAction, price: Price) -> str:
    """The action's own price, and how much of the move was part of it."""
    text = f"{action.name} costs {action.ap} AP"
    if action.surcharge:
        text += f" ({action.surcharge} for Stance)"
    if price.refund:
        move = "the move" if price.steps else "the move just made"
        text += f", including {counted(price.refund, 'step')} of {move}"
    if price.steps and (beyond := price.move_ap - price.refund):
        text += f", and {'the rest' if price.refund else 'the move'} costs {beyond:,} AP"
    return text
