"""/library use, and the From library controls that do the same."""

import hashlib
import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from bot.encounter.commands import Command
from bot.encounter.form_fields import Answers
from bot.formats.rosters.spreadsheet import read_hidden
from bot.formats.stored import entries
from bot.formats.stored.entries import Listing
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.play.cast.saved import SavedFoe, UseFoe
from bot.play.cast.saved_keys import saved_key
from bot.play.cast.saved_scenes import UseScene, cannot_lay
from bot.present.buttons import LibraryEntry, LibraryMenus
from bot.present.controls import Controls
from bot.present.panels import library as menus
from bot.present.post import Form, Press
from bot.present.replies import Source
from bot.referee import play
from bot.referee.callers import Answer, Caller, require_host, view_for
from bot.referee.encounter_store import EncounterStore
from bot.referee.files.library import find, listings
from bot.referee.files.picture_uploads import with_map
from bot.referee.work import workers
from bot.store import libraries
from bot.store.records import Record

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Use:
    """The options that may go with a foe."""

    count: int | None = None
    at: str | None = None
    hidden: bool | None = None


async def use(
    store: EncounterStore, caller: Caller, name: str, options: Use, press: Press | None = None
) -> Answer:
    """Add an entry to the encounter, by its name."""
    record = require_host(await store.peek(caller.channel), caller, press)
    listing = find(await listings(store, caller), name, saved_key(record.rules))
    return await _bring(store, caller, record, listing, options)


async def _bring(
    store: EncounterStore,
    caller: Caller,
    record: Record,
    listing: Listing,
    options: Use,
    picked: LibraryEntry | None = None,
) -> Answer:
    body = await libraries.body(store.database, caller.guild, caller.user, listing)
    try:
        job = partial(entries.read_entry, record.game, listing.kind, body)
        saved = await workers.run(caller.channel, job)
    except (ValueError, TypeError):
        log.warning("An entry of a library in server %d can't be read.", caller.guild)
        raise Refusal(
            f"{listing.title} is damaged, or was saved by a newer Cubit. Save it again, or "
            f"{code('/library remove')} it."
        ) from None
    if isinstance(saved, SavedFoe):
        command: Command = UseFoe(
            foe=saved, count=options.count, at=options.at, hidden=options.hidden
        )
        return await play.play(store, caller, command, encounter=record.id)
    if caller.source.kind == "map":  # where the spot is only where the Host tapped
        return await play.play(store, caller, UseScene(scene=saved), encounter=record.id)
    if replace(options, hidden=options.hidden or None) != Use():
        raise Refusal(
            f"{listing.title} is a scene, which is set as it was saved. Give only its name."
        )
    picked = picked or LibraryEntry(key=_key(listing))
    if not picked.sure and cannot_lay(record.state):
        controls = Controls(record.id, view_for(record, caller))
        return Answer([menus.ask_to_replace(controls, listing.title, picked)], refused=True)
    caller = replace(caller, source=Source())  # as if typed: its cast need no newcomers' controls
    command = UseScene(scene=saved, sure=picked.sure, keeps_cast=picked.keeps_cast)
    answer = await play.play(store, caller, command, encounter=record.id)
    return await with_map(store, caller, answer)


def _key(listing: Listing) -> str:
    return hashlib.sha256(repr(listing.key).encode()).hexdigest()[:16]


async def show_menus(store: EncounterStore, caller: Caller, press: Press[LibraryMenus]) -> Answer:
    """From library, or its next page."""
    record = require_host(await store.peek(caller.channel), caller, press)
    items = [
        menus.Item(each.title, each.summary, _key(each), each.kind == "scene")
        for each in await listings(store, caller)
        if each.suits(saved_key(record.rules))
    ]
    post = menus.menus(Controls(record.id, view_for(record, caller)), items, press.control.page)
    return Answer([replace(post, replaces=press.control.replaces)])


async def take(store: EncounterStore, caller: Caller, press: Press[LibraryEntry]) -> Answer:
    """Add the entry that was picked from a menu."""
    record = require_host(await store.peek(caller.channel), caller, press)
    for listing in await listings(store, caller):
        if _key(listing) == press.control.key and listing.suits(saved_key(record.rules)):
            options = Use(hidden=press.control.hidden or None)
            return await _bring(store, caller, record, listing, options, press.control)
    raise Refusal("That is no longer in your library. Tap From library again.")


async def open_form(store: EncounterStore, caller: Caller, press: Press) -> Answer:
    """The form with the options of /library use."""
    view = view_for(require_host(await store.peek(caller.channel), caller, press), caller)
    return Answer([], form=Form("From library", press.id, menus.form_fields(view)))


async def submit(
    store: EncounterStore, caller: Caller, press: Press, typed: Mapping[str, str]
) -> Answer:
    """Add what the form names."""
    view = view_for(require_host(await store.peek(caller.channel), caller, press), caller)
    given = Answers(menus.form_fields(view), typed)
    hidden = read_hidden(text) if (text := given.text("hidden")) else None
    options = Use(given.whole("count"), given.text("at"), hidden)
    return await use(store, caller, given.text("name") or "", options, press)
