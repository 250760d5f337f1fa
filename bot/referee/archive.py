"""A channel's ended encounters, which stay their Hosts' own whatever is started after them."""

from collections.abc import Awaitable

from bot.encounter.control import Control
from bot.language.refusal import Refusal
from bot.language.text import bold, listed, mention
from bot.play.decide import not_a_host
from bot.present.buttons import AskToDelete, Earlier, Export, Resume
from bot.present.post import Button, Post, Press
from bot.referee.callers import OTHER_ENCOUNTER, Answer, Caller, no_encounter, not_a_manager
from bot.referee.encounter_store import EncounterStore
from bot.store import records
from bot.store.records import DamagedError, Record

Stored = Record | DamagedError


async def found(loading: Awaitable[Record | None]) -> Stored | None:
    """An encounter, readable or not."""
    try:
        return await loading
    except DamagedError as damaged:
        return damaged


def readable(stored: Stored) -> Record:
    """The encounter, unless it is damaged."""
    if isinstance(stored, DamagedError):
        raise stored
    return stored


def title(stored: Stored) -> str:
    """What to call an ended encounter, after `the` or `your`."""
    if isinstance(stored, DamagedError):
        return "unreadable encounter"
    name = stored.state.name
    return f"ended encounter {bold(name)}" if name else f"ended encounter of {stored.rules.title}"


async def before(
    store: EncounterStore, caller: Caller, serial: int, *, own: bool = False
) -> Stored | None:
    """The newest earlier encounter that the caller hosts. With `own`, Manage Server won't do."""
    host = None if caller.manager and not own else caller.user
    return await found(records.earlier(store.database, caller.guild, caller.channel, serial, host))


async def hosted(
    store: EncounterStore,
    caller: Caller,
    newest: Stored | None,
    press: Press | None,
    *,
    own: bool = False,
) -> Stored:
    """A button's encounter, or else the newest here that the caller hosts, as for `before`."""
    stored = newest
    if press and (newest is None or newest.id != press.encounter):
        stored = await found(records.by_id(store.database, press.encounter))
    if (
        stored is None
        or stored.channel_id != caller.channel
        or (isinstance(stored, Record) and stored.guild_id != caller.guild)
    ):
        raise Refusal(OTHER_ENCOUNTER) if press else no_encounter()
    if (caller.hosts if own else caller.manages)(stored.seating):
        return stored
    if press is None and (theirs := await before(store, caller, stored.serial, own=own)):
        return theirs
    raise not_a_host() if own else not_a_manager()


async def earlier_button(
    store: EncounterStore, caller: Caller, stored: Stored, label: str = "Earlier encounters"
) -> tuple[Button, ...]:
    """The way to the caller's encounter before this one, if they have any."""
    older = await before(store, caller, stored.serial)
    return (Button(label, Press(older.id, Earlier()).id),) if older else ()


async def show(store: EncounterStore, caller: Caller, press: Press) -> Answer:
    """One of the caller's ended encounters, with what can be done to it."""
    stored = await hosted(store, caller, await found(store.peek(caller.channel)), press)
    if not stored.ended:
        raise Refusal("That button is stale: its encounter is running again.")
    text, users = f"The {title(stored)}.", {}
    ways: dict[str, Control] = {"Delete": AskToDelete()}
    if isinstance(stored, Record):
        users, state = dict(stored.seating.users), stored.state
        cast = listed(c.name for c in state.public().characters.values()) or "nobody"
        hosts = listed(map(mention, sorted(stored.seating.hosts))) or "nobody"
        text = f"The {title(stored)}, with {cast}. Hosted by {hosts}."
        export = {"Export": Export()} if caller.hosts(stored.seating) else {}
        ways = {**export, "Resume": Resume(), **ways}
    buttons = tuple(Button(label, Press(stored.id, way).id) for label, way in ways.items())
    buttons += await earlier_button(store, caller, stored, "Older")
    return Answer([Post(lines=(text,), buttons=buttons, private=True)], users)
