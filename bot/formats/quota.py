"""What to say of a picture that a server has no room for."""

from bot.language.refusal import Refusal
from bot.language.text import code

_LEAST_ROOM = 8 * 1024  # about a portrait


def over_quota(used: int, quota: int) -> Refusal:
    """The refusal, from the bytes that are used and allowed."""
    full = quota - used < _LEAST_ROOM
    return Refusal(
        f"This server's quota for pictures is {'full' if full else 'too full for that'}, with "
        f"{round(used / 2**20, 2):g} of {quota / 2**20:g} MiB used, so nothing changed. "
        f"{'' if full else 'A smaller picture may fit. '}An encounter keeps every picture that it "
        f"has had: make room with {code('/encounter delete')} or {code('/library remove')}."
    )
