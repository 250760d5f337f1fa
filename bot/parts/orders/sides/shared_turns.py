"""What the strict and the free order have in common: a turn is taken by moving or acting."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace

from bot.encounter.commands import EndTurn
from bot.encounter.events import Acted
from bot.encounter.prompts import Choice, Option
from bot.encounter.protocols.game import game_of
from bot.encounter.protocols.order import Order
from bot.encounter.secrecy import by_secrecy
from bot.encounter.shortcuts import end_label
from bot.encounter.state import Character, Deed, Place, ids
from bot.encounter.wording import group, told
from bot.language.text import plain
from bot.parts.orders.sides.state import SidesCharacter, SidesDraft, SidesEncounter, SidesView
from bot.play import turns
from bot.rules.common import Rules


class SharedTurns(Order[SidesCharacter, Place, SidesEncounter, Rules]):
    """An order in which several may go next, and an action ends a turn."""

    shares_turns = True

    @abstractmethod
    def finish(
        self, draft: SidesDraft, cast: list[SidesCharacter], targeted: tuple[int, ...] = ()
    ) -> None:
        """End a turn. `targeted` are those whom its action was aimed at."""

    def claim(self, draft: SidesDraft, cast: list[SidesCharacter]) -> None:
        """Somebody who plays on has noticed that their last turn is over."""
        turn, seat = draft.state.current_turn, draft.context.seat
        if seat in turn.ended_by:
            others = tuple(each for each in turn.ended_by if each != seat)
            draft.state = replace(draft.state, turn=replace(turn, ended_by=others))

    def slip(self, view: SidesView, command: EndTurn, cast: list[SidesCharacter]) -> Choice | None:
        """/turn end after one's own action is likely meant for the turn that the action ended."""
        turn = view.state.current_turn
        if view.context.seat not in turn.ended_by:
            return None
        whom = group(cast, stress=False) if cast else f"the {turn.side}"
        passing = replace(command, sure=True, character=ids(cast) or None)
        able = (c for c in view.visible.characters.values() if self.may_act(view, c))
        return Choice(
            f"Your action has already ended that turn. End the next one too, for {whom}?",
            [Option(label=f"{end_label(cast)} for {plain(whom)}", command=passing)],
            movers=ids(cast or able),
        )

    def arriving(
        self, view: SidesView, new: SidesCharacter, like: SidesCharacter, *, same: bool
    ) -> Character:
        """One who left in mid-turn comes back to it, unless that turn ended meanwhile."""
        new = replace(new, went=like.went)
        if same and (view.state.settings.order == "free" or like.id in view.state.current_turn.up):
            return game_of(view).budget.restored(replace(new, deeds=like.deeds), like)
        return new


def rest(draft: SidesDraft, cast: Iterable[Character]) -> None:
    """Forget what these have done and spent, with no account of it."""
    refresh = game_of(draft).budget.refresh
    draft.put(*(refresh(replace(character, deeds=())) for character in draft.current(cast)))


def accounts(cast: Iterable[Character]) -> list[str]:
    """What these did in their turn, with the hidden apart."""
    lines = []
    for part in by_secrecy(cast):
        alike: dict[tuple[Deed, ...], list[Character]] = {}
        for character in part:
            alike.setdefault(character.deeds, []).append(character)
        if len(alike) > 1:  # a pack has one action, so those who didn't take it haven't passed
            alike.pop((), None)
        for deeds, doers in alike.items():
            lines.append(f"{group(doers)} {', '.join(map(told, deeds)) or 'passed'}.")
    return lines


def close(draft: SidesDraft, cast: list[SidesCharacter]) -> tuple[int, ...]:
    """Account for a turn. Returns the asker's seat, if it was an action that ended it."""
    said, report, seat = accounts(cast), draft.report, draft.context.seat
    draft.put(*map(game_of(draft).budget.refresh, cast))
    turns.close(draft, cast, said)
    actors = {event.character for event in draft.events if isinstance(event, Acted)}
    if not actors:
        return ()
    # The action is told in full, so the card's account stops short of it.
    before = (replace(c, deeds=c.deeds[:-1]) if c.id in actors else c for c in cast)
    report.lead_in += map(draft.line, accounts(c for c in before if c.deeds))
    report.closing = [line for line in report.closing if line.text not in said]
    return () if seat is None else (seat,)
