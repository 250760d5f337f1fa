"""The sides, whose `order` setting switches between the strict and the free order at any time."""

from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.protocols.game import game_of
from bot.encounter.protocols.order import TurnWords
from bot.encounter.state import Character, ids, is_out
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.parts.orders.sides import chase
from bot.parts.orders.sides.commands import SidesBegin
from bot.parts.orders.sides.free import Free
from bot.parts.orders.sides.shared_turns import SharedTurns, rest
from bot.parts.orders.sides.state import SidesCharacter, SidesDraft, SidesTurn, SidesView
from bot.parts.orders.sides.strict import Strict, open_side
from bot.play import turns
from bot.play.names import selection

_ORDERS = {"strict": Strict(), "free": Free()}


def in_force(view: SidesView) -> SharedTurns:
    """The order that the settings choose."""
    return _ORDERS[view.state.settings.order]


class Sides(SharedTurns):
    """Whichever of the two orders is in force."""

    def may_act(self, view: SidesView, character: SidesCharacter) -> bool:
        return in_force(view).may_act(view, character)

    def likeliest(self, view: SidesView) -> Sequence[Character]:
        return in_force(view).likeliest(view)

    def claim(self, draft: SidesDraft, cast: list[SidesCharacter]) -> None:
        in_force(draft).claim(draft, cast)

    def finish(
        self, draft: SidesDraft, cast: list[SidesCharacter], targeted: tuple[int, ...] = ()
    ) -> None:
        in_force(draft).finish(draft, cast, targeted)

    def give(self, draft: SidesDraft, cast: list[SidesCharacter]) -> None:
        in_force(draft).give(draft, cast)

    def settle(self, draft: SidesDraft) -> None:
        in_force(draft).settle(draft)

    def describe(self, view: SidesView) -> TurnWords:
        return in_force(view).describe(view)


def begin(draft: SidesDraft, command: SidesBegin) -> None:
    """Start the pressure, or go on from a pause."""
    cast, budget = list(draft.state.characters.values()), game_of(draft).budget
    if all(is_out(draft.rules, character) for character in cast):
        raise Refusal(f"Nobody is able to act. Add characters with {code('/join')} first.")
    first = turns.able(draft, selection.characters(draft, command.first)) if command.first else []
    if turns.resume(draft, command, "The pressure is back on, from where it paused."):
        # What was spent has stood through the pause, so the Host may still rule on it.
        packs = selection.group_by_pack(c for c in cast if budget.is_midway(c))
        turn = replace(draft.state.current_turn, ended_by=())
        moved = ids(packs[0]) if len(packs) == 1 else ()
        draft.state = replace(draft.state, turn=turn, last_movers=moved)
        return
    rest(draft, cast)
    terms = budget.terms(draft.rules)
    draft.tell(f"The pressure is on: {terms}." if terms else "The pressure is on.")
    if draft.state.in_chase:
        chase.start(draft)
        turns.open_turn(draft, SidesTurn())
    elif first:
        side = turns.fighting_side(first[0])
        turns.open_turn(draft, SidesTurn(side=side, up=ids(first), given=True))
    else:
        open_side(draft, SidesTurn())
