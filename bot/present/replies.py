"""Replies: a change is public, and what only a Host may know goes to the Host alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.encounter.control import ForCast
from bot.encounter.outcome import Outcome
from bot.encounter.prompts import Option
from bot.encounter.protocols.game import game_of
from bot.encounter.secrecy import Line, by_secrecy, is_hidden
from bot.encounter.state import Character
from bot.encounter.view import EncounterView
from bot.play import turns
from bot.play.controls.taps import Back
from bot.play.names import selection
from bot.present import menus, status, summary
from bot.present.buttons import TakeOffer
from bot.present.controls import Controls
from bot.present.panels import host_panel
from bot.present.post import Button, Post, Press, shortcut_buttons

_NEWEST_CARD = 1  # stands for its id, which is not known until the outbox has sent it


@dataclass(frozen=True, slots=True)
class Source:
    """How a command was given: typed, on a public or a private message, or on the live map."""

    kind: Literal["typed", "public", "private", "map"] = "typed"
    card: int = 0  # the public message that a change is added to; with none, it is a new one
    panel: bool = False  # the control is on the Host's panel
    newcomers: ForCast | None = None  # the control is among these newcomers'


@dataclass(frozen=True, slots=True)
class Telling:
    """How a step is told. `queued` is stored with it, and sent unless a reply has carried it."""

    posts: list[Post]
    queued: Post | None = None
    aside: bool = False  # what is queued is no card


@dataclass(frozen=True, slots=True)
class Change:
    """A step, and what its reply is made from."""

    encounter: int
    outcome: Outcome
    source: Source
    head: int | None  # the step that Undo would now take back
    earlier: Sequence[Line] = ()
    offers: tuple[Button, ...] = ()
    undone: bool = False
    again: int | None = None  # after an undo, the step of this turn that the table sees as newest

    @property
    def undo(self) -> int | None:
        """The step that a turn's Undo takes back. Only the Host's panel goes further."""
        return self.again if self.undone else self.head

    @property
    def view(self) -> EncounterView:
        """The new state, as the person who acted sees it."""
        return self.outcome.view

    @property
    def movers(self) -> list[Character]:
        """Who has just moved or acted, and can go on. The hidden only if they all are."""
        cast = [] if self.outcome.report.ended else self.view.state.still_here(self.outcome.movers)
        return by_secrecy(cast)[0] if cast else []

    @property
    def added(self) -> list[Character]:
        """Those who were not here before."""
        before = self.outcome.before.characters
        return [c for key, c in self.view.state.characters.items() if key not in before]

    @property
    def newcomers(self) -> list[Character]:
        """Those whom a form has just added, or whose controls are still in use."""
        if self.source.kind == "typed" or self.undone:
            return []
        known = self.source.newcomers
        return self.added or (known.named(self.view) if known else [])


def to_step(change: Change) -> Telling:
    """The reply to a command that changed something, and any card."""
    outcome, report, source = change.outcome, change.outcome.report, change.source
    if source.kind == "map":
        return _from_the_map(change)
    followed = (line for line in (*report.expiries, *report.opening) if line.secret)
    shown = change.view.for_everyone()
    workings = report.workings if source.card or source.kind == "private" else ()
    own = [line for line in (*change.earlier, *outcome.lines) if line not in workings]
    secret = [line.text for line in (*own, *followed) if line.secret and change.view.context.host]
    card = summary.card(change.encounter, outcome, change.earlier)
    told = [line.text for line in own if not line.secret]
    public = card or _public(change, told)
    if public:  # a message that is edited keeps what is still open; a new one has what is new
        before = None if public.extends or change.undone else outcome.before
        public = _with_buttons(public, Controls(change.encounter, shown).out_of_turn(before))
    private = _private(change, secret, told, ended=card is not None)
    if private and secret:
        private = _with_secret_controls(change, private, public)
    if public:
        public = _with_buttons(public, shortcut_buttons(change.encounter, outcome.shortcuts))
    if private:
        asked = shortcut_buttons(change.encounter, outcome.secret_shortcuts, source.card)
        private = _with_buttons(private, asked)
    if private and change.offers:  # they go with the last words, which are the secret ones
        private = replace(private, buttons=private.buttons + change.offers)
    elif public and change.offers:
        public = replace(public, buttons=public.buttons + change.offers)
    # Discord shows a command's options to whoever sees its reply.
    unseen = outcome.names_hidden or (bool(own) and all(line.secret for line in own))
    if source.kind == "typed" and unseen:
        return Telling([private or Post(lines=("Done.",), private=True)], public)
    posts = [private, public] if private and private.replaces else [public, private]
    done = Post(lines=("Done.",), private=True)
    return Telling(list(filter(None, posts)) or [done], public if card else None)


def _from_the_map(change: Change) -> Telling:
    """The step's own words for the page. The channel hears of it as of a tap; in calm, as typed."""
    outcome, report = change.outcome, change.outcome.report
    on_card = outcome.before.pressured and outcome.state.pressured
    told = to_step(replace(change, source=Source("public", _NEWEST_CARD) if on_card else Source()))
    public = told.queued or next((post for post in told.posts if not post.private), None)
    followed = (line for line in (*report.expiries, *report.opening) if line.secret)
    own = (*change.earlier, *outcome.lines, *followed)
    lines = tuple(line.text for line in own if change.view.context.host or not line.secret)
    asked = shortcut_buttons(change.encounter, (*outcome.shortcuts, *outcome.secret_shortcuts))
    wear = Controls(change.encounter, change.view).wear(outcome.events)
    page = Post(lines=lines, buttons=(*change.offers, *asked, *wear), private=True)
    return Telling([page], public, aside=not (report.ended or report.opened))


