"""The toolkit for maps: a game lays one out, and a picture with alt text comes back."""

from collections.abc import Iterable

from bot.encounter.drawables import NO_IMAGES, Images, Picture
from bot.present.maps import jpeg
from bot.present.maps.alt import describe
from bot.present.maps.erased import without_erased
from bot.present.maps.headshot import paint_with_headshot
from bot.present.maps.layout import Layout
from bot.present.maps.paint import paint
from bot.present.maps.png import encode
from bot.present.maps.theme import SIZE

__all__ = ["SIZE", "Layout", "encode", "render", "without_erased"]


def render(
    layout: Layout, title: str, opening: str, details: Iterable[str], images: Images = NO_IMAGES
) -> Picture:
    """Paint and describe a map. The same layout gives the same bytes, from any thread."""
    alt = describe(title, opening, details, layout.key)
    if images:
        return Picture(jpeg.encode(paint_with_headshot(layout, images)), alt, layout.key, "map.jpg")
    return Picture(encode(paint(layout), areas=layout.has_areas), alt, layout.key)
