"""Ending a turn: its account, and forgetting what was spent in it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.encounter.events import Acted
from bot.encounter.protocols.game import game_of
from bot.encounter.secrecy import by_secrecy
from bot.encounter.state import Character, grouped
from bot.encounter.wording import group, told
from bot.parts.orders.sides.state import SidesCharacter, SidesDraft
from bot.play import turns


def rest(draft: SidesDraft, cast: Iterable[Character]) -> None:
    """Forget what these have done and spent, with no account of it."""
    refresh = game_of(draft).budget.refresh
    draft.put(*(refresh(replace(character, deeds=())) for character in draft.current(cast)))


def accounts(cast: Iterable[Character]) -> list[str]:
    """What these did in their turn, with the hidden apart."""
    lines = []
    for part in by_secrecy(cast):
        alike = grouped(part, lambda character: character.deeds)
        if len(alike) > 1:  # a pack has one action, so those who didn't take it haven't passed
            alike.pop((), None)
        for deeds, doers in alike.items():
            lines.append(f"{group(doers)} {', '.join(map(told, deeds)) or 'passed'}.")
    return lines


def close(draft: SidesDraft, cast: list[SidesCharacter]) -> tuple[int, ...]:
    """Account for a turn. Returns the asker's seat, if it was an action that ended it."""
    said, report, seat = accounts(cast), draft.report, draft.context.seat
    first = len(report.closing)
    draft.put(*map(game_of(draft).budget.refresh, cast))
    turns.close(draft, cast, said)
    actors = {event.character for event in draft.events if isinstance(event, Acted)}
    if not actors:
        return ()
    # The action is told in full, so the card's account stops short of it.
    before = (replace(c, deeds=c.deeds[:-1]) if c.id in actors else c for c in cast)
    report.lead_in += map(draft.line, accounts(c for c in before if c.deeds))
    del report.closing[first : first + len(said)]
    return () if seat is None else (seat,)
