"""The sides take turns, and a side's first mover takes its turn."""

from dataclasses import replace

from bot.encounter.protocols.game import game_of
from bot.encounter.state import ids, is_out, opposite
from bot.encounter.wording import group
from bot.parts.orders.sides import status
from bot.parts.orders.sides.accounts import accounts, close, rest
from bot.parts.orders.sides.state import SidesCharacter, SidesDraft, SidesTurn, SidesView
from bot.play import turns
from bot.rules.common import CastSide, Side


def may_act(view: SidesView, character: SidesCharacter) -> bool:
    """Anyone on the side that is up, until one of them takes the turn."""
    turn = view.state.current_turn
    is_due = character.id in turn.up if turn.up else character.side == turn.side
    return is_due or holds_a_turn(view, character)


def finish(draft: SidesDraft, cast: list[SidesCharacter], targeted: tuple[int, ...] = ()) -> None:
    """The other side is up, unless this one acts twice."""
    if cast and holds_a_turn(draft, cast[0]):
        rest(draft, cast)
        return
    turn, up = draft.state.current_turn, ids(draft.state.up)
    ended_by = close(draft, draft.state.up)
    # A side's turn counts for those who can't take it, and for all of them if it passes.
    others = [c for c in _timed_by(draft, turn.side) if c.id not in up]
    idle = [c for c in others if c.side == "bystanders" or not _is_playing(draft, c)]
    turns.count_down(draft, idle if turn.up else others)
    # The whole side has had the catch-up that opened this turn.
    side = [c for c in draft.state.characters.values() if c.side == turn.side]
    draft.put(*(replace(c, heard=draft.newest_news) for c in side if c.owner is not None))
    again = draft.state.settings.acts_twice == turn.side and not turn.second
    following = SidesTurn(
        side=turn.side if again else opposite(turn.side),
        second=again,
        targeted=(*turn.targeted, *targeted) if turn.second else targeted,
        last=turn.last | {turn.side: up},
        ended_by=ended_by,
    )
    open_side(draft, following)


def give(draft: SidesDraft, cast: list[SidesCharacter]) -> None:
    """Hand the turn to characters who are not up."""
    turn, side = draft.state.current_turn, turns.fighting_side(cast[0])
    used = [c for c in draft.state.up if c.deeds and c not in cast]
    # Only what was spent is cleared: the budget still has to say that a move is cut short.
    budget = game_of(draft).budget
    draft.put(*(budget.restored(c, budget.refresh(c)) for c in used))
    turns.close(draft, used, accounts(used))
    draft.tell_of(cast, lambda part: f"The Host hands the turn to {group(part)}.")
    second = turn.second and turn.side == side
    turns.open_turn(
        draft, replace(turn, side=side, up=ids(cast), second=second, given=True, ended_by=())
    )


def settle(draft: SidesDraft) -> None:
    """End a turn that nobody is left to play."""
    rules, turn = draft.rules, draft.state.current_turn
    if turn.up:
        if turns.is_deserted(draft):
            finish(draft, draft.state.up)
    elif not _can_play(draft, turn.side):
        draft.report.ended = True
        open_side(draft, turn)
    elif status.is_seen(rules, draft.before, turn.side):
        # When only the hidden are left, the table must hear who is up.
        draft.report.opened |= not status.is_seen(rules, draft.state, turn.side)


def open_side(draft: SidesDraft, turn: SidesTurn) -> None:
    """Open a side's turn; the other's, if that side has nobody able to act."""
    if not _can_play(draft, turn.side):
        idle = [c for c in draft.state.characters.values() if c.side == turn.side]
        turns.count_down(draft, _timed_by(draft, turn.side))
        if unseen := [c for c in idle if draft.passes_unseen(c) and not is_out(draft.rules, c)]:
            draft.tell(f"The turn of {group(unseen)} passes unseen. {turns.HOW_TO_PLAY_UNSEEN}")
        if draft.state.settings.acts_twice == turn.side and not turn.second:
            open_side(draft, replace(turn, second=True))
            return
        if _can_play(draft, opposite(turn.side)):
            if any(not character.hidden for character in idle):
                text = f"None of the {turn.side} can act, so that turn passes."
                draft.report.opening.append(draft.line(text))
            turn = replace(turn, side=opposite(turn.side), second=False)
        elif not _can_play(draft, turn.side):  # what held it back may just have run out
            draft.state = replace(draft.state, turn=turn)
            turns.pause(draft, "Nobody is able to act")
            return
    turns.open_turn(draft, turn)


def holds_a_turn(view: SidesView, character: SidesCharacter) -> bool:
    """A side that passes unseen gets no turn, so its hidden act beside the other side's."""
    waits = view.state.pressured and character.side != view.state.current_turn.side
    return waits and view.passes_unseen(character) and not _can_play(view, character.side)


def _is_playing(view: SidesView, character: SidesCharacter) -> bool:
    passing = view.is_away(character) or view.passes_unseen(character)
    return not is_out(view.rules, character) and not passing


def _can_play(view: SidesView, side: CastSide) -> bool:
    return any(c.side == side and _is_playing(view, c) for c in view.state.characters.values())


def _timed_by(view: SidesView, side: Side) -> list[SidesCharacter]:
    """A side. Bystanders have no turns, so the party's count for them."""
    sides = ("party", "bystanders") if side == "party" else (side,)
    return [c for c in view.state.characters.values() if c.side in sides]
