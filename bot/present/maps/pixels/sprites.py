"""Small smooth-edged images, kept in bounded caches and never changed once made.

Pillow does not antialias shapes, and drawing the whole map oversize would cost more than
everything else together. So only these pieces, and the edges of areas, are drawn oversize.
"""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.present.maps import lettering, theme
from bot.present.maps.layout import GAP, PAD, Glyph, Parts, Text, part_width
from bot.present.maps.pixels import encoding
from bot.present.maps.pixels.tokens import token_sprite
from bot.present.maps.theme import Colour

_OVER = 3
_INKED = [255 * (alpha >= 64) for alpha in range(256)]

Outline = tuple[tuple[float, float], ...]
_DIAMOND: Outline = ((0, -1), (1, 0), (0, 1), (-1, 0))
_SQUARE: Outline = ((-0.75, -0.75), (0.75, -0.75), (0.75, 0.75), (-0.75, 0.75))
_ANGULAR = {"foes": _DIAMOND, "bystanders": _SQUARE}
_POLYGONS: dict[str, tuple[Outline, ...]] = {
    "arrow": (((1, 0), (-0.7, 0.7), (-0.3, 0), (-0.7, -0.7)),),
    "above": (((0, -0.95), (1, 0.85), (-1, 0.85)),),
    "below": (((0, 0.95), (1, -0.85), (-1, -0.85)),),
    "place": (
        ((-0.7, -1), (-0.42, -1), (-0.42, 1), (-0.7, 1)),
        ((-0.5, -1), (1, -0.38), (-0.5, 0.3)),
    ),
    # A quaver: its stem and flag, and its head.
    "note": (
        ((0, -1), (0.25, -1), (0.85, -0.45), (0.75, -0.05), (0.25, -0.45), (0.25, 0.6), (0, 0.6)),
        tuple((0.52 * math.cos(n / 2) - 0.27, 0.42 * math.sin(n / 2) + 0.58) for n in range(13)),
    ),
    # A sword: its blade, guard and grip.
    "melee": (
        ((1, -1), (0.92, -0.5), (-0.2, 0.6), (-0.6, 0.2), (0.5, -0.92)),
        ((-0.75, -0.2), (0.2, 0.75), (-0.05, 1), (-1, 0.05)),
        ((-0.6, 0.3), (-0.3, 0.6), (-0.7, 1), (-1, 0.7)),
    ),
    "cover": (
        (
            (0, -1),
            (0.85, -0.7),
            (0.8, 0.2),
            (0.5, 0.65),
            (0, 1),
            (-0.5, 0.65),
            (-0.8, 0.2),
            (-0.85, -0.7),
        ),
    ),
    # A wall: three courses of bricks, each as (left, right, top).
    "obstacle": tuple(
        ((left, top), (right, top), (right, top + 0.46), (left, top + 0.46))
        for left, right, top in (
            *((a, b, top) for a, b in ((-1, -0.1), (0.1, 1)) for top in (-0.88, 0.42)),
            *((a, b, -0.23) for a, b in ((-1, -0.65), (-0.45, 0.45), (0.65, 1))),
        )
    ),
}
# A sample of an area's edge: a line with ticks.
_SWATCH: tuple[Outline, ...] = (
    ((-1, -0.3), (1, -0.3)),
    *(((x, -0.3), (x, 0.4)) for x in (-0.7, 0, 0.7)),
)


@lru_cache(maxsize=256)
def glyph_sprite(glyph: Glyph) -> Image.Image:
    """A base or an icon, as RGBA."""
    if glyph.token:
        return token_sprite(glyph)
    middle, radius = glyph.extent * _OVER, glyph.radius * _OVER
    image = Image.new("RGBA", (2 * middle, 2 * middle))
    pen = ImageDraw.Draw(image)
    if glyph.up:
        pen.ellipse(square(middle, middle), outline=theme.GOLD, width=4 * _OVER)
    if glyph.shape in _POLYGONS:
        for outline in _POLYGONS[glyph.shape]:
            pen.polygon(_scaled(outline, middle, radius, glyph.angle), fill=glyph.colour)
    elif glyph.shape == "open":
        for run in _SWATCH:
            pen.line(_scaled(run, middle, radius), glyph.colour, 2 * _OVER, "curve")
    elif glyph.shape == "start":
        pen.ellipse(square(middle, radius), theme.PAGE, glyph.colour, 2 * _OVER)
    else:
        _draw_base(pen, glyph, middle, radius)
    return image.reduce(_OVER)


