"""Answering one interaction: the words within Discord's three seconds, and then any file."""

import logging
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.announcer import components, messages
from bot.announcer.sender import FAULTS, NO_PERMISSION, UPLOADS_LIMITED
from bot.announcer.service import Announcer
from bot.language.text import code
from bot.present.post import Form, Post, private
from bot.referee.callers import Answer
from cogs.cards import Cards, Edit
from cogs.deadline import Deadline
from cogs.first_response import FirstResponse, retried

log = logging.getLogger(__name__)

_WHY_NO_FILE = {
    NO_PERMISSION: "I need Attach Files here, which the Host can grant",
    UPLOADS_LIMITED: "Discord has limited file uploads for this server",
}


class Reply:
    """Puts each post of an answer in a new message, or on the one that it changes."""

    def __init__(
        self,
        interaction: discord.Interaction,
        announcer: Announcer,
        cards: Cards,
        deadline: Deadline,
    ) -> None:
        self._interaction, self._announcer = interaction, announcer
        self._cards, self._first = cards, FirstResponse(interaction, deadline)
        self._edit_last: Edit | None = None

    @property
    def is_editable(self) -> bool:
        """Whether a message has gone out that `finish` can change."""
        return self._edit_last is not None

    def close(self) -> None:
        """There is no need to defer any more."""
        self._first.close()

    async def send(self, answer: Answer) -> bool:
        """Send each post. False if a private one is lost; a public one is posted instead."""
        await self._first.settle()
        delivered = True
        if answer.form:
            await self._open(answer.form)
        for index, post in enumerate(answer.posts):
            if post.sketch and not self._interaction.app_permissions.attach_files:
                post = _without_file(post, NO_PERMISSION)
            try:
                if not (post.extends and await self._extend(post, answer)):
                    await self._send(post, answer)
            except FAULTS as fault:
                log.warning("Could not reply to an interaction: %s", fault)
                if post.private:
                    delivered = False
                elif not post.queued:
                    await self._post_instead(post, answer, index)
        return delivered

    async def finish(self, post: Post, answer: Answer) -> None:
        """Turn the last message into the result of its slow work."""
        if (edit := self._edit_last) is None:
            return
        if post.file:
            await self._add_file(edit, post, answer, "")
            return
        try:
            await retried(partial(edit, **messages.as_edit(await _words(post, answer))))
        except FAULTS as fault:
            log.warning("Could not finish a reply: %s", fault)

    async def _open(self, form: Form) -> None:
        """A form can only be the first response."""
        if self._first.given:
            await self.send(Answer([private("I was too slow to open that form. Tap it again.")]))
            return
        try:
            await self._first.give(
                lambda: self._interaction.response.send_modal(components.modal(form))
            )
        except FAULTS as fault:
            log.warning("Could not open a form: %s", fault)

    async def _send(self, post: Post, answer: Answer) -> None:
        words = await _words(post, answer)
        edit = self._edit_last = await self._send_words(words, post, answer)
        if post.queued:
            await self._announcer.posts.carried(post.queued)
        await self._add_file(edit, post, answer, words["content"])

    async def _extend(self, post: Post, answer: Answer) -> bool:
        """Add a post to the message that it extends. False if that can't be edited."""
        interaction, pressed, cards = self._interaction, self._interaction.message, self._cards
        channel = self._announcer.sender.channel(interaction.channel_id or 0)
        try:
            if self._first.thinking:
                await self._first.fill(await _words(private("Done."), answer))
            on_it = pressed if pressed and pressed.id == post.extends else None
            card = cards.of(on_it) if on_it else await cards.find(channel, post)
            earlier, words = card.content, await _words(post, answer, card.content)
            card.content = words["content"]
            if on_it and not self._first.given:
                await self._first.give(
                    lambda: interaction.response.edit_message(**_edit(words, post))
                )
                cards.tapped(interaction, on_it)
            elif card.edit:
                await retried(partial(card.edit, **_edit(words, post)))
            else:  # this request counts toward the bot's limit, so the map goes with it
                sender = self._announcer.sender
                await sender.edit(channel.id, post.extends, post, answer.users, earlier)
                return True
        except FAULTS as fault:
            log.warning("Could not change a card: %s", fault)
            return False
        async with card.uploading:
            if card.edit and card.content == words["content"]:  # else a newer map is on its way
                await self._add_file(card.edit, post, answer, card.content, earlier)
        return True

    async def _send_words(self, words: dict[str, Any], post: Post, answer: Answer) -> Edit:
        """Send a post without its file, which could be slow. Returns what edits that message."""
        interaction, pressed = self._interaction, self._interaction.message
        response = interaction.response
        if answer.repost and pressed:
            words["content"] = pressed.content
        if not self._first.given and post.replaces and pressed and pressed.flags.ephemeral:
            await self._first.give(lambda: response.edit_message(**_edit(words, post)))
            return interaction.edit_original_response
        if not self._first.given and answer.keeps_card and pressed:
            # Answered so, the tap's token can edit the card when the private controls are used.
            await self._first.give(response.defer)
            self._cards.tapped(interaction, pressed)
        if not self._first.given:
            await self._first.give(lambda: response.send_message(**words, ephemeral=post.private))
            return interaction.edit_original_response
        if self._first.thinking and post.private:
            await self._first.fill(words)
            return interaction.edit_original_response
        if self._first.thinking:
            # A deferral stays private and an edit pings nobody, so a change is a new message.
            await self._first.fill(await _words(private("Done."), answer))
        message: discord.WebhookMessage = await retried(
            lambda: interaction.followup.send(**words, ephemeral=post.private, wait=True)
        )
        return message.edit

    async def _add_file(
        self, edit: Edit, post: Post, answer: Answer, content: str, earlier: str = ""
    ) -> None:
        """Complete a message with its map or file, or else with why it has none."""
        if not (post.file or post.sketch):
            return
        channel = self._interaction.channel_id or 0
        images = await self._announcer.sender.images(channel, post)

        async def show(shown: Post) -> None:
            # A request uses up its files, so each try builds its own. The controls are left
            # alone, since a quick tap may have changed them already.
            bare = replace(shown, buttons=(), rows=())
            sent = await messages.arguments(
                bare, answer.users, earlier=earlier, images=images, channel=channel
            )
            words = {"content": sent["content"]} if sent["content"] != content else {}
            files, mentions = sent.get("files", []), sent["allowed_mentions"]
            await edit(**words, attachments=files, allowed_mentions=mentions)

        try:
            await retried(lambda: show(post))
        except FAULTS as fault:
            log.warning("Could not add a file to a reply: %s", fault)
            bare = _without_file(
                post, fault.code if isinstance(fault, discord.HTTPException) else 0
            )
            try:
                await retried(lambda: show(bare))
            except FAULTS as again:
                log.warning("Could not say so either: %s", again)

    async def _post_instead(self, post: Post, answer: Answer, index: int) -> None:
        channel = self._interaction.channel_id
        try:
            if channel and not answer.repost:
                await self._announcer.sender.send(
                    channel, post, answer.users, f"{self._interaction.id}.{index}"
                )
        except FAULTS as fault:
            log.warning("Could not post a reply in channel %d either: %s", channel, fault)


async def _words(post: Post, answer: Answer, earlier: str = "") -> dict[str, Any]:
    bare = replace(post, sketch=None, file=None)
    return await messages.arguments(bare, answer.users, earlier=earlier)


def _edit(words: dict[str, Any], post: Post) -> dict[str, Any]:
    """The words as an edit. An old map stays until its successor comes, so nothing jumps."""
    edit = messages.as_edit(words)
    return {key: value for key, value in edit.items() if key != "attachments" or not post.sketch}


def _without_file(post: Post, error: int) -> Post:
    """A post whose file Discord won't take. Whoever asked for it in private is told why."""
    why = _WHY_NO_FILE.get(error, "the upload failed. Ask again in a moment")
    if post.file:
        note = f"I couldn't attach the file: {why}."
    else:
        note = f"I couldn't attach the map: {why}. {code('/distance')} lists it all."
    lines = (note, *post.lines) if post.private or post.file else post.lines
    return replace(post, lines=lines, sketch=None, file=None)
