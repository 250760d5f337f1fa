"""Lengths and heights as the map writes them."""

from functools import lru_cache

from bot.rules.inches import Point


@lru_cache(maxsize=512)
def inches(length: float) -> str:
    """A length as the table says it, such as `4"` or `1.25"`."""
    return f"{abs(length) + 1e-9:.2f}".rstrip("0").rstrip(".") + '"'


def height_of(at: Point) -> float:
    """A point's height, or 0 if that is too slight to write."""
    return at[2] if abs(at[2]) >= 0.005 else 0.0
