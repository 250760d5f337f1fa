"""How long an interaction may wait for its first response, by Discord's clock."""

from collections import deque

import discord

from bot.announcer.clock import now

# Discord's three seconds run from the interaction's creation. The third is for the way back.
_DEFER_AT_AGE = 2.0
_LEAST_WAIT = 0.1  # most work is done by then, and needs no deferral however late it came
_SAMPLES = 16


class Deadline:
    """Learns how far this machine's clock is from Discord's, from the ids of its own replies."""

    def __init__(self) -> None:
        self._samples: deque[float] = deque(maxlen=_SAMPLES)

    def note(self, message: int) -> None:
        """Discord has just made the message with this id."""
        self._samples.append(_apparent_age(message))

    def seconds_to_defer(self, interaction: int) -> float:
        """How long the work may take before the interaction must be deferred."""
        # Each sample is the skew plus some delay, so the least is the nearest.
        age = _apparent_age(interaction) - min(self._samples, default=0.0)
        return max(_LEAST_WAIT, _DEFER_AT_AGE - max(0.0, age))


def _apparent_age(snowflake: int) -> float:
    return now() - discord.utils.snowflake_time(snowflake).timestamp()
