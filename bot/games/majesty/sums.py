"""What a move was charged, and why, in words."""

from bot.games.majesty.prices import PlannedMove, PricedAction
from bot.language.text import counted
from bot.rules.steps import Price


def charged(planned: PlannedMove) -> str:
    """` for 4 AP`."""
    if planned.profile.ap is None:
        return " (free: no pressure)"
    cost = min(planned.plan.price.cost, planned.profile.ap)
    return f" for {cost} AP" if cost >= 0 else f" and gets {-cost} AP back"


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
