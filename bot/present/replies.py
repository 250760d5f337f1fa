"""Replies: a change is public, and what only a Host may know goes to the Host alone."""

from collections.abc import Sequence
from dataclasses import replace

from bot.encounter import turns
from bot.encounter.history import Step
from bot.encounter.outcome import Outcome
from bot.encounter.prompts import Option
from bot.encounter.secrecy import Line, by_secrecy, gives_away, is_hidden
from bot.encounter.shortcuts import Shortcut
from bot.encounter.state import Encounter
from bot.encounter.view import EncounterView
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
    encounter: int,
    version: int,
    outcome: Outcome,
    earlier: Sequence[Line] = (),
    extra: tuple[Button, ...] = (),
) -> list[Post]:
    """The reply to a command that changed something."""
    view, report = outcome.view, outcome.report
    followed = (line for line in (*report.expiries, *report.opening) if line.secret)
    lines = [*earlier, *outcome.lines, *followed]
    if report.opened and view.context.host and _hidden_is_up(view):
        lines.append(Line(status.who_is_up(view), secret=True))
    buttons: tuple[Button, ...] = ()
    cast = view.state.still_here(outcome.movers)
    if cast and not report.ended:
        cast = by_secrecy(cast)[0]
        offered = shortcut_buttons(encounter, view.game.shortcuts_after_move(view, cast))
        attacks = sum(button.style == "primary" for button in offered)
        undo = Button("Undo", Press(encounter, "undo", version).id)
        buttons = (*offered[:attacks], undo, *offered[attacks:])
    elif view.context.seat in view.state.away.keys() - outcome.before.away.keys():
        buttons = (Button("I'm back", Press(encounter, "back").id),)
    posts = split(lines, buttons, host=view.context.host)
    # Offers go with the last words, which are the secret ones if there are any.
    return [*posts[:-1], replace(posts[-1], buttons=posts[-1].buttons + extra)]


def to_undo(
    encounter: int, view: EncounterView, said: Sequence[Line], *, moved_on: bool
) -> list[Post]:
    """The reply to an undo or a redo. Within a turn, it offers the likely moves afresh."""
    lines, buttons = list(said), list[Shortcut]()
    if view.state.pressured != moved_on:  # otherwise a summary follows, or it is still calm
        secret = all(line.secret for line in lines)
        shown = view if secret else view.for_everyone()
        lines.append(Line(status.who_is_up(shown), secret))
        buttons = view.game.shortcuts_at_start(shown) if view.state.pressured else []
    return split(lines, shortcut_buttons(encounter, buttons), host=view.context.host)


def _hidden_is_up(view: EncounterView) -> bool:
    waiting = turns.waiting_on(view)
    return bool(waiting) and (any if view.state.up else all)(map(is_hidden, waiting))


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
