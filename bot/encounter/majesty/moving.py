"""Allies of Majesty: /move and /act."""

from dataclasses import replace

from bot.encounter import choosing
from bot.encounter.commands import Act, Move
from bot.encounter.majesty import packs, pricing, telling
from bot.encounter.majesty.pricing import Deed, Gait, Plan, Route
from bot.encounter.majesty.turn_commands import able, may_act
from bot.encounter.naming import label
from bot.encounter.offers import Choice, Option
from bot.encounter.state import Character, Thing
from bot.encounter.table import Table, group, name, with_deed
from bot.language.amounts import in_range, show_inches
from bot.language.names import Names, UnknownName
from bot.language.refusal import Refusal
from bot.language.text import code, echo, listed, unlabelled
from bot.rules import inches, limits
from bot.rules.ruleset import Majesty

_TRAIL_KEPT = 24


def action_names(rules: Majesty) -> Names[str]:
    """The listed actions, to look one up by."""
    return Names((action, action) for action in rules.actions)


def listed_action(rules: Majesty, command: Move) -> str | None:
    """The action that a move includes, once its options are seen to make sense."""
    if command.ap is not None:
        in_range(command.ap, "ap", 1, limits.LENGTH)
    if command.action is not None:
        return action_names(rules).find(choosing.typed_name(command.action), "an action")
    if command.amount is not None:
        raise Refusal(f"{code('amount')} sets an action's included steps. Add {code('action:')}.")
    return None


def outings(
    table: Table[Majesty],
    walkers: list[Gait],
    deeds: list[Deed | None],
    route: Route,
    command: Move,
) -> list[packs.Outing]:
    """What a route would come to for each mover. One who moves alone may not afford it."""
    if len(walkers) > 1:
        return packs.outings(table, walkers, deeds, route, command.ap)
    plan = pricing.plan(
        table.rules, walkers[0], route, action=deeds[0], ap=command.ap, partway=command.partway
    )
    return [packs.Outing(walkers[0], plan, deeds[0], route)]


def plans(table: Table[Majesty], cast: list[Character], command: Move) -> list[packs.Outing]:
    """What a typed move would come to."""
    rules, action = table.rules, listed_action(table.rules, command)
    walkers = [pricing.gait(table, character) for character in cast]
    deeds = [pricing.deed(rules, w, action, command.amount) if action else None for w in walkers]
    return outings(table, walkers, deeds, pricing.read(table.names, command.to), command)


def move(table: Table[Majesty], command: Move) -> None:
    """Move a character or a pack, with any action that includes movement."""
    cast = able(table, choosing.own(table, command, may_act))
    table.words(command.say, "narration")
    planned = plans(table, cast, command)
    if not any(outing.plan.price.steps or outing.deed for outing in planned):
        raise _going_nowhere(planned[0])
    first = planned[0]
    if not affords(first.walker, first.plan) and not command.allowed:
        raise _too_far(table, replace(command, character=choosing.ids(cast)), first)
    for outing in planned:
        _commit(table, outing, telling.deeds(outing))
    telling.tell_move(table, planned)
    if command.allowed:
        table.tell("The Host allows it.", secret=cast[0].hidden)
    if idle := [o.walker.mover for o in planned if command.action and not o.deed]:
        table.tell_of(
            idle, lambda part: f"No action for {group(part, stress=False)}: too far, or too few AP."
        )
    table.narrate(cast, command.say)
    table.movers = choosing.ids(cast)
    if moved := tuple(o.walker.mover.id for o in planned if o.plan.price.steps):
        table.state = replace(table.state, last_movers=moved)


def affords(walker: Gait, plan: Plan) -> bool:
    """Whether the AP cover a plan."""
    return walker.ap is None or plan.price.cost <= walker.ap


def _going_nowhere(outing: packs.Outing) -> Refusal:
    mover, target = outing.walker.mover, outing.plan.target
    if outing.plan.short:
        why = outing.walker.held_by or "no AP left"
        return Refusal(f"{name(mover)} can't move: {why}. End the Turn with {code('/turn end')}.")
    if target is None:
        return Refusal(f"{name(mover)} is already there, so nothing is spent.")
    apart = show_inches(inches.distance(mover.at, target.at))
    way = f" To strike, use {code('/act')}." if isinstance(target, Character) else ""
    return Refusal(f"{name(mover)} is already there, {apart} from {name(target)}.{way}")


