"""/move, and paying for any move or action."""

from dataclasses import replace

from bot.encounter.draft import with_deed
from bot.encounter.events import Acted
from bot.encounter.state import ids
from bot.encounter.wording import group
from bot.games.majesty.commands import MajestyMove
from bot.games.majesty.state import (
    Budget,
    LastMove,
    MajestyCharacter,
    MajestyDraft,
    MovedOnField,
)
from bot.parts.budgets.points import plans, prompts
from bot.parts.budgets.points.prices import PlannedMove, affords
from bot.parts.budgets.points.words import move_text
from bot.parts.field.placing import carrying
from bot.parts.orders.war_scroll.turn_commands import able
from bot.play.names import selection

_TRAIL_KEPT = 24


def move(draft: MajestyDraft, command: MajestyMove) -> None:
    """Move a character or a pack, with any action that includes movement."""
    cast = able(draft, selection.own(draft, command))
    draft.words(command.say, "narration")
    command = plans.understood(draft, cast, command)
    carried = carrying.requested(draft, cast, command.with_) if command.with_ else []
    moves = plans.for_command(draft, cast, command)
    first = moves[0]
    if not any(planned.plan.price.steps or planned.action for planned in moves):
        raise prompts.going_nowhere(first)
    if not affords(first.profile, first.plan) and not command.allowed:
        raise prompts.too_far(draft, replace(command, character=ids(cast)), first)
    if command.agreed not in {None, prompts.terms(first)}:
        raise prompts.changed_request(draft, command, first)
    for planned in moves:
        commit(draft, planned)
    move_text.tell_move(draft, moves)
    if carried and first.plan.price.steps:
        carrying.bring(draft, cast[0], carried)
    if command.allowed:
        draft.tell(f"The Host allows it: {move_text.wanted(first)}.", secret=cast[0].hidden)
    if idle := [each.profile.mover for each in moves if command.action and not each.action]:
        draft.tell_of(
            idle, lambda part: f"No action for {group(part, stress=False)}: too far, or too few AP."
        )
    draft.narrate(cast, command.say)
    note_movers(draft, cast, moves)


def note_movers(
    draft: MajestyDraft, cast: list[MajestyCharacter], moves: list[PlannedMove]
) -> None:
    """Say whose buttons the reply carries, and whom a ruling would be about."""
    draft.movers = ids(cast)
    if moved := ids(each.profile.mover for each in moves if each.plan.price.steps):
        draft.state = replace(draft.state, last_movers=moved)


def commit(draft: MajestyDraft, planned: PlannedMove) -> None:
    """Make a planned move, and pay for it."""
    state, plan, price = draft.state, planned.plan, planned.plan.price
    mover = state.characters[planned.profile.mover.id]
    if price.steps:
        going_on = state.pressured and mover.trail_turn == state.turn_number and mover.trail
        trail = (*(mover.trail if going_on else plan.path[:1]), *plan.path[1:])
        mover = replace(
            mover, at=plan.path[-1], trail=trail[-_TRAIL_KEPT:], trail_turn=state.turn_number
        )
    cost = 0
    if state.pressured and (price.steps or planned.action):
        old = mover.budget
        cost = min(price.cost, old.ap)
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
            sung=tuple(plan.walk.sung(price.steps, dict(old.sung)).items())
            if plan.walk
            else old.sung,
        )
        if not state.is_up(mover) and not (budget.ap or budget.included or budget.paid):
            budget = replace(budget, ready=None)
        mover = replace(mover, budget=budget)
        for deed in move_text.deeds(planned):
            mover = replace(mover, deeds=with_deed(mover, deed))
    tally = replace(
        mover.tally,
        moved=round(mover.tally.moved + plan.length, 6),
        spent=max(0, mover.tally.spent + cost),
        actions=mover.tally.actions + (1 if planned.action else 0),
    )
    draft.put(replace(mover, tally=tally))
    if price.steps:
        draft.events.append(MovedOnField(character=mover.id, path=plan.path, ap=cost))
    if planned.action:
        target = plan.target.id if plan.target else None
        draft.events.append(Acted(character=mover.id, action=planned.action.name, target=target))


def last_move(budget: Budget) -> LastMove:
    """A Turn that an earlier release stored knows only what its last move paid."""
    return budget.last_move or LastMove(steps=budget.paid)


def _remembered(old: Budget, planned: PlannedMove) -> LastMove:
    price, action = planned.plan.price, planned.action
    last = LastMove(steps=price.move_ap) if price.steps else last_move(old)
    if action is None:
        return last
    if last.actions:
        return replace(last, actions=last.actions + 1)
    own = action.ap if price.steps else None
    return replace(last, actions=1, included=action.steps, refund=price.refund, action_ap=own)
