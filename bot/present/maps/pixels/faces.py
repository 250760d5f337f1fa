"""Tokens with portraits. The side's shape and colour stay around the face."""

import io
import math
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageOps

from bot.present.maps import theme
from bot.present.maps.layout import Glyph
from bot.present.maps.picture import Images
from bot.present.maps.pixels import sprites, tokens
from bot.present.maps.theme import Colour

_OVER = 3
_SLANT = math.sqrt(2)  # how much nearer its points must come, to move a diamond's sides in


def sprite(glyph: Glyph, images: Images) -> Image.Image:
    """A glyph as RGBA, with its face if that is among the images."""
    if not (data := images.get(glyph.face or "")):
        return sprites.glyph_sprite(glyph)
    return _token_with_face(glyph, data) if glyph.token else _with_face(glyph, data)


@lru_cache(maxsize=256)
def _with_face(glyph: Glyph, data: bytes) -> Image.Image:
    middle, radius = glyph.extent * _OVER, glyph.radius * _OVER
    image = Image.new("RGBA", (2 * middle, 2 * middle))
    pen = ImageDraw.Draw(image)
    if glyph.up:
        pen.ellipse(sprites.square(middle, middle), theme.PAGE, theme.GOLD, 4 * _OVER)
    border = min(max(2.5, glyph.radius / 7), 6) * _OVER
    if glyph.shape == "bystanders":
        radius = round(radius * 0.8)
    _fill(pen, glyph, middle, radius, 0, theme.PAGE)  # dark, to part it from what lies under it
    _fill(pen, glyph, middle, radius, _OVER, glyph.colour)
    if glyph.hidden:
        gaps = Image.new("L", image.size)
        # In the middle of each edge, so that the corners still tell the side.
        for at in range(45 if glyph.shape == "foes" else 0, 360, 90):
            ImageDraw.Draw(gaps).pieslice(sprites.square(middle, middle), at - 16, at + 16, 255)
        image.paste((*theme.PAGE, 255), mask=ImageChops.darker(gaps, image.getchannel("A")))
    _fill(pen, glyph, middle, radius, _OVER + border, theme.PAGE)
    inner = round(radius - border - _OVER)
    mask = Image.new("L", (2 * inner, 2 * inner))
    _fill(ImageDraw.Draw(mask), glyph, inner, radius, border + 1.7 * _OVER, 255)
    image.paste(_face(glyph, data, 2 * inner), (middle - inner, middle - inner), mask)
    if glyph.out:
        sprites.cross(pen, middle, inner * 0.6, theme.INK, 3 * _OVER)
    return image.reduce(_OVER)


@lru_cache(maxsize=256)
def _token_with_face(glyph: Glyph, data: bytes) -> Image.Image:
    """A face that has a mark too is dimmed under it."""
    image, side = tokens.token_sprite(glyph._replace(text="")), 2 * glyph.extent
    mask = Image.new("L", (side * _OVER, side * _OVER))
    inner = glyph.radius - (6 if glyph.shape == "foes" else 5)
    ImageDraw.Draw(mask).polygon(tokens.outline(glyph, mask.width / 2, inner * _OVER), 255)
    edge = glyph.extent - inner
    image.paste(ImageOps.expand(_face(glyph, data, 2 * inner), edge), mask=mask.reduce(_OVER))
    if glyph.out:
        sprites.cross(ImageDraw.Draw(image), glyph.extent, inner * 0.5, theme.RULE, 2)
    return tokens.write_mark(image, glyph, theme.INK)


def _fill(
    pen: ImageDraw.ImageDraw,
    glyph: Glyph,
    middle: int,
    radius: int,
    inset: float,
    colour: Colour | int,
) -> None:
    """The side's shape, with its outline moved in."""
    if glyph.shape == "foes":
        pen.regular_polygon((middle, middle, radius - inset * _SLANT), 4, 45, colour)
    else:
        trace = pen.ellipse if glyph.shape == "party" else pen.rectangle
        trace(sprites.square(middle, round(radius - inset)), colour)


def _face(glyph: Glyph, data: bytes, side: int) -> Image.Image:
    """Grey for one who is out, and dim under a cross or a mark, or if hidden or faint."""
    face = Image.open(io.BytesIO(data)).convert("RGB")
    face = ImageOps.fit(face, (side, side), Image.Resampling.BICUBIC)
    if glyph.out:
        face = face.convert("L").convert("RGB")
    if glyph.out or glyph.hidden or glyph.faint or glyph.text:
        face = Image.blend(
            face, Image.new("RGB", face.size, theme.PAGE), 0.75 if glyph.faint else 0.5
        )
    return face
