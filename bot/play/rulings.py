"""/host rule."""

from bot.encounter.commands import Rule
from bot.encounter.draft import Draft
from bot.encounter.protocols.game import game_of
from bot.encounter.state import ids
from bot.language.refusal import Refusal
from bot.language.text import code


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
