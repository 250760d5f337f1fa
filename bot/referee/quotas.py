"""A server's quota for records: its encounters' histories, libraries and saved characters."""

from bot.formats.quota import far_over_storage_quota, over_storage_quota
from bot.referee.encounter_store import EncounterStore
from bot.store import usage

# Play goes on past the quota, but starting one encounter after another can't go on for ever.
_ROOM_FOR_PLAY = 1024 << 20


async def require_room(store: EncounterStore, guild: int, more: int, advice: str = "") -> None:
    """Refuse an import or a library entry of so many bytes, unless it fits."""
    used = await usage.total(store.database, guild)
    if used + more > store.storage_quota:
        raise over_storage_quota(used, store.storage_quota, advice)


async def require_room_to_start(store: EncounterStore, guild: int) -> None:
    """Refuse a new encounter in a server that is far past its quota."""
    used = await usage.total(store.database, guild)
    if used > store.storage_quota + _ROOM_FOR_PLAY:
        raise far_over_storage_quota(used, store.storage_quota)