def _draw_base(pen: ImageDraw.ImageDraw, glyph: Glyph, middle: int, radius: int) -> None:
    """Party is a disc, a foe a diamond, a bystander a square; hidden is hollow, out is crossed."""
    rim = square(middle, radius)
    thin = 2 * _OVER
    large = glyph.radius > 16
    fill = theme.PAGE if glyph.hidden or glyph.out else glyph.colour
    edge = glyph.colour if fill == theme.PAGE else theme.PAGE  # dark, to part overlapping bases
    if glyph.out and not large:
        pen.ellipse(rim, fill)  # too small for a cross and an outline both
    elif glyph.shape in _ANGULAR:
        if large and not glyph.hidden:  # the shape alone would not show the base's size
            dim, dimmer = (theme.mix(theme.PAGE, glyph.colour, share) for share in (0.5, 0.125))
            pen.ellipse(rim, dimmer, dim, thin)
        corners = _scaled(_ANGULAR[glyph.shape], middle, radius)
        pen.polygon(corners, fill, edge, thin if fill == theme.PAGE else 2)
    elif large and glyph.hidden:
        pen.ellipse(rim, fill)
    else:
        pen.ellipse(rim, fill, edge, thin - 1)
    if large and glyph.hidden:
        for start in range(0, 360, 30):
            pen.arc(rim, start, start + 18, glyph.colour, 3 * _OVER)
    if glyph.out:
        cross(pen, middle, radius * 0.6, glyph.colour, (4 if large else 3) * _OVER)


def cross(pen: ImageDraw.ImageDraw, middle: int, arm: float, colour: Colour, width: int) -> None:
    """Cross out one who is out."""
    for slash in (((-1, -1), (1, 1)), ((-1, 1), (1, -1))):
        pen.line(_scaled(slash, middle, arm), colour, width)


def square(middle: int, radius: int) -> tuple[int, int, int, int]:
    """The box of a circle about the middle of a sprite."""
    return middle - radius, middle - radius, middle + radius - 1, middle + radius - 1


def _scaled(
    outline: Outline, middle: int, radius: float, angle: int = 0
) -> list[tuple[float, float]]:
    cos, sin = radius * math.cos(math.radians(angle)), radius * math.sin(math.radians(angle))
    return [(middle + x * cos - y * sin, middle + x * sin + y * cos) for x, y in outline]


@lru_cache(maxsize=512)
def caption_sprite(
    parts: Parts, plate: Colour | None, size: tuple[int, int], mode: str
) -> tuple[Image.Image, Image.Image]:
    """A finished caption for a map of this mode, and its mask."""
    image = _caption(parts, plate, size)
    if mode == "RGB":
        return image, image
    # A palette can't blend, so the edges are blended with the page, which is dark like any ground.
    flat = Image.new("RGB", size, theme.PAGE)
    flat.paste(image, mask=image)
    return encoding.in_palette(flat), image.getchannel("A").point(_INKED, "1")


def _caption(parts: Parts, plate: Colour | None, size: tuple[int, int]) -> Image.Image:
    image = Image.new("RGBA", size, plate or (0, 0, 0, 0))
    left = PAD
    for part in parts:
        if isinstance(part, Text):
            lettering.write(image, left, size[1] / 2, part.text, part.face, part.colour)
        else:
            icon = glyph_sprite(part)
            image.paste(icon, (left, size[1] // 2 - part.extent), icon if plate else None)
        left += part_width(part) + GAP
    if plate:
        image.putalpha(_plate(*size))
    return image


@lru_cache(maxsize=128)
def _plate(width: int, height: int) -> Image.Image:
    mask = Image.new("L", (2 * width, 2 * height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 2 * width - 1, 2 * height - 1), 16, 255)
    return mask.reduce(2)
