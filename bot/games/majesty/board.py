"""This game's part of the board."""

from collections.abc import Iterator
from functools import partial

from bot.games.majesty import bearings, ranges, status
from bot.games.majesty.move_text import show_height
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.games.majesty.war_scroll import war_scroll
from bot.present.board import cast_rows, in_focus
from bot.rules.ruleset import MELEE

_SCROLL_LETTERS = 1_000


def notes(view: MajestyView) -> list[str]:
    """The War Scroll, and who stands ready."""
    return war_scroll(view.rules, view.visible, _SCROLL_LETTERS) + status.standing_ready(view)


def rows(view: MajestyView) -> Iterator[str]:
    """Everybody and everything, with its distance and what it is near."""
    focus = in_focus(view, view.visible.up)
    return cast_rows(view, focus, partial(_on_field, view, focus), partial(_ap, view))


def _ap(view: MajestyView, character: MajestyCharacter) -> Iterator[str]:
    if view.state.is_up(character):
        yield f"{character.budget.ap} AP left"
    if view.state.pressured and character.carry:
        yield f"carries {character.carry} AP"


def _on_field(view: MajestyView, focus: MajestyCharacter | None, thing: MajestyThing) -> list[str]:
    height = show_height(thing.at[2])
    if focus is None:
        facts = [bearings.whereabouts(view, thing), height]
    elif focus.id == thing.id:
        facts = [_by_landmark(view, thing), height]
    else:  # from somebody on the ground, the way has told the height
        aloft = height if show_height(focus.at[2]) else ""
        facts = [bearings.way(focus, thing), aloft, _by_landmark(view, thing)]
    return list(filter(None, facts))


def _by_landmark(view: MajestyView, thing: MajestyThing) -> str:
    near = bearings.nearest_landmark(view, thing) if isinstance(thing, MajestyCharacter) else None
    if near is None or ranges.shortest(view.rules, thing, near) != MELEE:
        return ""
    return f"{'at' if near.at == thing.at else 'near'} {near.name}"
