"""Answering one interaction: the words within Discord's three seconds, and then any file."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import discord

from bot.announcer import components, messages
from bot.announcer.cards import Card, Edit
from bot.announcer.messages import NO_WORDS, Words
from bot.announcer.sender import FAULTS, NO_PERMISSION
from bot.announcer.service import Announcer
from bot.present.post import Form, Post, private
from bot.referee.callers import Answer
from cogs.replies.files import ReplyFiles, without_file
from cogs.replies.first_response import Deadline, FirstResponse, promptly

log = logging.getLogger(__name__)


class Reply:
    """Puts each post of an answer in a new message, or on the one that it changes."""

    def __init__(
        self,
        interaction: discord.Interaction,
        announcer: Announcer,
        deadline: Deadline,
    ) -> None:
        self._interaction, self._announcer = interaction, announcer
        self._cards = announcer.posts.cards
        self._pressed, self._channel = interaction.message, interaction.channel_id or 0
        # A menu shows its pick, and sends nothing for that entry, until its message is edited.
        self._menu_is_stuck = "values" in (interaction.data or {})
        self._first = FirstResponse(interaction, deadline, quietly=self._menu_is_stuck)
        self._files = ReplyFiles(announcer.sender, self._channel)
        self._uploads: list[Callable[[], Awaitable[None]]] = []  # they wait for all the words
        self._held: set[asyncio.Lock] = set()
        self._last: Card | None = None

    @property
    def is_editable(self) -> bool:
        """Whether a message has gone out that `finish` can change."""
        return self._last is not None

    def defer_now(self) -> None:
        """The work will be late, so don't wait to find that out."""
        self._first.start_deferring()

    def close(self) -> None:
        """There is no need to defer any more."""
        self._first.close()

    async def send(self, answer: Answer) -> bool:
        """Send each post. False if a private one is lost; a public one is left to the outbox."""
        await self._first.settle()
        if self._pressed and self._first.edits_pressed:
            self._cards.tapped(self._interaction, self._pressed)
        if answer.form:
            await self._open(answer.form)
        # A card's turn is taken first, so that no later step is told on it before this one.
        extended = self._cards.known(max((post.extends for post in answer.posts), default=0))
        async with self._wording(extended):
            delivered = [await self._deliver(post, answer) for post in answer.posts]
        await self._reset_menu()
        await self._upload()
        return all(delivered)

    async def finish(self, post: Post, answer: Answer) -> None:
        """Turn the last message into the result of its slow work."""
        if (card := self._last) is None:
            return
        try:
            if post.file:
                await self._files.add(card, card.changes, post, answer.users)
            else:
                await self._change(card, post, answer)
                await self._upload()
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

    async def _upload(self) -> None:
        while self._uploads:
            await self._uploads.pop(0)()

    @asynccontextmanager
    async def _wording(self, card: Card | None) -> AsyncIterator[None]:
        """Wait for earlier edits of a card's words, which the first response can't do."""
        if card is None or card.wording in self._held:
            yield
            return
        if card.wording.locked():
            await self._defer()
        async with card.wording:
            self._held.add(card.wording)
            try:
                yield
            finally:
                self._held.remove(card.wording)

    async def _deliver(self, post: Post, answer: Answer) -> bool:
        """False if a private post is lost."""
        if post.has_map and not self._interaction.app_permissions.attach_files:
            post = without_file(post, NO_PERMISSION)
        if await self._place(post, answer):
            return True
        if not (post.private or post.queued or answer.repost):
            await self._announcer.posts.take_over(self._channel, self._interaction.id, post)
        return not post.private

    async def _place(self, post: Post, answer: Answer) -> bool:
        """False if the post has not reached its readers."""
        pressed, first = self._pressed, self._first
        try:
            if post.extends and await self._extend(post, answer):
                return True
            may_edit = first.edits_pressed or not first.given
            if post.replaces and pressed and pressed.flags.ephemeral and may_edit:
                self._last = self._cards.of(pressed)
                await self._change(self._last, post, answer)
                return True
            return await self._send(post, answer)
        except FAULTS as fault:
            log.warning("Could not reply to an interaction: %s", fault)
            return False

    async def _extend(self, post: Post, answer: Answer) -> bool:
        """Add a post to the message that it extends. False if that can't be edited."""
        try:
            if self._first.thinking:
                await self._first.fill(_words(private("Done."), answer))
            if self._pressed and self._pressed.id == post.extends:
                card = self._cards.of(self._pressed)
            else:
                await self._reset_menu()
                await self._defer()
                card = await self._cards.find(self._announcer.sender.channel(self._channel), post)
            await self._change(card, post, answer)
        except FAULTS as fault:
            # Anybody's card may be deleted, and a saved local table keeps none.
            level = logging.INFO if isinstance(fault, discord.NotFound) else logging.WARNING
            log.log(level, "Could not change a card: %s", fault)
            return False
        return True

    async def _change(self, card: Card, post: Post, answer: Answer) -> None:
        """Edit a message's words and controls. Its map follows."""
        is_pressed = self._pressed is not None and card.id == self._pressed.id
        async with self._wording(card):
            earlier = card.words if post.extends else NO_WORDS
            words = _words(post, answer, earlier)
            edit = self._way_to_edit(card, is_pressed=is_pressed)
            if edit is None or not post.has_map:
                card.scene = None
            if edit:
                await edit(**_as_edit(words, post))
            else:  # this request counts toward the bot's limit, so the map goes with it
                sender = self._announcer.sender
                async with card.uploading:
                    await sender.edit(self._channel, post.extends, post, answer.users, earlier)
            card.shows(post, words)
            self._menu_is_stuck &= not is_pressed
            if edit:
                upload = partial(self._files.add, card, card.changes, post, answer.users, earlier)
                self._uploads.append(upload)

    def _way_to_edit(self, card: Card, *, is_pressed: bool) -> Edit | None:
        if is_pressed and not self._first.given:
            return self._respond_by_edit
        return card.edit and partial(_edit_promptly, card.edit)

    async def _respond_by_edit(self, **fields: Any) -> None:  # noqa: ANN401
        assert self._pressed
        await self._first.update(partial(self._interaction.response.edit_message, **fields))
        self._cards.tapped(self._interaction, self._pressed)

    async def _defer(self) -> None:
        """Give a first response that shows nothing, and whose token can edit what was tapped."""
        if self._pressed and not self._first.given:
            with suppress(*FAULTS):  # a card may have another way to be edited
                await self._first.update(self._interaction.response.defer)
                self._cards.tapped(self._interaction, self._pressed)

    async def _reset_menu(self) -> None:
        """Edit a pick's message to the controls that it has already."""
        if not (self._menu_is_stuck and (pressed := self._pressed)):
            return
        self._menu_is_stuck, card = False, self._cards.of(pressed)
        try:
            async with self._wording(card):
                edit = self._way_to_edit(card, is_pressed=True) or self._edit_after_form(pressed)
                await edit(view=card.controls or components.view_of(pressed))
        except FAULTS as fault:
            log.warning("Could not reset a menu: %s", fault)

    def _edit_after_form(self, pressed: discord.Message) -> Edit:
        """Discord doesn't document that a form's token edits its message, so that comes last."""
        if pressed.flags.ephemeral or self._announcer.sender.lacks(self._channel, "send"):
            return partial(_edit_promptly, self._interaction.edit_original_response)
        return partial(_edit_promptly, pressed.edit)

    async def _send(self, post: Post, answer: Answer) -> bool:
        """Send a post as a new message. False if Discord kept a public one from the table."""
        words = _words(post, answer)
        if answer.repost and self._pressed:
            words["content"] = self._pressed.content
        await self._reset_menu()
        if answer.keeps_card and self._pressed and not self._cards.has_new_token(self._pressed.id):
            await self._defer()
        message, is_private, edit = await self._send_words(words, answer, privately=post.private)
        if is_private and not post.private:
            log.warning("Discord made a reply private in channel %d.", self._channel)
            return False
        card = Card(message, messages.words_of(words), edit, messages.controls_of(words))
        if message and (post.rows or post.has_map):
            card = self._cards.sent(message, card)
        self._last = card
        if post.queued:
            await self._announcer.posts.carried(post.queued, message)
        self._uploads.append(partial(self._files.add, card, 0, post, answer.users))
        return True

    async def _send_words(
        self, words: dict[str, Any], answer: Answer, *, privately: bool
    ) -> tuple[int | None, bool, Edit]:
        """Returns the message's id, whether it is private, and what edits it."""
        interaction, first = self._interaction, self._first
        if not first.given:
            return *await first.send(words, privately=privately), interaction.edit_original_response
        if first.thinking and privately:
            return await first.fill(words), True, interaction.edit_original_response
        if first.thinking:
            # A deferral stays private and an edit pings nobody, so a change is a new message.
            await first.fill(_words(private("Done."), answer))
        message: discord.WebhookMessage = await promptly(
            lambda: interaction.followup.send(**words, ephemeral=privately, wait=True)
        )
        return message.id, message.flags.ephemeral, message.edit


async def _edit_promptly(edit: Edit, **fields: Any) -> None:  # noqa: ANN401
    await promptly(partial(edit, **fields))


def _words(post: Post, answer: Answer, earlier: Words = NO_WORDS) -> dict[str, Any]:
    bare = post.words_alone()
    return messages.arguments(bare, answer.users, earlier=earlier)


def _as_edit(words: dict[str, Any], post: Post) -> dict[str, Any]:
    """The words as an edit. An old map stays until its successor comes, so nothing jumps."""
    edit = messages.as_edit(words)
    return {key: value for key, value in edit.items() if key != "attachments" or not post.has_map}
