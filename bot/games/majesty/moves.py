"""/move and /act."""

from dataclasses import replace

from bot.encounter import selection
from bot.encounter.draft import with_deed
from bot.encounter.events import Acted
from bot.encounter.name_rules import label
from bot.encounter.state import ids
from bot.encounter.wording import group, name
from bot.games.majesty import carrying, move_text, paths, plans, prices, prompts, strikes
from bot.games.majesty.commands import MajestyAct, MajestyMove
from bot.games.majesty.prices import MovementProfile, PlannedMove, PricedAction, PricedPath, affords
from bot.games.majesty.state import MajestyDraft, MajestyThing, MovedOnField
from bot.games.majesty.turn_commands import able
from bot.language.amounts import in_range
from bot.language.names import UnknownName
from bot.language.refusal import Refusal
from bot.language.text import code, echo, listed, unlabelled
from bot.rules import limits
from bot.rules.ruleset import Majesty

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


def _action(rules: Majesty, profile: MovementProfile, command: MajestyAct) -> PricedAction:
    typed, names = label(unlabelled(command.what), "action"), plans.action_names(rules)
    if command.ap is None:
        try:
            return prices.priced_action(rules, profile, names.find(typed), command.amount)
        except UnknownName as unknown:
            raise Refusal(
                f"I don't know what {echo(typed)} costs. Add {code('ap:')}, or choose "
                f"{listed(unknown.near or rules.actions, 'or')}."
            ) from None
    ap = in_range(command.ap, "ap", 0, limits.SPEED)
    if (listing := names.whole(typed)) is None:
        return PricedAction(typed, ap, in_range(command.amount or 0, "amount", 0, limits.SPEED))
    action = prices.priced_action(rules, profile, listing, command.amount)
    if rules.actions[listing].repeats:
        return replace(action, ap=ap)
    if ap != action.ap:
        raise Refusal(
            f"{listing} costs {action.ap} AP. Leave out {code('ap')}, or name another action."
        )
    return action


def act(draft: MajestyDraft, command: MajestyAct) -> None:
    """Spend AP without moving."""
    cast = able(draft, selection.own(draft, command))
    draft.words(command.say, "narration")
    if command.range is not None:
        weapon = str(strikes.WEAPON.checked(draft.rules, command.range))
        draft.put(*(cast := [replace(character, weapon=weapon) for character in cast]))
    targets: list[MajestyThing] = selection.things(draft, command.target) if command.target else []
    moves = []
    for character in cast:
        profile = prices.profile_of(draft, character)
        action = _action(draft.rules, profile, command)
        target = paths.nearest(draft.rules, character.at, targets) if targets else None
        plan = PricedPath(
            (character.at,), 0.0, prices.price(profile, 0, action), target, short=False
        )
        moves.append(PlannedMove(profile, plan, action, []))
    acting = [planned for planned in moves if affords(planned.profile, planned.plan)]
    if not acting:
        best = max(moves, key=lambda planned: planned.profile.ap or 0)
        raise Refusal(
            f"Too few AP: {move_text.wanted(best)}, and {name(best.profile.mover)} has "
            f"{best.profile.ap} AP left. Choose a cheaper action, or {code('/turn end')}."
        )
    for planned in acting:
        commit(draft, planned)
    move_text.tell_move(draft, acting)
    idle = [
        planned.profile.mover for planned in moves if not affords(planned.profile, planned.plan)
    ]
    draft.tell_of(idle, lambda part: f"Too few AP: {group(part, stress=False)}.")
    draft.narrate(cast, command.say)
    draft.movers = ids(cast)
