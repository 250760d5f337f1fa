"""The Host's final say on AP: /host rule, /host ap and the leeway."""

from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.commands import GrantAp
from bot.encounter.secrecy import by_secrecy
from bot.encounter.wording import group
from bot.language.amounts import OFF, in_range, read_inches, show_inches, show_range
from bot.language.labels import unlabelled
from bot.language.refusal import Refusal
from bot.language.text import code, counted, fold
from bot.parts.budgets.points.commands import PointsConfigure
from bot.parts.budgets.points.effects import pay_falter
from bot.parts.budgets.points.payments import last_move
from bot.parts.budgets.points.state import (
    ActionPoints,
    PointsCharacter,
    PointsDraft,
    PointsEncounter,
)
from bot.play import settings, turns
from bot.play.names import selection
from bot.rules import limits


def set_cost(draft: PointsDraft, cast: Sequence[PointsCharacter], cost: int) -> None:
    """Give the last move the Host's price."""
    most = min(_most(character.budget) for character in cast)
    if not 0 <= cost <= most:
        raise Refusal(
            f"That move can cost from 0 to {most} AP, which is all there were. "
            f"{code('/host ap')} takes more from the next Turn once this one has ended."
        )
    before = {character.id: character.budget for character in cast}
    for character in cast:
        old = character.budget
        if cost == old.last_cost:
            continue
        budget = _ruled(old, cost)
        if not draft.state.is_up(character):
            budget = replace(budget, ready=old.ready or "")
        tally = replace(character.tally, spent=max(0, character.tally.spent + old.ap - budget.ap))
        draft.put(pay_falter(draft.rules, replace(character, budget=budget, tally=tally))[0])
    for part in by_secrecy(draft.current(cast)):
        verdict, free = _verdict(part, before, cost), min(each.budget.included for each in part)
        to_come = f"{counted(free, 'free step')} to come"
        left = f"{_left(part)}, and {to_come}" if free else _left(part)
        draft.tell(f"{verdict}. {left}.", secret=part[0].hidden)
        draft.abridge(part, f"{verdict}. {to_come}." if free else f"{verdict}.")


def _most(budget: ActionPoints) -> int:
    """The dearest ruling that the AP cover. A later action's unused steps would pay for some."""
    last = last_move(budget)
    unused = min(last.included, last.steps) - last.refund if last.action_ap is None else 0
    return budget.last_cost + budget.ap + unused


def _ruled(old: ActionPoints, cost: int) -> ActionPoints:
    """The budget as if the last move had cost so much, and the action after it were taken again.

    An action's steps pay for no more than the move then costs, so it always keeps its own AP.
    """
    last = last_move(old)
    covered = min(last.included, last.steps)
    if last.action_ap is None:
        refund = min(covered, cost)
        extra = cost - old.last_cost + last.refund - refund
    else:
        refund = max(0, covered + min(0, cost - last.action_ap))
        cost = max(cost, min(last.action_ap, old.last_cost))  # an allowed one may have cost less
        extra = cost - old.last_cost
    return replace(
        old,
        ap=old.ap - extra,
        spent=max(0, old.spent + extra),
        included=last.included - refund if last.actions == 1 else old.included,
        paid=0 if last.actions else min(cost, last.steps),
        last_cost=cost,
        last_move=replace(last, refund=refund),
    )


def _verdict(cast: list[PointsCharacter], before: dict[int, ActionPoints], cost: int) -> str:
    costs = [character.budget.last_cost for character in cast]
    text = f"The Host rules that {group(cast)}'s last move costs {show_range(costs)} AP"
    if max(costs) > cost:
        text += f", not {cost}: no ruling takes an action below its own AP"
    elif any(
        last.action_ap is None and last.refund < last_move(before[c.id]).refund
        for c in cast
        if (last := last_move(c.budget))
    ):
        text += ", but no ruling takes the action after it below its own AP"
    return text


def _left(cast: list[PointsCharacter]) -> str:
    return f"{show_range(c.budget.ap for c in cast)} AP left{' each' if len(cast) > 1 else ''}"


def grant_ap(draft: PointsDraft, command: GrantAp) -> None:
    """Give or take AP: now for one who may act, else from its next Turn."""
    amount = in_range(command.amount, "The amount", -limits.SPEED, limits.SPEED)
    if not amount:
        raise Refusal(f"0 AP changes nothing. Give with {code('2')}, or take with {code('-2')}.")
    now, later = [], []
    for character in selection.characters(draft, command.character):
        turns.fighting_side(character)
        budget = character.budget
        if draft.state.is_up(character) or budget.ready is not None or budget.put_off:
            given = replace(character, budget=replace(budget, ap=max(0, budget.ap + amount)))
            now.append(pay_falter(draft.rules, given)[0])
        else:
            granted = max(-limits.SPEED, min(limits.SPEED, character.granted + amount))
            later.append(replace(character, granted=granted))
    draft.put(*now, *later)
    does = f"The Host gives {amount} AP to" if amount > 0 else f"The Host takes {-amount} AP from"
    draft.tell_of(now, lambda part: f"{does} {group(part)}. {_left(part)}.")
    draft.tell_of(later, lambda part: f"{does} {group(part)}, on the next Turn.", news=True)


def configure(draft: PointsDraft, command: PointsConfigure) -> None:
    """Change the leeway, and the settings that every game has."""
    own = draft.state.settings
    if command.leeway is not None:
        off = fold(command.leeway) in OFF
        own = replace(own, leeway=0.0 if off else read_inches(unlabelled(command.leeway)))
    settings.configure(draft, command, own)


def describe_settings(state: PointsEncounter) -> list[str]:
    """The leeway."""
    return [f"leeway {show_inches(state.settings.leeway)}"]
