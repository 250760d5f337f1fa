"""/move."""

from dataclasses import replace

from bot.encounter.commands import Move
from bot.encounter.draft import Draft
from bot.encounter.protocols.budget import Spent
from bot.encounter.protocols.game import game_of
from bot.encounter.state import C, ids
from bot.play import turns
from bot.play.names import groups


def move(draft: Draft[C], command: Move) -> None:
    """Move a character or a pack, at the price that it was quoted."""
    budget, cast = game_of(draft).budget, turns.able(draft, groups.movers(draft, command))
    draft.words(command.say, "narration")
    spent = budget.spend(draft, budget.quote(draft, [*cast], command))
    draft.narrate(cast, command.say)
    conclude(draft, cast, spent)


def conclude(draft: Draft[C], cast: list[C], spent: Spent) -> None:
    """Those who have moved or acted have the turn, unless that has ended it."""
    order = game_of(draft).order
    order.claim(draft, [*cast])
    draft.movers = ids(cast)
    if spent.moved:
        draft.state = replace(draft.state, last_movers=spent.moved)
    if spent.ends_turn:
        order.finish(draft, [*cast])
