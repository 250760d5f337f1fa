"""Making a priced move or action, and paying for it."""

from dataclasses import replace

from bot.encounter.draft import with_deed
from bot.encounter.events import Acted
from bot.parts.budgets.points.prices import PricedMove
from bot.parts.budgets.points.state import ActionPoints, LastMove, PointsDraft
from bot.parts.budgets.points.words import move_text
from bot.parts.field.placing import placement
from bot.parts.field.state import MovedOnField


def commit(draft: PointsDraft, planned: PricedMove) -> None:
    """Make a move, and pay for it."""
    state, price = draft.state, planned.price
    mover = state.characters[planned.mover.id]
    if price.steps:
        mover = placement.walked(draft, mover, planned.path)
    cost, budget, deeds = 0, mover.budget, mover.deeds
    if state.pressured and (price.steps or planned.action):
        old = mover.budget
        cost = min(price.cost, old.ap)
        sung = planned.walk.sung(price.steps, dict(old.sung)) if planned.walk else dict(old.sung)
        budget = replace(
            old,
            ap=old.ap - cost,
            spent=max(0, old.spent + cost),
            steps=old.steps + price.steps,
            included=price.left_over,
            paid=0 if planned.action or price.cost > old.ap else price.move_ap,
            last_cost=cost if price.steps else old.last_cost,
            last_move=_remembered(old, planned),
            leeway_used=round(old.leeway_used + price.leeway_used, 2),
            sung=tuple(sung.items()),
        )
        if not state.is_up(mover) and not (budget.ap or budget.included or budget.paid):
            budget = replace(budget, ready=None)
        deeds = with_deed(mover, *move_text.deeds(planned))
    tally = replace(
        mover.tally,
        moved=round(mover.tally.moved + planned.length, 6),
        spent=max(0, mover.tally.spent + cost),
        actions=mover.tally.actions + (1 if planned.action else 0),
    )
    draft.put(replace(mover, budget=budget, deeds=deeds, tally=tally))
    if price.steps:
        draft.events.append(MovedOnField(character=mover.id, path=planned.path, ap=cost))
    if planned.action:
        target = planned.target.id if planned.target else None
        draft.events.append(Acted(character=mover.id, action=planned.action.name, target=target))


def last_move(budget: ActionPoints) -> LastMove:
    """A Turn that an earlier release stored knows only what its last move paid."""
    return budget.last_move or LastMove(steps=budget.paid)


def _remembered(old: ActionPoints, planned: PricedMove) -> LastMove:
    price, action = planned.price, planned.action
    last = LastMove(steps=price.move_ap) if price.steps else last_move(old)
    if action is None:
        return last
    if last.actions:
        return replace(last, actions=last.actions + 1)
    own = action.ap if price.steps else None
    return replace(last, actions=1, included=action.steps, refund=price.refund, action_ap=own)