def _too_far(table: Table[Majesty], command: Move, outing: packs.Outing) -> Choice:
    walker, plan = outing.walker, outing.plan
    wanted = telling.wanted(outing)
    options = []
    if plan.price.steps and pricing.most_steps(walker, None):
        plain_move = replace(command, action=None, amount=None, partway=True)
        options.append(Option(label="Go as far as I can", command=plain_move))
    allowed = replace(command, allowed=True)
    if table.context.host:
        options.append(Option(label="Allow it", command=allowed))
    else:
        ask = f"{name(walker.mover, stress=True)} asks: {wanted}, with {walker.ap} AP left."
        options.append(
            Option(
                label="Ask the Host",
                command=allowed,
                ask=ask,
                verdict=f"{name(walker.mover)} still has {walker.ap} AP left.",
            )
        )
    lines = [f"Too far: {wanted}, and {name(walker.mover)} has {walker.ap} AP left."]
    return Choice("\n".join(lines + telling.working(outing)), options)


def _commit(table: Table[Majesty], outing: packs.Outing, deeds: list[str]) -> None:
    state, plan, price = table.state, outing.plan, outing.plan.price
    mover = state.characters[outing.walker.mover.id]
    if price.steps:
        going_on = state.pressured and mover.trail_turn == state.turn_number and mover.trail
        trail = (*(mover.trail if going_on else plan.path[:1]), *plan.path[1:])
        mover = replace(
            mover, at=plan.path[-1], trail=trail[-_TRAIL_KEPT:], trail_turn=state.turn_number
        )
    cost = 0
    if state.pressured and (price.steps or outing.deed):
        old = mover.budget
        cost = min(price.cost, old.ap)
        budget = replace(
            old,
            ap=old.ap - cost,
            spent=max(0, old.spent + cost),
            steps=old.steps + price.steps,
            included=price.left_over,
            paid=0 if outing.deed or price.cost > old.ap else price.move_ap,
            last_cost=max(
                0, (min(price.move_ap, old.ap) if price.steps else old.last_cost) - price.refund
            ),
            leeway_used=round(old.leeway_used + price.leeway_used, 2),
        )
        if not state.is_up(mover) and not (budget.ap or budget.included or budget.paid):
            budget = replace(budget, ready=None)
        mover = replace(mover, budget=budget)
        for deed in deeds:
            mover = replace(mover, deeds=with_deed(mover, deed))
    tally = replace(
        mover.tally,
        moved=round(mover.tally.moved + plan.length, 6),
        spent=max(0, mover.tally.spent + cost),
        actions=mover.tally.actions + bool(outing.deed),
    )
    table.put(replace(mover, tally=tally))


def _action(rules: Majesty, walker: Gait, command: Act) -> Deed:
    typed, names = label(unlabelled(command.what), "action"), action_names(rules)
    if command.ap is None:
        try:
            return pricing.deed(rules, walker, names.find(typed), command.amount)
        except UnknownName as unknown:
            raise Refusal(
                f"I don't know what {echo(typed)} costs. Add {code('ap:')}, or choose "
                f"{listed(unknown.near or rules.actions, 'or')}."
            ) from None
    ap = in_range(command.ap, "ap", 0, limits.SPEED)
    if (action := names.whole(typed)) is None:
        return Deed(typed, ap, in_range(command.amount or 0, "amount", 0, limits.SPEED))
    deed = pricing.deed(rules, walker, action, command.amount)
    if rules.actions[action].repeats:
        return replace(deed, ap=ap)
    if ap != deed.ap:
        raise Refusal(
            f"{action} costs {deed.ap} AP. Leave out {code('ap')}, or name another action."
        )
    return deed


def act(table: Table[Majesty], command: Act) -> None:
    """Spend AP without moving."""
    cast = able(table, choosing.own(table, command, may_act))
    table.words(command.say, "narration")
    targets: list[Thing] = choosing.things(table, command.target) if command.target else []
    planned = []
    for character in cast:
        walker = pricing.gait(table, character)
        deed = _action(table.rules, walker, command)
        target = pricing.nearest(character.at, targets) if targets else None
        plan = Plan((character.at,), 0.0, pricing.price(walker, 0, deed), target, short=False)
        planned.append(packs.Outing(walker, plan, deed, []))
    acting = [outing for outing in planned if affords(outing.walker, outing.plan)]
    if not acting:
        best = max(planned, key=lambda outing: outing.walker.ap or 0)
        raise Refusal(
            f"Too few AP: {telling.wanted(best)}, and {name(best.walker.mover)} has "
            f"{best.walker.ap} AP left. Choose a cheaper action, or {code('/turn end')}."
        )
    for outing in acting:
        _commit(table, outing, telling.deeds(outing))
    telling.tell_move(table, acting)
    idle = [outing.walker.mover for outing in planned if outing not in acting]
    table.tell_of(idle, lambda part: f"Too few AP: {group(part, stress=False)}.")
    table.narrate(cast, command.say)
    table.movers = choosing.ids(cast)
