"""/storage: who holds how much of a server's quotas, and erasing it after asking."""

import logging
from contextlib import AsyncExitStack
from dataclasses import replace

from bot.encounter.shortcuts import fingerprint
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.present import storage
from bot.present.storage import Kind, Share, StoragePress
from bot.referee.callers import Answer, Caller
from bot.referee.encounter_store import EncounterStore
from bot.store import outbox, pictures, staging, usage
from bot.store.usage import Holding

log = logging.getLogger(__name__)

_ANSWER_SECONDS = 600  # after this, the question may no longer describe what would go


async def show(store: EncounterStore, caller: Caller, *news: str) -> Answer:
    """Both quotas, and who holds the most of them."""
    _require_manager(caller)
    database, guild = store.database, caller.guild
    held = await usage.holdings(database, guild)
    post, users = storage.overview(
        [_share(*whose, holding) for whose, holding in held.items()],
        records=(await usage.total(database, guild), store.storage_quota),
        pictures=(sum((await pictures.sizes(database, guild)).values()), store.picture_quota),
    )
    return Answer([replace(post, lines=(*news, *post.lines), replaces=bool(news))], users)


async def pressed(store: EncounterStore, caller: Caller, press: StoragePress) -> Answer:
    """Ask about a holding, or erase it if it is still the one that was asked about."""
    _require_manager(caller)
    if press.verb == "keep":
        return await show(store, caller, "Nothing is erased.")
    holding = await _holding(store, caller, press)
    if holding is None:
        return await show(store, caller, "That is already gone.")
    if press.verb == "ask":
        return _ask(caller, press, holding)
    if caller.now - press.asked > _ANSWER_SECONDS or press.stamp != _stamp(holding):
        return _ask(caller, press, holding, "That question is out of date, so nothing is erased.")
    boards = await _erase(store, caller, press, holding)
    what = storage.KINDS[press.kind]
    log.info("/storage erased the %s of user %d in server %d.", what, press.user, caller.guild)
    return replace(await show(store, caller, "That is erased."), old_boards=boards)


def _require_manager(caller: Caller) -> None:
    if not caller.manager:
        raise Refusal(
            f"{code('/storage')} is for someone with Manage Server. You can free what is yours "
            f"with {code('/encounter delete')} or {code('/library remove')}."
        )


async def _holding(store: EncounterStore, caller: Caller, press: StoragePress) -> Holding | None:
    return (await usage.holdings(store.database, caller.guild)).get((press.user, press.kind))


def _share(user: int, kind: Kind, holding: Holding) -> Share:
    size = sum(holding.pictures.values())
    return Share(user, kind, len(holding.encounters), holding.records, size)


def _stamp(holding: Holding) -> str:
    return fingerprint(*sorted(holding.encounters))


def _ask(caller: Caller, press: StoragePress, holding: Holding, *news: str) -> Answer:
    erase = press._replace(verb="erase", asked=int(caller.now), stamp=_stamp(holding))
    post = storage.question(_share(press.user, press.kind, holding), erase)
    return Answer([replace(post, lines=(*news, *post.lines))], {0: press.user})


async def _erase(
    store: EncounterStore, caller: Caller, press: StoragePress, holding: Holding
) -> dict[int, int]:
    """One write takes it all out of reach. Returns the running encounters' boards."""
    database, boards = store.database, {}
    with store.erasing():
        if press.kind in ("library", "sheets"):
            await database.write(usage.erase_own(caller.guild, press.user, press.kind))
            await store.scrub()
            return {}
        channels = sorted(set(holding.encounters.values()))  # in order, so that two can't deadlock
        async with AsyncExitStack() as locks:
            for channel in channels:
                await locks.enter_async_context(store.lock(channel))
                locks.callback(store.drop, channel)
            # One may have been resumed, or handed to another Host, while its lock was awaited.
            still = (await _holding(store, caller, press) or Holding()).encounters
            gone = [key for key in holding.encounters if key in still]
            for key in gone if press.kind == "running" else ():
                if message := await outbox.board_message(database, key):
                    boards[still[key]] = message
            await database.write([each for key in gone for each in staging.withdraw(key)])
        await store.discard(gone, caller.guild)
    return boards
