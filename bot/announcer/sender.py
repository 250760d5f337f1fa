"""Sending to a channel, and making do with whatever permissions it gives."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Literal

import aiohttp
import discord
from cachetools import TTLCache

from bot.announcer import messages
from bot.announcer.advice import ADVICE, BARS, bar_to_posting, is_member, likeliest_bar
from bot.announcer.clock import now
from bot.announcer.messages import NO_WORDS, Words
from bot.present.fitting import fitted
from bot.present.maps.picture import NO_IMAGES, Images, Picture
from bot.present.post import Post
from bot.referee.encounter_store import EncounterStore
from bot.store import notices, outbox, pictures
from bot.store.database import ConflictError, StoreError

log = logging.getLogger(__name__)

# All the ways in which a request to Discord fails through no fault in this code.
FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
NO_PERMISSION, UPLOADS_LIMITED = 50013, 400001
_ARCHIVED, _LOCKED, _TOO_LARGE = 50083, 160005, 40005
_LIMITS_REMEMBERED, _UPLOAD_AGAIN_AFTER = 4_096, 3_600.0

_Request = Callable[[dict[str, Any]], Awaitable[discord.Message]]


def severity(fault: Exception) -> Literal["passing", "barred", "rejected"]:
    """Whether to try again later, wait for the channel's next command, or give the message up."""
    if not isinstance(fault, discord.HTTPException) or fault.status == 429 or fault.status >= 500:
        return "passing"
    barred = fault.status in {401, 403, 404} or fault.code in {_ARCHIVED, _LOCKED}
    return "barred" if barred else "rejected"


def may_post(interaction: discord.Interaction) -> bool:
    """Whether the bot may post in an interaction's channel, other than by answering it."""
    granted = interaction.app_permissions
    thread = isinstance(interaction.channel, discord.Thread)
    may_send = granted.send_messages_in_threads if thread else granted.send_messages
    return is_member(interaction) and granted.view_channel and may_send


