"""Opening private controls and forms, and taking a form's answers."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from bot.encounter.commands import Join
from bot.encounter.form_fields import Answers, OpensForm
from bot.encounter.protocols.game import game_of
from bot.language.refusal import Refusal
from bot.language.text import bold
from bot.play.cast import join
from bot.play.cast.saved_keys import saved_key
from bot.play.controls import forms
from bot.play.names import selection
from bot.present import opening, status
from bot.present.buttons import (
    HostPanel,
    HostTask,
    Interrupt,
    MoreControls,
    OwnControls,
    Pad,
    Reactions,
    Targets,
)
from bot.present.controls import Controls
from bot.present.panels import host_panel, pad, targets
from bot.present.post import Form, Post, Press, private, shortcut_buttons
from bot.referee import play
from bot.referee.callers import Answer, Caller, pressed_here, require_host, view_for
from bot.referee.encounter_store import EncounterStore
from bot.referee.work import workers
from bot.store import people
from bot.store.records import Record

T = TypeVar("T")


class FormClosed(Refusal):
    """A form was refused whatever it said, so it would not open again either."""


async def _opened(
    store: EncounterStore, caller: Caller, press: Press, job: Callable[[Record, Controls], T]
) -> T:
    """Do a job with the controls of the encounter that a press was made for."""
    record = pressed_here(await store.peek(caller.channel), caller, press.encounter)
    controls = Controls(record.id, view_for(record, caller), caller.source.card)
    return await workers.compute(record, lambda: job(record, controls))


def _shown(caller: Caller, post: Post) -> Answer:
    """A private control changes its own message; a public one opens a new one."""
    on_card = caller.source.kind == "public" and bool(caller.source.card)
    return Answer([replace(post, replaces=True)], keeps_card=on_card)


async def own(store: EncounterStore, caller: Caller, press: Press[OwnControls | Targets]) -> Answer:
    """The controls or the targets of those named, or else of the asker's likeliest."""
    return await _opened(store, caller, press, lambda _, c: _own(c, caller, press.control))


def _own(controls: Controls, caller: Caller, control: OwnControls | Targets) -> Answer:
    view = controls.view
    choices = [opening.movers(view, control)] if control.character else selection.playable(view)
    if isinstance(control, Interrupt):
        choices = [cast for cast in choices if not view.state.is_up(cast[0])]
    if choices and isinstance(control, Targets):
        return _shown(caller, targets.target_post(controls, choices[0], control))
    if choices:
        return _shown(caller, controls.own(choices[0], full=isinstance(control, MoreControls)))
    if isinstance(control, Interrupt):
        raise Refusal(f"Nobody of yours stands ready. {status.who_is_up(view)}")
    if any(map(view.is_mine, view.visible.characters.values())):
        raise Refusal(
            f"It isn't your turn, and you'll be pinged when it is. {status.who_is_up(view)}"
        )
    join = controls.button("Join", forms.JoinForm(), "primary")
    text = f"You have no character here yet. {bold('Join')} adds one."
    return Answer([private(text, buttons=(join,))], refused=True)


async def reactions(store: EncounterStore, caller: Caller, press: Press[Reactions]) -> Answer:
    """What the asker's characters may still do out of turn."""

    def post(record: Record, controls: Controls) -> Post:
        if not (offered := game_of(controls.view).controls.reactions(controls.view)):
            raise Refusal("Nobody of yours has a Reaction or a roll waiting.")
        buttons = shortcut_buttons(record.id, offered, controls.card)
        return private("Still open to you:", buttons=buttons)

    return _shown(caller, await _opened(store, caller, press, post))


async def outdated(store: EncounterStore, caller: Caller, press: Press) -> Answer:
    """For a control of an earlier release, those that serve now."""
    post = await _opened(store, caller, press, lambda _, controls: controls.outdated())
    return replace(_shown(caller, post), refused=True)


async def show_pad(store: EncounterStore, caller: Caller, press: Press[Pad]) -> Answer:
    """The pad, after one more tap."""

    def post(_: Record, controls: Controls) -> Post:
        cast = opening.movers(controls.view, press.control)
        return pad.pad_post(controls, cast, press.control.taps, press.control.stride)

    return _shown(caller, await _opened(store, caller, press, post))


async def host(store: EncounterStore, caller: Caller, press: Press[HostPanel | HostTask]) -> Answer:
    """The Host's panel, or its list of those whom one task suits."""

    def post(record: Record, controls: Controls) -> Post:
        require_host(record, caller)
        if isinstance(press.control, HostTask) and press.control.task in host_panel.TASKS:
            return host_panel.whom(controls, press.control.task, press.control.page)
        if isinstance(press.control, HostTask) and press.control.task == host_panel.DOORS:
            return host_panel.doors(controls, press.control)
        return host_panel.panel(controls, record.head)

    return _shown(caller, await _opened(store, caller, press, post))


async def open_form(
    store: EncounterStore, caller: Caller, press: Press[OpensForm], display_name: str = ""
) -> Answer:
    """Open the form that a control names, for somebody who may use it."""
    form = await _opened(store, caller, press, lambda _, c: opening.form(c.view, press.control))
    if not form.fields:
        return await submit(store, caller, press, {}, "")
    fields = form.fields
    if isinstance(form.command, Join):
        record = pressed_here(await store.peek(caller.channel), caller, press.encounter)
        view = view_for(record, caller)
        saved = await people.sheets(
            store.database, caller.user, caller.guild, saved_key(view.rules)
        )
        if join.comes_back(view, saved, display_name):
            back = Join(name=None, display_name=display_name, only_first=True)
            return await play.play(store, caller, back, encounter=press.encounter)
        if not join.waiting(view) and (sheet := join.last_played(view, saved)):
            fields = (replace(fields[0], value=sheet.character.name), *fields[1:])
    return Answer([], form=Form(form.title, press.id, fields))


async def submit(
    store: EncounterStore,
    caller: Caller,
    press: Press[OpensForm],
    typed: Mapping[str, str],
    display_name: str,
) -> Answer:
    """Play the command that a form's answers give."""
    try:
        form = await _opened(
            store, caller, press, lambda _, c: opening.form(c.view, press.control, display_name)
        )
    except Refusal as refusal:
        raise FormClosed(str(refusal)) from None
    command = press.control.filled(form, Answers(form.fields, typed))
    return await play.play(store, caller, command, encounter=press.encounter)
