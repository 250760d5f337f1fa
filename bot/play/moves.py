"""/move, and the Host's ruling on the last one."""

from dataclasses import replace

from bot.encounter.commands import Move, Rule
from bot.encounter.draft import Draft
from bot.encounter.protocols.budget import Spent
from bot.encounter.protocols.game import game_of
from bot.encounter.state import C, ids
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.play import habits, turns
from bot.play.names import groups


def move(draft: Draft[C], command: Move) -> None:
    """Move a character or a pack, at the price that it was quoted."""
    budget, cast = game_of(draft).budget, turns.able(draft, groups.movers(draft, command))
    draft.words(command.say, "narration")
    quote = budget.quote(draft, [*cast], command)
    spent = budget.spend(draft, quote)
    habits.remember(draft, ids(cast), quote.target.id if quote.target else None)
    draft.narrate(cast, command.say)
    conclude(draft, cast, spent)


def conclude(draft: Draft[C], cast: list[C], spent: Spent) -> None:
    """Those who have moved or acted have the turn, unless that has ended it."""
    order = game_of(draft).order
    order.claim(draft, [*cast])
    draft.movers = ids(cast)
    if spent.moved and spent.moved != draft.state.last_movers:
        draft.state = replace(draft.state, last_movers=spent.moved)
    if spent.ends_turn:
        order.finish(draft, [*cast])


def rule(draft: Draft, command: Rule) -> None:
    """The Host's final say on the last move, or only a ruling for the log."""
    reason, state = draft.words(command.reason, "reason"), draft.state
    cast = state.still_here(state.last_movers)
    if command.cost is None:
        if not reason:
            raise Refusal(f"Give the last move's {code('cost')}, a {code('reason')}, or both.")
        draft.tell(f"The Host rules: “{reason}”", news=True)
        return
    if not cast or not state.pressured:
        raise Refusal(
            "Nobody has moved under pressure this turn, so there is no cost to set. "
            f"{code('/undo')} goes back to an earlier turn."
        )
    game_of(draft).budget.rule(draft, cast, command.cost)
    if reason:
        draft.tell(f"Reason: “{reason}”", secret=all(character.hidden for character in cast))
    draft.movers = ids(cast)