class Sender:
    """Remembers what each channel withholds, so that Discord is not asked for it over and over."""

    def __init__(self, client: discord.Client, store: EncounterStore) -> None:
        self._client, self._store, self._database = client, store, store.database
        self._withheld: dict[int, frozenset[str]] = {}
        # No interaction says when Discord lifts this limit, so it is tried again after a while.
        self._uploads_limited: TTLCache[int, None] = TTLCache(
            _LIMITS_REMEMBERED, _UPLOAD_AGAIN_AFTER, timer=now
        )

    def channel(self, channel: int) -> discord.PartialMessageable:
        """A channel or thread, whether or not it is in the cache."""
        return self._client.get_partial_messageable(channel)

    def note_permissions(self, channel: int, interaction: discord.Interaction) -> None:
        """Every interaction says what the bot may do in its channel just now."""
        granted = interaction.app_permissions
        kinds = {
            "send": may_post(interaction),
            "pictures": granted.attach_files,
            "embeds": granted.embed_links,
            "pin": granted.pin_messages,
        }
        self._withheld.pop(channel, None)
        self.note_refusal(channel, *(kind for kind, has in kinds.items() if not has))

    def note_refusal(self, channel: int, *kinds: str) -> None:
        """Go without these until an interaction says otherwise."""
        if kinds:
            self._withheld[channel] = self._withheld.get(channel, frozenset()).union(kinds)

    def lacks(self, channel: int, kind: str) -> bool:
        """Whether a channel is known to withhold `send`, `pictures`, `embeds` or `pin`."""
        return kind in self._withheld.get(channel, ())

    def fitted(self, post: Post) -> Post:
        """A post with the controls that this bot offers just now."""
        return fitted(post, live_map=self._store.map_address is not None)

    async def images(self, channel: int, post: Post) -> Images:
        """The background and portraits of a post's map, less any that have been erased."""
        try:
            wanted = post.scene.pictures if post.scene else set()
            return await pictures.load(self._database, channel, wanted)
        except StoreError as fault:
            log.warning("A map goes without its pictures: %s", fault)
            return NO_IMAGES

    async def picture(self, channel: int, post: Post) -> Picture | None:
        """A post's map, if it has a scene."""
        if post.scene is None:
            return None
        return await messages.picture_of(post.scene, await self.images(channel, post), channel)

    async def send(
        self, channel: int, post: Post, users: Mapping[int, int], nonce: str
    ) -> tuple[int, bool]:
        """Post a message. Returns its id, and False if the nonce found one with other words."""
        message, sent = await self._making_do(
            channel, post, users, lambda sent: self.channel(channel).send(**sent, nonce=nonce)
        )
        return message.id, messages.shows(message, sent)

    async def edit(
        self,
        channel: int,
        message: int,
        post: Post,
        users: Mapping[int, int],
        earlier: Words = NO_WORDS,
    ) -> dict[str, Any]:
        """Replace a message, but for the `earlier` text that it extends. Returns what was sent."""
        old = self.channel(channel).get_partial_message(message)
        _, sent = await self._making_do(
            channel, post, users, lambda sent: old.edit(**messages.as_edit(sent)), earlier
        )
        return sent

    async def _making_do(
        self,
        channel: int,
        post: Post,
        users: Mapping[int, int],
        request: _Request,
        earlier: Words = NO_WORDS,
    ) -> tuple[discord.Message, dict[str, Any]]:
        """After a refusal, give up the picture, and then the embed."""
        post = await messages.with_scene(self.fitted(post), channel)
        without, refused = set(self._withheld.get(channel, ())), []
        if channel in self._uploads_limited:
            without.add("pictures")
        picture = None if "pictures" in without else await self.picture(channel, post)
        while True:
            shown, embeds = None if "pictures" in without else picture, "embeds" not in without
            sent = messages.arguments(post, users, picture=shown, embeds=embeds, earlier=earlier)
            try:
                message = await request(sent)
            except discord.HTTPException as fault:
                if fault.code == UPLOADS_LIMITED and "pictures" not in without:
                    self._uploads_limited[channel] = None
                    without.add("pictures")
                    continue
                kind = "pictures" if "files" in sent else "embeds" if "embeds" in sent else None
                lighter_may_pass = fault.code in {NO_PERMISSION, _TOO_LARGE}
                if kind is None or without & {kind, "send"} or not lighter_may_pass:
                    raise
                without.add(kind)
                if fault.code == NO_PERMISSION:
                    refused = [kind]
            else:
                # Discord doesn't say which permission is missing, so blame only what mended it.
                self.note_refusal(channel, *refused)
                return message, sent

    async def advise_on(self, channel: int, encounter: int, post: Post) -> None:
        """Tell the Host what a post had to go without."""
        for kind, wanted in (("pictures", post.has_map), ("embeds", post.embed)):
            if wanted and self.lacks(channel, kind):
                await self.advise(channel, encounter, kind)
        if post.has_map and channel in self._uploads_limited:
            await self.advise(channel, encounter, "uploads")

    async def first_time(self, encounter: int, kind: str) -> bool:
        """Whether this advice is new to the encounter. From now on it isn't."""
        if await notices.has(self._database, encounter, kind):
            return False
        try:
            await self._database.write([notices.add(encounter, kind)])
        except ConflictError:
            return False
        return True

    async def advise_on_posting(
        self,
        channel: int,
        encounter: int,
        interaction: discord.Interaction,
        tell: Callable[[str], Awaitable[bool]],
    ) -> None:
        """Tell the Host once why a channel takes no posts. `tell` says whether it reached them."""
        kind = bar_to_posting(interaction, permitted=not self.lacks(channel, "send"))
        if kind is None:
            for told in BARS:
                if await notices.has(self._database, encounter, told):
                    return  # the Host has just mended that
            kind = likeliest_bar(interaction)
        if kind and await self.first_time(encounter, kind) and not await tell(ADVICE[kind]):
            await self._database.write([notices.remove(encounter, kind)])

    async def advise(self, channel: int, encounter: int, kind: str) -> None:
        """Tell the Host once what to grant."""
        if await self.first_time(encounter, kind):
            try:
                await self.send(
                    channel, Post(lines=(ADVICE[kind],)), {}, outbox.nonce(encounter, 0, kind)
                )
            except FAULTS as fault:
                log.warning("Could not advise the Host in channel %d: %s", channel, fault)
                await self._database.write([notices.remove(encounter, kind)])
