"""The free order of a chase: anybody goes at any time, and a round ends when all have."""

from dataclasses import replace

from bot.encounter.protocols.game import game_of
from bot.encounter.state import ids
from bot.encounter.wording import group, verb
from bot.parts.orders.sides import chase, status
from bot.parts.orders.sides.shared_turns import SharedTurns, close
from bot.parts.orders.sides.state import SidesCharacter, SidesDraft, SidesView
from bot.play import turns


class Free(SharedTurns):
    """Rounds in which each runner has one go."""

    describe = staticmethod(status.FreeWords)

    def may_act(self, view: SidesView, character: SidesCharacter) -> bool:
        return turns.takes_turns(view.rules, character)

    def claim(self, draft: SidesDraft, cast: list[SidesCharacter]) -> None:
        """Remark on a second go in one round, as it begins."""
        super().claim(draft, cast)
        if not draft.state.pressured:
            return
        now, is_midway = draft.state.current_turn.round, game_of(draft).budget.is_midway
        gone = [c for c in draft.before.still_here(ids(cast)) if c.went >= now]
        draft.tell_of(
            [c for c in gone if not c.deeds and not is_midway(c)],
            lambda part: (
                f"{group(part, stress=False)} {verb(part, 'has', 'have')} already gone in round "
                f"{now}: this is a second go."
            ),
        )

    def finish(
        self, draft: SidesDraft, cast: list[SidesCharacter], targeted: tuple[int, ...] = ()
    ) -> None:
        turn = draft.state.current_turn
        others = tuple(seat for seat in turn.ended_by if seat != draft.context.seat)
        turn = replace(turn, ended_by=others + close(draft, draft.current(cast)))
        moved = tuple(key for key in draft.state.last_movers if key not in ids(cast))
        draft.state = replace(draft.state, turn=turn, last_movers=moved)
        draft.put(*(replace(character, went=turn.round) for character in draft.current(cast)))
        draft.report.opened = not all(character.hidden for character in cast)

    def settle(self, draft: SidesDraft) -> None:
        """A round is over when everybody has gone, and somebody is left to go again."""
        if draft.state.pressured and chase.runners(draft) and not chase.yet_to_go(draft):
            turn, cast = draft.state.current_turn, draft.state.characters.values()
            # One who is out or away takes no go, so the round counts for it.
            turns.count_down(draft, [c for c in cast if c.went < turn.round])
            draft.state = replace(draft.state, turn=replace(turn, round=turn.round + 1))
            draft.report.opened = True
