"""Replies: a change is public, and what only a Host may know goes to the Host alone."""

from collections.abc import Sequence
from typing import Any

from bot.encounter import running
from bot.encounter.games import play_of
from bot.encounter.hints import Shortcut
from bot.encounter.history import Step
from bot.encounter.offers import Option
from bot.encounter.state import Encounter
from bot.encounter.table import Line, Table, by_secrecy, gives_away, is_hidden
from bot.language.text import characters_in
from bot.present import status
from bot.present.post import Button, Post, Press, shortcut_buttons

_LINES_A_STEP = 8
_INDENT = "\N{EM SPACE}"


def split(lines: Sequence[Line], buttons: tuple[Button, ...], *, host: bool) -> list[Post]:
    """The public lines, then the secret ones for a Host. The buttons go on whichever is first."""
    public = tuple(line.text for line in lines if not line.secret)
    secret = tuple(line.text for line in lines if line.secret and host)
    posts = [Post(lines=public, buttons=buttons)] if public else []
    if secret or not public:
        posts.append(
            Post(lines=secret or ("Done.",), buttons=() if public else buttons, private=True)
        )
    return posts


def to_step(
    encounter: int, version: int, table: Table[Any], earlier: Sequence[Line] = ()
) -> list[Post]:
    """The reply to a command that changed something."""
    lines = [
        *earlier,
        *table.lines,
        *(line for line in (*table.expiries, *table.opening) if line.secret),
    ]
    if table.opened_turn and table.context.host and _hidden_is_up(table):
        lines.append(Line(status.who_is_up(table), secret=True))
    buttons: tuple[Button, ...] = ()
    cast = table.state.still_here(table.movers)
    if cast and not table.ended_turn:
        cast = by_secrecy(cast)[0]
        offered = shortcut_buttons(encounter, play_of(table).after_move(table, cast))
        attacks = sum(button.style == "primary" for button in offered)
        undo = Button("Undo", Press(encounter, "undo", version).id)
        buttons = (*offered[:attacks], undo, *offered[attacks:])
    elif table.context.seat in table.state.away.keys() - table.before.away.keys():
        buttons = (Button("I'm back", Press(encounter, "back").id),)
    return split(lines, buttons, host=table.context.host)


def to_undo(
    encounter: int, table: Table[Any], said: Sequence[Line], *, moved_on: bool
) -> list[Post]:
    """The reply to an undo or a redo. Within a turn, it offers the likely moves afresh."""
    lines, buttons = list(said), list[Shortcut]()
    if table.state.pressured != moved_on:  # otherwise a summary follows, or it is still calm
        secret = all(line.secret for line in lines)
        shown = table if secret else status.for_everyone(table)
        lines.append(Line(status.who_is_up(shown), secret))
        buttons = play_of(table).at_start(shown) if table.state.pressured else []
    return split(lines, shortcut_buttons(encounter, buttons), host=table.context.host)


def _hidden_is_up(table: Table[Any]) -> bool:
    waiting = running.waiting_on(table)
    return bool(waiting) and (any if table.state.up else all)(map(is_hidden, waiting))


def offer_buttons(encounter: int, token: int, options: Sequence[Option]) -> tuple[Button, ...]:
    """A button for each way on."""
    return tuple(
        Button(option.label, Press(encounter, "offer", token, index).id)
        for index, option in enumerate(options)
    )


def as_now(state: Encounter, line: Line) -> Line:
    """An old line, made secret if it names somebody who has been hidden since."""
    return Line(line.text, line.secret or gives_away(state, line.text))


def log_entry(state: Encounter, step: Step, *, host: bool, character: set[int]) -> list[str]:
    """What a reader may see of a step; with `character`, only if it names one of those."""
    lines = [as_now(state, line) for line in step.lines]
    aftermath = [as_now(state, line) for line in step.aftermath]
    # A sum or a note that names nobody still belongs to the line above it.
    if lines and lines[0].secret and not step.lines[0].secret:
        lines = [Line(line.text, secret=True) for line in lines]
    seen = [line for line in (*lines, *aftermath) if host or not line.secret]
    if character and not any(character & characters_in(line.text) for line in seen):
        return []
    texts = [f"🔒 {line.text}" if line.secret else line.text for line in seen]
    if len(texts) > _LINES_A_STEP:
        texts[_LINES_A_STEP - 2 : -1] = [f"… {len(texts) - _LINES_A_STEP + 1} more lines"]
    return [(_INDENT if index else "• ") + text for index, text in enumerate(texts)]
