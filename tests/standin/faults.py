"""Faults that a test injects, and the rate limits that hold without being asked for."""

import time
from dataclasses import dataclass

from tests.standin.world import ApiError, Channel

# Requests and seconds, for each channel or interaction. Discord publishes none: these are typical.
_RATES = {"post": (5, 5), "edit": (5, 5), "delete": (5, 1), "pin": (5, 5), "followup": (5, 2)}
_AMPLE = (100_000, 1)


@dataclass(eq=False)
class Fault:
    """What happens to the next `times` requests on a route (None: until `clear`).

    They wait `delay` seconds, and then get `status` and `code`, a 429 if there is a
    `retry_after`, a cut connection if `hang_up`, or else their usual answer. With `accept`, the
    request takes effect first, and only its answer is delayed or lost. With `uploads`, only
    requests that carry a file are caught.
    """

    route: str
    status: int | None = None
    code: int = 0
    retry_after: float | None = None
    delay: float = 0
    hang_up: bool = False
    accept: bool = False
    uploads: bool = False
    times: int | None = 1
    channel: Channel | None = None
    hits: int = 0

    def clear(self):
        self.times = self.hits

    def catches(self, call):
        wanted = call.route == self.route and self.channel in (None, call.channel)
        return wanted and (call.files or not self.uploads) and self.hits != self.times

    def error(self):
        if self.retry_after is not None or self.status == 429:
            return too_many(self.retry_after or 0.05)
        return self.status and ApiError(self.status, self.code, "An injected fault")


def too_many(seconds, *, everywhere=False):
    scope = "global" if everywhere else "user"
    headers = {"Retry-After": str(int(seconds) + 1), "X-RateLimit-Scope": scope}
    more = {"retry_after": seconds, "global": everywhere}
    return ApiError(429, 0, "You are being rate limited.", headers=headers, **more)


class RateLimits:
    """Fixed windows, with the headers by which discord.py paces itself."""

    def __init__(self, per_route, per_second):
        self._rates = _RATES if per_route else {}
        self._per_second = per_second
        self._windows = {}

    def admit(self, call):
        """Count a request. Returns its headers, or raises a 429."""
        if call.route == "callback":
            return {}
        if self._per_second and "token" not in call.path:
            left, wait = self._take("all", self._per_second, 1)
            if left < 0:
                raise too_many(wait, everywhere=True)
        limit, seconds = self._rates.get(call.route, _AMPLE)
        key = (call.route, call.path.get("channel") or call.path.get("token"))
        left, wait = self._take(key, limit, seconds)
        if left < 0:
            raise too_many(wait)
        return {
            "X-RateLimit-Bucket": call.route,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(left),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait + 0.001:.3f}",
        }

    def _take(self, key, limit, seconds):
        now = time.monotonic()
        used, ends = self._windows.get(key, (0, 0))
        if now >= ends:
            used, ends = 0, now + seconds
        self._windows[key] = (used + 1, ends)
        return limit - used - 1, ends - now
