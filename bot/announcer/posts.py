"""One channel's outbox: its posts in order and at least once, and the timers behind them."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import discord
from cachetools import FIFOCache, LRUCache

from bot.announcer import messages
from bot.announcer.cards import Cards
from bot.announcer.clock import backoff, now
from bot.announcer.sender import FAULTS, Sender, severity
from bot.metrics import Metrics
from bot.present.post import Post
from bot.referee import timers
from bot.referee.callers import public_view
from bot.referee.encounter_store import EncounterStore
from bot.store import notices, outbox
from bot.store.database import Statement, StoreError
from bot.store.outbox import Item, Queued
from bot.store.records import DamagedError, Record

log = logging.getLogger(__name__)

# More than this would be a flood when a channel opens again, and /log has the rest.
_PARKED_POSTS_KEPT = 5
_SENT_REMEMBERED = _CARDS_REMEMBERED = 4_096


class Posts:
    """Works through outboxes. `parked` holds the channels that wait for their next command."""

    def __init__(
        self, store: EncounterStore, sender: Sender, metrics: Metrics, parked: set[int]
    ) -> None:
        self._store, self._database = store, store.database
        self._sender, self._metrics, self._parked = sender, metrics, parked
        # While the database takes no writes, a row outlasts its post, and Discord's nonce.
        # A drain may also have read a row just before a reply carried it.
        self._sent: FIFOCache[str, None] = FIFOCache(_SENT_REMEMBERED)
        self._cards: LRUCache[int, int] = LRUCache(_CARDS_REMEMBERED)  # the newest, by encounter
        self.cards = Cards()

    async def unpark(self, channel: int) -> None:
        """Make what a channel refused due again."""
        await self._database.write(
            [outbox.keep_newest_parked(channel, _PARKED_POSTS_KEPT), outbox.unpark(channel, now())]
        )

    async def carried(self, row: str, message: int | None) -> None:
        """A reply has carried this row's card."""
        self._sent[row] = None
        noted = self._note_card(outbox.encounter_of(row), message) if message else []
        with suppress(StoreError):  # then the next drain removes it
            await self._database.write([outbox.remove(row), *noted])

    async def take_over(self, channel: int, interaction: int, post: Post) -> None:
        """Queue a public reply that was lost. With nowhere to keep it, it gets one try."""
        record = None
        with suppress(StoreError, DamagedError):
            if record := await self._store.peek(channel):
                whole = replace(post, lines=(*post.lines, *post.embed))
                await self._database.write([outbox.add_aside(record, whole, now(), interaction)])
                # So the outbox is drained once the interaction is over.
                self._store.replying.setdefault(interaction, "")
                return
        try:
            users = record.seating.users if record else {}
            await self._sender.send(channel, post, users, str(interaction))
        except FAULTS as fault:
            log.warning("Could not post a reply in channel %d either: %s", channel, fault)

    async def newest_card(self, channel: int, encounter: int) -> int:
        """The message that opened the current turn, or 0 if none is known."""
        if encounter not in self._cards:
            found = await notices.newest_cards(self._database, channel)
            self._cards.setdefault(encounter, found.get(encounter, 0))
        return self._cards[encounter]

    def _note_card(self, encounter: int, message: int) -> list[Statement]:
        self._cards[encounter] = max(message, self._cards.get(encounter, 0))
        return notices.note_card(encounter, message)

    async def drain(self, channel: int) -> float | None:
        """Send and fire all that is due. Returns when the next row falls due."""
        while items := await outbox.items(self._database, channel):
            moment, first = now(), items[0]
            due = [item for item in items if item.due is not None and item.due <= moment]
            if not due:
                return min((item.due for item in items if item.due is not None), default=None)
            if first.kind != "post":
                await timers.fire(self._store, channel, due[0], moment)
            elif first.id in self._store.replying.values():
                break  # it is going out as a reply, after which the channel is drained again
            elif channel in self._parked:
                await self._hold(channel, None, late=True)
            elif first is not due[0]:
                # Nothing overtakes a post that is held back, and nobody is skipped behind it.
                await self._hold(channel, first.due, late=False)
            elif _is_overtaken(first, items[1:]):
                await self._database.write([outbox.remove(first.id)])
            else:
                newest = not any(map(_supersedes, items[1:]))
                if await self._post(channel, first, newest=newest) and len(items) == 1:
                    break
        return None

    async def _hold(self, channel: int, until: float | None, *, late: bool) -> None:
        held = outbox.hold(channel, now(), until)
        await self._database.write([held, *_warning(channel, late=late)])

    async def _post(self, channel: int, item: Item, *, newest: bool) -> bool:
        """Send one post. False if it is held back."""
        record = await self._record(channel, item)
        stored = outbox.QUEUED.validate_json(item.body)
        current = record if newest and record and _is_of_this_turn(stored, record) else None
        post = await messages.with_scene(_post_of(stored, current), channel)
        late = max(now() - (item.due or 0), backoff(item.attempts)) > timers.LATE
        noted: list[Statement] = []
        if item.id not in self._sent:
            users = record.seating.users if record else {}
            try:
                if stored.extends is None:
                    message, _ = await self._sender.send(channel, post, users, item.id)
                elif current:  # or else a later card has the account of its turn
                    message = await self._extend(channel, item, post, users)
            except FAULTS as fault:
                kind = severity(fault)
                self._metrics.post("summary", kind)
                log.warning("Could not post in channel %d (%s): %s", channel, kind, fault)
                if kind == "passing":
                    await self._hold(channel, now() + backoff(item.attempts), late=late)
                elif kind == "barred":
                    self._parked.add(channel)
                if kind != "rejected":
                    return False
                late = True  # it is given up, so nobody gets its notice
            else:
                self._metrics.post("summary", "sent")
                self._sent[item.id] = None
                if current and (stored.extends or outbox.tag_of(item.id) == outbox.POST_TAG):
                    noted = self._note_card(item.encounter, message)
        await self._database.write([outbox.remove(item.id), *noted, *_warning(channel, late=late)])
        self._sent.pop(item.id, None)
        await self._sender.advise_on(channel, item.encounter, post)
        return True

    async def _extend(self, channel: int, item: Item, post: Post, users: Mapping[int, int]) -> int:
        """Add a step to the turn's card, or make it the card if that is gone. Returns its id."""
        if message := await self.newest_card(channel, item.encounter):
            post = replace(post, extends=message)
            with suppress(discord.NotFound):
                card = await self.cards.find(self._sender.channel(channel), post)
                async with card.wording, card.uploading:
                    if card.version < post.version:  # a later tap may have got there first
                        sent = await self._sender.edit(channel, message, post, users, card.words)
                        card.shows(post, sent)
                        card.scene = None
                return message
        return (await self._sender.send(channel, post, users, item.id))[0]

    async def _record(self, channel: int, item: Item) -> Record | None:
        with suppress(DamagedError):
            record = await self._store.peek(channel)
            return record if record and record.id == item.encounter else None
        return None


def _warning(channel: int, *, late: bool) -> list[Statement]:
    """Nobody is skipped on a notice that came late."""
    return [outbox.warn_again(channel)] if late else []


def _supersedes(item: Item) -> bool:
    """Whether a row is a card or a reminder, after which an earlier one pings nobody."""
    return item.kind == "post" and not outbox.tag_of(item.id).startswith(outbox.ASIDE_TAG)


def _extends(item: Item) -> bool:
    return item.kind == "post" and outbox.QUEUED.validate_json(item.body).extends is not None


def _is_overtaken(item: Item, later: list[Item]) -> bool:
    """Whether a change to the card would only be written over by one that waits behind it."""
    return bool(later) and _extends(item) and any(map(_extends, later))


def _is_of_this_turn(stored: Queued, record: Record) -> bool:
    return not record.ended and stored.turn in {None, record.state.turn_number}


def _post_of(stored: Queued, current: Record | None) -> Post:
    """The post as it should go out now. With no record, play has moved on since."""
    post = replace(stored.post, version=stored.extends or 0)
    if current is None:
        return replace(post, pings=())  # whoever it names is no longer up
    if stored.map:
        post = replace(post, map_of=public_view(current, now()))
    return post