def _with_buttons(post: Post, more: tuple[Button, ...]) -> Post:
    shown = {button.label for button in post.buttons}
    new = tuple(button for button in more if button.label not in shown)
    return replace(post, buttons=post.buttons + new) if new else post


def _with_secret_controls(change: Change, private: Post, public: Post | None) -> Post:
    controls = Controls(change.encounter, change.view, change.source.card)
    shown = {button.label for button in public.buttons} if public else set()
    more = (*controls.wear(change.outcome.events), *controls.out_of_turn(change.outcome.before))
    return _with_buttons(private, tuple(each for each in more if each.label not in shown))


def _public(change: Change, lines: list[str]) -> Post | None:
    """What the table reads of a step that ends no turn."""
    if not lines:
        return None
    shown, source = change.view.for_everyone(), change.source
    state, controls = shown.state, Controls(change.encounter, shown)
    if newcomers := [character for character in change.newcomers if not character.hidden]:
        extends = source.card if source.newcomers else 0
        return Post(lines=tuple(lines), rows=controls.newcomers(newcomers), extends=extends)
    movers = [character for character in change.movers if not character.hidden]
    wear = controls.wear(change.outcome.events)
    if source.card:
        return Post(
            lines=tuple(summary.this_turn(change.outcome, lines, movers)),
            buttons=_card_buttons(change, controls, movers) + wear,
            rows=controls.for_table(),
            map_of=shown,
            extends=source.card,
        )
    buttons = controls.after_move(movers, change.head) if movers else ()
    if change.undone and (state.pressured or change.outcome.before.pressured):
        lines, buttons = [*lines, status.who_is_up(shown)], _card_buttons(change, controls, [])
    if shown.state.away.keys() - change.outcome.before.away.keys() == {change.view.context.seat}:
        buttons = buttons or (controls.button("I'm back", Back()),)
    if not change.undone:
        buttons += controls.rested([c for c in change.added if not c.hidden])
    going_on = movers and state.pressured
    target = (controls.target(movers),) if going_on else ()
    rows = controls.menus(menus.short(shown, movers)) if going_on and not state.takes_turns else ()
    return Post(lines=tuple(lines), buttons=buttons + wear + target, rows=rows)


def _card_buttons(
    change: Change, controls: Controls, movers: list[Character]
) -> tuple[Button, ...]:
    """For those who have just played, if the turn is theirs; else for whoever is up."""
    view, up = controls.view, controls.view.visible.up
    order, undo = game_of(view).order, change.undo
    if any(order.may_act(view, c) and (view.state.is_up(c) or not view.state.up) for c in movers):
        # Part of a pack goes on with its private controls.
        whole = up if change.source.kind == "private" and up else movers
        return controls.after_move(whole, undo, on_card=True)
    if any(character.deeds for character in up):
        return controls.after_move(up, undo, on_card=True)
    return controls.at_start(undo)


def _private(change: Change, secret: list[str], told: list[str], *, ended: bool) -> Post | None:
    """What only the person who acted reads: a Host's secrets, and their private controls."""
    view, source = change.view, change.source
    controls, replaces = Controls(change.encounter, view, source.card), source.kind == "private"
    said = [*(told if replaces and not ended else ()), *secret]
    if ended and change.outcome.report.opened and view.context.host and _hidden_is_up(view):
        cast = selection.playable(view)[0]
        return Controls(change.encounter, view).own(cast, [*secret, status.who_is_up(view)])
    if ended or not said:
        return Post(lines=tuple(secret), private=True) if secret else None
    cast = change.movers or (next(iter(selection.playable(view)), []) if change.undone else [])
    if hidden := [character for character in change.newcomers if character.hidden]:
        # They name no card, since once these are revealed their controls would replace its own.
        rows = Controls(change.encounter, view).newcomers(hidden)
        post = Post(lines=tuple(said), rows=rows, private=True)
    elif source.panel or (replaces and not cast and view.context.host):
        post = host_panel.panel(controls, change.head, said)
    elif cast and (replaces or (not told and view.state.pressured)):
        post = controls.own(cast, said, change.undo)
    else:
        buttons = (
            controls.after_move(change.movers, change.head) if change.movers and not told else ()
        )
        post = Post(lines=tuple(said), buttons=buttons, private=True)
    return replace(post, replaces=replaces)


def _hidden_is_up(view: EncounterView) -> bool:
    waiting = turns.waiting_on(view)
    return bool(waiting) and (any if view.state.up else all)(map(is_hidden, waiting))


def offer_buttons(
    encounter: int, token: int, options: Sequence[Option], card: int = 0
) -> tuple[Button, ...]:
    """A button for each way on."""
    return tuple(
        Button(option.label, Press(encounter, TakeOffer(token=token, option=index), card=card).id)
        for index, option in enumerate(options)
        if option.shown
    )
