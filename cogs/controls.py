"""Buttons, menus and forms. An id says all that a control means, so it outlives a restart."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

import discord
from discord.ext import commands

from bot.encounter.commands import AskDistance
from bot.encounter.shortcuts import WHOLE_PACK
from bot.language.refusal import Refusal
from bot.play.controls import forms, host_taps
from bot.present.controls import NEWCOMERS, PANEL
from bot.present.post import Button, Post, Press
from bot.present.replies import Source
from bot.referee import (
    answers,
    archive,
    library,
    library_use,
    lifecycle,
    panels,
    play,
    replays,
    rosters,
    transfers,
    undo,
)
from bot.referee.callers import Answer, Caller
from bot.referee.encounter_store import EncounterStore
from cogs.base import RunnerCog
from cogs.drafts import Drafts
from cogs.runner import InteractionRunner

_Handler = Callable[[EncounterStore, Caller, Press], Awaitable[Answer]]


async def _offer(store: EncounterStore, caller: Caller, press: Press) -> Answer:
    result, news = await play.take_offer(store, caller, press)
    if isinstance(result, AskDistance):
        result = await answers.distance(store, caller, result, news.lines if news else ())
    return news.added_to(result) if news else result


async def _tap(store: EncounterStore, caller: Caller, press: Press) -> Answer:
    return await play.play(store, caller, press.tap, encounter=press.encounter)


async def _repost(_store: EncounterStore, _caller: Caller, _press: Press) -> Answer:
    return Answer([Post()], repost=True)


async def _cancel(_store: EncounterStore, _caller: Caller, _press: Press) -> Answer:
    return Answer([Post(lines=("Nothing is erased.",), private=True, replaces=True)])


_PRESSES: dict[str, _Handler] = {
    "offer": _offer,
    "undo": undo.undo,
    "own": panels.own,
    "pad": panels.show_pad,
    "host": panels.host,
    "who": panels.host,
    "board": answers.show_board,
    "map": lambda store, caller, press: answers.show_map(store, caller, None, press),
    "log": lambda store, caller, press: answers.show_log(store, caller, None, press),
    "distances": answers.distances,
    "show": answers.distances,
    "repost": _repost,
    "replay": replays.replay,
    "finish": lifecycle.end,
    "delete": lifecycle.delete,
    "cancel": _cancel,
    "renew": lifecycle.renew,
    "earlier": archive.show,
    "export": transfers.export,
    "resume": lifecycle.resume,
    "erase": lifecycle.ask_to_delete,
    "roster": rosters.answer,
    "listings": library.show,
    "library": library_use.show_menus,
    "take": library_use.take,
    "fetch": library_use.open_form,
}


def _source(press: Press, verb: str, message: discord.Message | None) -> Source:
    """Where a control was, and so which messages its answer changes."""
    newcomers = (
        press.tap if verb in {"stand", "side", "choose"} or press.stamp == NEWCOMERS else None
    )
    if message and not message.flags.ephemeral:
        apart = verb in {"join", "add", "back", "settle", "correct"} or (
            verb == "host" and bool(press.first)
        )
        return Source("public", 0 if apart else message.id, newcomers=newcomers)
    if verb == "offer" and not press.card:
        return Source("public")  # it finishes a typed command, and is answered as that would be
    if verb in {"take", "fetch"}:
        return Source("public")  # the library's menus stay, for the next
    if verb == "unseen" and not press.second:
        return Source()  # on a reply from an earlier release, whose other controls must stay
    panel = (
        verb in {*host_taps.VERBS, "push", "put", "place", "rule"}
        or press.stamp == PANEL
        or (verb == "undo" and bool(press.second))
    )
    return Source("private", press.card, panel and not newcomers, newcomers)


def _typed(data: dict[str, Any]) -> dict[str, str]:
    """A form's answers by field."""
    holders = data.get("components", ())
    lines = (line for each in holders for line in each.get("components") or [each["component"]])
    return {line["custom_id"]: line.get("value") or "" for line in lines}


class Controls(RunnerCog):
    """Hands each control to whatever its verb names; any other verb is a move to play."""

    def __init__(self, runner: InteractionRunner) -> None:
        super().__init__(runner)
        self._playing: set[tuple[int, Press]] = set()
        self._drafts = Drafts()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Serve a button, a menu's entry or a form."""
        is_form = interaction.type is discord.InteractionType.modal_submit
        if not is_form and interaction.type is not discord.InteractionType.component:
            return
        data: dict[str, Any] = dict(interaction.data or {})
        if (press := Press.read((data.get("values") or [data["custom_id"]])[0])) is None:
            return
        verb = press.verb.removesuffix(WHOLE_PACK)
        handler = panels.open_form if forms.opens_a_form(verb) else _PRESSES.get(verb, _tap)
        source = _source(press, verb, interaction.message)

        user = interaction.user

        async def work(store: EncounterStore, caller: Caller) -> Answer:
            caller = replace(caller, source=await self._as_now(source, press, interaction))
            if is_form and handler is library_use.open_form:
                return await library_use.submit(store, caller, press, _typed(data))
            if is_form:
                return await panels.submit(store, caller, press, _typed(data), user.display_name)
            answer = await handler(store, caller, press)
            answer.form = answer.form and self._drafts.filled(user.id, press, answer.form)
            return answer

        def retry() -> Button:
            return self._drafts.keep(user.id, press._replace(card=source.card), _typed(data))

        if is_form:
            await self.runner.serve(interaction, work, f"form {verb}", retry)
        elif handler is not _tap:
            await self.runner.serve(interaction, work, f"button {verb}")
        elif (tap := (interaction.user.id, press)) in self._playing:
            # A second Strike may cost the same as the first, so a double tap would play both.
            await self.runner.refuse(interaction, Refusal("That is already done."))
        else:
            self._playing.add(tap)
            try:
                await self.runner.serve(interaction, work, "button tap")
            finally:
                self._playing.discard(tap)

    async def _as_now(
        self, source: Source, press: Press, interaction: discord.Interaction
    ) -> Source:
        """A control that has been overtaken by a newer card changes that one."""
        pressed = interaction.message
        if not pressed or source.newcomers or not (source.card or source.kind == "private"):
            return source
        posts = self.runner.announcer.posts
        newest = await posts.newest_card(pressed.channel.id, press.encounter)
        return replace(source, card=newest) if newest > (source.card or pressed.id) else source
