"""Sending to a channel, and making do with whatever permissions it gives."""

import logging
from collections.abc import Mapping
from typing import Any, Literal

import aiohttp
import discord

from bot.announcer import wire
from bot.language.text import bold, code
from bot.present.post import Post
from bot.store import outbox
from bot.store.database import ConflictError, Database

log = logging.getLogger(__name__)

# All the ways in which a request to Discord fails through no fault in this code.
FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
NO_PERMISSION = 50013
_ARCHIVED, _LOCKED, _TOO_LARGE = 50083, 160005, 40005

ADVICE = {
    "send": (
        f"Host: I couldn't post turn summaries or the board here. Grant me {bold('View Channel')} and "
        f"{bold('Send Messages')} (in a thread, {bold('Send Messages in Threads')}, and keep it "
        "unlocked). Moves still count, and what is waiting goes out with the next command."
    ),
    "pin": f"Host: I can't pin the board. Grant me {bold('Pin Messages')}. It stays current unpinned.",
    "pins": "Host: this channel has no room for another pin. Unpin something, and pin the board.",
    "pictures": f"Host: I can't post maps here. Grant me {bold('Attach Files')}. Play goes on without them.",
    "embeds": (
        f"Host: grant me {bold('Embed Links')} so that the board can show a long cast. "
        f"{code('/board')} shows it all meanwhile."
    ),
}


def severity(fault: Exception) -> Literal["passing", "barred", "rejected"]:
    """Whether to try again later, wait for the channel's next command, or give the message up."""
    if not isinstance(fault, discord.HTTPException) or fault.status == 429 or fault.status >= 500:
        return "passing"
    barred = fault.status in {401, 403, 404} or fault.code in {_ARCHIVED, _LOCKED}
    return "barred" if barred else "rejected"


class Courier:
    """Remembers what each channel withholds, so that Discord is not asked for it again and again."""

    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database
        self._withheld: dict[int, frozenset[str]] = {}

    def channel(self, channel: int) -> discord.PartialMessageable:
        """A channel or thread, whether or not it is in the cache."""
        return self._client.get_partial_messageable(channel)

    def note_permissions(self, channel: int, granted: discord.Permissions) -> None:
        """Every interaction says what the bot may do in its channel just now."""
        if granted.attach_files and granted.embed_links:
            self._withheld.pop(channel, None)
        else:
            kinds = (("pictures", granted.attach_files), ("embeds", granted.embed_links))
            self._withheld[channel] = frozenset(kind for kind, has in kinds if not has)

    async def arguments(self, channel: int, post: Post, users: Mapping[int, int]) -> dict[str, Any]:
        """A post without what the channel withholds."""
        withheld = self._withheld.get(channel, frozenset())
        return await wire.arguments(
            post, users, pictures="pictures" not in withheld, embeds="embeds" not in withheld
        )

    def make_do(self, channel: int, sent: dict[str, Any], fault: discord.HTTPException) -> bool:
        """After a refusal, give up the picture, or else the card. False when neither is to blame."""
        kind = "pictures" if sent.get("files") else "embeds" if sent.get("embeds") else None
        if kind is None or fault.code not in {NO_PERMISSION, _TOO_LARGE}:
            return False
        self._withheld[channel] = self._withheld.get(channel, frozenset()) | {kind}
        return True

    async def send(self, channel: int, post: Post, users: Mapping[int, int], nonce: str) -> int:
        """Post a message and return its id. Discord drops a repeat of the nonce."""
        while True:
            sent = await self.arguments(channel, post, users)
            try:
                return (await self.channel(channel).send(**sent, nonce=nonce)).id
            except discord.HTTPException as fault:
                if not self.make_do(channel, sent, fault):
                    raise

    async def advise_on(self, channel: int, encounter: int, post: Post) -> None:
        """Tell the Host what a post had to go without."""
        for kind in sorted(self._withheld.get(channel, ())):
            if post.sketch if kind == "pictures" else post.card:
                await self.advise(channel, encounter, kind)

    async def first_time(self, encounter: int, kind: str) -> bool:
        """Whether this advice is new to the encounter. From now on it isn't."""
        if await outbox.was_told(self._database, encounter, kind):
            return False
        try:
            await self._database.write([outbox.told(encounter, kind)])
        except ConflictError:
            return False
        return True

    async def advise(self, channel: int, encounter: int, kind: str) -> None:
        """Tell the Host once what to grant."""
        if await self.first_time(encounter, kind):
            try:
                await self.send(
                    channel, Post(lines=(ADVICE[kind],)), {}, outbox.nonce(encounter, 0, kind)
                )
            except FAULTS as fault:
                log.warning("Could not advise the Host in channel %d: %s", channel, fault)
