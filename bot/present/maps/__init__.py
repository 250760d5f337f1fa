"""The toolkit for maps: a game lays one out, and a PNG with alt text comes back."""

from collections.abc import Iterable

from bot.encounter.pictures import Picture

from .alt import describe
from .layout import Layout
from .paint import paint
from .png import encode
from .theme import SIZE

__all__ = ["SIZE", "Layout", "encode", "render"]


def render(layout: Layout, title: str, opening: str, details: Iterable[str]) -> Picture:
    """Paint and describe a map. The same layout gives the same bytes, from any thread."""
    alt = describe(title, opening, details, layout.key)
    return Picture(encode(paint(layout), areas=layout.has_areas), alt, layout.key)
