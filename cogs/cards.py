"""The messages that taps are changing: what each says, and the cheapest way to edit it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import discord
from cachetools import TTLCache

from bot.announcer import components
from bot.announcer.clock import now
from bot.encounter.pictures import Drawable
from bot.present.post import Post

Edit = Callable[..., Awaitable[object]]

_REMEMBERED = 512
_TOKEN_LASTS = 14 * 60.0  # a minute less than Discord allows


@dataclass(slots=True)
class Card:
    """`edit` uses the token of a tap on it, so it spends none of the bot's 50 requests a second."""

    content: str
    edit: Edit | None = None
    sketch: Drawable | None = None  # of the map that a tap last put on it
    uploading: asyncio.Lock = field(default_factory=asyncio.Lock)


class Cards:
    """Only a saving: a card that is forgotten is edited through its channel."""

    def __init__(self) -> None:
        self._cards: TTLCache[int, Card] = TTLCache(_REMEMBERED, _TOKEN_LASTS, timer=now)

    def of(self, message: discord.Message) -> Card:
        """A card as it now stands, which a tap's own copy may be behind."""
        if (card := self._cards.get(message.id)) is None:
            card = self._cards[message.id] = Card(message.content)
        return card

    def tapped(self, interaction: discord.Interaction, message: discord.Message) -> None:
        """An interaction has been answered in a way that lets it edit its message."""
        card = self._cards[message.id] = self.of(message)
        card.edit = interaction.edit_original_response

    async def find(self, channel: discord.PartialMessageable, post: Post) -> Card:
        """The card that a post extends. Raises Discord's faults."""
        if card := self._cards.get(post.extends):
            return card
        # Fetching it would need Read Message History, but an edit of its controls returns it too.
        message = channel.get_partial_message(post.extends)
        return self.of(await message.edit(view=components.view(post)))
