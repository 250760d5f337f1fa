"""The announcer's time."""

import discord

_LONGEST_BACKOFF = 900.0


def now() -> float:
    """The one clock, which the local table can move."""
    return discord.utils.utcnow().timestamp()


def backoff(attempts: int) -> float:
    """Seconds to wait after a passing fault, when that many tries had failed before it."""
    return min(_LONGEST_BACKOFF, 2.0 ** min(attempts, 10))
