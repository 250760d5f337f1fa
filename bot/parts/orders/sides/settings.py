"""The settings of the sides: the order, who acts twice, and the quarry."""

from dataclasses import replace
from typing import Literal

from bot.encounter.commands import Command
from bot.encounter.prompts import Option
from bot.encounter.state import ids
from bot.language.amounts import OFF
from bot.language.labels import unlabelled
from bot.language.refusal import Refusal
from bot.language.text import bold, code, echo, fold
from bot.parts.orders.sides import chase
from bot.parts.orders.sides.commands import SidesBegin, SidesConfigure
from bot.parts.orders.sides.state import SidesDraft, SidesEncounter, SidesSettings, SidesView
from bot.play import settings, turns
from bot.play.names import selection
from bot.rules.common import SIDES, Side


def configure(draft: SidesDraft, command: SidesConfigure, own: SidesSettings) -> None:
    """Change the settings. `own` has the changes that the game has made to its part of them."""
    old = draft.state.settings
    if command.order is not None:
        own = replace(own, order=_order(command.order))
    if command.acts_twice is not None:
        own = replace(own, acts_twice=_twice(draft, command.acts_twice))
    if command.quarry is not None:
        own = replace(own, quarry=_quarry(draft, command.quarry))
    elif own.order != old.order and own.order == "strict":
        own = replace(own, quarry=None)
    settings.configure(draft, command, own)
    if command.quarry is not None and own.quarry and not draft.state.in_chase:
        _offer_chase(draft)
    elif own.order != old.order and own.order == "free" and not draft.state.pressured:
        draft.tell(f"The chase starts with {bold('Begin')}, or {code('/turn begin')}.")
    if own.order != old.order and draft.state.turn:
        # Whoever is in mid-turn keeps what was spent, and the Host may still rule on it.
        turn, moved = draft.state.turn, draft.state.last_movers
        midway = [c for c in draft.state.characters.values() if c.deeds and c.side == turn.side]
        first = ids(selection.group_by_pack(midway)[0]) if midway and own.order == "strict" else ()
        turns.open_turn(draft, replace(turn, up=first, given=False, round=1))
        chase.start(draft)
        draft.state = replace(draft.state, last_movers=moved)
        draft.report.opened = draft.state.pressured


def _offer_chase(draft: SidesDraft) -> None:
    """A chase needs both the free order and the pressure."""
    steps: list[Command] = []
    if draft.state.settings.order != "free":
        steps.append(SidesConfigure(order="free"))
    if not draft.state.pressured:
        steps.append(SidesBegin())
    first = steps[0] if len(steps) > 1 else None
    draft.tell("A quarry counts only in a chase, and none is on.")
    draft.options.append(Option(label="Start the chase", first=first, command=steps[-1]))


def describe_settings(state: SidesEncounter) -> list[str]:
    """The order, who acts twice, and any quarry."""
    own = state.settings
    twice = f"two actions for the {own.acts_twice}" if own.acts_twice else "nobody acts twice"
    quarry = state.public().characters.get(own.quarry or 0)
    chased = [f"quarry {quarry.name}"] if quarry else []
    return [f"order {own.order}", twice, *chased]


def _quarry(view: SidesView, text: str) -> int | None:
    if fold(text) in OFF:
        return None
    chosen = view.likeliest(selection.characters(view, text))
    if chosen.hidden:
        raise Refusal(f"The table reads the gaps to a quarry. {code('/host reveal')} it first.")
    return chosen.id


def _twice(view: SidesView, text: str) -> Side | None:
    typed = fold(unlabelled(text))
    if typed in OFF:
        return None
    if side := next((side for side in SIDES if side == typed), None):
        return side
    sides = [character.side for character in view.state.public().characters.values()]
    if typed in {"yes", "on", "true"} and sides.count("party") != sides.count("foes"):
        return max(SIDES, key=sides.count)
    raise Refusal(
        f"{echo(text)} doesn't say who acts twice. "
        f"Give {code('party')}, {code('foes')} or {code('none')}."
    )


def _order(text: str) -> Literal["strict", "free"]:
    if fold(text) not in {"strict", "free"}:
        raise Refusal(f"The order is {code('strict')} or {code('free')}, not {echo(text)}.")
    return "free" if fold(text) == "free" else "strict"
