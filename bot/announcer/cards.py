"""The messages that taps are changing: what each says, and the cheapest way to edit it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import discord
from cachetools import TTLCache

from bot.announcer import components
from bot.announcer.clock import now
from bot.announcer.messages import Words, controls_of, words_of
from bot.encounter.scene import Scene
from bot.present.maps.picture import Key
from bot.present.post import Post

Edit = Callable[..., Awaitable[object]]

_REMEMBERED = 1_024
_TOKEN_LASTS = 14 * 60.0  # a minute less than Discord allows
_TOKEN_IS_NEW = 2 * 60.0


@dataclass(slots=True)
class Card:
    """One message. Discord keeps no order between interactions, so two locks do.

    Words and controls change under `wording`, and the picture under `uploading`, so that no
    tap waits for an upload. `edit` uses an interaction's token, and so spends none of the bot's
    50 requests a second.
    """

    id: int | None  # None if Discord's answer was lost
    words: Words
    edit: Edit | None = None
    controls: discord.ui.View | None = None  # None while a tap's own copy has the newest
    scene: Scene | None = None  # of the map that a reply last put on it
    key: Key = ()  # of that map
    changes: int = 0  # of its words, by which an upload can tell that it is out of date
    version: int = 0  # of the last step that was added to it
    since: float = field(default_factory=now)  # when `edit` got its token
    wording: asyncio.Lock = field(default_factory=asyncio.Lock)
    uploading: asyncio.Lock = field(default_factory=asyncio.Lock)

    def shows(self, post: Post, sent: dict[str, Any]) -> None:
        """It has been edited to a post, with these arguments."""
        self.words, self.controls = words_of(sent), controls_of(sent)
        self.version = post.version
        self.changes += 1


class Cards:
    """A card that is forgotten is edited through its channel, or by the next tap on it."""

    def __init__(self) -> None:
        self._cards: TTLCache[int, Card] = TTLCache(_REMEMBERED, _TOKEN_LASTS, timer=now)

    def sent(self, message: int, card: Card) -> Card:
        """Keep a new message, unless a tap on it came before Discord's word that it is sent."""
        kept = self._cards.setdefault(message, card)
        kept.edit = kept.edit or card.edit
        return kept

    def known(self, message: int) -> Card | None:
        """A card, if it is remembered."""
        return self._cards.get(message)

    def has_new_token(self, message: int) -> bool:
        """Whether a card can be edited for most of a token's time yet."""
        card = self.known(message)
        return bool(card and card.edit and now() - card.since < _TOKEN_IS_NEW)

    def of(self, message: discord.Message) -> Card:
        """A card as it now stands, which a tap's own copy may be behind."""
        if (card := self._cards.get(message.id)) is None:
            mentioned = tuple(user.id for user in message.mentions)
            card = self._cards[message.id] = Card(message.id, Words(message.content, mentioned))
        return card

    def tapped(self, interaction: discord.Interaction, message: discord.Message) -> None:
        """An interaction has been answered in a way that lets it edit its message."""
        card = self._cards[message.id] = self.of(message)
        card.edit, card.since = interaction.edit_original_response, now()

    async def find(self, channel: discord.PartialMessageable, post: Post) -> Card:
        """The card that a post extends. Raises Discord's faults."""
        if card := self.known(post.extends):
            return card
        # Fetching it would need Read Message History, but an edit of its controls returns it too.
        message = channel.get_partial_message(post.extends)
        return self.of(await message.edit(view=components.view(post)))
