"""Keeping what is worked out from a part of the state, which never changes in place."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

Given = TypeVarTuple("Given")
T = TypeVar("T")


def by_identity(most: int) -> Callable[[Callable[[*Given], T]], Callable[[*Given], T]]:
    """Like `lru_cache`, for arguments that are slow to hash. Once it is full it starts again."""

    def decorate(work: Callable[[*Given], T]) -> Callable[[*Given], T]:
        kept: dict[tuple[int, ...], tuple[T, object]] = {}

        @wraps(work)
        def cached(*given: *Given) -> T:
            key = tuple(map(id, given))
            if (found := kept.get(key)) is None:
                if len(kept) >= most:
                    kept.clear()
                # The arguments are kept too, so that nothing else can come to have their ids.
                found = kept[key] = work(*given), given
            return found[0]

        return cached

    return decorate
