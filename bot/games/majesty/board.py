"""This game's part of the board."""

from collections.abc import Iterator
from functools import partial

from bot.games.majesty import status
from bot.games.majesty.move_text import show_height, show_point
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.games.majesty.war_scroll import war_scroll
from bot.language.amounts import show_inches
from bot.present.board import cast_rows, in_focus
from bot.rules import inches

_SCROLL_LETTERS = 1_000


def notes(view: MajestyView) -> list[str]:
    """The War Scroll, and who stands ready."""
    return war_scroll(view.rules, view.visible, _SCROLL_LETTERS) + status.standing_ready(view)


def rows(view: MajestyView) -> Iterator[str]:
    """Everybody and everything, with its distance and its coordinates."""
    focus = in_focus(view, view.visible.up)
    return cast_rows(view, focus, partial(_on_field, focus=focus), partial(_ap, view))


def _ap(view: MajestyView, character: MajestyCharacter) -> Iterator[str]:
    if view.state.is_up(character):
        yield f"{character.budget.ap} AP left"
    if view.state.pressured and character.carry:
        yield f"carries {character.carry} AP"


def _on_field(thing: MajestyThing, focus: MajestyCharacter | None) -> list[str]:
    facts = [show_point(thing.at), show_height(thing.at[2])]
    if focus and focus.id != thing.id:
        apart = show_inches(inches.distance(focus.at, thing.at))
        facts.insert(0, f"{apart} {inches.bearing(focus.at, thing.at) or ''}".strip())
    return list(filter(None, facts))
