"""From pixels to a small file, quickly."""

import io
from functools import cache

from PIL import Image

from bot.present.maps import theme

_TINTS = (0.0, theme.REACH_TINT, *theme.CELL_TINTS)


def jpeg(image: Image.Image) -> bytes:
    """For a map with people's pictures. With less colour resolution, its lettering would smear."""
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=85, subsampling=0)
    return buffer.getvalue()


def png(image: Image.Image, *, areas: bool = False) -> bytes:
    """Save an image in the maps' palette, with the colours of `areas` if it needs them."""
    buffer = io.BytesIO()
    indexed = image if image.mode == "P" else in_palette(image, areas=areas)
    indexed.save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


def in_palette(image: Image.Image, *, areas: bool = False) -> Image.Image:
    """An RGB image in the maps' palette, which takes a fifth of the time of one fitted to it."""
    return image.quantize(palette=_swatch(areas), dither=Image.Dither.NONE)


@cache
def _swatch(areas: bool) -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(palette(areas=areas))
    image.load()
    return image


@cache
def palette(*, areas: bool = False) -> bytes:
    """The page's colour first, then the theme's, and blends that smooth an edge between two."""
    inks = (theme.INK, theme.MUTED, theme.RULE, theme.GOLD, theme.REACH)
    colours = [theme.PAGE, theme.GRID, theme.UNDERGROUND, theme.REACH_FILL, *theme.BAND_FILLS]
    for ink in (*inks, *theme.KIND_COLOURS.values()):
        for ground in (theme.PAGE, theme.REACH_FILL):
            colours += [theme.mix(ground, ink, step / 8) for step in range(9)]
    if areas:  # every colour slows the lookup
        colours += [theme.mix(theme.PANEL, theme.OPEN, step / 4) for step in range(1, 5)]
        for fill in (theme.PANEL, theme.CELL_LINE, *theme.AREA_FILLS.values()):
            colours += [theme.mix(fill, theme.REACH, tint) for tint in _TINTS]
    return bytes(channel for colour in dict.fromkeys(colours) for channel in colour)
