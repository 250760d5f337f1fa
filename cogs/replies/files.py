"""Completing a reply with its map or file, or else with why it has none."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.announcer import messages
from bot.announcer.cards import Card, Edit
from bot.announcer.messages import NO_WORDS, Words
from bot.announcer.sender import FAULTS, NO_PERMISSION, UPLOADS_LIMITED, Sender
from bot.language.text import code
from bot.present.post import Post
from cogs.replies.first_response import promptly, retried

log = logging.getLogger(__name__)

_WHY_NO_FILE = {
    NO_PERMISSION: "I need Attach Files here, which the Host can grant",
    UPLOADS_LIMITED: "Discord has limited file uploads for this server",
}


class ReplyFiles:
    """A map's upload carries no words or controls, since a quick tap may change those meanwhile."""

    def __init__(self, sender: Sender, channel: int) -> None:
        self._sender, self._channel = sender, channel

    async def add(
        self,
        card: Card,
        change: int,
        post: Post,
        users: Mapping[int, int],
        earlier: Words = NO_WORDS,
    ) -> None:
        """Complete a post whose words were this `change` of a card, unless a newer has come."""
        try:
            async with card.uploading:
                # With neither, an earlier upload may have brought a map back that must go.
                is_due = post.file or post.has_map or card.scene
                if not (is_due and card.changes == change and (edit := card.edit)):
                    return
                post = await messages.with_scene(post, self._channel)
                attach = partial(_add_file, users) if post.file else self._add_map
                try:
                    shown = await attach(card, edit, post)
                except FAULTS as fault:
                    log.warning("Could not add a file to a reply: %s", fault)
                    error = fault.code if isinstance(fault, discord.HTTPException) else 0
                    shown = await attach(card, edit, without_file(post, error))
            if not post.file and shown.lines != post.lines:
                await _reword(card, change, messages.arguments(shown, users, earlier=earlier))
        except FAULTS as fault:
            log.warning("Could not complete a reply: %s", fault)

    async def _add_map(self, card: Card, edit: Edit, post: Post) -> Post:
        """Draw and upload a map, unless the card has it. Returns the post with any key."""
        if not post.scene or post.scene != card.scene:
            picture, card.scene = await self._sender.picture(self._channel, post), None
            mentions = messages.mentioning(card.words.mentioned)
            await retried(
                lambda: edit(
                    attachments=[messages.file_of(picture)] if picture else [],
                    allowed_mentions=mentions,
                )
            )
            card.scene, card.key = (post.scene, picture.key) if picture else (None, ())
        return messages.with_key(post, card.key)


async def _add_file(users: Mapping[int, int], card: Card, edit: Edit, post: Post) -> Post:
    """Upload a post's file, with its words."""

    async def upload() -> None:
        sent = messages.as_edit(messages.arguments(post, users))
        await edit(**{key: sent[key] for key in ("content", "attachments", "allowed_mentions")})

    card.scene = None
    await retried(upload)
    return post


async def _reword(card: Card, change: int, sent: dict[str, Any]) -> None:
    """Add a map's key, or why there is no map."""
    async with card.wording:
        if card.edit and card.changes == change:
            fields = {key: sent[key] for key in ("content", "allowed_mentions")}
            await promptly(partial(card.edit, **fields))


def without_file(post: Post, error: int) -> Post:
    """A post whose file Discord won't take. Whoever asked for it in private is told why."""
    why = _WHY_NO_FILE.get(error, "the upload failed. Ask again in a moment")
    if post.file:
        note = f"I couldn't attach the file: {why}."
    else:
        note = f"I couldn't attach the map: {why}. {code('/distance')} lists it all."
    lines = (note, *post.lines) if post.private or post.file else post.lines
    return replace(post.words_alone(), lines=lines)
