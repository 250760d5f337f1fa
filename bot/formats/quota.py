"""What to say when a server has no room for something."""

from bot.language.refusal import Refusal
from bot.language.text import code

STORAGE_QUOTA_MIB = 1024  # for each server, unless the operator sets another
_LEAST_ROOM = 8 * 1024  # about a portrait
_MAKE_ROOM = (
    f"Make room with {code('/encounter delete')} or {code('/library remove')}, or ask someone with "
    f"Manage Server to use {code('/storage')}."
)


def over_quota(used: int, quota: int) -> Refusal:
    """The refusal, from the bytes that are used and allowed."""
    full = quota - used < _LEAST_ROOM
    return Refusal(
        f"This server's quota for pictures is {'full' if full else 'too full for that'}, with "
        f"{round(used / 2**20, 2):g} of {quota / 2**20:g} MiB used, so nothing changed. "
        f"{'' if full else 'A smaller picture may fit. '}An encounter keeps every picture that it "
        f"has had. {_MAKE_ROOM}"
    )


def over_storage_quota(used: int, quota: int, advice: str) -> Refusal:
    """The refusal of an import or a library entry. The advice is for when some room is left."""
    way = f"{advice} " if advice and used < quota else ""
    return Refusal(
        f"That doesn't fit this server's storage quota, with {_used(used, quota)}, so nothing "
        f"changed. Play goes on. {way}{_MAKE_ROOM}"
    )


def far_over_storage_quota(used: int, quota: int) -> Refusal:
    """The refusal of a new encounter."""
    return Refusal(
        f"This server is too far past its storage quota for another encounter, with "
        f"{_used(used, quota)}. {_MAKE_ROOM}"
    )


def _used(used: int, quota: int) -> str:
    return f"{round(used / 2**20):,} of {quota >> 20:,} MiB used"
