"""The Host's final say on AP: /host rule and /host ap."""

from dataclasses import replace
from functools import partial

from bot.encounter import rulings, selection, turns
from bot.encounter.commands import Rule
from bot.encounter.wording import group
from bot.games.majesty.commands import GrantAp
from bot.games.majesty.effects import pay_falter
from bot.games.majesty.state import MajestyCharacter, MajestyDraft
from bot.language.amounts import in_range, show_range
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.rules import limits


def rule(draft: MajestyDraft, command: Rule) -> None:
    """Set what the last move cost, or only log a ruling."""
    rulings.rule(draft, command, partial(_set_cost, draft))


def _set_cost(draft: MajestyDraft, cast: list[MajestyCharacter], cost: int) -> None:
    most = min(character.budget.last_cost + character.budget.ap for character in cast)
    if not 0 <= cost <= most:
        raise Refusal(
            f"That move can cost from 0 to {most} AP, which is all there were. "
            f"{code('/host ap')} takes more from the next Turn once this one has ended."
        )
    for character in cast:
        old = character.budget
        if not (extra := cost - old.last_cost):
            continue
        paid = max(0, old.paid + extra) if old.paid or not old.last_cost else 0
        budget = replace(
            old,
            ap=old.ap - extra,
            spent=max(0, old.spent + extra),
            last_cost=old.last_cost + extra,
            paid=min(paid, old.steps),
            ready=old.ready if draft.state.is_up(character) else old.ready or "",
        )
        tally = replace(character.tally, spent=max(0, character.tally.spent + extra))
        draft.put(pay_falter(draft.rules, replace(character, budget=budget, tally=tally))[0])
    draft.tell_of(
        draft.current(cast),
        lambda part: (
            f"The Host rules that {group(part)}'s last move costs {cost} AP. {_left(part)}."
        ),
    )


def _left(cast: list[MajestyCharacter]) -> str:
    return f"{show_range(c.budget.ap for c in cast)} AP left{' each' if len(cast) > 1 else ''}"


def grant_ap(draft: MajestyDraft, command: GrantAp) -> None:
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
