"""A server's two quotas: for pictures, and for histories, libraries and saved characters."""

from collections.abc import Mapping

from bot.language.refusal import Refusal
from bot.language.text import code
from bot.referee.callers import Caller
from bot.referee.encounter_store import EncounterStore
from bot.store import pictures, usage
from bot.store.database import Statement

# Play goes on past the quota, but starting one encounter after another can't go on for ever.
_ROOM_FOR_PLAY = 1024 << 20
_LEAST_ROOM = 8 * 1024  # about a portrait
_MAKE_ROOM = (
    f"Make room with {code('/encounter delete')} or {code('/library remove')}, or ask someone with "
    f"Manage Server to use {code('/storage')}."
)


async def require_room(store: EncounterStore, guild: int, more: int, advice: str = "") -> None:
    """Refuse so many more bytes, unless they fit. The advice is for when some room is left."""
    used, quota = await usage.total(store.database, guild), store.storage_quota
    if used + more > quota:
        way = f"{advice} " if advice and used < quota else ""
        raise Refusal(
            f"That doesn't fit this server's storage quota, with {_used(used, quota)}, so nothing "
            f"changed. Play goes on. {way}{_MAKE_ROOM}"
        )


async def require_room_to_start(store: EncounterStore, guild: int) -> None:
    """Refuse a new encounter in a server that is far past its quota."""
    used, quota = await usage.total(store.database, guild), store.storage_quota
    if used > quota + _ROOM_FOR_PLAY:
        raise Refusal(
            "This server is too far past its storage quota for another encounter, with "
            f"{_used(used, quota)}. {_MAKE_ROOM}"
        )


def _used(used: int, quota: int) -> str:
    return f"{round(used / 2**20):,} of {quota >> 20:,} MiB used"


async def add_pictures(
    store: EncounterStore, caller: Caller, kept: Mapping[str, bytes]
) -> list[Statement]:
    """What stores pictures by id, provided that there is room for them."""
    sizes = await pictures.sizes(store.database, caller.guild)
    used, quota = sum(sizes.values()), store.picture_quota
    more = sum(len(data) for key, data in kept.items() if key not in sizes)
    if more and used + more > quota:
        full = quota - used < _LEAST_ROOM
        raise Refusal(
            f"This server's quota for pictures is {'full' if full else 'too full for that'}, with "
            f"{round(used / 2**20, 2):g} of {quota / 2**20:g} MiB used, so nothing changed. "
            f"{'' if full else 'A smaller picture may fit. '}An encounter keeps every picture that "
            f"it has had. {_MAKE_ROOM}"
        )
    return pictures.add(caller.guild, caller.user, kept)
